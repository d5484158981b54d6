/* table[index], from an int table of exactly 64, without the cost of a gather where AVX-512 can. */
#pragma once

#include "kernels/lanes/lanes.h"

#ifdef LANES_AVX512
#define lookup32(table, index)                                                   \
    ((vi)_mm512_permutex2var_epi32(_mm512_loadu_si512(table), (Register)(index), \
                                   _mm512_loadu_si512((table) + 16)))
#define lookup64(table, index) ipick((index) < 32, lookup32(table, index), lookup32((table) + 32, index))
#else
#define lookup64(table, index) lookup(table, index)
#endif
