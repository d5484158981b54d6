/* Every change that needs one texel only. A larger output repeats the edge. */
#include "kernels/prepare/light.h"

#define LARGEST_HALF 65504.f
#define INFINITE_BITS 0x7f800000

/* Goes by bits, since devices compare NaN differently. */
LANE_FN vf repaired(vf value, float largest)
{
    vi bits = float_bits(value);
    return pick((bits < 0) | (bits > INFINITE_BITS), 0, pick(bits == INFINITE_BITS, largest, value));
}

LANE_FN vf repaired_with_sign(vf value)
{
    vi bits = float_bits(value);
    vf size = repaired(bits_float(bits & 0x7fffffff), LARGEST_HALF);
    return pick(bits < 0, 0 - flush_tiny(size), size);
}

LANE_FN Texel swizzled(Texel texel, const ArrangeParams *params)
{
    Texel result;
    UNROLL
    for (int c = 0; c < 4; c++) {
        int from = params->from[c];
        vf value = from < 2 ? (from == 0 ? texel.c[0] : texel.c[1]) : (from == 2 ? texel.c[2] : texel.c[3]);
        if (from >= FROM_ZERO)
            value = splat(from == FROM_ONE ? 1.f : 0.f);
        if (params->invert >> c & 1)
            value = c < 3 && (params->steps & ARRANGE_SIGNED) ? 0 - value : vmax(1 - value, 0);
        result.c[c] = value;
    }
    return result;
}

LANE_FN vf rebuilt_z(Texel texel)
{
    vf x = vfma(vmin(texel.c[0], 1), 2, -1), y = vfma(vmin(texel.c[1], 1), 2, -1);
    vf square = vmax(vfma(-x, x, vfma(-y, y, 1)), 1e-12f);
    return vfma(square * rsqrt_of(square), 0.5f, 0.5f);
}

LANE_FN Texel scaled_by_alpha(Texel texel, int divides, int srgb)
{
    vf alpha = vmin(texel.c[3], 1);
    vf scale = flush_tiny(alpha);
    if (divides)
        scale = pick(alpha < 1e-7f, 1, recip_fine(vmax(alpha, 1e-7f)));
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf value = srgb ? light_to_srgb(srgb_to_light(texel.c[c]) * scale)
                        : flush_tiny(flush_tiny(vclamp(texel.c[c], -LARGEST_SUM, LARGEST_SUM)) * scale);
        texel.c[c] = pick(alpha == 1, texel.c[c], value);
    }
    return texel;
}

LANE_FN void arrange(const Item *at, const ArrangeParams *params)
{
    int y = params->steps & ARRANGE_FLIP ? at->in[0].shape.height - 1 - at->y : at->y;
    Texel texel = load_texel(&at->in[0], at->x, y);
    if (params->steps & ARRANGE_FROM_SIGNED) {
        UNROLL
        for (int c = 0; c < 3; c++)
            texel.c[c] = vclamp(vfma(repaired_with_sign(texel.c[c]), 0.5f, 0.5f), 0, 1);
    }
    if (params->steps & ARRANGE_REPAIR) {
        UNROLL
        for (int c = 0; c < 4; c++)
            texel.c[c] = c < 3 && (params->steps & ARRANGE_SIGNED)
                             ? repaired_with_sign(texel.c[c])
                             : repaired(texel.c[c], c < 3 ? LARGEST_HALF : 1);
    }
    if (params->steps & ARRANGE_STRAIGHTEN)
        texel = scaled_by_alpha(texel, 1, 0);
    texel = swizzled(texel, params);
    if (params->steps & ARRANGE_REBUILD_Z)
        texel.c[2] = rebuilt_z(texel);
    if (params->steps & (ARRANGE_PREMULTIPLY | ARRANGE_UNPREMULTIPLY))
        texel = scaled_by_alpha(texel, params->steps & ARRANGE_UNPREMULTIPLY, params->srgb);
    store_texel(&at->out[0], at->x, at->y, texel);
}
KERNEL(arrange, ArrangeParams)
