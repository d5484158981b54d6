/* table[index], from an int table of exactly sixteen, without the cost of a gather on a CPU. */
#pragma once

#include "kernels/lanes/lanes.h"

#if defined(LANES_AVX512)
#define lookup16(table, index) X86_PAIR(vi, permutexvar_epi32, index, _mm512_loadu_si512(table))
#elif defined(LANES_AVX2)
#define lookup16(table, index) ipick((index) < 8, lookup8(table, index), lookup8((table) + 8, index))
#elif defined(LANES_NEON)
#define lookup16(table, index) ((vi)vqtbl4q_u8(vld1q_u8_x4((const uchar *)(table)), bytes_of_entry(index)))
#else
#define lookup16(table, index) lookup(table, index)
#endif
