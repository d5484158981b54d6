/* What the host and a kernel agree on for one launch. Shared by C and OpenCL C. */
#pragma once

#define KERNEL_INPUTS 4
#define KERNEL_OUTPUTS 2
#define KERNEL_PLANES (KERNEL_INPUTS + KERNEL_OUTPUTS)

typedef struct {
    int width, height; /* of the whole plane, in texels or blocks */
    int pitch;         /* bytes from row to row */
    int texel_size;    /* bytes */
    int first_row;     /* the row that memory starts at; earlier rows follow the last one */
} PlaneShape;

typedef struct {
    PlaneShape shapes[KERNEL_PLANES]; /* inputs, then outputs */
    int left, top, right, bottom;     /* the items to compute; right and bottom are exclusive */
} Launch;

/* For kernels that take no parameters. */
typedef struct {
    int unused;
} NoParams;
