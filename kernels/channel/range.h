/* The least and the greatest of a block's values. */
#pragma once

#include "kernels/lanes/lanes.h"

typedef struct {
    vf low, high;
} ValueRange;

/* No value may be negative: then floats are ordered as their bits, which a CPU compares faster. */
LANE_FN ValueRange value_range(const vf *values)
{
    vi low[4], high[4];
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi bits = float_bits(values[i]);
        low[i % 4] = i < 4 ? bits : imin(low[i % 4], bits);
        high[i % 4] = i < 4 ? bits : imax(high[i % 4], bits);
    }
    return (ValueRange){bits_float(imin(imin(low[0], low[1]), imin(low[2], low[3]))),
                        bits_float(imax(imax(high[0], high[1]), imax(high[2], high[3])))};
}
