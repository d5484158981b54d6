/* Changes a picture's sample type. */
#include "kernels/plain/samples.h"
#include "kernels/prepare/light.h"

LANE_FN void convert_samples(const Item *at, const NoParams *params)
{
    store_texel(&at->out[0], at->x, at->y, load_texel(&at->in[0], at->x, at->y));
}
KERNEL(convert_samples, NoParams)

/* From sRGB integers to floats of linear light, or back. */
LANE_FN void change_range(const Item *at, const NoParams *params)
{
    Texel texel = load_texel(&at->in[0], at->x, at->y);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf value = pick(texel.c[c] > 1e-12f, texel.c[c], 0);
        texel.c[c] = at->in[0].shape.texel_size == 16 ? light_to_srgb(vmin(value, 1)) : srgb_to_light(value);
    }
    store_texel(&at->out[0], at->x, at->y, texel);
}
KERNEL(change_range, NoParams)
