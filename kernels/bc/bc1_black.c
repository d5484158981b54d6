/* BC1 for a texture whose alpha is never read, so that the fourth entry of a three-colour block is black.
 *
 * The first trial is the usual encoding. Each later one sets the darkest texels aside, as if they were clear,
 * and fits three colours to the rest. The trial with the least decoded error is kept. */
#include "kernels/bc/colour_encode.h"

/* A trial sets aside the texels whose error as black is under this share of the block's least error so far.
 * Each level tries one more. With all three, it gains as much as rgbcx does on sprites, game art
 * and photographs. */
TABLE float dark_shares[3] = {0.125f, 0.5f, 0.02f};

LANE_FN vf weighted_square(vu differences, const EncodeParams *params)
{
    vf sum = splat(0);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf difference = to_float(byte_of(differences, c));
        sum = vfma(difference * (float)params->weights[c], difference, sum);
    }
    return sum;
}

LANE_FN vf decoded_error(const vu *texels, const vu *block, const EncodeParams *params)
{
    vu palette[4];
    vf error = splat(0);
    colour_palette(block[0], COLOUR_OR_BLACK, 255, palette);
    UNROLL
    for (int i = 0; i < 16; i++)
        error += weighted_square(byte_distances(texels[i], palette_entry(palette, block[1], i)), params);
    return error;
}

/* Makes the texels below the limit clear, and the others opaque. Returns a mask of the lanes with any. */
LANE_FN vi set_aside(const vu *texels, vf limit, const EncodeParams *params, vu *marked)
{
    vi any = isplat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi dark = weighted_square(texels[i], params) < limit;
        marked[i] = upick(dark, 0, texels[i] | 0xff000000u);
        any |= dark;
    }
    return any;
}

LANE_FN void encode_with_black(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    EncodeParams as_cutout = *params;
    as_cutout.alpha_cutoff = 128;
    vf least = splat(1e30f);
    block[0] = block[1] = usplat(0);
    NO_UNROLL
    for (int trial = 0; trial < quality + 2; trial++) {
        vu marked[16], found[2];
        /* A lane that sets nothing aside repeats the first trial, so skipping changes no result. */
        if (!any_lane(set_aside(texels, trial ? least * dark_shares[trial - 1] : splat(0), params, marked)) &&
            trial)
            continue;
        colour_encode(marked, COLOUR_OR_CLEAR, quality, &as_cutout, found);
        vf error = decoded_error(texels, found, params);
        block[0] = upick(error < least, found[0], block[0]);
        block[1] = upick(error < least, found[1], block[1]);
        least = vmin(error, least);
    }
}
ENCODERS(bc1_black, encode_with_black, 1, 2)
