/* The texels that a unit stands for, and what it costs to miss them. */
#pragma once

#include "kernels/rdo/format.h"
#include "kernels/rdo/knobs.h"

/* Gives the least squared Z among them, if they are normals. Past the picture's edge, its last texels repeat.
 */
LANE_FN vf fetch_target(RdoTarget *target)
{
    const RdoParams *params = target->params;
    const Plane *plane = &target->at->in[0];
    int width = rdo_width(target), height = rdo_height(target), wide = plane->shape.texel_size == 8;
    int top = target->at->y * params->region_rows * height;
    int last = (plane->shape.height - top < params->region_rows * height ? plane->shape.height - top
                                                                         : params->region_rows * height) -
               1;
    const GLOBAL uint *rows = row_of(plane, top);
    vi block = (item_x(target->at) * params->strip + params->place) >> params->halved;
    vi row = block / params->blocks_across, left = (block - row * params->blocks_across) * width;
    vf upright = splat(1);
    OVER_TEXELS (target, i) {
        vi column = imin(left + i % width, plane->shape.width - 1);
        vu word =
            gather(rows, imin(row * height + i / width, last) * (plane->shape.pitch / 4) + (column << wide));
        if (params->one_bit_alpha)
            word = upick(byte_of(word, 3) < params->encode.alpha_cutoff, word & 0xffffff, word | 0xff000000);
        target->texels[i] = word;
        if (rdo_unit().channels > 1)
            continue;
        vu values[2];
        UNROLL
        for (int other = 0; other < 2; other++) {
            int channel = params->channel ^ other;
            vu fine = word >> 16 * (channel & 1) & 0xffff;
            values[other] = wide ? fine - ((fine * 255 + 0x8000) >> 16) : (word >> 8 * channel & 255) << 8;
        }
        target->texels[i] = values[0];
        vf x = vfma(rdo_sample(values[0], 0), 2.f / 255, -1),
           y = vfma(rdo_sample(values[1], 0), 2.f / 255, -1);
        upright = vmin(upright, vfma(-x, x, vfma(-y, y, 1)));
    }
    return upright;
}

/* A mask. */
LANE_FN vi is_searched(const RdoTarget *target)
{
    return target->note >> 8 != 0;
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
    OVER_TEXELS (target, i) {
        exact &= alpha_in(plain[i]) == alpha_in(target->texels[i]);
    }
    int cutoff = params->encode.alpha_tested ? params->encode.alpha_cutoff : 0;
    OVER_TEXELS (target, i) {
        vi alpha = alpha_in(plain[i]);
        vi fixed = exact | ((alpha == alpha_in(target->texels[i])) & (((alpha + 1) & 254) == 0));
        vi side = ipick(alpha < cutoff, (cutoff - 1) * 0x10000, 0xff0000 | cutoff);
        target->bounds[i] = as_vu(ipick(fixed, alpha << 16 | alpha, side));
    }
}

LANE_FN float colour_channels(void)
{
    return rdo_unit().channels == 1 ? 1 : 3;
}

/* The sum of squared errors, and more for a shift of the whole block, which shows as a tile. The `plain` unit
 * comes first, and sets what the others are held to. */
LANE_FN vf error_of(RdoTarget *target, const vu *texels, int plain)
{
    vf squares[4], sums[4], peak = splat(0), error = splat(0);
    EACH_CHANNEL (c)
        squares[c] = sums[c] = splat(0);
    OVER_TEXELS (target, i) {
        EACH_CHANNEL (c) {
            vf miss = rdo_sample(texels[i], c) - rdo_sample(target->texels[i], c);
            vf seen = c < 3 ? miss * rdo_sight(target, i) : miss;
            squares[c] = vfma(seen, miss, squares[c]);
            sums[c] += seen;
            peak = vmax(peak, vabs(seen));
        }
    }
    vf shared = splat(0), count = splat((float)rdo_count(target));
    EACH_CHANNEL (c) {
        error = vfma(squares[c], target->weights[c], error);
        shared = vfma(sums[c] * target->weights[c], sums[c], shared);
    }
    shared *= recip(count);
    if (plain) {
        target->unseen = vfma(count, UNSEEN_SHIFT * colour_channels(), shared);
        target->plain_error = error * recip(count) * (rdo_unit().channels == 1 ? 3.f : 1.f);
    }
    error = vfma(vmax(shared - target->unseen, 0), SHIFT_WEIGHT, error);
    error = vfma(peak * (target->params->encode.normals ? PEAK_WEIGHT : 0), peak, error);
    if (rdo_unit().channels == 3 || !target->params->holds_alpha)
        return error;
    vi beyond = isplat(0);
    OVER_TEXELS (target, i)
        beyond |= (alpha_in(texels[i]) - as_vi(target->bounds[i] & 0xffff)) |
                  (as_vi(target->bounds[i] >> 16) - alpha_in(texels[i]));
    return pick(beyond < 0, RDO_REFUSED, error);
}

