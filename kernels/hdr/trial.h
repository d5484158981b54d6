/* Rounds a patch's lines to one of BC6H's modes, and finds the indices and the error that follow. */
#pragma once

#include "kernels/hdr/layout.h"
#include "kernels/hdr/patch.h"

typedef struct {
    vi mode;
    Split split;
    vi endpoints[12]; /* whole, in the mode's precision */
    vu indices[2];    /* four bits each */
    vf error;
} Trial;

LANE_FN void keep_better(const Trial *trial, Trial *best)
{
    vi better = trial->error < best->error;
    best->mode = ipick(better, trial->mode, best->mode);
    best->split.partition = ipick(better, trial->split.partition, best->split.partition);
    best->split.members = ipick(better, trial->split.members, best->split.members);
    best->split.anchor = ipick(better, trial->split.anchor, best->split.anchor);
    UNROLL
    for (int f = 0; f < 12; f++)
        best->endpoints[f] = ipick(better, trial->endpoints[f], best->endpoints[f]);
    UNROLL
    for (int i = 0; i < 2; i++)
        best->indices[i] = upick(better, trial->indices[i], best->indices[i]);
    best->error = vmin(trial->error, best->error);
}

/* Turns each line to start at the end nearer its anchor texel, whose index lacks the top bit. */
LANE_FN void orient(const Patch *patch, Split split, int regions, vf *ends)
{
    UNROLL
    for (int r = 0; r < regions; r++) {
        vf *line = ends + 6 * r, course[3], offset[3];
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf anchor = pick(split.anchor == 2, patch->points[2][c],
                             pick(split.anchor == 8, patch->points[8][c], patch->points[15][c]));
            course[c] = line[3 + c] - line[c];
            offset[c] = vfma(line[c] + line[3 + c], -0.5f, r == 0 ? patch->points[0][c] : anchor);
        }
        vi backwards = dot3(course, offset) > 0;
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf first = line[c];
            line[c] = pick(backwards, line[3 + c], first);
            line[3 + c] = pick(backwards, first, line[3 + c]);
        }
    }
}

LANE_FN void to_levels(const Patch *patch, int regions, vf *ends)
{
    UNROLL
    for (int f = 0; f < 6 * regions; f++) {
        vf level = level_of(patch, f % 3, ends[f]);
        /* A line through both signs is so long that overshooting by a little would multiply a value. */
        ends[f] =
            has_sign() ? vclamp(level, patch->lowest[f % 3], patch->highest[f % 3]) : vclamp(level, 0, 65535);
    }
}

/* Finer modes reach less far from endpoint 0. This weighs each one's rounding against the distance by
 * which it falls short. Rounding counts as half a unit in each channel, its worst; a third of that cost, or
 * three times it, changes 0.01 dB at most. */
LANE_FN vi choose_mode(const Patch *patch, const vf *levels, int regions)
{
    vf up[3], down[3];
    UNROLL
    for (int f = 3; f < 6 * regions; f++) {
        vf delta = levels[f] - levels[f % 3];
        up[f % 3] = f < 6 ? delta : vmax(up[f % 3], delta);
        down[f % 3] = f < 6 ? delta : vmin(down[f % 3], delta);
    }
    vi least = isplat(0x7fffffff);
    const int first = regions == 1 ? FIRST_SINGLE_MODE : 0,
              end = regions == 1 ? MODE_COUNT : FIRST_SINGLE_MODE;
    UNROLL
    for (int number = first; number < end; number++) {
        int bits = mode_rows[number] >> 12 & 255;
        float unit = (float)(65536 >> bits);
        vf cost = (has_sign() ? dot3(patch->weights, patch->weights) : splat(3.f)) * (unit * unit * 0.25f);
        UNROLL
        for (int c = 0; c < 3; c++) {
            int delta_bits = mode_rows[number] >> (8 - 4 * c) & 15;
            float reach = unit * (float)(1 << (delta_bits - 1));
            vf shortfall = weighted(patch, c, vmax(vmax(up[c] - (reach - unit), -reach - down[c]), 0));
            if (delta_bits != bits)
                cost = vfma(shortfall, shortfall, cost);
        }
        least = imin(least, (float_bits(cost) & ~15) | number);
    }
    return least & 15;
}

/* The nearest value that the mode can hold for a field, given endpoint 0. */
LANE_FN vi limit_endpoint(const Mode *mode, const vi *endpoints, int field, vi value)
{
    if (field >= 3) {
        vi width = mode->delta_bits[field % 3],
           reach = ipick(width == mode->bits, 65536, isplat(1) << (width - 1));
        value = iclamp(value, endpoints[field % 3] - reach, endpoints[field % 3] + reach - 1);
    }
    vi most = (isplat(1) << (mode->bits - has_sign())) - 1;
    return iclamp(value, has_sign() ? -most : isplat(0), most);
}

