/* table[index], from an int table of exactly 64, without the cost of a gather on x86. */
#pragma once

#include "kernels/lanes/lanes.h"

#ifdef LANES_AVX512
#define lookup32(table, index)                                                   \
    ((vi)_mm512_permutex2var_epi32(_mm512_loadu_si512(table), (Register)(index), \
                                   _mm512_loadu_si512((table) + 16)))
#define lookup64(table, index) ipick((index) < 32, lookup32(table, index), lookup32((table) + 32, index))
#elif defined(LANES_AVX2)
LANE_FN vi lookup64(const int *table, vi index)
{
    /* lookup8() reads the index's low three bits alone, and each higher one halves what is left. */
    vi found[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        found[i] = lookup8(table + 8 * i, index);
    UNROLL
    for (int bit = 5; bit >= 3; bit--) {
        int left = 1 << (bit - 3);
        UNROLL
        for (int i = 0; i < left; i++)
            found[i] = ipick(as_vi(as_vu(index) << (31 - bit)) < 0, found[left + i], found[i]);
    }
    return found[0];
}
#else
#define lookup64(table, index) lookup(table, index)
#endif
