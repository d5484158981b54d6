/* Decoded channels as texels. One channel alone is grey. */
#pragma once

#include "kernels/lanes/lanes.h"

LANE_FN void grey_texels8(const vi *values, vu *texels)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] = as_vu(values[i]) * 0x010101 | 0xff000000;
}

LANE_FN void red_green_texels8(const vi *red, const vi *green, int blue, vu *texels)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] = pack_bytes(red[i], green[i], isplat(blue), isplat(255));
}

LANE_FN void texel16(vi red, vi green, vi blue, vu *words)
{
    words[0] = as_vu(red) | as_vu(green) << 16;
    words[1] = as_vu(blue) | 0xffff0000;
}

LANE_FN void grey_texels16(const vi *values, vu *texels)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        texel16(values[i], values[i], values[i], texels + 2 * i);
}

LANE_FN void red_green_texels16(const vi *red, const vi *green, int blue, vu *texels)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        texel16(red[i], green[i], isplat(blue), texels + 2 * i);
}
