/* Builds the heads of ETC blocks. Colours come as levels, with red in byte 2 and blue in byte 0. */
#pragma once

#include "kernels/etc/layout.h"

/* The best block so far. */
typedef struct {
    vu head;
    vf error;
} EtcBest;

LANE_FN void etc_keep(EtcBest *best, vf error, vu head)
{
    best->head = upick(error < best->error, head, best->head);
    best->error = vmin(error, best->error);
}

/* Whether each channel of the second colour lies from 4 below the first to 3 above it. */
LANE_FN vi etc_in_range(vu first, vu second)
{
    return ((second + 68 * ETC_GREY - first) & 0xf8 * ETC_GREY) == 64 * ETC_GREY;
}

LANE_FN vu etc_halves_head(vu first, vu second, vi first_table, vi second_table, vi differential)
{
    vu difference = (second + 64 * ETC_GREY - first) & 7 * ETC_GREY;
    vu colors =
        upick(differential, (first << 3 | difference) << 8 | ETC_DIFFERENTIAL, (first << 4 | second) << 8);
    return colors | as_vu(first_table << 5 | second_table << 2);
}

/* ETC2's modes are told by which channel's difference overflows. This byte holds four bits and does. */
LANE_FN vu etc_overflowing_byte(vu bits)
{
    vu high = bits >> 2, low = bits & 3;
    return high << 3 | low | upick(high + low > 3, 0xe0, 0x04);
}

/* This one holds seven bits and does not. */
LANE_FN vu etc_sound_byte(vu bits)
{
    return bits | (bits & 4) << 5;
}

/* Three 4-bit levels side by side. */
LANE_FN vu etc_nibbles(vu levels)
{
    return (levels >> 8 & 0xf00) | (levels >> 4 & 0xf0) | (levels & 0xf);
}

LANE_FN vu etc_t_head(vu single, vu triple, vu spread)
{
    return etc_overflowing_byte(single >> 16) << 24 | (etc_nibbles(single) & 0xff) << 16 |
           etc_nibbles(triple) << 4 | (spread & 6) << 1 | ETC_DIFFERENTIAL | (spread & 1);
}

/* Equal colours can only have an odd spread. */
LANE_FN vu etc_h_head(vu one, vu other, vu spread)
{
    vu lower = umin(one, other), higher = one ^ other ^ lower;
    vu first = etc_nibbles(upick((spread & 1) != 0, higher, lower));
    vu second = etc_nibbles(upick((spread & 1) != 0, lower, higher));
    return etc_sound_byte(first >> 5) << 24 | etc_overflowing_byte(first >> 1 & 15) << 16 |
           (first & 1) << 15 | second << 3 | (spread & 4) | ETC_DIFFERENTIAL | (spread >> 1 & 1);
}

/* A planar block has no indices, and its colours fill both words. */
LANE_FN void etc_planar_words(vu origin, vu right, vu below, vu *head, vu *tail)
{
    vu red = origin >> 16, green = origin >> 8 & 127, blue = origin & 63;
    *head = etc_sound_byte(red << 1 | green >> 6) << 24 |
            etc_sound_byte((green & 63) << 1 | blue >> 5) << 16 | etc_overflowing_byte(blue >> 1 & 15) << 8 |
            (blue & 1) << 7 | right >> 17 << 2 | ETC_DIFFERENTIAL | (right >> 16 & 1);
    *tail = (right >> 8 & 127) << 25 | (right & 63) << 19 | below >> 16 << 13 | (below >> 8 & 127) << 6 |
            (below & 63);
}
