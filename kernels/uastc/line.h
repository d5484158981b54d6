/* The steps of a line's fit that differ from BC7's, for ASTC has other levels, weights and rounding. */
#pragma once

#include "kernels/bptc/fit.h"
#include "kernels/uastc/block.h"

/* A subset, or a plane. One that the lane's mode does not have is given no texels. */
LANE_FN Line uastc_line(const Source *source, const UastcMode *mode, int number)
{
    Line line;
    line.members = upick(mode->dual, number < 2 ? 0xffff : 0, uastc_subset(mode, number));
    line.mask = byte_mask(line.members);
    line.channels = upick(mode->dual & (isplat(number) == 1), mode->lone, ~mode->lone);
    UNROLL
    for (int c = 0; c < 4; c++)
        line.weights[c] = pick((line.channels & 1U << 8 * c) != 0, source->weights[c], 0);
    line.index_set = ipick(mode->dual, number & 1, 0);
    line.index_bits = mode->index_bits;
    line.last_index = (isplat(1) << line.index_bits) - 1;
    line.stride = lookup8(uastc_strides, line.index_bits);
    line.end_bits = line.parity_bits = isplat(0);
    return line;
}

/* Each texel's weight, of 64. */
LANE_FN Bytes uastc_weights(const Line *line, const Bytes *indices)
{
    Mixture mixture = mixture_of(line, indices, AS_ASTC);
    Bytes weights;
    UNROLL
    for (int y = 0; y < 4; y++)
        weights.rows[y] = mixture.even[y] | mixture.odd[y] << 8;
    return weights;
}

/* Between two different endpoints, ASTC's blend falls short by half a value at 0, and is as much over at
 * 255. `between` is the share of the texels that lie there. */
LANE_FN void uastc_snap_channel(const UastcRange *range, Optimum optimum, vf between, int c, Fit *fit)
{
    vf shortfall = vfma(optimum.first + optimum.second, -1.f / 512, .5f) * between *
                   vmin(vabs(optimum.second - optimum.first), 1);
    vf first = uastc_snap(range, optimum.first + shortfall), miss = first - optimum.first - shortfall;
    vf second = uastc_snap(range, vfma(-miss, optimum.lean, optimum.second + shortfall));
    fit->ends[0] |= as_vu(round_int(first)) << 8 * c;
    fit->ends[1] |= as_vu(round_int(second)) << 8 * c;
}

LANE_FN void uastc_solve_ends(const Source *source, const Line *line, const UastcRange *range, int channels,
                              Fit *fit)
{
    Bytes weights = uastc_weights(line, &fit->indices);
    Line weighed = *line;
    weighed.last_index = isplat(64);
    IndexSums sums =
        sum_shared(both(line->mask, same_bytes(usplat(EACH_BYTE))), both(line->mask, weights), &weights, 0);
    /* w * (1 - w) is a sixth on average, and most texels lie between the ends. */
    vf between = vmin(vfma(sums.sum, 64, -sums.squares) * rough_recip(sums.count) * (5.f / 4096), 1);
    fit->ends[0] = fit->ends[1] = usplat(0);
    if (channels == 4)
        uastc_snap_channel(range, solve_channel(source, &weighed, &sums, 3), between, 3, fit);
    /* Visibility times a weight would not fit a byte, so these lanes go by their indices. */
    if (channels == 4 && source->graded) {
        vi even = source->opaque | source->clear;
        UNROLL
        for (int y = 0; y < 4; y++) {
            sums.shares.rows[y] =
                upick(even, sums.shares.rows[y], line->mask.rows[y] & visibility(source, y));
            weights.rows[y] = upick(even, weights.rows[y], fit->indices.rows[y]);
            sums.shared_indices.rows[y] = as_vu(as_vb(sums.shares.rows[y]) * as_vb(weights.rows[y]));
        }
        weighed.last_index = ipick(even, 64, line->last_index);
        sums = sum_shared(sums.shares, sums.shared_indices, &weights, 0);
    }
    UNROLL
    for (int c = 0; c < 3; c++)
        uastc_snap_channel(range, solve_channel(source, &weighed, &sums, c), between, c, fit);
}

/* The nearest indices to the texels' places between the endpoints. */
LANE_FN void uastc_project(const Source *source, const Line *line, int channels, Fit *fit)
{
    vu direction = direction_of(line, fit, channels);
    vi low = place_of(fit->ends[0], direction), span = imax(place_of(fit->ends[1], direction) - low, 1);
    vf gap = uastc_gap(line->index_bits), last = to_float(line->last_index);
    vf scale = recip(to_float(span)) * (last + gap);
    UNROLL
    for (int y = 0; y < 4; y++) {
        vu indices[4];
        UNROLL
        for (int x = 0; x < 4; x++) {
            vf steps = to_float(add_small_products(-low, source->texels[4 * y + x], direction)) * scale;
            indices[x] = as_vu(round_int(vclamp(uastc_close_gap(steps, last, gap), 0, last)));
        }
        fit->indices.rows[y] = gather_bytes(indices, 0);
    }
}

/* For shift_ends(). */
LANE_FN vu uastc_choices(const UastcRange *range, vi value)
{
    vf level = uastc_level_of(range, to_float(value));
    return pack_bytes(value, round_int(uastc_value_of(range, vmin(level + 1, range->last))),
                      round_int(uastc_value_of(range, vmax(level - 1, 0))), isplat(0));
}
