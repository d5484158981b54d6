/* Between stored texels and sums: values in linear light, weighted by opacity, that may be averaged. */
#pragma once

#include "kernels/plain/logarithm.h"
#include "kernels/plain/samples.h"
#include "kernels/prepare/params.h"

/* Sums of floats between these stay clear of denormals and of infinity. */
#define SMALLEST_SUM 1e-20f
#define LARGEST_SUM 1e30f

LANE_FN vf srgb_to_light(vf x)
{
    return pick(x <= 0.04045f, x * (1 / 12.92f), power_of(vfma(x, 1 / 1.055f, 0.055f / 1.055f), 2.4f));
}

/* The same for 8-bit samples, within 1/75 of a step. */
LANE_FN vf srgb8_to_light(vf x)
{
    vf p = vfma(vfma(vfma(x, 0.0814621341f, -0.295174032f), x, 0.658321628f), x, 0.52203017f);
    return pick(x <= 0.04045f, x * (1 / 12.92f), vfma(vfma(p, x, 0.0324329593f), x, 0.000928261116f));
}

LANE_FN vf light_to_srgb(vf x)
{
    vf curve = vfma(power_of(vclamp(x, 0.003f, 1), 1 / 2.4f), 1.055f, -0.055f);
    return pick(x <= 0.0031308f, x * 12.92f, curve);
}

LANE_FN vf flush_tiny(vf x)
{
    return pick(vabs(x) < SMALLEST_SUM, 0, x);
}

/* `size` is the stored texel's words. */
LANE_FN Texel to_sums(Texel texel, int size, int meaning)
{
    UNROLL
    for (int c = 0; c < 4; c++) {
        if (size == 4)
            texel.c[c] = flush_tiny(vclamp(texel.c[c], -LARGEST_SUM, LARGEST_SUM));
        else if (c < 3 && (meaning & MEANS_SRGB))
            texel.c[c] = size == 1 ? srgb8_to_light(texel.c[c]) : srgb_to_light(texel.c[c]);
    }
    if (meaning & MEANS_OPACITY) {
        if (size == 4)
            texel.c[3] = vmin(texel.c[3], 1);
        UNROLL
        for (int c = 0; c < 3; c++)
            texel.c[c] = size == 4 ? flush_tiny(texel.c[c] * texel.c[3]) : texel.c[c] * texel.c[3];
    }
    return texel;
}

/* Where opposite normals cancel, the result points straight up. */
LANE_FN Texel renormalised(Texel texel)
{
    vf x = vfma(vmin(texel.c[0], 2), 2, -1), y = vfma(vmin(texel.c[1], 2), 2, -1),
       z = vfma(vmin(texel.c[2], 2), 2, -1);
    vf square = vfma(x, x, vfma(y, y, z * z));
    vf scale = pick(square < 1e-4f, 0, rsqrt_of(vmax(square, 1e-4f)) * 0.5f);
    texel.c[0] = vfma(x, scale, 0.5f);
    texel.c[1] = vfma(y, scale, 0.5f);
    texel.c[2] = pick(square < 1e-4f, 1, vfma(z, scale, 0.5f));
    return texel;
}

LANE_FN Texel from_sums(Texel texel, int meaning)
{
    /* A sharp filter overshoots. */
    UNROLL
    for (int c = 0; c < 4; c++)
        texel.c[c] = c < 3 && (meaning & MEANS_SIGNED)
                         ? flush_tiny(vclamp(texel.c[c], -LARGEST_SUM, LARGEST_SUM))
                         : pick(texel.c[c] < SMALLEST_SUM, 0, vmin(texel.c[c], LARGEST_SUM));
    if (meaning & MEANS_OPACITY) {
        vf scale = recip_fine(vmax(texel.c[3], SMALLEST_SUM));
        UNROLL
        for (int c = 0; c < 3; c++)
            texel.c[c] = vmin(texel.c[c] * scale, LARGEST_SUM);
        texel.c[3] = vmin(texel.c[3], 1);
    }
    if (meaning & MEANS_SRGB) {
        UNROLL
        for (int c = 0; c < 3; c++)
            texel.c[c] = light_to_srgb(texel.c[c]);
    }
    return meaning & MEANS_NORMAL ? renormalised(texel) : texel;
}

LANE_FN Texel no_texel(void)
{
    Texel texel = {{splat(0), splat(0), splat(0), splat(0)}};
    return texel;
}

LANE_FN Texel add_texel(Texel sum, Texel texel, vf weight)
{
    UNROLL
    for (int c = 0; c < 4; c++)
        sum.c[c] = vfma(texel.c[c], weight, sum.c[c]);
    return sum;
}
