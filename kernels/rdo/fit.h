/* Fitting along one line, for the formats to build on. */
#pragma once

#include "kernels/rdo/target.h"

/* Turns a texel into its place between two ends. */
typedef struct {
    vf factors[4], origin;
    vf stiffness; /* the error of missing a place by 1 */
} RdoRuler;

/* The low end is at 0, and the high one at `steps`. */
LANE_FN RdoRuler ruler_between(const RdoTarget *target, const vf *low, const vf *high, vf steps)
{
    RdoRuler ruler;
    vf length = splat(1e-3f);
    EACH_CHANNEL (c)
        length = vfma((high[c] - low[c]) * target->weights[c], high[c] - low[c], length);
    ruler.origin = splat(0);
    ruler.stiffness = length * recip(steps * steps);
    EACH_CHANNEL (c) {
        ruler.factors[c] = (high[c] - low[c]) * target->weights[c] * (steps * recip(length));
        ruler.origin = vfma(-ruler.factors[c], low[c], ruler.origin);
    }
    return ruler;
}

LANE_FN vf place_by(const RdoRuler *ruler, vu texel)
{
    vf place = ruler->origin;
    EACH_CHANNEL (c)
        place = vfma(rdo_sample(texel, c), ruler->factors[c], place);
    return place;
}

/* The ideal ends for texels at given places. Missing them by a and b costs lows a^2 + 2 both a b + highs b^2.
 */
typedef struct {
    vf low[4], high[4];
    vf lows, both, highs;
} RdoBowl;

/* By least squares over 16 texels. One with a place below 0 is left out. */
LANE_FN RdoBowl bowl_for(const RdoTarget *target, const vf *places)
{
    vf mass = splat(1e-4f), first = splat(0), second = splat(0), sums[4], products[4];
    EACH_CHANNEL (c)
        sums[c] = products[c] = splat(0);
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        vf share = pick(places[i] < 0, 0, rdo_sight(target, i)), shared = places[i] * share;
        mass += share;
        first += shared;
        second = vfma(shared, places[i], second);
        EACH_CHANNEL (c) {
            sums[c] = vfma(share, rdo_sample(target->texels[i], c), sums[c]);
            products[c] = vfma(shared, rdo_sample(target->texels[i], c), products[c]);
        }
    }
    vf per_mass = recip_fine(mass), middle = first * per_mass, rest = 1 - middle;
    vf spread = vmax(vfma(-middle, first, second), 0) + 1e-3f;
    RdoBowl bowl = {.lows = vfma(mass * rest, rest, spread),
                    .both = vfma(mass * rest, middle, -spread),
                    .highs = vfma(mass * middle, middle, spread)};
    EACH_CHANNEL (c) {
        vf span = vclamp(vfma(-middle, sums[c], products[c]) * recip_fine(spread), -512, 512);
        bowl.low[c] = vfma(-middle, span, sums[c] * per_mass);
        bowl.high[c] = bowl.low[c] + span;
    }
    return bowl;
}

/* Level n of an end, up to `top`, stands for floor(n * stride) + its parity. */
typedef struct {
    float top, stride, per_stride;
    vf parities[2];
} RdoScale;

/* Tries the low end on either side, with the high end that makes up for it best. */
LANE_FN void round_ends(const RdoBowl *bowl, int c, RdoScale scale, vu *low, vu *high)
{
    vf lean = bowl->both * recip(bowl->highs), least = splat(RDO_REFUSED), best[2] = {splat(0), splat(0)};
    vf clipped = bowl->high[c] - vclamp(bowl->high[c], 0, 255);
    vf aim = vfma(clipped, bowl->both * recip(bowl->lows), bowl->low[c]);
    vf below = vfloor(vclamp((aim - scale.parities[0]) * scale.per_stride, 0, scale.top - 1));
    UNROLL
    for (int up = 0; up < 2; up++) {
        vf first = below + (float)up, a = vfloor(first * scale.stride) + scale.parities[0] - bowl->low[c];
        vf ideal = vfma(-a, lean, bowl->high[c]) - scale.parities[1];
        vf second = vround(vclamp(ideal * scale.per_stride, 0, scale.top));
        vf b = vfloor(second * scale.stride) + scale.parities[1] - bowl->high[c];
        vf depth = vfma(vfma(bowl->lows, a, 2 * bowl->both * b), a, bowl->highs * b * b);
        best[0] = pick(depth < least, first, best[0]);
        best[1] = pick(depth < least, second, best[1]);
        least = vmin(depth, least);
    }
    *low = as_vu(to_int(best[0]));
    *high = as_vu(to_int(best[1]));
}

/* The block's own line, at least so long. A line that is longer than it need be uses few of its levels, which
 * makes for cheap bytes, and other blocks find their colours on it. */
LANE_FN RdoBowl fresh_line(const RdoTarget *target, vf length)
{
    vf reach = vmax(target->most - target->least, length);
    vf turn = rdo_unit().anchored ? pick(target->first > 0, -1, 1) : splat(1);
    vf least = pick(turn < 0, -target->most, target->least),
       most = pick(turn < 0, -target->least, target->most);
    vf from = vclamp(-0.4f * reach, most - reach, least), to = from + reach;
    vf centre[4], pace[4];
    EACH_CHANNEL (c) {
        centre[c] = target->mean[c] * recip_fine(target->roots[c]);
        pace[c] = turn * target->axis[c] * recip_fine(target->roots[c]);
        /* The line ends where it would leave the colours, but not before the texels do. */
        vf per_pace = recip(vabs(pace[c]) + 1e-3f), below = pick(pace[c] < 0, 255 - centre[c], centre[c]);
        from = vmax(from, vmin(-(below + 0.25f) * per_pace, least));
        to = vmin(to, vmax((255.25f - below) * per_pace, most));
    }
    RdoBowl bowl = {.lows = splat(2), .both = splat(1), .highs = splat(2)};
    EACH_CHANNEL (c) {
        bowl.low[c] = vclamp(vfma(from, pace[c], centre[c]), 0, 255);
        bowl.high[c] = vclamp(vfma(to, pace[c], centre[c]), 0, 255);
    }
    return bowl;
}
