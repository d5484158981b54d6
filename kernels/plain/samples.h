/* Texels of any sample type as floats, where 1 is full scale. */
#pragma once

#include "kernels/kernel.h"

typedef struct {
    vf c[4]; /* red, green, blue, alpha */
} Texel;

/* `size` is the texel's words: 1 for 8-bit samples, 2 for 16-bit, 4 for float. */
LANE_FN Texel unpack_texel(const vu *words, int size)
{
    Texel texel;
    UNROLL
    for (int c = 0; c < 4; c++) {
        if (size == 1)
            texel.c[c] = to_float(byte_of(words[0], c)) * (1.f / 255);
        else if (size == 2)
            texel.c[c] = to_float(as_vi(words[c / 2] >> 16 * (c % 2) & 0xffff)) * (1.f / 65535);
        else
            texel.c[c] = bits_float(as_vi(words[c]));
    }
    return texel;
}

/* Integer samples are clamped and rounded to nearest; NaN becomes 0. */
LANE_FN void pack_texel(Texel texel, int size, vu *words)
{
    UNROLL
    for (int i = 0; i < size; i++)
        words[i] = usplat(0);
    UNROLL
    for (int c = 0; c < 4; c++) {
        vf unit = vmin(pick(texel.c[c] > 0, texel.c[c], 0), 1);
        if (size == 1)
            words[0] |= as_vu(round_int(unit * 255)) << 8 * c;
        else if (size == 2)
            words[c / 2] |= as_vu(round_int(unit * 65535)) << 16 * (c % 2);
        else
            words[c] = as_vu(float_bits(texel.c[c]));
    }
}

/* Lane n gets texel (x + n, y) of a plane of any sample type. Edges repeat. */
LANE_FN Texel load_texel(const Plane *plane, int x, int y)
{
    vu words[4];
    if (plane->shape.texel_size == 4) {
        load_run(plane, x, y, 1, 1, words);
        return unpack_texel(words, 1);
    }
    if (plane->shape.texel_size == 8) {
        load_run(plane, x, y, 1, 2, words);
        return unpack_texel(words, 2);
    }
    load_run(plane, x, y, 1, 4, words);
    return unpack_texel(words, 4);
}

LANE_FN void store_texel(const Plane *plane, int x, int y, Texel texel)
{
    vu words[4];
    if (plane->shape.texel_size == 4) {
        pack_texel(texel, 1, words);
        store_run(plane, x, y, 1, 1, words);
    } else if (plane->shape.texel_size == 8) {
        pack_texel(texel, 2, words);
        store_run(plane, x, y, 1, 2, words);
    } else {
        pack_texel(texel, 4, words);
        store_run(plane, x, y, 1, 4, words);
    }
}
