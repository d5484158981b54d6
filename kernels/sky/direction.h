/* From a cubemap's texels to directions. */
#pragma once

#include "kernels/kernel.h"
#include "kernels/sky/params.h"

typedef struct {
    vf x, y, z;
} Vector;

LANE_FN vf dot_of(Vector a, Vector b)
{
    return vfma(a.x, b.x, vfma(a.y, b.y, a.z * b.z));
}

LANE_FN Vector scaled(Vector v, vf scale)
{
    Vector result = {v.x * scale, v.y * scale, v.z * scale};
    return result;
}

/* To 22 bits. A narrow lobe turns on the last digits of a cosine. */
LANE_FN vf rsqrt_fine(vf x)
{
    vf y = rsqrt_of(x);
    return y * vfma(x * -0.5f * y, y, 1.5f);
}

/* The middle of a texel, from -1 to 1 along a face's side. */
LANE_FN vf place_on_face(vi texel, float step)
{
    return vfma(to_float(texel) + 0.5f, step, -1);
}

LANE_FN Vector point_on_cube(int face, vf u, vf v)
{
    vf side = splat(face & 1 ? -1.f : 1.f);
    Vector point = POINT_ON_CUBE(face, side, u, v);
    return point;
}

/* One over that point's distance from the centre. */
LANE_FN vf nearness_of(vf u, vf v)
{
    return rsqrt_fine(vfma(u, u, vfma(v, v, 1)));
}