/* The mean square of second differences, which is 0 on any even slope. Grain and edges hide errors. */
LANE_FN vf roughness_of(const RdoTarget *target)
{
    int width = rdo_width(target), height = rdo_height(target);
    const vu *texels = target->texels;
    vf sum = splat(0);
    OVER_TEXELS (target, i) {
        UNROLL
        for (int down = 0; down < 2; down++) {
            int next = down ? width : 1;
            if (down ? i + 2 * width >= rdo_count(target) : i % width + 2 >= width)
                continue;
            EACH_CHANNEL (c) {
                vf bend = vfma(rdo_sample(texels[i + next], c), -2,
                               rdo_sample(texels[i], c) + rdo_sample(texels[i + 2 * next], c));
                sum = vfma(bend * target->weights[c], bend, sum);
            }
        }
    }
    return sum * recip(splat((float)(6 * ((width - 2) * height + (height - 2) * width))));
}

/* By power iteration, from the channel that varies most. The axis points towards the brighter end. */
LANE_FN void find_target_axis(RdoTarget *target)
{
    vf products[4][4], widest = splat(-1), towards = splat(0);
    EACH_CHANNEL (c) {
        EACH_CHANNEL (d)
            products[c][d] = splat(c == d ? 0.01f : 0.005f);
    }
    OVER_TEXELS (target, i) {
        vf offset[4];
        EACH_CHANNEL (c)
            offset[c] = vfma(rdo_sample(target->texels[i], c), target->roots[c], -target->mean[c]);
        EACH_CHANNEL (c) {
            EACH_CHANNEL (d)
                products[c][d] = d < c ? products[d][c] : vfma(offset[c], offset[d], products[c][d]);
        }
    }
    EACH_CHANNEL (c) {
        EACH_CHANNEL (d)
            target->axis[d] =
                c ? pick(products[c][c] > widest, products[c][d], target->axis[d]) : products[c][d];
        widest = vmax(widest, products[c][c]);
    }
    NO_UNROLL
    for (int turn = 0; turn < 3; turn++) {
        vf next[4], length = splat(1e-20f);
        EACH_CHANNEL (c) {
            next[c] = splat(0);
            EACH_CHANNEL (d)
                next[c] = vfma(products[c][d], target->axis[d], next[c]);
            length = vfma(next[c], next[c], length);
        }
        EACH_CHANNEL (c)
            target->axis[c] = next[c] * rsqrt_of(length);
    }
    EACH_CHANNEL (c)
        towards = vfma(target->axis[c], c == 0 ? 2.f : c == 3 ? 0.125f : 1.f, towards);
    EACH_CHANNEL (c)
        target->axis[c] = pick(towards < 0, -target->axis[c], target->axis[c]);
}

/* Also gives each texel's place on the line. */
LANE_FN void find_line(RdoTarget *target, vf *places)
{
    vf share = recip_fine(splat((float)rdo_count(target))), sight = splat(1e-3f);
    EACH_CHANNEL (c)
        target->mean[c] = splat(0);
    OVER_TEXELS (target, i) {
        sight = vfma(rdo_sight(target, i), share, sight);
        EACH_CHANNEL (c)
            target->mean[c] += rdo_sample(target->texels[i], c);
    }
    EACH_CHANNEL (c) {
        vf weight = vmax(c < 3 ? target->weights[c] * sight : target->weights[c], 1e-6f);
        target->roots[c] = weight * rsqrt_of(weight);
        target->mean[c] *= share * target->roots[c];
    }
    find_target_axis(target);
    target->least = target->most = target->variance = splat(0);
    OVER_TEXELS (target, i) {
        vf place = splat(0);
        EACH_CHANNEL (c)
            place = vfma(vfma(rdo_sample(target->texels[i], c), target->roots[c], -target->mean[c]),
                         target->axis[c], place);
        /* Rounding keeps squares clear of the denormals. */
        places[i] = place = vround(place * 256) * 0x1p-8f;
        target->least = vmin(target->least, place);
        target->most = vmax(target->most, place);
        target->variance = vfma(place * share, place, target->variance);
    }
    target->first = places[0];
}

/* `room` holds three words for each texel. The spare ones are left with their places on the line. */
LANE_FN void load_target(RdoTarget *target, vu *room)
{
    const RdoParams *params = target->params;
    const int *weights = params->encode.weights;
    target->texels = room;
    target->bounds = room + rdo_count(target);
    target->spare = room + 2 * rdo_count(target);
    vf share = to_float(target->note >> 8) * (1.f / 255);
    vf third = 3 * recip_fine(splat((float)(weights[0] + weights[1] + weights[2])));
    EACH_CHANNEL (c)
        target->weights[c] = rdo_unit().channels == 1 ? splat(1)
                             : c == 3                 ? splat(params->holds_alpha ? 1.f : 0.f)
                                                      : third * (float)weights[c];
    target->sight_base = params->one_bit_alpha ? 0 : params->encode.alpha_weighted ? 1.f / 16 : 1;
    target->sight_slope = (1 - target->sight_base) * (1.f / 255);
    vf upright = fetch_target(target);
    find_line(target, (vf *)target->spare);

    /* An error in X or Y turns a normal by 1 / Z. */
    target->lambda =
        params->lambda * share * (params->rebuilds_z ? vclamp(2 * upright, 1.f / 16, 1) : splat(1));
}
