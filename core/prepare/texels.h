/* Reads plain planes on the host at 8 bits, which is enough for statistics. */
#pragma once

#include "core/image/plane.h"

/* From 0 to 1, clamped; NaN gives 0. */
static inline float ms_unit_sample(const MsPlane *plane, const guint8 *row, int index)
{
    if (plane->texel_size == 4)
        return (float)row[index] * (1.f / 255);
    if (plane->texel_size == 8)
        return (float)((const guint16 *)row)[index] * (1.f / 65535);
    float value = ((const float *)row)[index];
    return value > 0 ? MIN(value, 1) : 0;
}

/* Rounds as the kernels do. */
static inline int ms_byte_sample(const MsPlane *plane, const guint8 *row, int index)
{
    if (plane->texel_size == 4)
        return row[index];
    return (int)(ms_unit_sample(plane, row, index) * 255 + 0x1.8p23f - 0x1.8p23f);
}
