/* What the host tells the kernel that widens video frames. Shared by C and OpenCL C. */
#pragma once

#define PACKING_THREE 0  /* three bytes a texel */
#define PACKING_FOUR 1   /* red, green, blue and alpha */
#define PACKING_UYVY 2   /* four bytes for two texels */
#define PACKING_PLANAR 3 /* luma and the two chromas are the first three inputs */

/* An item is this many texels of a row, so that it starts on a word in every packing. */
#define WIDEN_TEXELS 4
#define WIDEN_FRACTION_BITS 16

typedef struct {
    int packing;
    int flip;
    int chroma_shift_x, chroma_shift_y; /* planar only */
    int chroma_starts[2];               /* words from the start of each chroma input to its plane */

    int yuv;
    int black;
    int luma, red_from_v, green_from_u, green_from_v, blue_from_u; /* fixed point */
} WidenParams;
