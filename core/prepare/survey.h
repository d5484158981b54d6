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
    guint64 negative, infinite, not_a_number;
} MsScan;

/* From a fixed sample of texels. All are shares, from 0 to 1, unless they say otherwise. */
typedef struct {
    gboolean grey, no_blue;
    double negative;    /* float texels with colour clearly below 0 */
    double correlation; /* of green with red or with blue, whichever is less; 0 where one is flat */

    /* Colour read as a vector, leaving out the black or mid-grey ground of a baked atlas. */
    double vectors; /* the share that is left */
    double mean[3]; /* from -1 to 1 */
    double unit, backward, within_disc;
    double rebuild_error; /* mean degrees between a vector and the one that its X and Y stand for */
    double misbuilt;

    double clear;
    double soft;          /* of visible texels: translucent, and not on a sharp edge */
    double hidden_detail; /* of the least visible texels: those of another colour than their ground */
} MsSampling;

/* Both look at the top level of every slice. Colour is scanned only on request. */
MsScan ms_scan(const MsImage *plain, const ArrangeParams *arrangement, gboolean colour, MsPool *pool);
MsSampling ms_sample(const MsImage *plain, const ArrangeParams *arrangement);
