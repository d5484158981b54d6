/* A block's texels, and which of an endpoint's four paints each is nearest to. */
#pragma once

#include "kernels/etc/color.h"
#include "kernels/etc1s/params.h"
#include "kernels/kernel.h"

LANE_FN vf etc1s_texel(const Etc1sParams *params, vu texel, vf *color)
{
    etc_channels(params->of_alpha ? etc_grey(byte_of(texel, 3)) : texel, color);
    return vfma(to_float(byte_of(~texel, 3)), -params->fading, 1);
}

/* From the darkest paint to the lightest. */
LANE_FN void etc1s_moves(vi table, vf *moves)
{
    moves[2] = to_float(lookup8(etc_small, table));
    moves[3] = to_float(lookup8(etc_large, table));
    moves[1] = -moves[2];
    moves[0] = -moves[3];
}

/* One channel of the four. */
LANE_FN void etc1s_paints(vf level, const vf *moves, vf *paints)
{
    vf base = etc_value_of(level, 5);
    UNROLL
    for (int k = 0; k < 4; k++)
        paints[k] = k < 2 ? vmax(base + moves[k], 0) : vmin(base + moves[k], 255);
}

/* The plane halfway between one paint and the next, which clamping may have tilted. */
typedef struct {
    vf normal[3], offset;
} Etc1sBorder;

LANE_FN void etc1s_borders(const Etc1sParams *params, const vf *level, const vf *moves, Etc1sBorder *borders)
{
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf paints[4];
        etc1s_paints(level[c], moves, paints);
        UNROLL
        for (int k = 0; k < 3; k++) {
            borders[k].normal[c] = (paints[k + 1] - paints[k]) * params->channels[c];
            borders[k].offset = vfma(borders[k].normal[c], (paints[k + 1] + paints[k]) * -0.5f,
                                     c > 0 ? borders[k].offset : splat(0));
        }
    }
}

/* Half of the error that the lighter paint saves. The colour is multiplied by the weight. */
LANE_FN vf etc1s_beyond(const Etc1sBorder *border, const vf *color, vf weight)
{
    return vfma(
        border->normal[0], color[0],
        vfma(border->normal[1], color[1], vfma(border->normal[2], color[2], border->offset * weight)));
}
