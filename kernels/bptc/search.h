/* Chooses a block's mode and partition, by ever dearer tests of ever fewer candidates.
 *
 * 1. A screen scores each partition by how far apart its subsets' means lie, and shortlists a few (screen.h).
 * 2. From the moments of each subset, a formula predicts the error of each mode (predict.h).
 * 3. The likeliest get a quick fit, the trials, which gives their true error.
 * 4. The best of those, the finalists, get a careful fit (fit.h), and the best one is packed.
 *
 * The knobs are the members of Effort and Care, which bc7.c sets for each level.
 * Pairs of figures in dB are changes on photographs / game art, measured as docs/architecture.md says. */
#pragma once

#include "kernels/bptc/fit.h"
#include "kernels/bptc/pack.h"
#include "kernels/bptc/predict.h"
#include "kernels/bptc/screen.h"

#define MOST_SHORTLISTED 32

/* Of the first `screened` partitions, a multiple of 16, `kept` get a prediction. */
typedef struct {
    int screened, kept;
} Screen;

typedef struct {
    Screen two_subsets, three_subsets;
    int trials; /* at most 10 + two_subsets.kept, which is all that a clear block has to choose from */
    Care trial_care;
    int finalists; /* the best of the trials or, without any, of the predictions */
    Care final_care;
} Effort;

LANE_FN void rank_candidates(const Source *source, Effort effort, Ranking *ranking)
{
    Bytes everything = same_bytes(usplat(~0U));
    Moments whole = moments_of(source, &everything, 4);
    start_ranking(ranking, effort.trials ? effort.trials : effort.finalists);
    rank_unsplit(source, &whole, ranking);

    vu offsets[16];
    RowSums sums;
    vi shortlist[MOST_SHORTLISTED];
    find_offsets(source, &whole, offsets);
    sum_rows(offsets, &sums);
    shortlist_partitions(&sums, 2, effort.two_subsets.screened, effort.two_subsets.kept, shortlist);
    NO_UNROLL
    for (int i = 0; i < effort.two_subsets.kept; i++)
        rank_two_subsets(source, &whole, shortlist[i] & 63, ranking);
    if (!effort.three_subsets.kept || !any_lane(source->opaque))
        return;
    shortlist_partitions(&sums, 3, effort.three_subsets.screened, effort.three_subsets.kept, shortlist);
    NO_UNROLL
    for (int i = 0; i < effort.three_subsets.kept; i++)
        rank_three_subsets(source, &whole, shortlist[i] & 63, ranking);
}

LANE_FN vf fit_shape_in(const Source *source, const Shape *shape, Care care, int channels, Encoding *encoding)
{
    vi needed = ipick(source->solid, 0, shape->lines);
    int most = 1 + any_lane(needed > 1) + any_lane(needed > 2);
    vf error = splat(0);
    NO_UNROLL
    for (int first = 0; first < most; first += LINES_AT_ONCE) {
        int count = batch_of(most - first, LINES_AT_ONCE);
        Line lines[LINES_AT_ONCE];
        Fit fits[LINES_AT_ONCE];
        FOR_BATCH (n, count) {
            lines[n] = line_of(source, shape, first + n);
            if (channels == 4)
                lines[n].weights[3] *= alpha_stress(source);
        }
        fit_lines(source, lines, count, care, channels, fits);
        FOR_BATCH (n, count) {
            error += fits[n].error;
            add_line(encoding, shape, &lines[n], first + n, &fits[n]);
        }
    }
    return error;
}

/* Gives the error. */
SHARED_FN vf fit_shape(const Source *source, const Shape *shape, Care care, Encoding *encoding)
{
    return NEEDS_ALPHA(source) ? fit_shape_in(source, shape, care, 4, encoding)
                               : fit_shape_in(source, shape, care, 3, encoding);
}

LANE_FN void encode_block(const vu *texels, Effort effort, const EncodeParams *params, vu *block)
{
    Source source = source_of(texels, params);
    pack_solid(texels[0], block);
    if (all_lanes(source.solid))
        return;
    Ranking likely, finalists;
    rank_candidates(&source, effort, &likely);
    start_ranking(&finalists, effort.finalists);
    vf least = splat(HOPELESS);
    /* Trials and finalists go through one loop, so that a GPU compiles the fit once. */
    NO_UNROLL
    for (int turn = -effort.trials; turn < effort.finalists; turn++) {
        int trial = turn < 0;
        vi candidate = trial || !effort.trials ? take_best(&likely) : take_best(&finalists);
        Shape shape = shape_of(candidate);
        Encoding encoding = {{usplat(0)}};
        vf error = fit_shape(&source, &shape, trial ? effort.trial_care : effort.final_care, &encoding);
        if (trial) {
            rank(&finalists, error, candidate);
            continue;
        }
        vu packed[4];
        pack_block(&source, &shape, &encoding, packed);
        UNROLL
        for (int word = 0; word < 4; word++)
            block[word] = upick((error < least) & mask_not(source.solid), packed[word], block[word]);
        least = vmin(error, least);
    }
}
