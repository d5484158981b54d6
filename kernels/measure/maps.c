/* Maps of one float a texel, from two plain pictures of any sample types. */
#include "kernels/measure/light.h"
#include "kernels/measure/region.h"
#include "kernels/plain/samples.h"

LANE_FN void store_map(const Item *at, const MapParams *params, vf value)
{
    store_float(&at->out[0], at->x, at->y, pick(in_region(params->region, item_x(at), at->y), value, 0));
}

LANE_CALL Texel wide_levels(const Plane *plane, int x, int y)
{
    Texel texel = load_texel(plane, x, y);
    UNROLL
    for (int c = 0; c < 4; c++)
        texel.c[c] = vround(vclamp(finite_value(texel.c[c]), -16, 16) * 65535) * (1.f / 257);
    return texel;
}

/* Texel (x + n, y) on a scale of 255, where equal samples of any type are equal and every float is finite. */
LANE_FN Texel load_levels(const Plane *plane, int x, int y)
{
    if (plane->shape.texel_size > 4)
        return wide_levels(plane, x, y);
    vu word;
    load_run(plane, x, y, 1, 1, &word);
    Texel texel;
    UNROLL
    for (int c = 0; c < 4; c++)
        texel.c[c] = to_float(byte_of(word, c)) * 257 * (1.f / 257);
    return texel;
}

LANE_FN void map_error(const Item *at, const MapParams *params)
{
    Texel a = load_levels(&at->in[0], at->x, at->y), b = load_levels(&at->in[1], at->x, at->y);
    vf largest = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        if (params->channels >> c & 1)
            largest = vmax(largest, vabs(a.c[c] - b.c[c]));
    store_map(at, params, largest);
}
KERNEL(map_error, MapParams)

LANE_FN void map_squares(const Item *at, const MapParams *params)
{
    Texel a = load_levels(&at->in[0], at->x, at->y), b = load_levels(&at->in[1], at->x, at->y);
    vf sum = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++) {
        vf difference = a.c[c] - b.c[c];
        if (params->channels >> c & 1)
            sum = vfma(difference, difference, sum);
    }
    store_map(at, params, sum * params->factor);
}
KERNEL(map_squares, MapParams)

LANE_FN vf root_of(vf x)
{
    return x * rsqrt_of(x + 1e-20f);
}

/* From map_squares to one value a block. */
LANE_FN void map_blocks(const Item *at, const MapParams *params)
{
    const Plane *squares = &at->in[0];
    vf sum = splat(0), count = splat(0);
    for (int y = at->y * params->block_height; y < (at->y + 1) * params->block_height; y++) {
        const GLOBAL uint *row = row_of(squares, clamp_row(squares, y));
        for (int i = 0; i < params->block_width; i++) {
            vi x = item_x(at) * params->block_width + i, counts = in_region(params->region, x, y);
            sum += pick(counts, bits_float(as_vi(gather(row, imin(x, squares->shape.width - 1)))), 0);
            count += pick(counts, 1, 0);
        }
    }
    store_float(&at->out[0], at->x, at->y, root_of(sum * recip_fine(vmax(count, 1))));
}
KERNEL(map_blocks, MapParams)

LANE_FN void map_log(const Item *at, const MapParams *params)
{
    Texel a = load_texel(&at->in[0], at->x, at->y), b = load_texel(&at->in[1], at->x, at->y);
    vf largest = splat(0);
    UNROLL
    for (int c = 0; c < 3; c++)
        if (params->channels >> c & 1)
            largest = vmax(largest, vabs(signed_stops(a.c[c]) - signed_stops(b.c[c])));
    store_map(at, params, largest);
}
KERNEL(map_log, MapParams)

LANE_FN vf squared_length(vf x, vf y, vf z)
{
    return vfma(x, x, vfma(y, y, z * z));
}

LANE_FN Texel unit_normal(Texel texel)
{
    UNROLL
    for (int c = 0; c < 3; c++)
        texel.c[c] = vfma(vmin(finite_light(texel.c[c]), 1), 2, -1);
    vf scale = rsqrt_of(squared_length(texel.c[0], texel.c[1], texel.c[2]) + 1e-12f);
    UNROLL
    for (int c = 0; c < 3; c++)
        texel.c[c] *= scale;
    return texel;
}

/* From the chord, since an arc cosine loses the small angles that matter here. */
LANE_FN void map_angle(const Item *at, const MapParams *params)
{
    Texel a = unit_normal(load_texel(&at->in[0], at->x, at->y)),
          b = unit_normal(load_texel(&at->in[1], at->x, at->y));
    vf apart = root_of(squared_length(a.c[0] - b.c[0], a.c[1] - b.c[1], a.c[2] - b.c[2]));
    vf together = root_of(squared_length(a.c[0] + b.c[0], a.c[1] + b.c[1], a.c[2] + b.c[2]));
    vf quarter = apart * recip_fine(together + 2);
    vf eighth = quarter * recip_fine(1 + root_of(vfma(quarter, quarter, 1))), square = eighth * eighth;
    vf series = vfma(square, vfma(square, vfma(square, vfma(square, 1.f / 9, -1.f / 7), 0.2f), -1.f / 3), 1);
    store_map(at, params, eighth * series * (8 * 57.29578f));
}
KERNEL(map_angle, MapParams)

LANE_FN Texel texel_beside(const Item *at, int offset)
{
    return load_levels(&at->in[0], at->x + offset, at->y);
}

/* The region has the pitch taken off both its sides already. */
LANE_FN void map_pitch(const Item *at, const MapParams *params)
{
    int d = params->whole_pitch;
    Texel centre = texel_beside(at, 0), left = texel_beside(at, -d), right = texel_beside(at, d);
    Texel far_left = texel_beside(at, -d - 1), far_right = texel_beside(at, d + 1);
    vf largest = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++) {
        vf inner = left.c[c] + right.c[c], outer = far_left.c[c] + far_right.c[c];
        if (params->channels >> c & 1)
            largest = vmax(
                largest, vabs(vfma(vfma(outer - inner, params->pitch_fraction, inner), -0.5f, centre.c[c])));
    }
    store_map(at, params, largest);
}
KERNEL(map_pitch, MapParams)

/* Counts the texels that pass the alpha test, in a column of MEASURE_STRIP. */
LANE_FN void count_covered(const Item *at, const MapParams *params)
{
    vf count = splat(0);
    NO_UNROLL
    for (int y = at->y * MEASURE_STRIP; y < (at->y + 1) * MEASURE_STRIP; y++) {
        vi passes = load_texel(&at->in[0], at->x, y).c[3] >= params->factor;
        count += pick(passes & in_region(params->region, item_x(at), y), 1, 0);
    }
    store_float(&at->out[0], at->x, at->y, count);
}
KERNEL(count_covered, MapParams)

/* The second picture, with the first one's colour wherever the first is fully clear. */
LANE_FN void hide_clear(const Item *at, const NoParams *params)
{
    Texel a = load_texel(&at->in[0], at->x, at->y), b = load_texel(&at->in[1], at->x, at->y);
    UNROLL
    for (int c = 0; c < 3; c++)
        b.c[c] = pick(a.c[3] > 0, b.c[c], a.c[c]);
    store_texel(&at->out[0], at->x, at->y, b);
}
KERNEL(hide_clear, NoParams)
