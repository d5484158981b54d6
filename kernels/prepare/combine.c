/* Fills each channel from the input of its own number. */
#include "kernels/plain/samples.h"
#include "kernels/prepare/params.h"

LANE_FN void combine_channels(const Item *at, const ArrangeParams *params)
{
    Texel combined;
    UNROLL
    for (int c = 0; c < 4; c++) {
        int from = params->from[c];
        vf value = splat(0);
        if (from < FROM_ZERO) {
            Texel texel = load_texel(&at->in[c], at->x, at->y);
            value = from < 2 ? (from == 0 ? texel.c[0] : texel.c[1]) : (from == 2 ? texel.c[2] : texel.c[3]);
        }
        combined.c[c] = params->invert >> c & 1 ? pick(value < 1, 1 - value, 0) : value;
    }
    store_texel(&at->out[0], at->x, at->y, combined);
}
KERNEL(combine_channels, ArrangeParams)
