/* Which instruction sets this processor has. */
#pragma once

#include "kernels/table.h"

#include <glib.h>

gboolean ms_processor_has(MsIsa isa);

/* Follows a call that may have changed the vector registers which Windows has every function preserve. The
 * calling function then saves them itself. */
#if defined(G_OS_WIN32) && defined(__x86_64__)
#define MS_DISTRUST_VECTOR_REGISTERS()                                                                  \
    __asm__ volatile("" ::                                                                              \
                         : "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", \
                           "xmm15")
#else
#define MS_DISTRUST_VECTOR_REGISTERS() (void)0
#endif
