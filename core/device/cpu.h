/* Runs kernels as native vector code. Every call is thread-safe. */
#pragma once

#include "core/base/pool.h"
#include "core/device/pass.h"
#include "kernels/table.h"

/* NULL if there is no such kernel. */
const MsKernel *ms_kernel_find(const char *name);

const char *ms_isa_name(MsIsa isa);
/* Whether both this build and this processor have it. */
gboolean ms_isa_available(MsIsa isa);
/* The fastest one, or the one that MIPSMITH_ISA names. */
MsIsa ms_isa_default(void);

/* Computes the items of `launch`, in tiles on all of the pool's threads. Unless it is NULL, *busy gets the
 * seconds that they spent on them together. */
gboolean ms_cpu_launch(MsPool *pool, MsIsa isa, const MsPass *pass, const Launch *launch, double *busy,
                       GCancellable *cancellable, GError **error);
