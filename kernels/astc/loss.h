/* What each size of grid would lose of a plane of ideal weights: the exact least-squares remainder,
 * from projections on the bases in AstcSide. */
#pragma once

#include "kernels/astc/source.h"

#define LOSS_CELLS (ASTC_SIZES * ASTC_SIZES)

LANE_FN int basis_size(int side, int nodes)
{
    return 2 * nodes <= side ? nodes : side - nodes;
}

/* Adds to kept[n] the energy that n nodes keep of a row. */
LANE_FN void add_kept(const GLOBAL float *basis, const vf *row, int width, vf *kept)
{
    vf whole = row[0] * row[0];
    UNROLL
    for (int x = 1; x < width; x++)
        whole = vfma(row[x], row[x], whole);
    kept[width] += whole;
    UNROLL
    for (int nodes = 2; nodes < width; nodes++) {
        vf energy = splat(0);
        UNROLL_ON_CPU
        for (int v = 0; v < basis_size(width, nodes); v++, basis += width) {
            vf dot = row[0] * basis[0];
            UNROLL
            for (int x = 1; x < width; x++)
                dot = vfma(row[x], basis[x], dot);
            energy = vfma(dot, dot, energy);
        }
        kept[nodes] += 2 * nodes <= width ? energy : whole - energy;
    }
}

LANE_FN void add_losses_at(const GLOBAL AstcSide *sides, const vf *plane, int width, int height, int first,
                           vf *losses)
{
    vf full[ASTC_SIZES];
    const GLOBAL float *down = sides[1].basis;
    /* The full height comes first, as the others are reckoned from it. */
    NO_UNROLL
    for (int turn = 1; turn < height; turn++) {
        int rows = turn == 1 ? height : turn, vectors = turn == 1 ? height : basis_size(height, rows);
        vf kept[ASTC_SIZES];
        UNROLL
        for (int nodes = 2; nodes <= width; nodes++)
            kept[nodes] = splat(0);
        NO_UNROLL
        for (int v = 0; v < vectors; v++) {
            vf row[ASTC_MOST_SIDE];
            UNROLL
            for (int x = 0; x < width; x++)
                row[x] = turn == 1 ? plane[v * width + x] : plane[x] * down[0];
            NO_UNROLL
            for (int y = 1; y < height && turn > 1; y++) {
                UNROLL
                for (int x = 0; x < width; x++)
                    row[x] = vfma(plane[y * width + x], down[y], row[x]);
            }
            down += turn > 1 ? height : 0;
            add_kept(sides[0].basis, row, width, kept);
        }
        UNROLL
        for (int nodes = width; nodes >= 2; nodes--) {
            full[nodes] = turn == 1 ? kept[nodes] : full[nodes];
            vf loss =
                full[width] - (turn == 1 || 2 * rows <= height ? kept[nodes] : full[nodes] - kept[nodes]);
            vf *cell = &losses[rows * ASTC_SIZES + nodes];
            *cell = first ? vmax(loss, 0) : *cell + vmax(loss, 0);
        }
    }
}

/* Into losses[rows * ASTC_SIZES + columns], which the `first` plane overwrites. */
STAGE_FN void add_losses(const Source *source, const vf *plane, int first, vf *losses)
{
    WITH_SIDE(source->width, add_losses_at(source->search->sides, plane, N, source->height, first, losses));
}
