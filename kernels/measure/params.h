/* Parameters of the measuring kernels. Shared by C and OpenCL C. */
#pragma once

typedef struct {
    int left, top, right, bottom; /* texels outside do not count */
} ErrorParams;
