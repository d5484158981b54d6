/* What it costs to miss the target.
 *
 * That is the squared error, and more where it would show the block as a tile. Tiles come from the part of
 * the error that is a shift or a slope of the whole block, since that makes a step at its borders. Grain and
 * edges hide such a step, but only those that the unit keeps: the cheapest units are flat. What is past that,
 * and past the plain unit's own, is charged in bits, so that no strength can outbid it. */
#pragma once

#include "kernels/rdo/format.h"
#include "kernels/rdo/knobs.h"

/* Sums of squared errors. */
typedef struct {
    vf all;
    vf even; /* the part that a plane explains */
} Misses;

LANE_FN vf miss_of(const RdoTarget *target, const vu *texels, int i, int c)
{
    return rdo_sample(texels[i], c) - rdo_sample(target->texels[i], c);
}

LANE_FN Misses misses_of(const RdoTarget *target, const vu *texels)
{
    int width = rdo_width(target), height = rdo_height(target);
    /* The slopes come from moments. Adding up the running sum after each row gives the one downward. */
    vf squares[4], sums[4], across[4], so_far[4];
    EACH_CHANNEL (c)
        squares[c] = sums[c] = across[c] = so_far[c] = splat(0);
    NO_UNROLL
    for (int y = 0; y < height; y++) {
        NO_UNROLL
        for (int x = 0, i = y * width; x < width; x++, i++) {
            EACH_CHANNEL (c) {
                vf miss = miss_of(target, texels, i, c), seen = c < 3 ? miss * rdo_sight(target, i) : miss;
                squares[c] = vfma(seen, miss, squares[c]);
                sums[c] += seen;
                across[c] = vfma(seen, (float)(2 * x + 1 - width), across[c]);
            }
        }
        EACH_CHANNEL (c)
            so_far[c] += sums[c];
    }
    Misses misses = {splat(0), splat(0)};
    vf per_across = 3 * recip_fine(splat((float)(width * width - 1)));
    vf per_down = 3 * recip_fine(splat((float)(height * height - 1)));
    EACH_CHANNEL (c) {
        vf down = vfma(sums[c], (float)(height + 1), -2 * so_far[c]);
        vf even = vfma(across[c] * per_across, across[c], vfma(down * per_down, down, sums[c] * sums[c]));
        misses.all = vfma(squares[c], target->weights[c], misses.all);
        misses.even = vfma(even, target->weights[c], misses.even);
    }
    misses.even *= recip_fine(splat((float)rdo_count(target)));
    return misses;
}

/* The target's grain and edges: what a flat block misses, less what a plane explains. */
LANE_FN vf detail_of(const RdoTarget *target)
{
    OVER_TEXELS (target, i)
        target->spare[i] = target->texels[0];
    Misses misses = misses_of(target, target->spare);
    return vmax(misses.all - misses.even, 0);
}

/* Beyond the squared error, which counts it once already. */
LANE_FN vf tile_error(const RdoTarget *target, Misses misses)
{
    float slack = rdo_unit().coarse ? 2 : 1, care = rdo_unit().coarse ? 0.5f : 1;
    vf kept = vmax(target->detail - (misses.all - misses.even), 0);
    vf hidden = vfma(kept, HIDDEN_SHARE, UNSEEN_MISS * rdo_breadth() * slack);
    vf shown = vmax(misses.even - target->plain_even - hidden, 0);
    vf weight = target->lambda * (TILE_BITS * care * (float)rdo_count(target)) * recip(hidden);
    return shown * vmax(weight - 1, 0);
}

LANE_FN vf worst_miss(const RdoTarget *target, const vu *texels)
{
    vf worst = splat(0);
    OVER_TEXELS (target, i) {
        EACH_CHANNEL (c)
            worst = vmax(worst, vabs(miss_of(target, texels, i, c)));
    }
    return worst;
}

LANE_FN vi alpha_in(vu texel)
{
    return as_vi(rdo_unit().channels == 1 ? texel >> 8 : texel >> 24);
}

/* Alpha stays exact throughout a block if it was, and in any block where it was exactly clear or opaque.
 * Under an alpha test it stays on its side. */
LANE_FN void bound_alpha(RdoTarget *target, const vu *plain)
{
    const RdoParams *params = target->params;
    vi exact = isplat(0) == 0;
    OVER_TEXELS (target, i)
        exact &= alpha_in(plain[i]) == alpha_in(target->texels[i]);
    int cutoff = params->encode.alpha_tested ? params->encode.alpha_cutoff : 0;
    OVER_TEXELS (target, i) {
        vi alpha = alpha_in(plain[i]);
        vi fixed = exact | ((alpha == alpha_in(target->texels[i])) & (((alpha + 1) & 254) == 0));
        vi side = ipick(alpha < cutoff, (cutoff - 1) * 0x10000, 0xff0000 | cutoff);
        target->bounds[i] = as_vu(ipick(fixed, alpha << 16 | alpha, side));
    }
}

/* The plain unit sets what the others are held to. */
LANE_FN void hold_to_plain(RdoTarget *target, const vu *texels, Misses misses)
{
    target->plain_error = misses.all;
    target->plain_even = misses.even;
    if (rdo_unit().channels != 3)
        bound_alpha(target, texels);
}

LANE_FN vf error_of(const RdoTarget *target, const vu *texels, Misses misses)
{
    vf error = misses.all + tile_error(target, misses);
    if (target->params->encode.normals) {
        vf worst = worst_miss(target, texels);
        error = vfma(worst * PEAK_WEIGHT, worst, error);
    }
    if (rdo_unit().channels == 3 || !target->params->holds_alpha)
        return error;
    vi beyond = isplat(0);
    OVER_TEXELS (target, i)
        beyond |= (alpha_in(texels[i]) - as_vi(target->bounds[i] & 0xffff)) |
                  (as_vi(target->bounds[i] >> 16) - alpha_in(texels[i]));
    return pick(beyond < 0, RDO_REFUSED, error);
}
