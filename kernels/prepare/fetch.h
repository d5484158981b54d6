/* Reads texels at any place, past the edges too. */
#pragma once

#include "kernels/plain/samples.h"

/* A wrapped place lies less than one side's length outside. */
LANE_FN int edge_row(const Plane *plane, int y, int wrap)
{
    int height = plane->shape.height;
    return clamp_row(plane, !wrap ? y : y < 0 ? y + height : y < height ? y : y - height);
}

LANE_FN vi edge_column(const Plane *plane, vi x, int wrap)
{
    int width = plane->shape.width;
    if (wrap)
        x = ipick(x < 0, x + width, ipick(x < width, x, x - width));
    return iclamp(x, 0, width - 1);
}

LANE_FN Texel gather_sized(const Plane *plane, vi x, int y, int size)
{
    vu words[4];
    gather_words(row_of(plane, y), x, size, words);
    return unpack_texel(words, size);
}

/* From inside a plane of any sample type. */
LANE_FN Texel gather_texel(const Plane *plane, vi x, int y)
{
    if (plane->shape.texel_size == 4)
        return gather_sized(plane, x, y, 1);
    return plane->shape.texel_size == 8 ? gather_sized(plane, x, y, 2) : gather_sized(plane, x, y, 4);
}

/* As load_run(), but the edges may wrap. */
LANE_FN void load_run_near(const Plane *plane, int x, int y, int texels, int size, int wrap, vu *words)
{
    const GLOBAL uint *row = row_of(plane, edge_row(plane, y, wrap));
    if (run_fits(plane, x, texels, size)) {
        load_words(row + x * texels * size, texels * size, words);
        return;
    }
    UNROLL
    for (int i = 0; i < texels; i++)
        gather_words(row, edge_column(plane, (x + lane_index()) * texels + i, wrap), size, words + i * size);
}
