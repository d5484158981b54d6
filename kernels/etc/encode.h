/* Encodes ETC colour blocks from the mean of each half. */
#pragma once

#include "kernels/encode_params.h"
#include "kernels/etc/layout.h"

LANE_FN void etc1_encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    vi least = isplat(0x7fffffff);
    block[0] = block[1] = usplat(0);
    NO_UNROLL
    for (int flip = 0; flip < 2; flip++) {
        vi level[2][3], total = isplat(0);
        vu head = usplat(ETC_DIFFERENTIAL | (uint)flip), tail = usplat(0);
        for (int c = 0; c < 3; c++) {
            level[0][c] = level[1][c] = isplat(0);
            for (int i = 0; i < 16; i++)
                level[i >> (flip ? 3 : 1) & 1][c] += byte_of(texels[i], c);
            level[0][c] = (level[0][c] * 249 + 8192) >> 14;
            level[1][c] = iclamp((level[1][c] * 249 + 8192) >> 14, level[0][c] - 4, level[0][c] + 3);
            head |= as_vu(level[0][c] << 3 | ((level[1][c] - level[0][c]) & 7)) << (24 - 8 * c);
        }
        for (int side = 0; side < 2; side++) {
            vi best = isplat(0x7fffffff);
            vu best_bits = usplat(0);
            for (int table = 0; table < 8; table++) {
                vi error = isplat(0);
                vu bits = usplat(0);
                for (int i = 0; i < 16; i++) {
                    if ((i >> (flip ? 3 : 1) & 1) != side)
                        continue;
                    vi nearest = isplat(0x7fffffff);
                    for (int k = 0; k < 4; k++) {
                        int move = (k & 1 ? etc_large[table] : etc_small[table]) * (k & 2 ? -1 : 1);
                        vi sum = isplat(0);
                        for (int c = 0; c < 3; c++) {
                            vi d =
                                iclamp(etc_widen(level[side][c], 5) + move, 0, 255) - byte_of(texels[i], c);
                            sum += d * d * params->weights[c];
                        }
                        nearest = imin(nearest, sum << 2 | k);
                    }
                    error += nearest >> 2;
                    bits |= as_vu((nearest & 1) | (nearest & 2) << 15) << etc_place(i);
                }
                error = error << 3 | table;
                best_bits = upick(error < best, bits, best_bits);
                best = imin(best, error);
            }
            total += best >> 3;
            head |= as_vu(best & 7) << (5 - 3 * side);
            tail |= best_bits;
        }
        block[0] = upick(total < least, swap_bytes(head), block[0]);
        block[1] = upick(total < least, swap_bytes(tail), block[1]);
        least = imin(least, total);
    }
}
