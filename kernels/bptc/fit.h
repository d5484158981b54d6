/* Fits lines to their texels.
 *
 * A start spreads the indices evenly over the texels' extent along their principal axis, and a little past
 * it. Least squares gives endpoints for those indices, which are rounded under each choice of parity bits,
 * and the texels are projected on the result. Other starts reach further; the least measured error wins. */
#pragma once

#include "kernels/bptc/endpoints.h"
#include "kernels/bptc/indices.h"
#include "kernels/bptc/moments.h"
#include "kernels/lanes/at_once.h"

#define MOST_STARTS 20
#define LINES_AT_ONCE AT_ONCE(3)

typedef struct {
    int starts; /* how many rows of start_reaches to try */
    int blind;  /* with one start: nothing will be compared with the fit, so its error is left at 0 */
    int polish; /* whether to try the neighbours of the best fit's indices and endpoints */
} Care;

/* How far past the outermost texels a fit's two endpoints begin: in steps of the index, plus in gaps
 * between the values that an endpoint can have. Reaching far wastes indices, but gives coarse endpoints
 * more ways to pass through the colours. In order of the gain on photographs and textures.
 * At `fast`, a first row of zeros costs 0.02 / 0.60 dB. Against the 7 rows of `normal`, 1 costs 0.35 / 0.50
 * dB, 3 cost 0.11 / 0.13, and all gain 0.10 / 0.10. */
// clang-format off
TABLE float start_reaches[MOST_STARTS][4] = {
    {-.25f, -.25f, .5f, .5f},
    {-.2f, .6f, .3f, 1},       {.6f, -.2f, 1, .3f},
    {-.3f, -.3f, 0, 0},        {.7f, .7f, 2, 2},
    {-.1f, 1.9f, .2f, 1.8f},   {1.9f, -.1f, 1.8f, .2f},
    {-.4f, -.4f, 5.8f, 3.4f},  {-.4f, -.4f, 3.4f, 5.8f},
    {2.7f, .1f, 4.7f, .4f},    {.1f, 2.7f, .4f, 4.7f},
    {2.2f, 1.2f, .9f, .1f},    {1.2f, 2.2f, .1f, .9f},
    {1.1f, -.1f, 2.7f, 4.1f},  {-.1f, 1.1f, 4.1f, 2.7f},
    {2.7f, .7f, 5.7f, 2.9f},   {.7f, 2.7f, 2.9f, 5.7f},
    {-.5f, -.7f, .1f, 2.9f},   {-.7f, -.5f, 2.9f, .1f},
    {.1f, .1f, 0, 0},
};
// clang-format on

/* Where a line's texels lie along their principal axis. */
typedef struct {
    vu direction;
    vi low, high;
} Extent;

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

/* With the indices fixed, each channel can look for its own best endpoints. The low three bytes of a choice
 * are an endpoint's value, the next higher and the next lower. Gives the error. */
LANE_FN vf shift_channel(const Source *source, const Line *line, const Mixture *mixture, const vu *choices,
                         int c, int channels, Fit *fit)
{
    vi first = byte_of(fit->ends[0], c), second = byte_of(fit->ends[1], c), best[2] = {first, second};
    vf least = splat(HOPELESS);
    NO_UNROLL
    for (int move = 0; move < 9; move++) {
        vi ends[2] = {byte_of(choices[0], move % 3), byte_of(choices[1], move / 3)};
        vf error = channel_error(source, line, mixture, ends[0], ends[1], c, channels);
        best[0] = ipick(error < least, ends[0], best[0]);
        best[1] = ipick(error < least, ends[1], best[1]);
        least = vmin(error, least);
    }
    fit->ends[0] ^= as_vu(first ^ best[0]) << 8 * c;
    fit->ends[1] ^= as_vu(second ^ best[1]) << 8 * c;
    return least;
}

/* `choices` has two for each channel. */
LANE_FN void shift_ends(const Source *source, const Line *line, Rounding rounding, const vu *choices,
                        int channels, Fit *fit)
{
    Mixture mixture = mixture_of(line, &fit->indices, rounding);
    fit->error = splat(0);
    UNROLL
    for (int c = 0; c < channels; c++)
        fit->error += shift_channel(source, line, &mixture, choices + 2 * c, c, channels, fit);
}

LANE_FN vu direction_from(const Line *line, const Moments *moments, int channels)
{
    Scatter scatter = scatter_of(moments, channels);
    vf axis[4];
    principal_axis(&scatter, line->weights, channels, axis);
    return direction_bytes(axis, channels);
}

