/* The encoder's constants. Each was moved alone until the mean PSNR of photographs, game textures, sprites
 * and normal maps stopped rising, at 4x4, 6x6 and 8x8 together. None is critical: a quarter either way costs
 * under 0.2 dB. How far each level searches is in core/astc/effort.c. */
#pragma once

/* Alpha that must stay 0 or 255 counts this many times. */
#define HARD_ALPHA 16.0f
/* A block is taken for drawn, rather than photographed, if this share of its texels repeat the last. */
#define DRAWN_REPEATS 0.3f

/* Of the smaller of a grid's losses across and down, the share that the larger holds too. */
#define LOST_TWICE 0.2f

/* In screening patterns: the first feature's size beside the second's, and the share of the first axis's
 * spread that is added to the second's, so that mere noise is not blown up. */
#define FIRST_FEATURE 0.63f
#define SECOND_FLOOR 0.01f
/* In ranking them: the share of a partition's spread that its weights will miss, for each texel. */
#define MISSED_ALONG 0.0005f

/* Rounding to n levels over a line of length L costs WEIGHT_NOISE * (L / n)^2 / 12 a
 * texel. That is less than the textbook figure, since the endpoints are fitted to the levels. */
#define WEIGHT_NOISE 0.8f
/* The same saving, where the error was measured; and how much a grid's loss blurs that measure. */
#define MEASURED_NOISE 0.65f
#define MEASURED_BLUR 0.4f

/* A texel's error from rounding endpoints to a step of 1. For two that are independent, it is 1/18. */
#define COLOUR_NOISE 0.055f
/* Half the step leaves a quarter of that, in theory. */
#define HALF_STEP_NOISE 0.3f
/* How much more a partition that offsets would suit costs without them. */
#define WITHOUT_OFFSET 2.5f
/* The scaled formats round both endpoints the same way, and their weights make up for some of the hue. */
#define SCALED_NOISE 1.2f
#define SCALED_MISS 0.8f

/* How far from the middle a free weight may go, where the endpoints are at 32. */
#define MOST_ROOM 48.0f
/* How many steps inside the extreme weights the outer levels start, in a full grid and in a coarser one. */
#define FULL_INSET (-0.05f)
#define COARSE_INSET 0.2f
