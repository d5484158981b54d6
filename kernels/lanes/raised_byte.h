/* 2^23 plus byte n of a word, as a float. That is the quickest way from a byte to a float. */
#pragma once

#include "kernels/lanes/lanes.h"

LANE_FN vf raised_byte(vu word, int n)
{
#ifdef LANES_PTX
    vi bits;
    __asm__("prmt.b32 %0, %1, 0x4b000000, %2;" : "=r"(bits) : "r"(word), "r"(0x7440 + n));
    return bits_float(bits);
#else
    return bits_float(byte_of(word, n) | 0x4b000000);
#endif
}
