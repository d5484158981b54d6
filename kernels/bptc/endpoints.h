/* The best endpoints that a line's mode can store, given its indices. */
#pragma once

#include "kernels/bptc/line.h"

/* A channel's error grows as own * a^2 + shared * (b + lean * a)^2, when the endpoints miss by a and b. */
typedef struct {
    vf first, second, own, shared, lean;
} Optimum;

/* The values that endpoints of some depth and parity can have. */
typedef struct {
    vf to_code, code_offset, last_code, to_value, value_offset;
} Grid;

LANE_FN vf power_of_two(vi exponent)
{
    return bits_float((127 + exponent) << 23);
}

LANE_FN Grid grid_of(const Line *line, vf parity)
{
    vf gap = power_of_two(8 - line->end_bits), fraction = power_of_two(-line->end_bits);
    vf codes = power_of_two(line->end_bits), pitch = pick(line->parity_bits != 0, .5f, 1);
    vf unit = vfma(gap, fraction, gap);
    /* Rounding after this offset is rounding down, as widen() does: its fractions are 256ths or coarser. */
    return (Grid){(codes - 1) * pitch * (1.f / 255), parity * -.5f, vfma(codes, pitch, -1),
                  pick(line->parity_bits != 0, unit + unit, unit), vfma(parity, unit, -.498f)};
}

LANE_FN vf snap(const Grid *grid, vf value)
{
    vf code = vround(vclamp(vfma(value, grid->to_code, grid->code_offset), 0, grid->last_code));
    return vround(vfma(code, grid->to_value, grid->value_offset));
}

/* Sums for least squares, in which texel i counts shares[i] times. */
typedef struct {
    Bytes shares, shared_indices;
    vf count, sum, squares;
} IndexSums;

LANE_FN IndexSums sum_shared(Bytes shares, Bytes shared_indices, const Bytes *indices)
{
    vi squares = isplat(0);
    UNROLL
    for (int y = 0; y < 4; y++)
        squares = add_small_products(squares, shared_indices.rows[y], indices->rows[y]);
    return (IndexSums){shares, shared_indices, vmax(sum_of(shares), 1), sum_of(shared_indices),
                       to_float(squares)};
}

LANE_FN IndexSums sum_indices(const Source *source, const Line *line, const Bytes *indices, int graded)
{
    Bytes shares = both(line->mask, same_bytes(usplat(EACH_BYTE))),
          shared_indices = both(line->mask, *indices);
    if (graded) {
        UNROLL
        for (int y = 0; y < 4; y++) {
            shares.rows[y] = line->mask.rows[y] & visibility(source, y);
            shared_indices.rows[y] = as_vu(as_vb(shares.rows[y]) * as_vb(indices->rows[y]));
        }
    }
    return sum_shared(shares, shared_indices, indices);
}

/* Least squares, as if the weights were evenly spaced. If all indices are equal, so are the endpoints. */
LANE_FN Optimum solve_channel(const Source *source, const Line *line, const IndexSums *sums, int c)
{
    vi total = isplat(0), moment = isplat(0);
    UNROLL
    for (int y = 0; y < 4; y++) {
        vu centred = source->planes[c].rows[y] ^ 128 * EACH_BYTE;
        total = add_small_products(total, sums->shares.rows[y], centred);
        moment = add_products(moment, sums->shared_indices.rows[y], centred);
    }
    vf last = to_float(line->last_index), per_count = recip(sums->count);
    vf determinant = vfma(sums->count, sums->squares, -sums->sum * sums->sum);
    vf slope =
        vfma(sums->count, to_float(moment), -sums->sum * to_float(total)) * recip(vmax(determinant, 1));
    slope = pick(determinant > 0, slope, 0);
    vf first = vfma(vfma(-slope, sums->sum, to_float(total)), per_count, 128);
    vf per_squares = rough_recip(vmax(sums->squares, 1));
    vf weight = line->weights[c] * per_count;
    vf own = pick(sums->squares > 0, determinant * per_squares, sums->count) * last * last;
    return (Optimum){first, vfma(slope, last, first), own * weight, sums->squares * weight,
                     vfma(sums->sum, last, -sums->squares) * per_squares};
}

/* Snaps the first endpoint, and lets the second make up for it. Gives the error that this adds. */
LANE_FN vf snap_ends(const Optimum *optima, const Grid *first_grid, const Grid *second_grid, int channels,
                     vu *ends)
{
    vf error = splat(0);
    ends[0] = ends[1] = usplat(0);
    UNROLL
    for (int c = 0; c < channels; c++) {
        const Optimum *optimum = &optima[c];
        vf first = snap(first_grid, optimum->first), miss = first - optimum->first;
        vf wanted = vfma(-miss, optimum->lean, optimum->second), second = snap(second_grid, wanted);
        error = vfma(miss * miss, optimum->own, error);
        error = vfma((second - wanted) * (second - wanted), optimum->shared, error);
        ends[0] |= as_vu(round_int(first)) << 8 * c;
        ends[1] |= as_vu(round_int(second)) << 8 * c;
    }
    return error;
}

LANE_FN void solve_ends(const Source *source, const Line *line, int channels, Fit *fit)
{
    Optimum optima[4];
    IndexSums sums = sum_indices(source, line, &fit->indices, channels == 4 && source->graded);
    UNROLL
    for (int c = 0; c < 3; c++)
        optima[c] = solve_channel(source, line, &sums, c);
    if (channels == 4) {
        sums = sum_indices(source, line, &fit->indices, 0);
        optima[3] = solve_channel(source, line, &sums, 3);
    }

    /* Where alpha shares the parity bit, 255 needs a 1 and 0 a 0. */
    vi odd_only = source->opaque & (line->last_index == 15);
    vi even_only = source->clear | (line->parity_bits == 0);
    if (channels == 4) {
        vi by_alpha = source->stencil & (line->parity_bits != 0);
        odd_only |= by_alpha & (vmin(optima[3].first, optima[3].second) > 254);
        even_only |= by_alpha & (vmax(optima[3].first, optima[3].second) < 1);
    }
    Grid grids[2] = {grid_of(line, pick(odd_only, 1, 0)), grid_of(line, pick(even_only, 0, 1))};
    vf least = snap_ends(optima, &grids[0], &grids[0], channels, fit->ends);
    UNROLL
    for (int parities = 3; parities > 0; parities--) {
        vu ends[2];
        vf error = snap_ends(optima, &grids[parities & 1], &grids[parities >> 1], channels, ends);
        vi better = (error < least) & (line->parity_bits > (parities < 3));
        least = pick(better, error, least);
        fit->ends[0] = upick(better, ends[0], fit->ends[0]);
        fit->ends[1] = upick(better, ends[1], fit->ends[1]);
    }
}
