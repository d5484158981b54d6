/* The texels that a unit stands for, and the line through them. */
#pragma once

#include "kernels/rdo/error.h"

/* Past the picture's edge, its last texels repeat. Gives their least squared Z, if they are normals. */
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

/* `room` holds three words for each texel. The spare ones are left with their places on the line. Gives the
 * unit's share of the strength. */
LANE_FN vf load_target(RdoTarget *target, vu *room)
{
    const RdoParams *params = target->params;
    const int *weights = params->encode.weights;
    target->texels = room;
    target->bounds = room + rdo_count(target);
    target->spare = room + 2 * rdo_count(target);
    vf third = 3 * recip_fine(splat((float)(weights[0] + weights[1] + weights[2])));
    EACH_CHANNEL (c)
        target->weights[c] = rdo_unit().channels == 1 ? splat(1)
                             : c == 3                 ? splat(params->holds_alpha ? 1.f : 0.f)
                                                      : third * (float)weights[c];
    target->sight_base = params->one_bit_alpha ? 0 : params->encode.alpha_weighted ? 1.f / 16 : 1;
    target->sight_slope = (1 - target->sight_base) * (1.f / 255);
    vf upright = fetch_target(target);
    target->detail = detail_of(target);
    find_line(target, (vf *)target->spare);

    /* An error in X or Y turns a normal by 1 / Z. */
    return to_float(target->note >> 8) * (1.f / 255) *
           (params->rebuilds_z ? vclamp(2 * upright, 1.f / 16, 1) : splat(1));
}
