/* The EAC encoder, and with it the decoders of eac_layout.h. */
#pragma once

#include "kernels/channel/eac_search.h"
#include "kernels/codec.h"

/* Codes 0 to 3 lead down from the centre, and 4 to 7 up. */
LANE_FN void eac_write(const vf *values, EacChoice choice, int eleven, vu *block)
{
    EacPalette palette = eac_palette(choice, eleven);
    vf below[4], above[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        below[k] = vmax(palette.centre - palette.distances[k], 0) * 0.5f;
        above[k] = vmin(palette.centre + palette.distances[k], eac_top(eleven)) * 0.5f;
    }
    vi codes[16];
    UNROLL
    for (int i = 0; i < 16; i++) {
        codes[i] = ipick(values[i] > below[0] + above[0], 4, 0);
        UNROLL
        for (int k = 1; k < 4; k++) {
            codes[i] = ipick(values[i] < below[k - 1] + below[k], k, codes[i]);
            codes[i] = ipick(values[i] > above[k - 1] + above[k], 4 + k, codes[i]);
        }
    }
    eac_pack(to_int(choice.base), to_int(choice.multiplier), choice.table, codes, block);
}

LANE_FN void eac_encode(const vf *values, int eleven, int quality, vu *block)
{
    int starts = quality == QUALITY_FAST     ? EAC_FIRST_STARTS
                 : quality == QUALITY_NORMAL ? EAC_LIKELY_STARTS
                                             : EAC_ALL_STARTS;
    eac_write(values, eac_search(values, starts, eleven), eleven, block);
}

/* Encodes the alpha of 16 RGBA8 texels. */
LANE_FN void eac_encode_alpha(const vu *texels, int quality, vu *block)
{
    vf values[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        values[i] = to_float(byte_of(texels[i], 3));
    eac_encode(values, 0, quality, block);
}

/* Encodes red (0) or green (1) of 16 RGBA16 texels. */
LANE_FN void eac_encode_11(const vu *texels, int channel, int quality, vu *block)
{
    vf values[16];
    UNROLL
    for (int i = 0; i < 16; i++) {
        /* This undoes the decoder's widening exactly. */
        vi sample = as_vi(texels[2 * i] >> 16 * channel & 0xffff);
        values[i] = to_float(sample - (sample >> 11)) * (1.f / 256);
    }
    eac_encode(values, 1, quality, block);
}
