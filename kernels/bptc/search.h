/* Chooses a block's mode and partition. */
#pragma once

#include "kernels/bptc/fit.h"
#include "kernels/bptc/pack.h"
#include "kernels/bptc/predict.h"

typedef struct {
    int pairs, triples;
    int trials, finalists;
    Care trial, final;
} Effort;

LANE_FN vf try_candidate(const Source *source, vi candidate, Care care, int channels, vu *block)
{
    Shape shape = shape_of(candidate);
    vi anchors = subset_anchors(shape.layout.subsets, shape.selector);
    Encoding encoding = {{usplat(0)}};
    vf error = splat(0);
    NO_UNROLL
    for (int number = 0; any_lane(shape.lines > number); number++) {
        Line line = line_of(source, &shape, number);
        Fit fit = fit_line(source, &line, care, channels);
        error += fit.error;
        add_line(&encoding, &line, &fit, number, anchors);
    }
    pack_block(source, &shape, &encoding, anchors, block);
    return error;
}

LANE_FN void search(const Source *source, Effort effort, int channels, vu *block)
{
    Bytes everything = byte_mask(usplat(0xffff));
    Moments whole = moments_of(source, &everything, channels);
    Ranking likely, tried;
    clear_ranking(&likely, effort.trials);
    rank_whole_block(source, &whole, channels, &likely, effort.trials);
    NO_UNROLL
    for (int i = 0; i < effort.pairs; i++)
        rank_two_subsets(source, &whole, isplat(i), usplat((uint)two_subsets[i]), channels, &likely,
                         effort.trials);
    NO_UNROLL
    for (int i = 0; i < effort.triples; i++)
        rank_three_subsets(source, &whole, isplat(i), usplat((uint)three_subsets[i]), &likely, effort.trials);

    vu packed[4];
    tried = likely;
    if (effort.trials > effort.finalists) {
        clear_ranking(&tried, effort.finalists);
        NO_UNROLL
        for (int i = 0; i < effort.trials; i++) {
            vi candidate = take_first(&likely, effort.trials) & CANDIDATE_BITS;
            rank(&tried, effort.finalists, try_candidate(source, candidate, effort.trial, channels, packed),
                 candidate);
        }
    }
    vf least = splat(NO_FIT);
    NO_UNROLL
    for (int i = 0; i < effort.finalists; i++) {
        vf error = try_candidate(source, take_first(&tried, effort.finalists) & CANDIDATE_BITS, effort.final,
                                 channels, packed);
        UNROLL
        for (int word = 0; word < 4; word++)
            block[word] = i ? upick(error < least, packed[word], block[word]) : packed[word];
        least = vmin(error, least);
    }
}

LANE_FN void encode_block(const vu *texels, Effort effort, const EncodeParams *params, vu *block)
{
    vu in_all = texels[0], in_any = texels[0];
    UNROLL
    for (int i = 1; i < 16; i++) {
        in_all &= texels[i];
        in_any |= texels[i];
    }
    pack_solid(texels[0], block);
    if (all_lanes(in_all == in_any))
        return;
    Source source;
    open_source(&source, texels, in_all, in_any, params);
    vu found[4];
    if (all_lanes(source.opaque | source.clear))
        search(&source, effort, 3, found);
    else
        search(&source, effort, 4, found);
    UNROLL
    for (int word = 0; word < 4; word++)
        block[word] = upick(in_all == in_any, block[word], found[word]);
}