LANE_FN Extent extent_along(const Source *source, const Line *line, vu direction)
{
    /* No place passes 4 * 255 * 64. */
    vi low = isplat(1 << 17), high = -low;
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi place = place_of(source->texels[i], direction), member = (line->members & 1U << i) != 0;
        low = ipick(member, imin(low, place), low);
        high = ipick(member, imax(high, place), high);
    }
    return (Extent){direction, low, high};
}

LANE_FN Extent extent_of(const Source *source, const Line *line, int channels)
{
    Moments moments = moments_of(source, &line->mask, channels);
    return extent_along(source, line, direction_from(line, &moments, channels));
}

/* `gap` is two steps between the values that an endpoint can have, in places. A value is about 64 of those.
 */
LANE_FN Ruler start_ruler(const Line *line, const Extent *extent, int start, vf gap)
{
    vf index_step = to_float(extent->high - extent->low) * rough_recip(to_float(line->last_index));
    vi reach[2];
    UNROLL
    for (int end = 0; end < 2; end++)
        reach[end] =
            round_int(vfma(index_step, start_reaches[start][end], gap * start_reaches[start][2 + end]));
    return ruler_of(line, extent->direction, extent->low - reach[0], extent->high + reach[1]);
}

/* Indices from the start, endpoints from those, and then the indices that suit the endpoints. */
LANE_FN void fit_from(const Source *source, const Line *lines, const Extent *extents, int count, int start,
                      int channels, Fit *fits)
{
    Ruler rulers[LINES_AT_ONCE];
    Optima optima[LINES_AT_ONCE];
    FOR_BATCH (n, count)
        rulers[n] = start_ruler(&lines[n], &extents[n], start, power_of_two(15 - lines[n].end_bits));
    FOR_BATCH (n, count)
        fits[n].indices = project(source, rulers[n]);
    FOR_BATCH (n, count)
        solve_ends(source, &lines[n], &fits[n].indices, channels, &optima[n]);
    FOR_BATCH (n, count)
        snap_ends(source, &lines[n], &optima[n], channels, fits[n].ends);
    FOR_BATCH (n, count)
        rulers[n] = ruler_between_ends(&lines[n], &fits[n], channels);
    FOR_BATCH (n, count) {
        fits[n].indices = project(source, rulers[n]);
        fits[n].error = splat(0);
    }
}

LANE_FN void polish_fit(const Source *source, const Line *line, int channels, Fit *fit)
{
    NO_UNROLL
    for (int shift = -1; shift < 2; shift += 2)
        shift_indices(source, line, AS_BC7, shift, channels, fit);
    vu choices[8];
    UNROLL
    for (int i = 0; i < 2 * channels; i++) {
        vi value = byte_of(fit->ends[i % 2], i / 2);
        choices[i] = pack_bytes(neighbour(line, value, 0), neighbour(line, value, 1),
                                neighbour(line, value, -1), isplat(0));
    }
    shift_ends(source, line, AS_BC7, choices, channels, fit);
}

/* Fits `count` lines, at most LINES_AT_ONCE. */
LANE_FN void fit_lines(const Source *source, const Line *lines, int count, Care care, int channels, Fit *best)
{
    Moments moments[LINES_AT_ONCE];
    vu directions[LINES_AT_ONCE];
    Extent extents[LINES_AT_ONCE];
    FOR_BATCH (n, count)
        moments[n] = moments_of(source, &lines[n].mask, channels);
    FOR_BATCH (n, count)
        directions[n] = direction_from(&lines[n], &moments[n], channels);
    FOR_BATCH (n, count) {
        extents[n] = extent_along(source, &lines[n], directions[n]);
        best[n] = (Fit){{usplat(0)}, {{usplat(0)}}, splat(HOPELESS)};
    }
    NO_UNROLL
    for (int start = 0; start < care.starts; start++) {
        Fit fits[LINES_AT_ONCE];
        vf error = splat(0);
        fit_from(source, lines, extents, count, start, channels, fits);
        FOR_BATCH (n, count) {
            if (!care.blind)
                measure_fit(source, &lines[n], AS_BC7, channels, &fits[n]);
            keep_better(&best[n], &fits[n]);
            error += best[n].error;
        }
        if (all_lanes(error == 0))
            return;
    }
    if (care.polish) {
        FOR_BATCH (n, count)
            polish_fit(source, &lines[n], channels, &best[n]);
    }
}
