/* Facts about a picture's texels, as they are after the recipe's swizzle and inversion. */
#pragma once

#include "core/base/pool.h"
#include "core/image/image.h"
#include "kernels/prepare/params.h"

/* From every published texel. */
typedef struct {
    gboolean some_not_opaque, some_visible, some_translucent; /* the last is neither clear nor opaque */
    gboolean some_coloured, some_blue;
    gboolean some_above_one;
    float peak; /* the largest finite float, without its sign */
    guint64 negative, infinite, not_a_number;
} MsScan;

/* Shares of hidden detail: a little keeps the top level from being bled, and more makes alpha a mask. */
#define MS_SOME_DETAIL 0.02
#define MS_MUCH_DETAIL 0.1
/* The share of tinted texels that a lossy codec may leave in a grey picture. */
#define MS_NEARLY_GREY 0.05

/* From a fixed sample of texels. All are shares, from 0 to 1, unless they say otherwise. */
typedef struct {
    gboolean grey, no_blue;
    double negative;    /* float texels with colour clearly below 0 */
    double below_black; /* those whose channels sum to less than 0 */
    double tinted;      /* texels further from grey than a lossy codec's noise */
    double spread[3];   /* standard deviations */
    double extreme[3];  /* samples at either end of their range */
    /* The correlation of the steps from texel to texel, between green and red or blue, whichever is less. It
     * is 0 where one of them is flat. */
    double correlation;
    double red_correlation; /* the same, of green with red */

    /* Colour read as a vector, leaving out the ground of a baked atlas. */
    double vectors; /* the share that is left */
    double mean[3]; /* from -1 to 1 */
    double unit, backward, within_disc;
    double rebuild_error; /* mean degrees between a vector and the one that its X and Y stand for */
    double misbuilt;

    double clear;
    double soft;          /* of visible texels: translucent, and not on a sharp edge */
    double hidden_detail; /* of the least visible texels: those of another colour than their ground */
} MsTraits;

/* Both look at the top level of every slice, or at its sketch. Colour is scanned only on request. */
MsScan ms_scan(const MsImage *plain, const ArrangeParams *arrangement, gboolean colour, MsPool *pool);
MsTraits ms_sample_traits(const MsImage *plain, const ArrangeParams *arrangement);
