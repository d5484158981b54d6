/* The error between two plain pictures: in each sample type, and between any two. */
#include "kernels/measure/block_error.h"
#include "kernels/plain/samples.h"

LANE_FN void fetch_plain(const Item *at, int size, vu *texels)
{
    load_block(&at->in[0], at, size, texels);
    prefetch_block_below(&at->in[0], at, size);
}

LANE_FN void rgba8_error(const Item *at, const ErrorParams *params)
{
    SUM_ERRORS(at, params, fetch_plain, 1);
}
KERNEL(rgba8_error, ErrorParams)

LANE_FN void rgba16_error(const Item *at, const ErrorParams *params)
{
    SUM_ERRORS(at, params, fetch_plain, 2);
}
KERNEL(rgba16_error, ErrorParams)

LANE_FN void rgba32f_error(const Item *at, const ErrorParams *params)
{
    SUM_ERRORS(at, params, fetch_plain, 4);
}
KERNEL(rgba32f_error, ErrorParams)

/* Where 1 is full scale, and 8- and 16-bit samples that mean the same are equal. */
LANE_FN vf value_of(vf sample, const Plane *plane)
{
    if (plane->shape.texel_size == 16)
        return sample;
    vf level = vround(sample * 65535);
    return pick(level == 65535, 1, level * (1.f / 65535));
}

/* An item is one column of a strip. It writes four floats of squared error, three of the largest error in
 * colour, and the largest colour value of the reference, in[1]. */
LANE_FN void value_error(const Item *at, const ValueParams *params)
{
    ErrorSums sums = no_error();
    NO_UNROLL
    for (int y = at->y * MEASURE_STRIP; y < (at->y + 1) * MEASURE_STRIP && y < params->region.bottom; y++) {
        Texel other = load_texel(&at->in[0], at->x, y), reference = load_texel(&at->in[1], at->x, y);
        prefetch_run(&at->in[0], at->x, y + 4, 1, at->in[0].shape.texel_size / 4);
        prefetch_run(&at->in[1], at->x, y + 4, 1, at->in[1].shape.texel_size / 4);
        vi counts = in_region(params->region, item_x(at), y);
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf a = value_of(other.c[c], &at->in[0]), b = value_of(reference.c[c], &at->in[1]);
            vi differs = counts & floats_differ(as_vu(float_bits(a)), as_vu(float_bits(b)));
            vf error =
                pick(differs, vclamp(vabs(finite_value(a) - finite_value(b)), 1e-12f, params->most), 0);
            sums.wide[c] = vfma(error, error, sums.wide[c]);
            if (c < 3) {
                sums.wide[4 + c] = vmax(sums.wide[4 + c], error);
                sums.wide[7] = vmax(sums.wide[7], pick(counts, vabs(finite_value(b)), 0));
            }
        }
    }
    store_error(at, &sums, 4);
}
KERNEL(value_error, ValueParams)
