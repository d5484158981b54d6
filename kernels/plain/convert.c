/* Changes a picture's sample type. */
#include "kernels/plain/samples.h"
#include "kernels/prepare/light.h"

LANE_FN void convert_samples(const Item *at, const NoParams *params)
{
    store_texel(&at->out[0], at->x, at->y, load_texel(&at->in[0], at->x, at->y));
}
KERNEL(convert_samples, NoParams)

/* Past white, sRGB carries on along its tangent, so that a float output shows what an integer one clips. */
LANE_FN vf unclipped_srgb(vf light)
{
    return pick(light < 1, light_to_srgb(vmin(light, 1)), vfma(vmin(light, 65504) - 1, 1.055f / 2.4f, 1));
}

/* From sRGB integers to floats of linear light, or back. */
LANE_FN void change_range(const Item *at, const NoParams *params)
{
    Texel texel = load_texel(&at->in[0], at->x, at->y);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf value = pick(texel.c[c] > 1e-12f, texel.c[c], 0);
        texel.c[c] = at->in[0].shape.texel_size == 16 ? unclipped_srgb(value) : srgb_to_light(value);
    }
    store_texel(&at->out[0], at->x, at->y, texel);
}
KERNEL(change_range, NoParams)

/* From floats to -1 to 1 spread over 0 to 1, or from integers that are so spread to their values. A signed
 * sample has one code less than an unsigned one, so that 0 is among them. */
LANE_FN void change_sign(const Item *at, const NoParams *params)
{
    Texel texel = load_texel(&at->in[0], at->x, at->y);
    int size = at->in[0].shape.texel_size;
    float most = size == 4 ? 127 : 32767, step = size == 4 ? 1.f / 127 : 1.f / 32767;
    UNROLL
    for (int c = 0; c < 4; c++) {
        vf code = vround(texel.c[c] * (2 * most)) - most;
        if (size < 16)
            texel.c[c] = pick(vabs(code) == most, pick(code < 0, -1, 1), code * step);
        else if (c < 3)
            texel.c[c] = vfma(flush_tiny(texel.c[c]), 0.5f, 0.5f);
    }
    store_texel(&at->out[0], at->x, at->y, texel);
}
KERNEL(change_sign, NoParams)
