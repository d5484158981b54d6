/* What a kernel needs when its lanes differ in how far, or where, they go in an array.
 *
 *   own_element(array, index)           array[index] of a vu array, with each lane's own index
 *   lane_max(x)                         over the lanes, as an int; only for bounds that change no result
 *   scatter(words, index, mask, value)  words[index] = value where the mask holds, in a plane's row */
#pragma once

#include "kernels/lanes/lanes.h"

#ifdef __OPENCL_VERSION__

#define own_element(array, index) ((array)[index])
#define lane_max(x) (x)

LANE_FN void scatter(GLOBAL uint *words, vi index, vi mask, vu value)
{
    if (mask)
        words[index] = value;
}

#else

#define own_element(array, index) gather((const uint *)(array), lane_index() + LANES * (index))

LANE_FN int lane_max(vi x)
{
    int most = x[0];
    UNROLL
    for (int lane = 1; lane < LANES; lane++)
        most = x[lane] > most ? x[lane] : most;
    return most;
}

LANE_FN void scatter(uint *words, vi index, vi mask, vu value)
{
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        if (mask[lane])
            words[index[lane]] = value[lane];
}

#endif
