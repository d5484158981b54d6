/* The layouts of BC7's eight modes. */
#pragma once

#include "kernels/bptc/partitions.h"
#include "kernels/lanes/lookup64.h"

typedef struct {
    vi subsets;
    vi selector_bits; /* the partition; or in modes 4 and 5 the rotation, and in 4 the index swap */
    vi color_bits, alpha_bits;
    vi parity_bits; /* of each subset: none, one shared, or one for each endpoint */
    vi index_bits, second_index_bits;
} Layout;

/* One hexadecimal digit for each member of Layout. */
TABLE int mode_layouts[8] = {0x3440230, 0x2660130, 0x3650020, 0x2670220,
                             0x1356023, 0x1278022, 0x1077240, 0x2655220};

LANE_FN Layout layout_of(vi mode)
{
    vi row = lookup8(mode_layouts, mode);
    return (Layout){row >> 24,     row >> 20 & 15, row >> 16 & 15, row >> 12 & 15,
                    row >> 8 & 15, row >> 4 & 15,  row & 15};
}

/* As in three_subsets, for any number of subsets. */
LANE_FN vu subset_members(vi subsets, vi partition)
{
    vi members = ipick(subsets == 2, lookup64(two_subsets, partition), 0);
    if (any_lane(subsets == 3))
        members = ipick(subsets == 3, lookup64(three_subsets, partition), members);
    return as_vu(members);
}

/* As in three_subset_anchors; a subset that is not there has 0. */
LANE_FN vi subset_anchors(vi subsets, vi partition)
{
    vi anchors = ipick(subsets == 2, lookup64(two_subset_anchors, partition), 0);
    if (any_lane(subsets == 3))
        anchors = ipick(subsets == 3, lookup64(three_subset_anchors, partition), anchors);
    return anchors;
}

/* Repeats the top bits of a value of 4 to 8 bits to make a byte. */
LANE_FN vi widen(vi value, vi bits)
{
    vi top = value << (8 - bits);
    return top | top >> bits;
}

/* Rotations 1 to 3 exchange alpha with red, green or blue. */
LANE_FN vu rotate_channels(vu texel, vi rotation)
{
    vu shift = as_vu(8 * ((rotation - 1) & 3));
    vu difference = (texel >> shift ^ texel >> 24) & 255;
    return texel ^ difference << shift ^ difference << 24;
}
