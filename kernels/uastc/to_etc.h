/* The hints for transcoding to ETC1, and to ETC2's alpha.
 *
 * A transcoder takes the flip, the mode and the tables from the hints. Each half's base colour is the mean of
 * its decoded texels, moved by one of 32 biases, and luma picks the indices. The search does the same, and
 * measures the outcome against the source: first for each flip and mode, then for the likeliest biases. */
#pragma once

#include "kernels/channel/eac_search.h"
#include "kernels/etc/color.h"
#include "kernels/uastc/block.h"

/* The transcoder's 54, 183 and 19, halved to fit signed bytes. */
#define UASTC_ETC_LUMA 0x000a5b1bU

/* A bias in the top byte, then a digit for each channel of each half: its move, plus 2. In order of how
 * often they win on photographs and textures. */
// clang-format off
TABLE int uastc_biases[32] = {
    0x0d222222, 0x1d222333, 0x1e222111, 0x1f333222, 0x1b111222, 0x1a333333, 0x00111111, 0x02122222,
    0x07322222, 0x12222122, 0x05212222, 0x15222322, 0x0f223222, 0x13222212, 0x06221222, 0x0b232222,
    0x14222221, 0x08222223, 0x18222232, 0x0c122122, 0x11332332, 0x0e322322, 0x1c333111, 0x04221221,
    0x19233233, 0x01211211, 0x0a000000, 0x03121121, 0x17323323, 0x10232232, 0x09112112, 0x16223223,
};
// clang-format on

typedef struct {
    vu texels[8];
    vi lumas[8]; /* of the decoded texels, doubled */
    vu red_blue, green;
} UastcHalf;

LANE_FN UastcHalf uastc_half(const vu *texels, const vu *decoded, vi flipped, int side)
{
    UastcHalf part;
    part.red_blue = part.green = usplat(0);
    UNROLL
    for (int i = 0; i < 8; i++) {
        int beside = etc_texel_in(i < 4 ? 3 * side : 2 - side, i & 3);
        int above = etc_texel_in(i < 4 ? 3 * side : 1 + side, i & 3);
        vu shown = upick(flipped, decoded[above], decoded[beside]);
        part.texels[i] = upick(flipped, texels[above], texels[beside]);
        part.lumas[i] = 2 * bdot(as_vb(shown), as_vb(usplat(UASTC_ETC_LUMA)));
        part.red_blue += shown & EVEN_BYTES;
        part.green += shown >> 8 & 255;
    }
    return part;
}

/* The level nearest to the mean of eight values, after a bias. At either end that moves one step inward. */
LANE_FN vi uastc_etc_level(vu sum, vi top, vi biased, int move)
{
    vi level = (as_vi(sum) * top + 1020) * 32897 >> 26, moved = level + move;
    moved = ipick((moved < 0) | (moved > top), level - move, moved);
    moved = ipick(level == 0, move == -2 ? 3 : move + 1, ipick(level == top, top + move - 1, moved));
    return ipick(biased, moved, level);
}

LANE_FN vi uastc_etc_miss(vu colour, vu texel, const EncodeParams *params)
{
    vu miss = byte_distances(colour, texel);
    vh red_blue = as_vh(miss & EVEN_BYTES), green = as_vh(miss >> 8 & 255);
    return hdot(red_blue, red_blue * hpack(params->weights[0], params->weights[2])) +
           hdot(green, green * hsplat(params->weights[1]));
}

/* Gives the least error, above three bits for its table. It tries two, by the guess of kernels/etc/quick.h.
 */
LANE_FN vi uastc_etc_table(const UastcHalf *part, vu base, const EncodeParams *params)
{
    vi luma = 2 * bdot(as_vb(base), as_vb(usplat(UASTC_ETC_LUMA))), all_away = isplat(0),
       farthest = isplat(0);
    UNROLL
    for (int i = 0; i < 8; i++) {
        all_away += iabs(part->lumas[i] - luma);
        farthest = imax(farthest, iabs(part->lumas[i] - luma));
    }
    vf wanted = vfma(to_float(all_away), .05f / 256, vfma(to_float(farthest), .7f / 256, .33f));
    vi table = to_int(vclamp(etc_table_for(wanted) - .25f, 0, 6));
    vi least = isplat(0x7fffffff);
    NO_UNROLL
    for (int turn = 0; turn < 2; turn++, table += 1) {
        vu small_move = etc_grey(lookup8(etc_small, table)), large_move = etc_grey(lookup8(etc_large, table));
        vu paints[4] = {etc_darken(base, large_move), etc_darken(base, small_move),
                        etc_lighten(base, small_move), etc_lighten(base, large_move)};
        vi lumas[4], error = isplat(0);
        UNROLL
        for (int k = 0; k < 4; k++)
            lumas[k] = bdot(as_vb(paints[k]), as_vb(usplat(UASTC_ETC_LUMA)));
        UNROLL
        for (int i = 0; i < 8; i++) {
            vu paint = paints[3];
            UNROLL
            for (int k = 2; k >= 0; k--)
                paint = upick(part->lumas[i] < lumas[k] + lumas[k + 1], paints[k], paint);
            error += uastc_etc_miss(paint, part->texels[i], params);
        }
        least = imin(least, error << 3 | table);
    }
    return least;
}

