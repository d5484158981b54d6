/* The common start of a mip chain, with no gathers: a box filter over 4x4 texels of 8 bits gives the
 * 2x2 stored texels of the next level, and the sums of the level after it. */
#include "kernels/prepare/light.h"

LANE_FN void quarter_as(const Item *at, int meaning)
{
    Texel all = no_texel();
    NO_UNROLL
    for (int y = 0; y < 2; y++) {
        vu words[8], halved[2];
        load_run(&at->in[0], at->x, 4 * at->y + 2 * y, 4, 1, words);
        load_run(&at->in[0], at->x, 4 * at->y + 2 * y + 1, 4, 1, words + 4);
        UNROLL
        for (int x = 0; x < 2; x++) {
            Texel sum = no_texel();
            UNROLL
            for (int i = 0; i < 4; i++) {
                Texel texel = unpack_texel(&words[4 * (i / 2) + 2 * x + i % 2], 1);
                sum = add_texel(sum, to_sums(texel, 1, meaning), splat(0.25f));
            }
            pack_texel(from_sums(sum, meaning), 1, &halved[x]);
            all = add_texel(all, sum, splat(0.25f));
        }
        store_run(&at->out[0], at->x, 2 * at->y + y, 2, 1, halved);
    }
    vu sums[4];
    pack_texel(all, 4, sums);
    store_item(&at->out[1], at, 4, sums);
}

LANE_FN void mip_quarter(const Item *at, const QuarterParams *params)
{
    /* Opaque colour gets a copy with no branches. */
    if (params->meaning == MEANS_SRGB)
        quarter_as(at, MEANS_SRGB);
    else
        quarter_as(at, params->meaning);
}
KERNEL(mip_quarter, QuarterParams)
