/* Rounds the nodes of a coarse grid whose texels are all equally stiff.
 *
 * The system then separates into its two directions, which AstcSide has solved. So PULL holds the ideal
 * nodes, and each only has to make up for what its neighbours miss of theirs. */
#pragma once

#include "kernels/astc/grid.h"
#include "kernels/astc/levels.h"

/* Writes each node's coupling to itself, for whole rows. */
LANE_FN void weigh_evenly(const Source *source, const Trial *trial, vf *masses)
{
    const GLOBAL AstcSide *sides = source->search->sides;
    NO_UNROLL
    for (int column = 0; column < source->width; column++) {
        vf across = for_nodes(sides[0].own[column], trial->across.nodes);
        NO_UNROLL
        for (int row = 0; row < trial->down.most; row++)
            masses[row * source->width + column] = across * for_nodes(sides[1].own[row], trial->down.nodes);
    }
}

/* One sweep. `misses` has how far each node is from its ideal, for whole rows and one more node. */
LANE_FN void round_evenly(const Source *source, const Trial *trial, const Levels *levels, vi wanted,
                          const vf *ideals, vf *misses, Byte *nodes)
{
    const GLOBAL AstcSide *sides = source->search->sides;
    vf back = recip_fine(levels->scale);
    int width = source->width;
    NO_UNROLL
    for (int row = 0; row < trial->down.most; row++, ideals += width, misses += width, nodes += width) {
        /* Nothing is coupled across an edge, so any row will do there. */
        const vf *above = row > 0 ? misses - width : misses;
        const vf *below = row + 1 < trial->down.most ? misses + width : misses;
        vf up = for_nodes(sides[1].before[row], trial->down.nodes),
           down = for_nodes(sides[1].after[row], trial->down.nodes);
        /* What the columns miss: the last with this row, and this one and the next without. */
        vf last = splat(0), here = vfma(up, above[0], down * below[0]);
        NO_UNROLL
        for (int column = 0; column < trial->across.most; column++) {
            vf next = vfma(up, above[column + 1], down * below[column + 1]);
            vf aim = vfma(for_nodes(sides[0].after[column], trial->across.nodes), next + misses[column + 1],
                          ideals[column] + here);
            aim = vfma(for_nodes(sides[0].before[column], trial->across.nodes), last, aim);
            vf weight = nearest_level(levels, vfma(aim, levels->scale, levels->shift));
            vf miss = vfma(weight, -back, vfma(levels->shift, back, ideals[column]));
            nodes[column] = upick(wanted, as_vu(round_int(weight + 32)), nodes[column]);
            misses[column] = miss;
            last = here + miss;
            here = next;
        }
    }
}
