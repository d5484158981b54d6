/* The UASTC encoders. The search is BC7's (kernels/bptc/search.h), over UASTC's modes:
 *
 * 1. A screen shortlists patterns, and moments predict the error of each mode (predict.h).
 * 2. The likeliest get a quick fit, the trials, and the best of those a careful one (fit.h).
 * 3. A fit's error is partly that of its transcode to BC7 (to_bc7.h).
 * 4. The winner is packed, and given its hints (to_etc.h, to_bc1.h).
 *
 * Pairs of figures in dB are changes on photographs / game art, in a sample of 3072 blocks from each picture.
 */
#include "kernels/codec.h"
#include "kernels/uastc/fit.h"
#include "kernels/uastc/pack.h"
#include "kernels/uastc/predict.h"
#include "kernels/uastc/to_bc1.h"
#include "kernels/uastc/to_etc.h"

/* A wide group shares the fetches of this long code: on an H100 that gains 45% at `normal`. */
#define KERNEL_GROUP_COLUMNS 64

typedef struct {
    UastcScreen screen;
    int trials; /* at most 9 + screen.pairs */
    UastcCare trial_care;
    int finalists;
    UastcCare final_care;
    UastcHinting hinting;
} UastcEffort;

/* Starts gain the most for their time: at `fast`, one in place of two costs 0.19 / 0.36 dB, while a third
 * trial gains 0.07 / 0.09. Against all 32 biases, one costs ETC1 about 1 dB. */
TABLE UastcEffort uastc_efforts[3] = {
    [QUALITY_FAST] = {{3, 0, 0}, 2, {2}, 0, {0}, {1, 16}},
    [QUALITY_NORMAL] = {{4, 0, 0}, 3, {1}, 1, {3, 1}, {2, 16}},
    [QUALITY_BEST] = {{12, 6, 3}, 12, {2}, 2, {12, 1}, {24, 32}},
};

LANE_FN vi is_grey(const Source *source)
{
    vu differences = usplat(0);
    UNROLL
    for (int i = 0; i < 8; i++)
        differences |= source->planes[i / 4].rows[i % 4] ^ source->planes[2].rows[i % 4];
    return differences == 0;
}

LANE_FN UastcBlock search(const Source *source, UastcEffort effort)
{
    vi grey = is_grey(source), winner = isplat(0);
    Ranking likely, finalists;
    start_ranking(&likely, effort.trials);
    start_ranking(&finalists, effort.finalists);
    uastc_rank(source, grey, effort.screen, &likely);
    UastcBlock best = {{isplat(0)}};
    vf least = splat(HOPELESS);
    /* Trials and finalists go through one loop, so that a GPU compiles the fit once. */
    NO_UNROLL
    for (int turn = -effort.trials; turn < effort.finalists; turn++) {
        vi candidate = turn < 0 ? take_best(&likely) : take_best(&finalists);
        UastcCare care = turn < 0 ? effort.trial_care : effort.final_care;
        UastcBlock block = {uastc_mode_of(candidate, grey)};
        vf error = NEEDS_ALPHA(source) ? uastc_fit_lines(source, care, 4, &block)
                                       : uastc_fit_lines(source, care, 3, &block);
        if (turn < 0)
            rank(&finalists, error, candidate);
        winner = ipick(error < least, candidate, winner);
        uastc_keep(error < least, &block, &best);
        least = vmin(error, least);
    }
    best.mode = uastc_mode_of(winner, grey);
    return best;
}

LANE_FN void pack_solid(vu texel, const EncodeParams *params, vu *words)
{
    words[0] = usplat(UASTC_CODE(uastc_modes[UASTC_SOLID]));
    words[1] = words[2] = words[3] = usplat(0);
    put_field(words, UASTC_SOLID_COLOUR, 32, texel);
    put_field(words, UASTC_SOLID_HINTS, 21, uastc_solid_hints(texel, params));
}

SHARED_FN void encode_uastc(const vu *texels, int quality, const EncodeParams *params, vu *words)
{
    Source source = source_of(texels, params);
    words[0] = words[1] = words[2] = words[3] = usplat(0);
    if (!all_lanes(source.solid)) {
        UastcBlock block = search(&source, uastc_efforts[quality]);
        uastc_pack(&block, words);
        words[0] |= uastc_etc_bits(texels, &block, uastc_efforts[quality].hinting, params);
        if (!params->rdo)
            words[0] |= uastc_bc1_hints(&source, &block) << as_vu(UASTC_CODE_BITS(block.mode.row));
    }
    if (any_lane(source.solid)) {
        vu solid[4];
        pack_solid(texels[0], params, solid);
        UNROLL
        for (int word = 0; word < 4; word++)
            words[word] = upick(source.solid, solid[word], words[word]);
    }
}

ENCODERS(uastc, encode_uastc, 1, 4)
