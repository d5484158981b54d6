/* Fits endpoints to the texels' weights, and rounds them to what a format can store. */
#pragma once

#include "kernels/astc/trial.h"

/* A channel's ideal endpoints. Missing them by a and b costs lows a^2 + 2 both a b + highs b^2. */
typedef struct {
    vf low, high;
    vf lows, both, highs;
} Bowl;

typedef struct {
    vf count, weights, squares;
    vf samples[3], products[3];
} Sums;

/* Of red, green and blue against the first plane's weights, in one partition and by visibility. Where it is
 * `plain`, every lane has one partition, all of which shows alike. */
LANE_FN Sums sum_colours(const Source *source, const Trial *trial, const Draft *draft, int partition,
                         int plain)
{
    Sums sums = {splat(0)};
    EACH_SOURCE_TEXEL (source, i) {
        vf share =
            plain ? splat(1) : pick(partition_at(trial, draft, i) == partition, visibility(source, i), 0);
        vf weight = centred(draft->weights[0].bytes[i]), shared = weight * share;
        sums.count += share;
        sums.weights += shared;
        sums.squares = vfma(shared, weight, sums.squares);
        UNROLL
        for (int c = 0; c < 3; c++) {
            sums.samples[c] = vfma(share, sample_of(source, i, c), sums.samples[c]);
            sums.products[c] = vfma(shared, sample_of(source, i, c), sums.products[c]);
        }
    }
    return sums;
}

/* The same for each lane's one `channel`, against the plane that serves it, as the first of the sums. */
LANE_FN Sums sum_channel(const Source *source, const Trial *trial, const Draft *draft, int partition,
                         vi channel, vf centre, int plain)
{
    Sums sums = {splat(0)};
    /* Alpha's own error does not depend on visibility. */
    vf slope = pick(channel == 3, 0, source->sight_slope);
    vi second = trial->choice.channel == channel;
    EACH_SOURCE_TEXEL (source, i) {
        vf share = plain ? splat(1)
                         : pick(partition_at(trial, draft, i) == partition,
                                vfma(sample_of(source, i, 3), slope, 1), 0);
        vf weight = centred(upick(second, draft->weights[1].bytes[i], draft->weights[0].bytes[i]));
        vf shared = weight * share,
           sample = unpack_sample(source->texels[i].word >> as_vu(8 * channel), 0, centre);
        sums.count += share;
        sums.weights += shared;
        sums.squares = vfma(shared, weight, sums.squares);
        sums.samples[0] = vfma(share, sample, sums.samples[0]);
        sums.products[0] = vfma(shared, sample, sums.products[0]);
    }
    return sums;
}

/* Of a channel with that `centre` and `weight`, whose own sums are `samples` and `products`. */
LANE_FN Bowl bowl_of(const Source *source, const Sums *sums, vf samples, vf products, vf centre, vf weight)
{
    vf share = recip_fine(sums->count + 1e-6f), middle = sums->weights * share, mean = samples * share;
    vf spread = vmax(vfma(-middle, sums->weights, sums->squares), 0) * 0x1p-12f + 1e-4f;
    vf span = vclamp(vfma(-middle, samples, products) * 0x1p-6f * recip_fine(spread), -512, 512);
    vf at = vfma(middle, 0x1p-6f, 0.5f), rest = 1 - at;
    vf low = vfma(-at, span, mean + centre), high = low + span;
    return (Bowl){low - drift_of(source, low, span), high - drift_of(source, high, span),
                  weight * vfma(sums->count * rest, rest, spread),
                  weight * vfma(sums->count * rest, at, -spread),
                  weight * vfma(sums->count * at, at, spread)};
}

LANE_FN Bowl pick_bowl(vi mask, Bowl a, Bowl b)
{
    return (Bowl){pick(mask, a.low, b.low), pick(mask, a.high, b.high), pick(mask, a.lows, b.lows),
                  pick(mask, a.both, b.both), pick(mask, a.highs, b.highs)};
}

LANE_FN vf depth_in(const Bowl *bowl, vf low, vf high)
{
    vf a = low - bowl->low, b = high - bowl->high;
    return vfma(vfma(bowl->lows, a, 2 * bowl->both * b), a, bowl->highs * b * b);
}

LANE_FN vf cost_of(const Bowl *bowls, const Stored *stored)
{
    vf cost = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        cost += depth_in(&bowls[c], to_float(byte_of(stored->low, c)), to_float(byte_of(stored->high, c)));
    return cost;
}

