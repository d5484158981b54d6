/* The endpoint that would serve each block best if it could have any selector, and the error that is left.
 *
 * A start guesses which two paints the darkest and the lightest texel take, which gives a table and a base
 * colour. A step gives each texel its nearest paint, and then each channel its best level for those, with
 * clamping. Every start gets one step, and the best of them more, with the tables beside its own too. */
#include "kernels/etc1s/paints.h"

/* The darkest texel's paint, the lightest's, and how many tables to go past the one that spans them. Each is
 * the one that added most to those before it, on samples of 8 Kodak photographs and 19 game textures. */
TABLE int etc1s_starts[ETC1S_MOST_STARTS][3] = {
    {0, 3, 0}, {0, 2, -1}, {0, 3, 3}, {0, 3, -1}, {1, 3, 0}, {0, 2, 2}, {1, 3, 3},  {1, 3, -1},
    {1, 1, 1}, {0, 3, 2},  {0, 3, 1}, {1, 1, 4},  {1, 1, 2}, {1, 1, 5}, {1, 3, -2}, {1, 1, 7},
    {2, 3, 0}, {0, 0, 2},  {0, 2, 0}, {1, 1, 3},  {2, 2, 7}, {2, 2, 5}, {0, 1, -1}, {2, 2, 4},
    {2, 2, 1}, {2, 3, -1}, {1, 1, 6}, {0, 1, 0},  {0, 2, 3}, {2, 2, 2}, {2, 2, 3},  {0, 1, 1}};
/* The tables of the last steps, from the best one's. */
TABLE int etc1s_last_tables[] = {0, -1, 1, 0};
#define ETC1S_LAST_STEPS 4

typedef struct {
    vf texels[16][4]; /* the colour times the weight, and then the weight */
    vf sums[4];
    vf squares[3];
    vf share; /* one over the sum of weights */
} Etc1sPatch;

typedef struct {
    vf level[3];
    vi table;
    vf error;
} Etc1sFit;

/* The sums of the texels that take each paint. */
LANE_FN void etc1s_sort(const Etc1sPatch *patch, const Etc1sBorder *borders, vf sums[4][4])
{
    UNROLL
    for (int i = 0; i < 16; i++)
        sums[i / 4][i % 4] = i < 4 ? patch->sums[i] : splat(0);
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        const vf *texel = patch->texels[i];
        vi beyond = texel[3] > 0;
        UNROLL
        for (int k = 0; k < 3; k++) {
            beyond &= etc1s_beyond(&borders[k], texel, texel[3]) >= 0;
            UNROLL
            for (int c = 0; c < 4; c++)
                sums[k + 1][c] += pick(beyond, texel[c], 0);
        }
    }
    UNROLL
    for (int i = 0; i < 12; i++)
        sums[i / 4][i % 4] -= sums[i / 4 + 1][i % 4];
}

LANE_FN void etc1s_step(const Etc1sParams *params, const Etc1sPatch *patch, const vf *moves, Etc1sFit *fit)
{
    Etc1sBorder borders[3];
    vf sums[4][4], moved = splat(0);
    etc1s_borders(params, fit->level, moves, borders);
    etc1s_sort(patch, borders, sums);
    UNROLL
    for (int k = 0; k < 4; k++)
        moved = vfma(sums[k][3], moves[k], moved);
    fit->error = splat(0);
    UNROLL
    for (int c = 0; c < 3; c++) {
        /* Least squares knows nothing of clamping, so the levels around the last are tried as well. */
        vf unclamped = etc_nearest_level((patch->sums[c] - moved) * patch->share, 5);
        vf last = fit->level[c], least = splat(ETC_HUGE);
        UNROLL
        for (int n = 0; n < 4; n++) {
            vf level = n == 0 ? unclamped : vclamp(last + (float)(n - 2), 0, etc_top_level(5));
            vf paints[4], error = patch->squares[c];
            etc1s_paints(level, moves, paints);
            UNROLL
            for (int k = 0; k < 4; k++)
                error = vfma(paints[k], vfma(paints[k], sums[k][3], -2 * sums[k][c]), error);
            fit->level[c] = pick(error < least, level, fit->level[c]);
            least = vmin(error, least);
        }
        fit->error = vfma(vmax(least, 0), params->channels[c], fit->error);
    }
}