/* From the flip bit to the bias, which is 0 in lanes that are not `biased`. */
LANE_FN vu uastc_etc_hints(const vu *texels, const vu *decoded, vi biased, int biases,
                           const EncodeParams *params)
{
    vi least = isplat(0x7fffffff), best = isplat(0);
    UastcHalf parts[2];
    NO_UNROLL
    for (int turn = 0; turn < 3 + biases; turn++) {
        vi way = turn < 4 ? isplat(turn >> 1 | (turn & 1) << 1) : best & 3, differential = way > 1;
        if (turn == 0 || turn == 2 || turn == 4) {
            parts[0] = uastc_half(texels, decoded, (way & 1) != 0, 0);
            parts[1] = uastc_half(texels, decoded, (way & 1) != 0, 1);
        }
        int bias = uastc_biases[turn < 4 ? 0 : turn - 3];
        vi levels[2][3], top = ipick(differential, 31, 15), error = isplat(0);
        vi hints = way | ipick(biased, bias >> 24 << 8, 0);
        UNROLL
        for (int side = 0; side < 2; side++) {
            vu sums[3] = {parts[side].red_blue & 0xffff, parts[side].green, parts[side].red_blue >> 16};
            UNROLL
            for (int c = 0; c < 3; c++) {
                vi level = uastc_etc_level(sums[c], top, biased, (bias >> (20 - 12 * side - 4 * c) & 15) - 2);
                levels[side][c] =
                    side ? ipick(differential, iclamp(level, levels[0][c] - 4, levels[0][c] + 3), level)
                         : level;
            }
            vu packed = pack_bytes(levels[side][0], levels[side][1], levels[side][2], isplat(0));
            vi found = uastc_etc_table(&parts[side],
                                       upick(differential, etc_widen5(packed), etc_widen4(packed)), params);
            hints |= (found & 7) << (2 + 3 * side);
            error += found >> 3;
        }
        best = ipick(error < least, hints, best);
        least = imin(error, least);
    }
    return as_vu(best);
}

/* A solid block's hints are a whole ETC1 block: its mode, table, index and base colour. */
LANE_FN vu uastc_solid_hints(vu texel, const EncodeParams *params)
{
    vi least = isplat(0x7fffffff);
    vu best = usplat(0);
    NO_UNROLL
    for (int way = 0; way < 64; way++) {
        int bits = 4 + (way & 1), table = way >> 1 & 7, index = way >> 4;
        int move = (index < 2 ? -1 : 1) * (index % 3 ? etc_small[table] : etc_large[table]);
        vi levels[3], shown[3];
        UNROLL
        for (int c = 0; c < 3; c++) {
            levels[c] = round_int(etc_nearest_level(to_float(byte_of(texel, c) - move), bits));
            shown[c] = iclamp(etc_widen(levels[c], bits) + move, 0, 255);
        }
        vi error = uastc_etc_miss(pack_bytes(shown[0], shown[1], shown[2], isplat(0)), texel, params);
        best = upick(error < least, as_vu(way | levels[0] << 6 | levels[1] << 11 | levels[2] << 16), best);
        least = imin(error, least);
    }
    return best;
}

/* The table and multiplier that the specification asks for where alpha is constant. */
#define UASTC_FLAT_ALPHA (13 | 1 << 4)

/* The transcoder lays the table over alpha's range. Each is tried with the multiplier above the one that
 * fits, and then with the one below. */
LANE_FN vu uastc_alpha_hints(const vu *decoded, int tries)
{
    vf values[16], misses[16], least = splat(1e9f);
    UNROLL
    for (int i = 0; i < 16; i++)
        values[i] = to_float(byte_of(decoded[i], 3));
    ValueRange range = value_range(values);
    vf width = range.high - range.low;
    vi best = isplat(UASTC_FLAT_ALPHA);
    NO_UNROLL
    for (int turn = 0; turn < tries && any_lane(width > 0); turn++) {
        int table = turn & 15;
        vf fitting = width * eac_densities[table];
        EacChoice choice = {vround(vfma(fitting, (float)((eac_tables[table] >> 12) + 1), range.low)),
                            vclamp(vfloor(fitting + (turn < 16 ? .8f : -.2f)), 1, 15), isplat(table)};
        EacPalette palette = eac_palette(choice, 0);
        eac_misses(values, palette, misses);
        vi clips_low = palette.centre < palette.distances[3];
        vi clips_high = palette.centre + palette.distances[3] > 255;
        vf error = eac_clamped_error(values, misses, clips_low, clips_high, 0);
        best = ipick((error < least) & (width > 0), table | to_int(choice.multiplier) << 4, best);
        least = vmin(error, least);
    }
    return as_vu(best);
}

typedef struct {
    int biases;      /* to try for ETC1, up to 32 */
    int alpha_tries; /* 16 or 32 */
} UastcHinting;

/* Both kinds, where they go in a block's first word. For a smaller download they depend on the block alone,
 * so that equal blocks stay equal, and have no bias to spend bits on. */
LANE_FN vu uastc_etc_bits(const vu *source, const UastcBlock *block, UastcHinting hinting,
                          const EncodeParams *params)
{
    vi row = block->mode.row, all = UASTC_HAS_ALL_HINTS(row);
    vu decoded[16], texels[16];
    uastc_texels(block, decoded);
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] = params->rdo ? decoded[i] : source[i];
    if (params->rdo)
        hinting = (UastcHinting){1, 16};
    vu hints = uastc_etc_hints(texels, decoded, all, hinting.biases, params) << upick(all, 2, 1);
    hints |= upick(block->mode.channels == 3, 0, uastc_alpha_hints(decoded, hinting.alpha_tries))
             << upick(all, UASTC_ALL_HINT_BITS, UASTC_FEW_HINT_BITS);
    return hints << as_vu(UASTC_CODE_BITS(row));
}
