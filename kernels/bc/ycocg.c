/* Scaled YCoCg in a BC3 block (van Waveren and Castano, "Real-Time YCoCg-DXT Compression", 2007).
 * Alpha is Y; red and green are Co and Cg, times a scale of 1, 2 or 4, plus 128; blue is 8 * (scale - 1).
 * Then R = Y + Co - Cg, G = Y + Cg and B = Y - Co - Cg. */
#include "kernels/bc/colour_encode.h"
#include "kernels/channel/bc4_block.h"

/* What a palette entry adds to Y in each channel, rounded to nearest with halves up. */
LANE_FN void chroma_offsets(vu entry, vi *offsets)
{
    vi co = byte_of(entry, 0) - 128, cg = byte_of(entry, 1) - 128;
    vi scaled[3] = {co - cg, cg, -co - cg};
    vf unscale = recip_fine(to_float(byte_of(entry, 2) + 8)) * 8;
    UNROLL
    for (int c = 0; c < 3; c++)
        offsets[c] = round_int(vfma(to_float(scaled[c]), unscale, 0.001f));
}

/* Fills red and green with chroma at the greatest scale that holds it, and returns that scale. */
LANE_FN vi scale_chroma(const vu *texels, vu *chroma)
{
    vi co[16], cg[16], least = isplat(0), most = isplat(0); /* all times 4 */
    UNROLL
    for (int i = 0; i < 16; i++) {
        co[i] = bdot(as_vb(texels[i]), as_vb(usplat(0x00fe0002u)));
        cg[i] = bdot(as_vb(texels[i]), as_vb(usplat(0x00ff02ffu)));
        least = imin(least, imin(co[i], cg[i]));
        most = imax(most, imax(co[i], cg[i]));
    }
    vi extreme = imax(most, -least), scale = ipick(extreme < 128, 4, ipick(extreme < 255, 2, 1));
    /* This leaves the result in byte 1. Halves round down, or the top of the range would not fit. */
    vi factor = scale * 64;
    UNROLL
    for (int i = 0; i < 16; i++)
        chroma[i] = interleave(as_vu(co[i] * factor + 0x807f), as_vu(cg[i] * factor + 0x807f), 1);
    return scale;
}

/* What errors in Co and Cg cost once Y has made up for them as far as it can. */
LANE_FN EncodeParams chroma_params(const int *weights)
{
    int outer = weights[0] + weights[2], tilt = weights[0] - weights[2];
    int co = (outer + weights[1]) * outer - tilt * tilt, cg = 4 * weights[1] * outer;
    int ratio = (6 * cg + co) / (2 * co);
    return (EncodeParams){{3, ratio < 1 ? 1 : ratio < 16 ? ratio : 16, 0}};
}

/* The Y that brings each texel closest to the original, given its chroma as decoded. */
LANE_FN void fit_luma(const vu *texels, const vu *colour_block, const int *weights, vu *luma)
{
    vu palette[4], owed[4], packed = usplat((uint)(weights[0] | weights[1] << 8 | weights[2] << 16));
    colour_palette(colour_block[0], COLOUR_FOUR, 0, palette);
    UNROLL
    for (int i = 0; i < 4; i++) {
        vi offsets[3];
        /* One blue for all entries lets the compiler find the scale once. */
        chroma_offsets((palette[i] & 0xffff) | (palette[0] & 0xff0000), offsets);
        owed[i] = as_vu(-(offsets[0] * weights[0] + offsets[1] * weights[1] + offsets[2] * weights[2]));
    }
    vf each = recip(splat((float)(weights[0] + weights[1] + weights[2])));
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi sum = add_small_products(as_vi(palette_entry(owed, colour_block[1], i)), texels[i], packed);
        luma[i] = as_vu(iclamp(round_int(to_float(sum) * each), 0, 255));
    }
}

LANE_FN void encode_ycocg(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    vu chroma[16], luma[16];
    vi scale = scale_chroma(texels, chroma);
    EncodeParams for_chroma = chroma_params(params->weights);
    Encoding encoding = colour_fit(chroma, COLOUR_FOUR, quality, &for_chroma);
    encoding.ends = (encoding.ends & ~0x001f001fu) | as_vu(scale - 1) * 0x00010001u;
    pack_block(&encoding, block + 2);
    fit_luma(texels, block + 2, params->weights, luma);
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
        vi offsets[3];
        chroma_offsets(palette[i], offsets);
        raise[i] = usplat(0xff000000u);
        lower[i] = usplat(0);
        UNROLL
        for (int c = 0; c < 3; c++) {
            raise[i] |= as_vu(iclamp(offsets[c], 0, 255)) << 8 * c;
            lower[i] |= as_vu(iclamp(-offsets[c], 0, 255)) << 8 * c;
        }
    }
    UNROLL
    for (int i = 0; i < 16; i++) {
        vb raised = badd_sat(as_vb(as_vu(luma[i]) * 0x010101u), as_vb(palette_entry(raise, block[3], i)));
        texels[i] = as_vu(bsub_sat(raised, as_vb(palette_entry(lower, block[3], i))));
    }
}
DECODER(ycocg, decode_ycocg, 1, 4)
