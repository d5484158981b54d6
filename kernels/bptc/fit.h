/* Fits one line to its texels. */
#pragma once

#include "kernels/bptc/endpoints.h"
#include "kernels/bptc/indices.h"
#include "kernels/bptc/moments.h"

#define NO_FIT 1e30f

typedef struct {
    int starts;   /* rows of start_insets to try */
    int rounds;   /* of least squares, from each */
    int polishes; /* sweeps over neighbouring endpoints and indices */
} Care;

/* How far inside the outermost texels the two endpoints begin, in steps of the index. */
TABLE float start_insets[16][2] = {{.25f, .25f}, {-.7f, .1f}, {.1f, -.7f},    {-.7f, -.7f},
                                   {.5f, .5f},   {.5f, -.3f}, {-.3f, .5f},    {-.3f, -.3f},
                                   {-1.5f, 0},   {0, -1.5f},  {-1.5f, -1.5f}, {-3, 0},
                                   {0, -3},      {-3, -1.5f}, {-1.5f, -3},    {-4, -4}};

LANE_FN void keep_better(Fit *best, const Fit *fit)
{
    vi better = fit->error < best->error;
    best->error = vmin(fit->error, best->error);
    UNROLL
    for (int i = 0; i < 2; i++)
        best->ends[i] = upick(better, fit->ends[i], best->ends[i]);
    UNROLL
    for (int y = 0; y < 4; y++)
        best->indices.rows[y] = upick(better, fit->indices.rows[y], best->indices.rows[y]);
}

/* An endpoint's value `codes` further on, with the same parity; or as it is, past either end. */
LANE_FN vi neighbour(const Line *line, vi value, int codes)
{
    vi code = (value >> (8 - line->end_bits)) + ipick(line->parity_bits != 0, 2 * codes, codes);
    return ipick(code >> line->end_bits == 0, widen(code & 255, line->end_bits), value);
}

/* With the indices fixed, each channel can look for its own best endpoints. */
LANE_FN void shift_ends(const Source *source, const Line *line, int channels, Fit *fit)
{
    Mixture mixture = mixture_of(line, &fit->indices);
    fit->error = splat(0);
    UNROLL
    for (int c = 0; c < channels; c++) {
        vi first = byte_of(fit->ends[0], c), second = byte_of(fit->ends[1], c), best[2] = {first, second};
        vf least = splat(NO_FIT);
        NO_UNROLL
        for (int move = 0; move < 9; move++) {
            vi ends[2] = {neighbour(line, first, (move + 1) % 3 - 1),
                          neighbour(line, second, (move / 3 + 1) % 3 - 1)};
            vf error = channel_error(source, line, &mixture, ends[0], ends[1], c, channels);
            best[0] = ipick(error < least, ends[0], best[0]);
            best[1] = ipick(error < least, ends[1], best[1]);
            least = vmin(error, least);
        }
        fit->ends[0] ^= as_vu(first ^ best[0]) << 8 * c;
        fit->ends[1] ^= as_vu(second ^ best[1]) << 8 * c;
        fit->error += least;
    }
}

LANE_FN Fit fit_line(const Source *source, const Line *line, Care care, int channels)
{
    Moments moments = moments_of(source, &line->mask, channels);
    Scatter scatter = scatter_of(&moments, channels);
    vf axis[4];
    principal_axis(&scatter, line->weights, channels, axis);
    vu direction = direction_bytes(axis, channels);
    vi low = isplat(1 << 17), high = -low;
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi place = place_of(source->texels[i], direction), member = (line->members & 1U << i) != 0;
        low = ipick(member, imin(low, place), low);
        high = ipick(member, imax(high, place), high);
    }
    /* One colour alone lands a third of the way along, where two coarse endpoints can mix it finely. */
    low -= 2;
    high += 4;
    vf index_step = to_float(high - low) * rough_recip(to_float(line->last_index));

    Fit best = {{usplat(0), usplat(0)}, {{usplat(0), usplat(0), usplat(0), usplat(0)}}, splat(NO_FIT)};
    NO_UNROLL
    for (int start = 0; start < care.starts; start++) {
        Fit fit;
        fit.indices = project(source, line, direction, low + round_int(index_step * start_insets[start][0]),
                              high - round_int(index_step * start_insets[start][1]));
        NO_UNROLL
        for (int pass = 0; pass < care.rounds; pass++) {
            solve_ends(source, line, channels, &fit);
            project_on_ends(source, line, channels, &fit);
            measure_fit(source, line, channels, &fit);
            keep_better(&best, &fit);
        }
        if (all_lanes(best.error == 0))
            return best;
    }
    NO_UNROLL
    for (int pass = 0; pass < care.polishes; pass++) {
        NO_UNROLL
        for (int shift = -1; shift < 2; shift += 2)
            shift_indices(source, line, shift, channels, &best);
        shift_ends(source, line, channels, &best);
    }
    return best;
}
