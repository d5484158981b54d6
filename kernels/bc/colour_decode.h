/* Decodes the colour block that BC1, BC2 and BC3 share: two RGB565 ends, then 2-bit indices. */
#pragma once

#include "kernels/lanes/lanes.h"

/* What a block whose first end is not above its second means. */
enum {
    COLOUR_FOUR,     /* BC2 and BC3: nothing special */
    COLOUR_OR_BLACK, /* BC1: three colours and black */
    COLOUR_OR_CLEAR, /* BC1 with alpha: three colours and clear */
};

/* The colours a third and two thirds of the way between a pair of 8-bit ends. 10923 is 2^15 / 3. */
LANE_FN vu thirds_between(vu pair)
{
    return as_vu(hmul_round(as_vh(pair + pair + as_vu(hswap(as_vh(pair)))), hsplat(10923)));
}

/* Turns a pair in each channel into two texels. */
LANE_FN void pairs_to_texels(vu red, vu green, vu blue, uint alpha, vu *texels)
{
    vu red_green = red | green << 8, blue_alpha = blue | alpha * 0x01000100u;
    texels[0] = (red_green & 0xffff) | blue_alpha << 16;
    texels[1] = red_green >> 16 | (blue_alpha & 0xffff0000u);
}

/* One channel of both ends, widened to 8 bits. */
LANE_FN vu channel_pair(vu ends, int channel)
{
    if (channel == 1)
        return (ends >> 3 & 0x00fc00fc) | (ends >> 9 & 0x00030003);
    vu codes = channel == 0 ? ends >> 8 : ends << 3;
    return (codes & 0x00f800f8) | (codes >> 5 & 0x00070007);
}

/* The four texels that the indices choose among, with the given alpha unless they are clear. */
LANE_FN void colour_palette(vu ends, int kind, uint alpha, vu *palette)
{
    vu red = channel_pair(ends, 0), green = channel_pair(ends, 1), blue = channel_pair(ends, 2);
    pairs_to_texels(red, green, blue, alpha, palette);
    pairs_to_texels(thirds_between(red), thirds_between(green), thirds_between(blue), alpha, palette + 2);
    if (kind == COLOUR_FOUR)
        return;
    vi three = (ends & 0xffff) <= ends >> 16;
    palette[2] = upick(three, as_vu(bavg(as_vb(palette[0]), as_vb(palette[1]))), palette[2]);
    palette[3] = upick(three, kind == COLOUR_OR_CLEAR ? 0 : alpha << 24, palette[3]);
}

LANE_FN vu palette_entry(const vu *palette, vu indices, int texel)
{
    vi odd = (indices & 1u << 2 * texel) != 0, inner = (indices & 2u << 2 * texel) != 0;
    vu first = palette[0], second = palette[1], third = palette[2], fourth = palette[3];
    return upick(inner, upick(odd, fourth, third), upick(odd, second, first));
}

LANE_FN void colour_decode(const vu *block, int kind, uint alpha, vu *texels)
{
    vu palette[4];
    colour_palette(block[0], kind, alpha, palette);
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] = palette_entry(palette, block[1], i);
}