/* A value that a ladder has, with its code in the second byte. */
LANE_FN vi rung_near(const Source *source, vi ladder, vf value, int top)
{
    value = vclamp(value, 0, (float)top);
    vu rungs = as_vu(lookup(source->search->ladders, ladder + to_int(value)));
    vi above = 2 * value > to_float(byte_of(rungs, 0) + byte_of(rungs, 1));
    rungs = upick(above, rungs >> 8, rungs);
    return as_vi((rungs & 255) | (rungs >> 8 & 0xff00));
}

/* One channel of the two endpoints in the order in which they are stored. */
typedef struct {
    vi first, second; /* before any contraction or clamping */
    vi codes;
    vi ladder, origin; /* of the second */
} Pair;

/* Rounds the first, and then the second so as to make up for that. */
LANE_FN Pair round_pair(const Source *source, vi ladders, vi offset, const Bowl *bowl, vi swap, vf first,
                        vf second)
{
    vf firsts = pick(swap, bowl->highs, bowl->lows), seconds = pick(swap, bowl->lows, bowl->highs);
    vf start = pick(offset, vclamp(second, first - 32, first + 31), second);
    start = vfma(second - vclamp(start, 0, 255), bowl->both * recip(firsts + 1e-9f), first);
    vi base = rung_near(source, ladders + ipick(offset, ASTC_LADDER_BASES, 0), start, 255);
    Pair pair = {base & 255};
    pair.ladder = ladders + ipick(offset, ASTC_LADDER_OFFSETS + (base >> 1 & 64), 0);
    pair.origin = ipick(offset, pair.first - 32, 0);
    second = vfma(first - to_float(pair.first), bowl->both * recip(seconds + 1e-9f), second) -
             to_float(pair.origin);
    vi rung = rung_near(source, pair.ladder, pick(offset, vmin(second, 63), second), 255);
    pair.second = pair.origin + (rung & 255);
    pair.codes = base >> 8 | (rung & 0xff00);
    return pair;
}

/* The decoder takes a darker second endpoint for a sign of contraction, so it is raised until it is not. */
LANE_FN void keep_order(const Source *source, vi wanted, vi offset, Pair *pairs)
{
    NO_UNROLL
    for (int turn = 0; turn < 2; turn++) {
        UNROLL
        for (int c = 0; c < 3; c++) {
            vi lack = pairs[0].first + pairs[1].first + pairs[2].first - pairs[0].second - pairs[1].second -
                      pairs[2].second;
            vi raise = wanted & (lack > 0);
            if (!any_lane(raise))
                return;
            vi rise = turn || c == 2 ? lack : (lack + 1) >> 1;
            vi below = iclamp(pairs[c].second - pairs[c].origin + rise - 1, 0, ipick(offset, 63, 255));
            vu rungs = as_vu(lookup(source->search->ladders, pairs[c].ladder + below));
            pairs[c].second = ipick(raise, pairs[c].origin + byte_of(rungs, 1), pairs[c].second);
            pairs[c].codes = ipick(raise, (pairs[c].codes & 255) | byte_of(rungs, 3) << 8, pairs[c].codes);
        }
    }
}

LANE_FN vi has_alpha(vi format)
{
    return (format >> 1 == GREY_ALPHA / 2) | (format >= SCALED_ALPHA);
}