LANE_FN float etc1s_nominal_move(int paint)
{
    return paint == 0 ? -1.f : paint == 1 ? -0.3f : paint == 2 ? 0.3f : 1.f;
}

LANE_FN vf etc1s_move_of(const vf *moves, int paint)
{
    return paint == 0 ? moves[0] : paint == 1 ? moves[1] : paint == 2 ? moves[2] : moves[3];
}

/* `low` and `high` are how far the darkest and the lightest texel lie from the mean. */
LANE_FN void etc1s_start(const Etc1sPatch *patch, vf low, vf high, int number, vf *moves, Etc1sFit *fit)
{
    int first = etc1s_starts[number][0], last = etc1s_starts[number][1];
    float span = etc1s_nominal_move(last) - etc1s_nominal_move(first);
    vf move = first == last ? splat(0) : (high - low) * recip(splat(span));
    fit->table = iclamp(round_int(etc_table_for(move + 1)), 0, ETC1S_TABLES - 1);
    fit->table = iclamp(fit->table + etc1s_starts[number][2], 0, ETC1S_TABLES - 1);
    etc1s_moves(fit->table, moves);
    vf slide = (low + high - etc1s_move_of(moves, first) - etc1s_move_of(moves, last)) * 0.5f;
    UNROLL
    for (int c = 0; c < 3; c++)
        fit->level[c] = etc_nearest_level(vfma(patch->sums[c], patch->share, slide), 5);
}

LANE_FN void etc1s_fit(const Item *at, const Etc1sParams *params)
{
    vu texels[16];
    load_block(&at->in[0], at, 1, texels);
    Etc1sPatch patch;
    UNROLL
    for (int c = 0; c < 4; c++)
        patch.sums[c] = patch.squares[c % 3] = splat(0);
    const float *channels = params->channels;
    vf to_luma = recip(splat(channels[0] + channels[1] + channels[2]));
    vf low = splat(ETC_HUGE), high = splat(0), mean = splat(0), between = splat(0);
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        vf color[3], weight = etc1s_texel(params, texels[i], color);
        vf luma = vfma(color[0], channels[0], vfma(color[1], channels[1], color[2] * channels[2])) * to_luma;
        low = vmin(low, luma);
        high = vmax(high, luma);
        mean = vfma(luma, weight, mean);
        between = vfma(color[0], 255 - color[0], between);
        patch.sums[3] += patch.texels[i][3] = weight;
        UNROLL
        for (int c = 0; c < 3; c++) {
            patch.sums[c] += patch.texels[i][c] = color[c] * weight;
            patch.squares[c] = vfma(patch.texels[i][c], color[c], patch.squares[c]);
        }
    }
    patch.share = recip(patch.sums[3]);
    mean *= patch.share;

    /* Alpha of only 0 and 255 is exact with this endpoint, whose outer paints clamp. Its error is -1. */
    Etc1sFit best = {{splat(16), splat(16), splat(16)}, isplat(ETC1S_TABLES - 1), splat(ETC_HUGE)};
    if (params->of_alpha)
        best.error = pick(between == 0, -1, best.error);
    NO_UNROLL
    for (int n = 0; n < params->count + ETC1S_LAST_STEPS && any_lane(best.error > 0); n++) {
        Etc1sFit fit = best;
        vf moves[4];
        if (n < params->count) {
            etc1s_start(&patch, low - mean, high - mean, n, moves, &fit);
        } else {
            fit.table = iclamp(fit.table + etc1s_last_tables[n - params->count], 0, ETC1S_TABLES - 1);
            etc1s_moves(fit.table, moves);
        }
        etc1s_step(params, &patch, moves, &fit);
        vi better = fit.error < best.error;
        UNROLL
        for (int c = 0; c < 3; c++)
            best.level[c] = pick(better, fit.level[c], best.level[c]);
        best.table = ipick(better, fit.table, best.table);
        best.error = vmin(fit.error, best.error);
    }
    vi red = to_int(best.level[0]), green = to_int(best.level[1]), blue = to_int(best.level[2]);
    vu words[2] = {as_vu(etc1s_endpoint(red, green, blue, best.table)), as_vu(float_bits(best.error))};
    store_item(&at->out[0], at, 2, words);
}
KERNEL(etc1s_fit, Etc1sParams)
