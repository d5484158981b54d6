/* SSIM of two RGBA8 pictures, after Wang, Bovik, Sheikh and Simoncelli (2004). An item walks down
 * MEASURE_STRIP rows of one column, so the separable window needs no plane between its halves. */
#include "kernels/kernel.h"
#include "kernels/measure/region.h"

#define TAPS (2 * SSIM_RADIUS + 1)
#define MOMENTS 4

/* Sigma 1.5, by distance from the centre. */
TABLE float gaussian[SSIM_RADIUS + 1] = {0.26601172f, 0.21300554f, 0.10936069f,
                                         0.03600077f, 0.00759876f, 0.00102838f};

/* One channel of two texels side by side, as a pair. */
LANE_FN vh channel_pair(vu left, vu right, int shift)
{
    return as_vh((left >> shift & 255) | (right >> shift & 255) << 16);
}

/* The window's means along a row, of the pictures' sum and difference and of their squares. Those
 * four give all five of the paper's. The sum is centred, to keep its variance precise. */
LANE_FN void row_moments(const Item *at, int y, int shift, vf *moments)
{
    UNROLL
    for (int m = 0; m < MOMENTS; m++)
        moments[m] = splat(0);
    vu a[TAPS], b[TAPS];
    load_neighbours(&at->in[0], at->x, y, SSIM_RADIUS, a);
    load_neighbours(&at->in[1], at->x, y, SSIM_RADIUS, b);
    UNROLL
    for (int d = 0; d <= SSIM_RADIUS; d++) {
        vh first = channel_pair(a[SSIM_RADIUS - d], a[SSIM_RADIUS + d], shift);
        vh second = channel_pair(b[SSIM_RADIUS - d], b[SSIM_RADIUS + d], shift);
        vh sum = first + second - hsplat(255), difference = first - second;
        float weight = d == 0 ? gaussian[0] * 0.5f : gaussian[d];
        moments[0] = vfma(to_float(hdot(sum, hsplat(1))), weight, moments[0]);
        moments[1] = vfma(to_float(hdot(difference, hsplat(1))), weight, moments[1]);
        moments[2] = vfma(to_float(hdot(sum, sum)), weight, moments[2]);
        moments[3] = vfma(to_float(hdot(difference, difference)), weight, moments[3]);
    }
}

/* 1 - SSIM, which is exactly 0 where the pictures are equal. */
LANE_FN vf dissimilarity(const vf *moments)
{
    const float c1 = 2 * 2.55f * 2.55f, c2 = 2 * 7.65f * 7.65f;
    vf sum = moments[0] + 255, shift = moments[1] * moments[1];
    vf shared = vfma(-moments[0], moments[0], moments[2]), apart = vmax(moments[3] - shift, 0);
    vf luminance = 2 * shift * recip(vfma(sum, sum, shift + c1));
    vf structure = 2 * apart * recip(shared + apart + c2);
    return vfma(-luminance, structure, luminance + structure);
}

LANE_FN void add_channel(const Item *at, int channel, int rows, vf *values)
{
    /* pending[k] is the unfinished vertical sum of the row that is complete k steps from now. */
    vf pending[TAPS][MOMENTS];
    UNROLL
    for (int i = 0; i < TAPS * MOMENTS; i++)
        pending[i / MOMENTS][i % MOMENTS] = splat(0);
    NO_UNROLL
    for (int row = 1 - TAPS; row < rows; row++) {
        vf moments[MOMENTS];
        for (int i = 0; i < 2; i++)
            prefetch_run(&at->in[i], at->x + LANES, at->y * MEASURE_STRIP + row + SSIM_RADIUS + 3, 1, 1);
        row_moments(at, at->y * MEASURE_STRIP + row + SSIM_RADIUS, 8 * channel, moments);
        UNROLL
        for (int k = 0; k < TAPS; k++) {
            float weight = gaussian[k < SSIM_RADIUS ? SSIM_RADIUS - k : k - SSIM_RADIUS];
            UNROLL
            for (int m = 0; m < MOMENTS; m++)
                pending[k][m] =
                    k + 1 < TAPS ? vfma(moments[m], weight, pending[k + 1][m]) : moments[m] * weight;
        }
        if (row >= 0)
            values[row] += dissimilarity(pending[0]);
    }
}

/* out[0] gets each strip's sum over the region, and out[1], if there is one, the map. */
LANE_FN void ssim(const Item *at, const MapParams *params)
{
    int top = at->y * MEASURE_STRIP, left_over = at->in[0].shape.height - top;
    int rows = left_over < MEASURE_STRIP ? left_over : MEASURE_STRIP;
    vf values[MEASURE_STRIP], sum = splat(0);
    for (int row = 0; row < MEASURE_STRIP; row++)
        values[row] = splat(0);
    NO_UNROLL
    for (int channel = 0; channel < 4; channel++)
        if (params->channels >> channel & 1)
            add_channel(at, channel, rows, values);
    NO_UNROLL
    for (int row = 0; row < rows; row++) {
        vf value = pick(in_region(params->region, item_x(at), top + row), values[row] * params->factor, 0);
        sum += value;
        store_float(&at->out[1], at->x, top + row, value);
    }
    store_float(&at->out[0], at->x, at->y, sum);
}
KERNEL(ssim, MapParams)
