/* Every kernel, as the host sees it. The build generates the table from the kernel files. */
#pragma once

#include "kernels/launch.h"

/* Within a family of processors, the later is the faster. */
typedef enum { MS_ISA_PORTABLE, MS_ISA_AVX2, MS_ISA_AVX512, MS_ISA_NEON, MS_ISA_DOTPROD, MS_ISA_COUNT } MsIsa;

/* launch->left is a multiple of this, the widest vector's lanes. */
#define MS_MAX_LANES 16

typedef void MsNativeKernel(const Launch *launch, unsigned char *const *data, const void *params);

typedef struct {
    const char *name;
    const char *params_type;
    const char *const *sources;           /* OpenCL C, in order, up to a NULL */
    MsNativeKernel *native[MS_ISA_COUNT]; /* NULL for a set that this build leaves out */
    int most_registers; /* a lane's, on a GPU that can be told: its file's KERNEL_MOST_REGISTERS, or 0 */
    int group_columns;  /* of a work-group: its file's KERNEL_GROUP_COLUMNS, or 0 for the usual */
} MsKernel;

/* Ends with a row that has no name. */
extern const MsKernel ms_kernels[];
