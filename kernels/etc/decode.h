/* Decodes ETC2 colour blocks, of which ETC1's are a subset. */
#pragma once

#include "kernels/etc/layout.h"

#define ETC_OPAQUE 0xff000000u

LANE_FN vi etc_field(vu word, int lowest, int count)
{
    return as_vi(word >> lowest & ((1u << count) - 1));
}

LANE_FN void etc_half_palette(vu base, vi table, vi holed, vu *palette)
{
    vu small_step = upick(holed, 0, etc_grey(lookup8(etc_small, table)));
    vu large_step = etc_grey(lookup8(etc_large, table));
    palette[0] = etc_lighten(base, small_step);
    palette[1] = etc_lighten(base, large_step);
    palette[2] = etc_darken(base, small_step);
    palette[3] = etc_darken(base, large_step);
}

LANE_FN vu etc_color444(vi red, vi green, vi blue)
{
    return etc_widen4(pack_bytes(red, green, blue, isplat(0))) | ETC_OPAQUE;
}

LANE_FN void etc_t_palette(vu head, vu *palette)
{
    vu grey = etc_grey(lookup8(etc_spread, etc_field(head, 2, 2) << 1 | etc_field(head, 0, 1)));
    palette[0] = etc_color444(etc_field(head, 27, 2) << 2 | etc_field(head, 24, 2), etc_field(head, 20, 4),
                              etc_field(head, 16, 4));
    palette[2] = etc_color444(etc_field(head, 12, 4), etc_field(head, 8, 4), etc_field(head, 4, 4));
    palette[1] = etc_lighten(palette[2], grey);
    palette[3] = etc_darken(palette[2], grey);
}

LANE_FN void etc_h_palette(vu head, vu *palette)
{
    vu first = etc_color444(etc_field(head, 27, 4), etc_field(head, 24, 3) << 1 | etc_field(head, 20, 1),
                            etc_field(head, 19, 1) << 3 | etc_field(head, 15, 3));
    vu second = etc_color444(etc_field(head, 11, 4), etc_field(head, 7, 4), etc_field(head, 3, 4));
    /* The order of the two colours holds the spread's lowest bit. */
    vi odd = ipick(swap_bytes(first) >= swap_bytes(second), 1, 0);
    vu grey = etc_grey(lookup8(etc_spread, etc_field(head, 2, 1) << 2 | etc_field(head, 0, 1) << 1 | odd));
    palette[0] = etc_lighten(first, grey);
    palette[1] = etc_darken(first, grey);
    palette[2] = etc_lighten(second, grey);
    palette[3] = etc_darken(second, grey);
}

/* One channel of a planar block, from its widened values at the origin and four texels right and down. */
LANE_FN vi etc_plane_at(vi origin, vi right, vi below, int texel)
{
    vi sum = (texel & 3) * (right - origin) + (texel >> 2) * (below - origin) + 4 * origin + 2;
    return iclamp(sum >> 2, 0, 255);
}

LANE_FN void etc_decode_planar(vu head, vu tail, vi planar, vu *texels)
{
    vi origin[3] = {
        etc_widen(etc_field(head, 25, 6), 6),
        etc_widen(etc_field(head, 24, 1) << 6 | etc_field(head, 17, 6), 7),
        etc_widen(etc_field(head, 16, 1) << 5 | etc_field(head, 11, 2) << 3 | etc_field(head, 7, 3), 6),
    };
    vi right[3] = {etc_widen(etc_field(head, 2, 5) << 1 | etc_field(head, 0, 1), 6),
                   etc_widen(etc_field(tail, 25, 7), 7), etc_widen(etc_field(tail, 19, 6), 6)};
    vi below[3] = {etc_widen(etc_field(tail, 13, 6), 6), etc_widen(etc_field(tail, 6, 7), 7),
                   etc_widen(etc_field(tail, 0, 6), 6)};
    UNROLL
    for (int i = 0; i < 16; i++) {
        vu texel = pack_bytes(etc_plane_at(origin[0], right[0], below[0], i),
                              etc_plane_at(origin[1], right[1], below[1], i),
                              etc_plane_at(origin[2], right[2], below[2], i), isplat(255));
        texels[i] = upick(planar, texel, texels[i]);
    }
}

/* Gives the four paints of each quarter, row by row, and a mask of the planar blocks, which have none. */
LANE_FN vi etc_palettes(vu head, int one_bit_alpha, vu palettes[4][4])
{
    vu colors = swap_bytes(head);
    vi individual = (head & ETC_DIFFERENTIAL) == (one_bit_alpha ? 1u : 0u);
    vi holed = (head & ETC_DIFFERENTIAL) == (one_bit_alpha ? 0u : 1u);

    /* Biased by 32, so that no byte borrows from the next and bit 5 tells whether it is in range. */
    vu first5 = colors >> 3 & 31 * ETC_GREY;
    vu second5 = first5 + ((colors & 7 * ETC_GREY) ^ 4 * ETC_GREY) + 28 * ETC_GREY;
    vu overflow = upick(individual, 0, ~second5 & 32 * ETC_GREY);
    vu first = upick(individual, etc_widen4(colors >> 4 & 15 * ETC_GREY), etc_widen5(first5));
    vu second = upick(individual, etc_widen4(colors & 15 * ETC_GREY), etc_widen5(second5 & 31 * ETC_GREY));

    etc_half_palette(first | ETC_OPAQUE, etc_field(head, 5, 3), holed, palettes[0]);
    etc_half_palette(second | ETC_OPAQUE, etc_field(head, 2, 3), holed, palettes[3]);
    if (any_lane((overflow & 0xffff) != 0)) {
        vu t[4], h[4];
        etc_t_palette(head, t);
        etc_h_palette(head, h);
        UNROLL
        for (int i = 0; i < 4; i++) {
            vu paint = upick((overflow & 0xff) != 0, t[i], h[i]);
            palettes[0][i] = upick((overflow & 0xffff) != 0, paint, palettes[0][i]);
            palettes[3][i] = upick((overflow & 0xffff) != 0, paint, palettes[3][i]);
        }
    }
    palettes[0][ETC_CLEAR_INDEX] = upick(holed, 0, palettes[0][ETC_CLEAR_INDEX]);
    palettes[3][ETC_CLEAR_INDEX] = upick(holed, 0, palettes[3][ETC_CLEAR_INDEX]);
    UNROLL
    for (int i = 0; i < 4; i++) {
        palettes[1][i] = upick((head & ETC_FLIP) != 0, palettes[0][i], palettes[3][i]);
        palettes[2][i] = upick((head & ETC_FLIP) != 0, palettes[3][i], palettes[0][i]);
    }
    return overflow == 0x200000;
}

LANE_FN void etc_decode_color(const vu *block, int one_bit_alpha, vu *texels)
{
    vu head = swap_bytes(block[0]), tail = swap_bytes(block[1]), palettes[4][4];
    vi planar = etc_palettes(head, one_bit_alpha, palettes);
    UNROLL
    for (int i = 0; i < 16; i++) {
        const vu *palette = palettes[etc_quarter(i)];
        vi low = (tail & 1u << etc_place(i)) != 0, high = (tail & 0x10000u << etc_place(i)) != 0;
        texels[i] = upick(high, upick(low, palette[3], palette[2]), upick(low, palette[1], palette[0]));
    }
    if (any_lane(planar))
        etc_decode_planar(head, tail, planar, texels);
}

/* ETC1 leaves overflowing blocks undefined, and GPUs read them as ETC2. */
LANE_FN void etc_decode_opaque(const vu *block, vu *texels)
{
    etc_decode_color(block, 0, texels);
}
