/* Parameters and layouts of the measuring kernels. Shared by C and OpenCL C. */
#pragma once

/* Rows that one item sums, which keeps results small beside the pictures. */
#define MEASURE_STRIP 32
#define SSIM_RADIUS 5
/* Multi-exposure PSNR looks from this many stops under to as many over. */
#define EXPOSURE_STOPS 10

typedef struct {
    int left, top, right, bottom; /* texels outside do not count */
} ErrorParams;

typedef struct {
    ErrorParams region;
    float most; /* that one sample's error counts for */
} ValueParams;

typedef struct {
    ErrorParams region;
    int channels; /* MsChannels */
    int block_width, block_height;
    int whole_pitch;
    float pitch_fraction;
    float factor; /* one over the number of channels; or the alpha cutoff */
} MapParams;