/* Every format but the scaled ones, whose alpha it does give. Returns where contraction failed. */
LANE_FN vi store_pairs(const Source *source, const Bowl *bowls, vi ladders, vi format, vi contract,
                       Stored *stored)
{
    vi grey = format < SCALED, offset = (format & 1) != 0, alpha = has_alpha(format);
    Bowl blue = bowls[2];
    if (any_lane(grey)) {
        vf share = recip_fine(source->weights[0] + source->weights[1] + source->weights[2]);
        vf low = splat(0), high = splat(0);
        UNROLL
        for (int c = 0; c < 3; c++) {
            low = vfma(bowls[c].low, source->weights[c] * share, low);
            high = vfma(bowls[c].high, source->weights[c] * share, high);
        }
        blue.low = pick(grey, low, blue.low);
        blue.high = pick(grey, high, blue.high);
    }
    Pair pairs[4];
    pairs[2] = round_pair(source, ladders, offset, &blue, contract, pick(contract, blue.high, blue.low),
                          pick(contract, blue.low, blue.high));
    UNROLL
    for (int c = 0; c < 2; c++)
        pairs[c] =
            round_pair(source, ladders, offset, &bowls[c], contract,
                       pick(contract, 2 * bowls[c].high + 0.5f - to_float(pairs[2].first), bowls[c].low),
                       pick(contract, 2 * bowls[c].low + 0.5f - to_float(pairs[2].second), bowls[c].high));
    pairs[3] = (Pair){isplat(255), isplat(255), isplat(0)};
    if (any_lane(alpha))
        pairs[3] = round_pair(source, ladders, offset, &bowls[3], contract,
                              pick(contract, bowls[3].high, bowls[3].low),
                              pick(contract, bowls[3].low, bowls[3].high));
    keep_order(source, mask_not(grey | contract), offset, pairs);

    vi ends[2][4], rise = isplat(0);
    UNROLL
    for (int c = 0; c < 4; c++) {
        rise += c < 3 ? pairs[c].second - pairs[c].first : isplat(0);
        vi low = ipick(contract, pairs[c].second, pairs[c].first),
           high = ipick(contract, pairs[c].first, pairs[c].second);
        if (c < 2) {
            low = ipick(contract, (low + pairs[2].second) >> 1, ipick(grey, pairs[2].first, low));
            high = ipick(contract, (high + pairs[2].first) >> 1, ipick(grey, pairs[2].second, high));
        }
        ends[0][c] = c < 3 ? iclamp(low, 0, 255) : ipick(alpha, iclamp(low, 0, 255), 255);
        ends[1][c] = c < 3 ? iclamp(high, 0, 255) : ipick(alpha, iclamp(high, 0, 255), 255);
    }
    stored->low = pack_bytes(ends[0][0], ends[0][1], ends[0][2], ends[0][3]);
    stored->high = pack_bytes(ends[1][0], ends[1][1], ends[1][2], ends[1][3]);
    vu last = as_vu(pairs[2].codes) | as_vu(pairs[3].codes) << 16;
    stored->codes[0] = upick(grey, last, as_vu(pairs[0].codes) | as_vu(pairs[1].codes) << 16);
    stored->codes[1] = last;
    return contract & (rise >= 0);
}

/* The factor from the high endpoint to the low one that suits `highs` best, in 256ths. */
LANE_FN vf best_scale(const Bowl *bowls, const vf *highs)
{
    vf wanted = splat(0), length = splat(1e-6f);
    UNROLL
    for (int c = 0; c < 3; c++) {
        wanted = vfma(vfma(bowls[c].lows, bowls[c].low + 0.5f, bowls[c].both * (bowls[c].high - highs[c])),
                      highs[c], wanted);
        length = vfma(bowls[c].lows * highs[c], highs[c], length);
    }
    return 256 * wanted * recip_fine(length);
}

/* Replaces the colours of `stored` in the `scaled` lanes. */
LANE_FN void store_scaled(const Source *source, const Bowl *bowls, vi ladders, vi scaled, Stored *stored)
{
    vf highs[3], low = splat(0), high = splat(1e-3f);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf hue = (bowls[c].low + bowls[c].high) * source->weights[c];
        low = vfma(bowls[c].low + 0.5f, hue, low);
        high = vfma(bowls[c].high, hue, high);
    }
    vf scale =
        to_float(rung_near(source, ladders, 256 * low * recip(vmax(high, 1e-3f)), 255) & 255) * 0x1p-8f;
    vi rungs[4];
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf to_low = vfma(bowls[c].lows, scale, bowls[c].both),
           to_high = vfma(bowls[c].both, scale, bowls[c].highs);
        vf ideal = vfma(to_low, bowls[c].low + 0.5f, to_high * bowls[c].high) *
                   recip_fine(vmax(vfma(to_low, scale, to_high), 1e-6f));
        rungs[c] = rung_near(source, ladders, ideal, 255);
        highs[c] = to_float(rungs[c] & 255);
    }
    rungs[3] = rung_near(source, ladders, best_scale(bowls, highs), 255);
    vu colour = pack_bytes(rungs[0] & 255, rungs[1] & 255, rungs[2] & 255, isplat(0)),
       factor = as_vu(rungs[3] & 255);
    vu dimmed =
        ((colour & EVEN_BYTES) * factor >> 8 & EVEN_BYTES) | ((colour & 0xff00) * factor >> 8 & 0xff00);
    stored->low = upick(scaled, (stored->low & 0xff000000) | dimmed, stored->low);
    stored->high = upick(scaled, (stored->high & 0xff000000) | colour, stored->high);
    stored->codes[0] = upick(scaled, pack_bytes(rungs[0] >> 8, rungs[1] >> 8, rungs[2] >> 8, rungs[3] >> 8),
                             stored->codes[0]);
    stored->codes[1] = upick(scaled, stored->codes[1] >> 16, stored->codes[1]);
}

