/* The best endpoints that a line's mode can store, given its indices. */
#pragma once

#include "kernels/bptc/line.h"

/* A channel's error grows as own * a^2 + shared * (b + lean * a)^2, when the endpoints miss by a and b. */
typedef struct {
    vf first, second, own, shared, lean;
} Optimum;

/* The values that endpoints of some depth and parity can have. */
typedef struct {
    vf to_code, code_offset, to_value, value_offset;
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
    return (Grid){(codes - 1) * pitch * (1.f / 255), parity * -.5f,
                  pick(line->parity_bits != 0, unit + unit, unit), vfma(parity, unit, -.498f)};
}

/* Holds a value to where every grid rounds it to a code that exists. 255 itself lies half a code past the
 * last of even parity. */
LANE_FN vf within_grids(vf value)
{
    return vclamp(value, 0, 254.9f);
}

LANE_FN vf snap(const Grid *grid, vf value)
{
    vf code = vround(vfma(within_grids(value), grid->to_code, grid->code_offset));
    return vround(vfma(code, grid->to_value, grid->value_offset));
}

/* Sums for least squares, in which texel i counts shares[i] times. */
typedef struct {
    Bytes shares, shared_indices;
    int small; /* no shared index passes 16 */
    vf count, sum, squares;
} IndexSums;

LANE_FN IndexSums sum_shared(Bytes shares, Bytes shared_indices, const Bytes *indices, int small)
{
    IndexSums sums = {shares, shared_indices, small, vmax(sum_of_small(shares), 1)};
    if (small) {
        sums.sum = sum_of_small(shared_indices);
        sums.squares = to_float(dot_with_small(shared_indices.rows, indices->rows));
        return sums;
    }
    vi squares = isplat(0);
    UNROLL
    for (int y = 0; y < 4; y++)
        squares = add_small_products(squares, shared_indices.rows[y], indices->rows[y]);
    sums.sum = sum_of(shared_indices);
    sums.squares = to_float(squares);
    return sums;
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
    return sum_shared(shares, shared_indices, indices, !graded);
}

/* The sum of a channel's samples times the shared indices, each sample less 128. */
LANE_FN vf moment_of(const Bytes *plane, const IndexSums *sums)
{
    if (sums->small)
        return vfma(sums->sum, -128, to_float(dot_with_small(plane->rows, sums->shared_indices.rows)));
    vi moment = isplat(0);
    UNROLL
    for (int y = 0; y < 4; y++)
        moment = add_products(moment, sums->shared_indices.rows[y], plane->rows[y] ^ 128 * EACH_BYTE);
    return to_float(moment);
}

/* Least squares, as if the weights were evenly spaced. If all indices are equal, so are the endpoints. */
LANE_FN Optimum solve_channel(const Source *source, const Line *line, const IndexSums *sums, int c)
{
    const Bytes *plane = &source->planes[c];
    vf total =
        vfma(sum_of_small(sums->shares), -128, to_float(dot_with_small(plane->rows, sums->shares.rows)));
    vf moment = moment_of(plane, sums);
    vf last = to_float(line->last_index), per_count = recip(sums->count);
    vf determinant = vfma(sums->count, sums->squares, -sums->sum * sums->sum);
    vf slope = vfma(sums->count, moment, -sums->sum * total) * recip(vmax(determinant, 1));
    slope = pick(determinant > 0, slope, 0);
    vf first = vfma(vfma(-slope, sums->sum, total), per_count, 128);
    vf per_squares = rough_recip(vmax(sums->squares, 1));
    vf weight = line->weights[c] * per_count;
    vf own = pick(sums->squares > 0, determinant * per_squares, sums->count) * last * last;
    return (Optimum){first, vfma(slope, last, first), own * weight, sums->squares * weight,
                     vfma(sums->sum, last, -sums->squares) * per_squares};
}

/* A line's endpoints under each choice of parity bits: bit 0 of a choice tells the first's grid, and bit 1
 * the second's. They are packed as texels, but in floats, which hold three bytes exactly. */
