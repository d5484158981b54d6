/* Asks for the first `count` words of a lane's own array at once. A GPU's cache seldom still has them, and a
 * loop would wait for each in turn. Only NVIDIA's can be asked. */
#pragma once

#include "kernels/lanes/lanes.h"

LANE_FN void prefetch_words(const vu *words, int count)
{
#ifdef LANES_PTX
    NO_UNROLL
    for (int i = 0; i < count; i += 4)
        __asm__ volatile(
            "{ .reg .b64 a; cvta.to.local.u64 a, %0; prefetch.local.L1 [a]; prefetch.local.L1 [a+4];"
            "prefetch.local.L1 [a+8]; prefetch.local.L1 [a+12]; }" ::"l"(words + i));
#endif
}