LANE_FN Stored pick_stored(vi mask, const Stored *a, const Stored *b)
{
    return (Stored){upick(mask, a->low, b->low),
                    upick(mask, a->high, b->high),
                    {upick(mask, a->codes[0], b->codes[0]), upick(mask, a->codes[1], b->codes[1])}};
}

/* Whether red and green, at twice their distance from blue, still fit. */
LANE_FN vi may_contract(const Bowl *bowls, vi format)
{
    vf reach = splat(0), stride = splat(0), blue = bowls[2].high - bowls[2].low;
    UNROLL
    for (int c = 0; c < 2; c++) {
        reach = vmax(reach, vmax(vabs(2 * bowls[c].low - bowls[2].low - 127.5f),
                                 vabs(2 * bowls[c].high - bowls[2].high - 127.5f)));
        stride = vmax(stride, vabs(2 * (bowls[c].high - bowls[c].low) - blue));
    }
    return ((format & 10) == 8) & (reach < 132) & (((format & 1) == 0) | (stride < 34));
}

/* Replaces `stored`, which costs `least`, with any better way to round. */
LANE_FN void round_endpoints(const Source *source, const Bowl *bowls, vi ladders, vi format, int both_ways,
                             vi wanted, vf least, Stored *stored)
{
    vi contract = may_contract(bowls, format), scaled = (format == SCALED) | (format == SCALED_ALPHA);
    NO_UNROLL
    for (int turn = 0; turn < 2 && any_lane(wanted); turn++) {
        Stored tried;
        vi failed = store_pairs(source, bowls, ladders, format, contract, &tried);
        if (turn == 0 && any_lane(scaled))
            store_scaled(source, bowls, ladders, scaled, &tried);
        vf cost = pick(wanted & mask_not(failed), cost_of(bowls, &tried), HOPELESS);
        *stored = pick_stored(cost < least, &tried, stored);
        least = vmin(cost, least);
        wanted &= both_ways ? contract : failed;
        contract = isplat(0) != 0;
    }
}

/* Of one partition. In a lane with two planes, that is the only one. */
LANE_FN void find_bowls(const Source *source, const Trial *trial, const Draft *draft, int k, Bowl *bowls)
{
    int plain = trial->partitions == 1 && !any_lane(source->graded);
    Sums sums = plain ? sum_colours(source, trial, draft, k, 1) : sum_colours(source, trial, draft, k, 0);
    UNROLL
    for (int c = 0; c < 4; c++)
        bowls[c] = bowl_of(source, &sums, c < 3 ? sums.samples[c] : splat(0),
                           c < 3 ? sums.products[c] : splat(0), source->centre[c], source->weights[c]);
    /* That leaves a colour in the second plane, and alpha that varies. */
    NO_UNROLL
    for (int for_alpha = 0; for_alpha <= source->translucent; for_alpha++) {
        vi channel = for_alpha ? isplat(3) : imin(trial->choice.channel, 3);
        vi wanted = for_alpha ? channel == 3 : (channel < 3) & (isplat(k) == 0);
        if (!any_lane(wanted))
            continue;
        vf centre = source->centre[3], weight = source->weights[3];
        UNROLL
        for (int c = 0; c < 3; c++) {
            centre = pick(channel == c, source->centre[c], centre);
            weight = pick(channel == c, source->weights[c], weight);
        }
        sums = plain ? sum_channel(source, trial, draft, k, channel, centre, 1)
                     : sum_channel(source, trial, draft, k, channel, centre, 0);
        Bowl bowl = bowl_of(source, &sums, sums.samples[0], sums.products[0], centre, weight);
        UNROLL
        for (int c = 0; c < 4; c++)
            bowls[c] = pick_bowl(wanted & (channel == c), bowl, bowls[c]);
    }
    bowls[3].low = pick(source->hard, pick(bowls[3].low < 128, 0, 255), bowls[3].low);
    bowls[3].high = pick(source->hard, pick(bowls[3].high < 128, 0, 255), bowls[3].high);
}

/* Unless the trial is `fresh`, the endpoints that it has compete too. */
STAGE_FN void fit_endpoints(const Source *source, const Trial *trial, int both_ways, int fresh, Draft *draft)
{
    NO_UNROLL
    for (int k = 0; k < trial->partitions; k++) {
        Bowl bowls[4];
        find_bowls(source, trial, draft, k, bowls);
        Stored stored = draft->stored[k];
        round_endpoints(source, bowls, trial->colour_range * ASTC_LADDERS_SIZE,
                        trial->choice.formats >> 4 * k & 15, both_ways,
                        k < partitions_of(trial->choice.pattern),
                        fresh ? splat(HOPELESS) : cost_of(bowls, &stored), &stored);
        draft->stored[k] = stored;
    }
}
