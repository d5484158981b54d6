/* What each size of grid would lose of a plane of ideal weights. That is the least-squares remainder for
 * fewer columns and for fewer rows alone, and a guess from those two for both together. */
#pragma once

#include "kernels/astc/source.h"

/* By the number of nodes. */
typedef struct {
    vf across[ASTC_SIZES], down[ASTC_SIZES];
} Losses;

/* Over `count` lines that start `pitch` apart, each of `length` texels that lie `step` apart. */
LANE_FN void add_losses_at(const GLOBAL AstcSide *side, const vf *line, int length, int step, int count,
                           int pitch, int first, vf *losses)
{
    int sums = (length + 1) / 2, used = 0;
    vf products[ASTC_MOST_FOLDED] = {splat(0)};
    NO_UNROLL
    for (int n = 0; n < count; n++, line += pitch) {
        vf folded[ASTC_MOST_SIDE];
        UNROLL
        for (int a = 0; a < length; a++) {
            vf near = line[a % sums * step], far = line[(length - 1 - a % sums) * step];
            folded[a] = a < sums ? near + far : near - far;
        }
        used = 0;
        UNROLL
        for (int a = 0; a < length; a++) {
            UNROLL
            for (int b = 0; b < length; b++) {
                if (b <= a && (a < sums) == (b < sums)) {
                    products[used] = vfma(folded[a], folded[b], products[used]);
                    used++;
                }
            }
        }
    }
    used = sums * (sums + 1) / 2 + length / 2 * (length / 2 + 1) / 2;
    NO_UNROLL
    for (int nodes = 2; nodes < length; nodes++) {
        vf halves[2] = {first ? splat(0) : losses[nodes], splat(0)};
        UNROLL
        for (int i = 0; i < used; i++)
            halves[i % 2] = vfma(products[i], side->losses[nodes][i], halves[i % 2]);
        losses[nodes] = vmax(halves[0] + halves[1], 0);
    }
    losses[length] = splat(0);
}

/* The `first` plane overwrites them. */
STAGE_FN void add_losses(const Source *source, const vf *plane, int first, Losses *losses)
{
    int width = source->width, height = source->height;
    NO_UNROLL
    for (int down = 0; down < 2; down++)
        WITH_SIDE(down ? height : width,
                  add_losses_at(&source->search->sides[down], plane, N, down ? width : 1,
                                down ? width : height, down ? 1 : width, first,
                                down ? losses->down : losses->across));
}

LANE_FN vf loss_of(const Losses *losses, int columns, int rows)
{
    vf across = losses->across[columns], down = losses->down[rows];
    return vfma(vmin(across, down), -LOST_TWICE, across + down);
}
