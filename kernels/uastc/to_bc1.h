/* The hints for transcoding to BC1. The first lets a transcoder keep the endpoints and indices, and the
 * second the indices alone; without either it fits the texels afresh. A hint is given where that would gain
 * nothing. */
#pragma once

#include "kernels/uastc/to_bc7.h"

/* In the two low bits. */
LANE_FN vu uastc_bc1_hints(const Source *source, const UastcBlock *block)
{
    Line line = uastc_line(source, &block->mode, 0);
    Bytes kept = uastc_even_indices(&line, &block->indices[0], isplat(3));
    line.members = usplat(0xffff);
    line.mask = same_bytes(usplat(~0U));
    UNROLL
    for (int c = 0; c < 3; c++)
        line.weights[c] = source->weights[c];
    line.last_index = isplat(3);
    line.stride = weight_step(isplat(2));
    Extent extent = extent_of(source, &line, 3);
    vf least = splat(HOPELESS);
    vu hints = usplat(0);
    NO_UNROLL
    for (int hint = 0; hint < 3; hint++) {
        Fit fit = {{usplat(0), usplat(0)}, kept};
        if (hint == 0)
            fit.indices = project(source, ruler_of(&line, extent.direction, extent.low, extent.high));
        IndexSums sums = sum_indices(source, &line, &fit.indices, 0);
        UNROLL
        for (int c = 0; c < 3; c++) {
            Optimum optimum = solve_channel(source, &line, &sums, c);
            line.end_bits = isplat(c == 1 ? 6 : 5);
            Grid grid = grid_of(&line, splat(0));
            UNROLL
            for (int end = 0; end < 2; end++) {
                vf value = hint == 1 ? to_float(byte_of(block->ends[end], c))
                           : end     ? optimum.second
                                     : optimum.first;
                fit.ends[end] |= as_vu(round_int(snap(&grid, value))) << 8 * c;
            }
        }
        if (hint != 1)
            fit.indices = project(source, ruler_between_ends(&line, &fit, 3));
        measure_fit(source, &line, AS_BC7, 3, &fit);
        hints = upick((fit.error < least) & (UASTC_HAS_ALL_HINTS(block->mode.row) | (isplat(hint) < 2)),
                      (uint)hint, hints);
        least = vmin(fit.error, least);
    }
    return hints;
}
