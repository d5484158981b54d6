/* Lane operations in plain C, for any little-endian processor. */
#pragma once

#include "kernels/lanes/native/four_lanes.h"

/* Defines name(a, b) over the elements x and y of its arguments. */
#define ELEMENTWISE(vector, element, name, expression)        \
    LANE_FN vector name(vector a, vector b)                   \
    {                                                         \
        vector result = a;                                    \
        UNROLL                                                \
        for (size_t i = 0; i < sizeof a / sizeof a[0]; i++) { \
            element x = a[i], y = b[i];                       \
            result[i] = (element)(expression);                \
        }                                                     \
        return result;                                        \
    }

/* Defines name(a, b) as a where `a relation b` holds, and b elsewhere. */
#define CHOICE(vector, name, relation)                       \
    LANE_FN vector name(vector a, vector b)                  \
    {                                                        \
        vi first = (vi)(a relation b);                       \
        return (vector)((first & (vi)a) | (~first & (vi)b)); \
    }

#define SATURATED(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))

CHOICE(vf, native_vmin, <)
CHOICE(vf, native_vmax, >)
CHOICE(vi, native_imin, <)
CHOICE(vi, native_imax, >)
CHOICE(vu, native_umin, <)
CHOICE(vh, hmin, <)
CHOICE(vh, hmax, >)
CHOICE(vb, bmin, <)
CHOICE(vb, bmax, >)
ELEMENTWISE(vh, short, hadd_sat, SATURATED(x + y, -32768, 32767))
ELEMENTWISE(vh, short, hsub_sat, SATURATED(x - y, -32768, 32767))
ELEMENTWISE(vh, short, hmul_high, (x * y) >> 16)
ELEMENTWISE(vh, short, hmul_round, (x * y + 0x4000) >> 15)

LANE_FN vb bavg(vb a, vb b)
{
    return (a | b) - ((a ^ b) >> 1);
}

LANE_FN vb badd_sat(vb a, vb b)
{
    return a + bmin(b, ~a);
}

LANE_FN vb bsub_sat(vb a, vb b)
{
    return bmax(a, b) - b;
}

LANE_FN vf native_fma(vf a, vf b, vf c)
{
    UNROLL
    for (int i = 0; i < LANES; i++)
        a[i] = __builtin_fmaf(a[i], b[i], c[i]);
    return a;
}

LANE_FN vf vround(vf x)
{
    return x + 12582912.f - 12582912.f;
}

LANE_FN vi round_int(vf x)
{
    return (vi)(x + 12582912.f) - 0x4b400000;
}

LANE_FN vf vfloor(vf x)
{
    vf nearest = vround(x);
    return nearest + to_float(nearest > x);
}

LANE_FN vi iabs(vi x)
{
    return native_imax(x, -x);
}

LANE_FN vh habs(vh x)
{
    return hmax(x, -x);
}

LANE_FN vi hdot(vh a, vh b)
{
    return ((vi)((vu)a << 16) >> 16) * ((vi)((vu)b << 16) >> 16) + ((vi)a >> 16) * ((vi)b >> 16);
}

LANE_FN vi bdot(vb bytes, vb weights)
{
    typedef unsigned short Unsigned __attribute__((vector_size(4 * LANES)));
    vh even = (vh)((Unsigned)bytes & 255) * ((vh)((Unsigned)weights << 8) >> 8);
    vh odd = (vh)((Unsigned)bytes >> 8) * ((vh)weights >> 8);
    return hdot(even + odd, hsplat(1));
}

LANE_FN int any_lane(vi mask)
{
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}

#define lookup8(table, index) lookup(table, index)
