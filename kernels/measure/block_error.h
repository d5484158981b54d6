/* The error of one decoded 4x4 block against the reference picture. */
#pragma once

#include "kernels/kernel.h"
#include "kernels/measure/params.h"

/* Writes four words a block: the sum of squared error in each channel, for 8-bit texels. */
LANE_FN void store_block_error(const Item *at, const ErrorParams *params, int size, const vu *texels)
{
    vu reference[64], sums[4] = {usplat(0), usplat(0), usplat(0), usplat(0)};
    load_block(&at->in[1], at, size, reference);
    for (int i = 0; i < 16; i++) {
        vi x = 4 * item_x(at) + i % 4, y = isplat(4 * at->y + i / 4);
        vi counts = (x >= params->left) & (x < params->right) & (y >= params->top) & (y < params->bottom);
        for (int c = 0; c < 4; c++) {
            vi difference = byte_of(texels[i], c) - byte_of(reference[i], c);
            sums[c] += as_vu(ipick(counts, difference * difference, 0));
        }
    }
    store_item(&at->out[0], at, 4, sums);
}
