/* What the host tells the kernels that prepare a picture. Shared by C and OpenCL C. */
#pragma once

/* Sources of a channel, after red, green, blue and alpha. */
#define FROM_ZERO 4
#define FROM_ONE 5

/* The steps of `arrange`, in the order that they are taken. */
#define ARRANGE_FLIP 1
#define ARRANGE_REPAIR 2      /* replaces negative, infinite and NaN floats */
#define ARRANGE_SIGNED 4      /* colour keeps its sign in the repair, and is inverted about 0 */
#define ARRANGE_FROM_SIGNED 8 /* moves colour from -1 to 1 to 0 to 1 */
#define ARRANGE_STRAIGHTEN 16 /* divides floats by alpha, before the swizzle */
#define ARRANGE_REBUILD_Z 32
#define ARRANGE_UNPREMULTIPLY 64
#define ARRANGE_PREMULTIPLY 128

typedef struct {
    int steps;
    int from[4]; /* the swizzle; it and the inversion come before Z is rebuilt */
    int invert;  /* a bit for each channel */
    int srgb;    /* alpha multiplies light, not the stored values */
} ArrangeParams;

/* How stored texels become values that may be averaged. */
#define MEANS_SRGB 1
#define MEANS_OPACITY 2
#define MEANS_NORMAL 4
#define MEANS_SIGNED 8

typedef struct {
    int meaning;
} QuarterParams;

#define HALVE_TAPS 12
/* The texels that an item gives, across and down. Its run of the source has to fit sixteen words. */
#define HALVE_ACROSS(texel_size) ((texel_size) == 4 ? 4 : 2)
#define HALVE_STRIP 32

typedef struct {
    int meaning;
    int wrap;
    float weights[HALVE_TAPS];
} HalveParams;

typedef struct {
    int meaning;
    int from_sums;  /* the source holds sums, not stored texels */
    int adds;       /* the fourth input holds sums to add */
    int gives_sums; /* to the first output */
    int stores;     /* to the next output */
    int wrap;
    float gain;
} ResampleParams;

/* Rows of a table of taps, which has a column for each texel of the result. */
#define TAPS_FIRST 0 /* the first source texel; it may lie outside */
#define TAPS_WEIGHTS 1

typedef struct {
    int bleeds;  /* the second input is the next smaller level, already bled */
    int covers;  /* the third input is the level's threshold */
    int cutoff;  /* 1 to 255 */
    float faint; /* a texel counts as clear up to this share of the alpha around it */
    int wrap;
} AlphaParams;

/* A level's threshold is two words: the lowest 8-bit alpha that passes, and how many of the
 * DITHER_RANKS ranks pass among texels of exactly that alpha. */
#define DITHER_RANKS 256
/* The R2 sequence (Roberts 2018), which stays even on any regular subset of texels. Takes unsigned words. */
#define DITHER_RANK(x, y) (((x)*0xc13fa9a9u + (y)*0x91e10da5u) >> 24)
