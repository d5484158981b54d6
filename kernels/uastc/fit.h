/* Fits a mode's lines as kernels/bptc/fit.h does, and judges them as UASTC and as BC7 together. */
#pragma once

#include "kernels/uastc/to_bc7.h"

typedef struct {
    int starts; /* how many rows of start_reaches to try */
    int polish; /* how often to try the neighbours of the best fit's indices and endpoints */
} UastcCare;

/* Of the error as BC7, beside that as UASTC. At `normal`, 0 gains 0.08 / 0.20 dB as UASTC and costs 0.33 /
 * 0.64 as BC7, while 1 costs 0.07 / 0.16 and gains 0.10 / 0.15. */
#define UASTC_BC7_WEIGHT .5f

/* Three quarters of what BC7 takes. At `fast`, all of it costs 0.02 / 0.09 dB, and half nothing. */
#define UASTC_START_GAP 96

LANE_FN Fit uastc_fit_line(const Source *source, const UastcMode *mode, const Line *line, UastcCare care,
                           int channels)
{
    UastcRange range = uastc_range(UASTC_RANGE(mode->row));
    Extent extent = extent_of(source, line, channels);
    Fit best = {{usplat(0)}, {{usplat(0)}}, splat(HOPELESS)}, fit = best;
    NO_UNROLL
    for (int turn = 0; turn < care.starts + care.polish && !all_lanes(best.error == 0); turn++) {
        if (turn < care.starts) {
            fit.indices = project(source, start_ruler(line, &extent, turn, range.step * UASTC_START_GAP));
            uastc_solve_ends(source, line, &range, channels, &fit);
            uastc_project(source, line, channels, &fit);
            measure_fit(source, line, AS_ASTC, channels, &fit);
        } else {
            fit = best;
            NO_UNROLL
            for (int shift = -1; shift < 2; shift += 2)
                shift_indices(source, line, AS_ASTC, shift, channels, &fit);
            vu choices[8];
            UNROLL
            for (int i = 0; i < 2 * channels; i++)
                choices[i] = uastc_choices(&range, byte_of(fit.ends[i % 2], i / 2));
            shift_ends(source, line, AS_ASTC, choices, channels, &fit);
        }
        UNROLL
        for (int end = 0; end < 2; end++)
            fit.ends[end] = upick(source->opaque, fit.ends[end] | 0xff000000,
                                  upick(source->clear, fit.ends[end] & 0xffffff, fit.ends[end]));
        fit.error = vfma(uastc_bc7_error(source, mode, *line, fit, channels), UASTC_BC7_WEIGHT, fit.error);
        keep_better(&best, &fit);
    }
    return best;
}

/* Copies the endpoints and indices where the mask holds. */
LANE_FN void uastc_keep(vi mask, const UastcBlock *from, UastcBlock *to)
{
    UNROLL
    for (int end = 0; end < 6; end++)
        to->ends[end] = upick(mask, from->ends[end], to->ends[end]);
    UNROLL
    for (int i = 0; i < 8; i++)
        to->indices[i / 4].rows[i % 4] =
            upick(mask, from->indices[i / 4].rows[i % 4], to->indices[i / 4].rows[i % 4]);
}

/* Turns the line round if its anchor's index has the top bit, which is not stored. */
LANE_FN void uastc_add_line(UastcBlock *block, const Line *line, int number, const Fit *fit)
{
    Bytes anchor = both(byte_mask(line->members & (0 - line->members)), fit->indices);
    vu index = anchor.rows[0] | anchor.rows[1] | anchor.rows[2] | anchor.rows[3];
    vi turned = (index >> as_vu(line->index_bits - 1) & EACH_BYTE) != 0;
    vu flip = upick(turned, as_vu(line->last_index) * EACH_BYTE, 0);
    vu exchange = upick(turned, fit->ends[0] ^ fit->ends[1], 0);
    UNROLL
    for (int i = 0; i < 8; i++)
        block->indices[i / 4].rows[i % 4] |=
            upick(line->index_set == i / 4, (fit->indices.rows[i % 4] ^ flip) & line->mask.rows[i % 4], 0);
    vi subset = ipick(line->members == 0, -1, ipick(block->mode.dual, 0, number));
    UNROLL
    for (int end = 0; end < 6; end++)
        block->ends[end] |= upick(subset == end / 2, (fit->ends[end % 2] ^ exchange) & line->channels, 0);
}

/* Fills a block that has only its mode so far, and gives the error. */
LANE_FN vf uastc_fit_lines(const Source *source, UastcCare care, int channels, UastcBlock *block)
{
    const UastcMode *mode = &block->mode;
    vi lines = ipick(source->solid, 1, ipick(mode->dual, 2, mode->subsets));
    vf error = splat(0);
    NO_UNROLL
    for (int number = 0; any_lane(lines > number); number++) {
        Line line = uastc_line(source, mode, number);
        if (channels == 4)
            line.weights[3] *= alpha_stress(source);
        Fit fit = uastc_fit_line(source, mode, &line, care, channels);
        error += fit.error;
        uastc_add_line(block, &line, number, &fit);
    }
    return error;
}
