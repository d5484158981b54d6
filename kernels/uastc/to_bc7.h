/* What becomes of a fit once it is transcoded to BC7, which is how most desktops show UASTC. */
#pragma once

#include "kernels/uastc/line.h"

/* The BC7 mode that each mode becomes. */
TABLE int uastc_bc7_modes[UASTC_MODE_COUNT] = {6, 3, 1, 2, 3, 6, 5, 2, 6, 7, 6, 5, 6, 5, 6, 6, 7, 5, 6, 6};

/* The nearest of evenly spaced indices to each weight. */
LANE_FN Bytes uastc_even_indices(const Line *line, const Bytes *indices, vi last_index)
{
    Mixture mixture = mixture_of(line, indices, AS_ASTC);
    Bytes even;
    UNROLL
    for (int y = 0; y < 4; y++)
        even.rows[y] = interleave(mixture.even[y] * as_vu(4 * last_index) + 0x800080,
                                  mixture.odd[y] * as_vu(4 * last_index) + 0x800080, 1);
    return even;
}

/* The transcoder rounds the endpoints, ties upward, under the parity bits that move them least. */
LANE_FN vf uastc_bc7_error(const Source *source, const UastcMode *mode, Line line, Fit fit, int channels)
{
    Layout layout = layout_of(lookup(uastc_bc7_modes, mode->number));
    vi last_index = (isplat(1) << layout.index_bits) - 1;
    fit.indices = uastc_even_indices(&line, &fit.indices, last_index);
    line.stride = weight_step(layout.index_bits);
    line.parity_bits = layout.parity_bits;
    line.end_bits =
        ipick(line.index_set != 0, layout.alpha_bits, layout.color_bits) + imin(layout.parity_bits, 1);
    /* Not even a stencil's alpha stays exact there. */
    line.weights[3] *= pick(source->stencil, 0x1p-24f, 1);
    vu ends[2][2];
    vi moves[2][2];
    vu counted = upick(layout.alpha_bits != 0, ~0U, 0xffffff);
    UNROLL
    for (int parity = 0; parity < 2; parity++) {
        Grid grid = grid_of(&line, to_float(imin(layout.parity_bits, parity)));
        UNROLL
        for (int end = 0; end < 2; end++) {
            ends[end][parity] = usplat(0);
            UNROLL
            for (int c = 0; c < 4; c++)
                ends[end][parity] |= as_vu(round_int(snap(&grid, to_float(byte_of(fit.ends[end], c)) + .01f)))
                                     << 8 * c;
            moves[end][parity] =
                add_squares(isplat(0), byte_distances(ends[end][parity], fit.ends[end]) & counted);
        }
    }
    UNROLL
    for (int end = 0; end < 2; end++) {
        vi gain = moves[end][0] - moves[end][1] +
                  ipick(layout.parity_bits == 1, moves[1 - end][0] - moves[1 - end][1], 0);
        fit.ends[end] = upick(gain > 0, ends[end][1], ends[end][0]);
    }
    measure_fit(source, &line, AS_BC7, channels, &fit);
    return fit.error;
}