typedef struct {
    vf firsts[2], seconds[4];
} Snapped;

/* Snaps a channel's first endpoint, and lets the second make up for it. Adds what that costs to `errors`. */
LANE_FN void snap_channel(Optimum optimum, const Grid *grids, int byte, Snapped *ends, vf *errors)
{
    float shift = (float)(1 << 8 * byte);
    UNROLL
    for (int low = 0; low < 2; low++) {
        vf first = snap(&grids[low], optimum.first), miss = first - optimum.first;
        vf wanted = vfma(-miss, optimum.lean, optimum.second);
        ends->firsts[low] = byte ? vfma(first, shift, ends->firsts[low]) : first;
        UNROLL
        for (int high = 0; high < 2; high++) {
            int choice = low + 2 * high;
            vf second = snap(&grids[high], wanted);
            errors[choice] = vfma(miss * miss, optimum.own, errors[choice]);
            errors[choice] = vfma((second - wanted) * (second - wanted), optimum.shared, errors[choice]);
            ends->seconds[choice] = byte ? vfma(second, shift, ends->seconds[choice]) : second;
        }
    }
}

/* Of the choices that a line's mode allows, takes that with the least error. */
LANE_FN void take_ends(const Line *line, const Snapped *snapped, const vf *errors, vu *ends)
{
    vf least = errors[0], first = snapped->firsts[0], second = snapped->seconds[0];
    UNROLL
    for (int choice = 3; choice > 0; choice--) {
        vi better = (errors[choice] < least) & (line->parity_bits > (choice < 3));
        least = pick(better, errors[choice], least);
        first = pick(better, snapped->firsts[choice & 1], first);
        second = pick(better, snapped->seconds[choice], second);
    }
    ends[0] = as_vu(to_int(first));
    ends[1] = as_vu(to_int(second));
}

/* By channel. Alpha's is set only where has_alpha() holds. */
typedef struct {
    Optimum of[4];
} Optima;

LANE_FN void solve_ends(const Source *source, const Line *line, const Bytes *indices, int channels,
                        Optima *optima)
{
    IndexSums sums = sum_indices(source, line, indices, 0);
    if (has_alpha(source, channels)) {
        optima->of[3] = solve_channel(source, line, &sums, 3);
        if (source->graded)
            sums = sum_indices(source, line, indices, 1);
    }
    UNROLL
    for (int c = 0; c < 3; c++)
        optima->of[c] = solve_channel(source, line, &sums, c);
}

LANE_FN void snap_ends(const Source *source, const Line *line, const Optima *optima, int channels, vu *ends)
{
    /* Where alpha shares the parity bit, 255 needs a 1 and 0 a 0. */
    vi odd_only = source->opaque & (line->last_index == 15);
    vi even_only = source->clear | (line->parity_bits == 0);
    const Optimum *alpha = &optima->of[3];
    if (has_alpha(source, channels)) {
        vi by_alpha = source->stencil & (line->parity_bits != 0);
        odd_only |= by_alpha & (vmin(alpha->first, alpha->second) > 254);
        even_only |= by_alpha & (vmax(alpha->first, alpha->second) < 1);
    }
    Grid grids[2] = {grid_of(line, pick(odd_only, 1, 0)), grid_of(line, pick(even_only, 0, 1))};
    Snapped colours, alphas;
    vf errors[4] = {splat(0), splat(0), splat(0), splat(0)};
    UNROLL
    for (int c = 0; c < 3; c++)
        snap_channel(optima->of[c], grids, c, &colours, errors);
    vu alpha_ends[2] = {usplat(0), usplat(0)};
    if (has_alpha(source, channels)) {
        snap_channel(*alpha, grids, 0, &alphas, errors);
        take_ends(line, &alphas, errors, alpha_ends);
    }
    take_ends(line, &colours, errors, ends);
    ends[0] |= alpha_ends[0] << 24;
    ends[1] |= alpha_ends[1] << 24;
}