LANE_FN void round_endpoints(const vf *levels, int regions, Trial *trial)
{
    Mode mode = mode_of(trial->mode);
    vf scale = bits_float((127 - 16 + mode.bits) << 23);
    /* An endpoint stands for the middle of its interval, so truncating finds the nearest. */
    UNROLL
    for (int f = 0; f < 6 * regions; f++)
        trial->endpoints[f] = limit_endpoint(&mode, trial->endpoints, f, to_int(levels[f] * scale));
}

/* The second end's share of a texel, as the decoder has it. */
LANE_FN vf share_of(vf index, int regions)
{
    return vround(index * (regions == 1 ? 64.f / 15 : 64.f / 7)) * (1.f / 64);
}

LANE_FN vf endpoint_level(vi endpoint, vi bits)
{
    return to_float(has_sign() ? widen_signed_endpoint(endpoint, bits) : widen_endpoint(endpoint, bits));
}

/* Fills in the indices and the error. */
LANE_FN void place_texels_in(const Patch *patch, int regions, Trial *trial)
{
    const int last = regions == 1 ? 15 : 7;
    vi bits = mode_of(trial->mode).bits;
    vf starts[2][3], courses[2][3], scales[2];
    UNROLL
    for (int r = 0; r < regions; r++) {
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf first = endpoint_level(trial->endpoints[6 * r + c], bits);
            vf second = endpoint_level(trial->endpoints[6 * r + 3 + c], bits);
            starts[r][c] = weighted(patch, c, first - patch->origin[c]);
            courses[r][c] = weighted(patch, c, second - first);
        }
        scales[r] = recip(dot3(courses[r], courses[r]) + 0x1p-20f) * (float)last;
    }
    trial->indices[0] = trial->indices[1] = usplat(0);
    trial->error = splat(0.f);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi second = in_second(trial->split, regions, i);
        vf miss[3], course[3];
        UNROLL
        for (int c = 0; c < 3; c++) {
            miss[c] = patch->points[i][c] - pick(second, starts[regions - 1][c], starts[0][c]);
            course[c] = pick(second, courses[regions - 1][c], courses[0][c]);
        }
        vf most = splat((float)(i == 0 ? last / 2 : last));
        if (regions == 2 && (i == 2 || i == 8 || i == 15))
            most = pick(trial->split.anchor == i, 3, most);
        vi index =
            round_int(vclamp(dot3(miss, course) * pick(second, scales[regions - 1], scales[0]), 0, most));
        trial->indices[i / 8] |= as_vu(index) << 4 * (i % 8);
        vf share = share_of(to_float(index), regions);
        UNROLL
        for (int c = 0; c < 3; c++) {
            miss[c] = vfma(-share, course[c], miss[c]);
            if (has_sign()) {
                vf decoded = signed_value(vround(level_of(patch, c, patch->points[i][c] - miss[c])));
                miss[c] = (patch->values[i][c] - decoded) * patch->per_value;
            }
        }
        trial->error += dot3(miss, miss);
    }
}

/* The ends, as points, that best suit a trial's indices, by least squares. */
LANE_FN void refit_lines_in(const Patch *patch, const Trial *trial, int regions, vf *ends)
{
    UNROLL
    for (int r = 0; r < regions; r++) {
        vf count = splat(0.f), shares = count, squares = count, sums[3] = {count, count, count},
           products[3] = {count, count, count};
        UNROLL
        for (int i = r; i < 16; i++) {
            vf inside = pick(in_second(trial->split, regions, i), (float)r, (float)(1 - r));
            vf share = share_of(to_float(as_vi(trial->indices[i / 8] >> 4 * (i % 8) & 15)), regions) * inside;
            count += inside;
            shares += share;
            squares = vfma(share, share, squares);
            UNROLL
            for (int c = 0; c < 3; c++) {
                sums[c] = vfma(inside, patch->points[i][c], sums[c]);
                products[c] = vfma(share, patch->points[i][c], products[c]);
            }
        }
        /* Where all indices are equal, this gives both ends the mean. Shares are 64ths, so any other spread
         * is at least 2^-12. */
        vf spread = vfma(count, squares, -shares * shares),
           scale = pick(spread > 0, recip_fine(vmax(spread, 0x1p-12f)), 0);
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf course = vfma(count, products[c], -shares * sums[c]) * scale;
            ends[6 * r + c] = vfma(-course, shares, sums[c]) * recip_fine(count);
            ends[6 * r + 3 + c] = ends[6 * r + c] + course;
        }
    }
}

/* The two largest routines are compiled once for each number of regions, and not for every use. */
LANE_CALL void place_texels(const Patch *patch, int regions, Trial *trial)
{
    if (regions == 1)
        place_texels_in(patch, 1, trial);
    else
        place_texels_in(patch, 2, trial);
}

LANE_CALL void refit_lines(const Patch *patch, const Trial *trial, int regions, vf *ends)
{
    if (regions == 1)
        refit_lines_in(patch, trial, 1, ends);
    else
        refit_lines_in(patch, trial, 2, ends);
}
