/* Filters a picture to another size. The second and third inputs are the taps across and down. */
#include "kernels/prepare/fetch.h"
#include "kernels/prepare/light.h"

LANE_FN Texel filter_row(const Item *at, const ResampleParams *params, vi first, int y)
{
    const Plane *source = &at->in[0], *across = &at->in[1];
    int size = source->shape.texel_size / 4;
    if (across->shape.width == source->shape.width) {
        Texel texel = load_texel(source, at->x, y);
        return params->from_sums ? texel : to_sums(texel, size, params->meaning);
    }
    Texel sum = no_texel();
    NO_UNROLL
    for (int tap = 0; tap < across->shape.height - TAPS_WEIGHTS; tap++) {
        vu weight;
        load_run(across, at->x, TAPS_WEIGHTS + tap, 1, 1, &weight);
        Texel texel = gather_texel(source, edge_column(source, first + tap, params->wrap), y);
        if (!params->from_sums)
            texel = to_sums(texel, size, params->meaning);
        sum = add_texel(sum, texel, bits_float(as_vi(weight)));
    }
    return sum;
}

LANE_FN void resample(const Item *at, const ResampleParams *params)
{
    const Plane *down = &at->in[2];
    vu first_column;
    load_run(&at->in[1], at->x, TAPS_FIRST, 1, 1, &first_column);
    int first_row = (int)row_of(down, TAPS_FIRST)[at->y];

    Texel sum = no_texel();
    NO_UNROLL
    for (int tap = 0; tap < down->shape.height - TAPS_WEIGHTS; tap++) {
        uint weight = row_of(down, TAPS_WEIGHTS + tap)[at->y];
        /* Taps that only fill the table may lie outside the declared rows. */
        if (weight == 0)
            continue;
        int y = edge_row(&at->in[0], first_row + tap, params->wrap);
        sum =
            add_texel(sum, filter_row(at, params, as_vi(first_column), y), bits_float(as_vi(usplat(weight))));
    }
    sum =
        add_texel(params->adds ? load_texel(&at->in[3], at->x, at->y) : no_texel(), sum, splat(params->gain));
    UNROLL
    for (int c = 0; c < 4; c++)
        sum.c[c] = flush_tiny(sum.c[c]);

    if (params->gives_sums)
        store_texel(&at->out[0], at->x, at->y, sum);
    if (params->stores) {
        Plane stored = params->gives_sums ? at->out[1] : at->out[0];
        store_texel(&stored, at->x, at->y, from_sums(sum, params->meaning));
    }
}
KERNEL(resample, ResampleParams)
