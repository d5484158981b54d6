/* Scaled YCoCg in a BC3 block (van Waveren and Castano, "Real-Time YCoCg-DXT Compression", 2007).
 * Alpha is Y; red and green are Co and Cg, times a scale of 1, 2 or 4, plus 128; blue is 8 * (scale - 1).
 * Then R = Y + Co - Cg, G = Y + Cg and B = Y - Co - Cg. */
#include "kernels/bc/colour_encode.h"
#include "kernels/channel/bc4_block.h"

/* Near this float, the low bits count in ones, so whole numbers pass to and fro without conversion. */
#define WHOLE 0x1.8p23f

/* What stored Co and Cg add to Y in each channel, rounded to nearest with halves up: hence the 0.001. */
LANE_FN void chroma_offsets(vi co, vi cg, vf unscale, vf *offsets)
{
    vf orange = to_float(co - 128), green = to_float(cg - 128);
    vf scaled[3] = {orange - green, green, -orange - green};
    UNROLL
    for (int c = 0; c < 3; c++)
        offsets[c] = vround(vfma(scaled[c], unscale, 0.001f));
}

/* Fills red and green with chroma at the greatest scale that holds it, and returns that scale. */
LANE_FN vu scale_chroma(const vu *texels, vu *chroma)
{
    /* Four times Co and Cg share a word. With 256 added, each tells by its upper bits if it fits. */
    vu pairs[16], past_double = usplat(0), past_fourfold = usplat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi cg = add_small_products(isplat(256), texels[i], usplat(0x00ff02ffu));
        pairs[i] = as_vu(add_small_products(cg * 65536 + 256, texels[i], usplat(0x00fe0002u)));
        past_double |= pairs[i];
        past_fourfold |= pairs[i] - 0x00800080;
    }
    vu scale = upick((past_double & 0xfe00fe00u) != 0, 1, upick((past_fourfold & 0xff00ff00u) != 0, 2, 4));
    /* This leaves the results in bytes 1 and 3, rounded so that the top of the range still fits. */
    vu factor = scale * 64, start = (0x807f - factor * 256) * 0x00010001;
    UNROLL
    for (int i = 0; i < 16; i++)
        chroma[i] = odd_bytes(pairs[i] * factor + start);
    return scale;
}

/* The Y that brings each texel closest to the original, given its chroma as decoded. */
LANE_FN void fit_luma(const vu *texels, const vu *block, vu scale, const int *weights, vu *luma)
{
    vu co = channel_pair(block[0], 0), cg = channel_pair(block[0], 1), owed[4];
    vh pairs[2][2] = {{as_vh(co), as_vh(cg)}, {as_vh(thirds_between(co)), as_vh(thirds_between(cg))}};
    vf unscale = pick(scale == 4, 0.25f, pick(scale == 2, 0.5f, 1));
    vf factors[3] = {splat((float)weights[0]), splat((float)weights[1]), splat((float)weights[2])};
    UNROLL
    for (int i = 0; i < 4; i++) {
        vf offsets[3];
        vh *pair = pairs[i / 2];
        chroma_offsets(i % 2 ? hhigh(pair[0]) : hlow(pair[0]), i % 2 ? hhigh(pair[1]) : hlow(pair[1]),
                       unscale, offsets);
        owed[i] = as_vu(float_bits(WHOLE - dot3(offsets, factors)));
    }
    vu packed = usplat((uint)(weights[0] | weights[1] << 8 | weights[2] << 16));
    vf each = recip((factors[0] + factors[1] + factors[2]) * 255);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi sum = add_small_products(as_vi(palette_entry(owed, block[1], i)), texels[i], packed);
        vf unit = vclamp((bits_float(sum) - WHOLE) * each, 0, 1);
        luma[i] = as_vu(float_bits(vfma(unit, 255, WHOLE)));
    }
}

LANE_FN void encode_ycocg(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    vu chroma[16], luma[16], scale = scale_chroma(texels, chroma);
    /* About what errors in Co and Cg cost, once Y has made up for them as far as it can. Leaving out the 1,
     * or doubling it, changes 0.002 dB. */
    int co_weight = params->weights[0] + params->weights[2] + 1;
    EncodeParams for_chroma = {{co_weight, co_weight + params->weights[1], 0}};
    Encoding encoding = colour_fit(chroma, 2, COLOUR_FOUR, quality, &for_chroma);
    encoding.ends = (encoding.ends & ~0x001f001fu) | (scale - 1) * 0x00010001u;
    pack_block(&encoding, block + 2);
    fit_luma(texels, block + 2, scale, params->weights, luma);
    bc4_encode(luma, 0, quality, block);
}
ENCODERS(ycocg, encode_ycocg, 1, 4)

LANE_FN void decode_ycocg(const vu *block, vu *texels)
{
    vi luma[16];
    vu palette[4], raise[4], lower[4];
    bc4_decode(block, luma);
    colour_palette(block[2], COLOUR_FOUR, 0, palette);
    UNROLL
    for (int i = 0; i < 4; i++) {
        vf offsets[3], unscale = recip_fine(to_float(byte_of(palette[i], 2) + 8)) * 8;
        chroma_offsets(byte_of(palette[i], 0), byte_of(palette[i], 1), unscale, offsets);
        raise[i] = usplat(0xff000000u);
        lower[i] = usplat(0);
        UNROLL
        for (int c = 0; c < 3; c++) {
            raise[i] |= as_vu(iclamp(to_int(offsets[c]), 0, 255)) << 8 * c;
            lower[i] |= as_vu(iclamp(-to_int(offsets[c]), 0, 255)) << 8 * c;
        }
    }
    UNROLL
    for (int i = 0; i < 16; i++) {
        vb raised = badd_sat(as_vb(as_vu(luma[i]) * 0x010101u), as_vb(palette_entry(raise, block[3], i)));
        texels[i] = as_vu(bsub_sat(raised, as_vb(palette_entry(lower, block[3], i))));
    }
}
DECODER(ycocg, decode_ycocg, 1, 4)
