/* A BC7 block is up to three lines, each with two endpoints and an index for each of its texels: one for
 * each subset, or in modes 4 and 5 one for three channels and one for the fourth. Described so, any
 * mode is fitted by the same steps, and each lane can try its own. */
#pragma once

#include "kernels/bptc/modes.h"
#include "kernels/bptc/source.h"

/* A way to encode a block, in nine bits. */
#define CANDIDATE(mode, selector) ((mode) | (selector) << 3)
#define CANDIDATE_BITS 511
/* An error that no fit comes near. */
#define HOPELESS 1e30f

typedef struct {
    Layout layout;
    vi mode, selector;
    vi dual; /* mask: two sets of indices */
    vi lines;
    vu members;
    vi anchors;
} Shape;

typedef struct {
    vu members; /* a bit for each texel */
    Bytes mask;
    vu channels; /* 255 in the byte of each */
    vf weights[4];
    vi index_set; /* 0 or 1 */
    vi index_bits, last_index, stride;
    vi end_bits; /* with the parity bit */
    vi parity_bits;
} Line;

typedef struct {
    vu ends[2]; /* as texels */
    Bytes indices;
    vf error;
} Fit;

LANE_FN Shape shape_of(vi candidate)
{
    Shape shape;
    shape.mode = candidate & 7;
    shape.selector = candidate >> 3 & 63;
    shape.layout = layout_of(shape.mode);
    shape.dual = shape.layout.second_index_bits != 0;
    shape.lines = ipick(shape.dual, 2, shape.layout.subsets);
    shape.members = subset_members(shape.layout.subsets, shape.selector);
    shape.anchors = subset_anchors(shape.layout.subsets, shape.selector);
    return shape;
}

/* The channel that modes 4 and 5 set apart, as 255 in its byte. */
LANE_FN vu lone_channel(const Shape *shape)
{
    return usplat(255) << as_vu(8 * ((shape->selector - 1) & 3));
}

/* A line that the lane's mode does not have is given no texels. */
LANE_FN Line line_of(const Source *source, const Shape *shape, int number)
{
    const Layout *layout = &shape->layout;
    Line line;
    vu subset = number == 0 ? ~(shape->members | shape->members >> 16) : shape->members >> (16 * number - 16);
    line.members = upick(shape->dual, number < 2 ? 0xffff : 0, subset & 0xffff);
    line.mask = byte_mask(line.members);
    line.channels = upick(shape->dual, number ? lone_channel(shape) : ~lone_channel(shape), 0xffffffff);
    UNROLL
    for (int c = 0; c < 4; c++)
        line.weights[c] = pick((line.channels & 1U << 8 * c) != 0, source->weights[c], 0);
    line.index_set = ipick(shape->dual, (number ^ shape->selector >> 2) & 1, 0);
    line.index_bits = ipick(line.index_set != 0, layout->second_index_bits, layout->index_bits);
    line.last_index = (isplat(1) << line.index_bits) - 1;
    line.stride = weight_step(line.index_bits);
    line.parity_bits = layout->parity_bits;
    line.end_bits = ipick(shape->dual, number ? layout->alpha_bits : layout->color_bits, layout->color_bits) +
                    imin(layout->parity_bits, 1);
    return line;
}
