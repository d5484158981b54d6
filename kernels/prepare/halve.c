/* A sharp filter to exactly half the size, where every texel has the same weights and nothing need be
 * gathered. An item takes a run of texels from each row down a strip, so it turns each into sums about twice,
 * and not once for every tap. It gives the next level's stored texels and its sums. */
#include "kernels/prepare/fetch.h"
#include "kernels/prepare/light.h"

/* Taps before the two that a texel covers. */
#define REACH (HALVE_TAPS / 2 - 1)
#define MOST_ACROSS 4

LANE_FN void filter_across(const Item *at, const HalveParams *params, int size, int y, Texel *row)
{
    int across = HALVE_ACROSS(4 * size), run = 2 * across, runs = (REACH + run - 1) / run;
    UNROLL
    for (int x = 0; x < across; x++)
        row[x] = no_texel();
    UNROLL
    for (int r = -runs; r <= runs; r++) {
        vu words[16];
        load_run_near(&at->in[0], at->x + r, y, run, size, params->wrap, words);
        UNROLL
        for (int i = 0; i < run; i++) {
            int tap = r * run + i + REACH;
            if (tap < 0 || tap >= HALVE_TAPS + run - 2)
                continue;
            Texel texel = unpack_texel(words + i * size, size);
            if (size == 1)
                texel = to_sums(texel, size, params->meaning);
            UNROLL
            for (int x = 0; x < across; x++)
                if (tap >= 2 * x && tap < 2 * x + HALVE_TAPS)
                    row[x] = add_texel(row[x], texel, splat(params->weights[tap - 2 * x]));
        }
    }
}

LANE_FN void halve_as(const Item *at, const HalveParams *params, int size)
{
    int across = HALVE_ACROSS(4 * size), top = at->y * HALVE_STRIP, left_over = at->out[0].shape.height - top;
    int rows = 2 * (left_over < HALVE_STRIP ? left_over : HALVE_STRIP) + 2 * REACH;
    Texel ring[16][MOST_ACROSS];
    NO_UNROLL
    for (int row = 0; row < rows; row++) {
        int y = 2 * top - REACH + row;
        prefetch_run(&at->in[0], at->x, y + 4, 2 * across, size);
        filter_across(at, params, size, y, ring[row & 15]);
        int first = row + 1 - HALVE_TAPS;
        if (first < 0 || (first & 1))
            continue;
        Texel halved[MOST_ACROSS];
        NO_UNROLL
        for (int x = 0; x < across; x++) {
            Texel sum = no_texel();
            UNROLL
            for (int tap = 0; tap < HALVE_TAPS; tap++)
                sum = add_texel(sum, ring[(first + tap) & 15][x], splat(params->weights[tap]));
            UNROLL
            for (int c = 0; c < 4; c++)
                halved[x].c[c] = flush_tiny(sum.c[c]);
        }
        vu sums[16], stored[MOST_ACROSS];
        UNROLL
        for (int x = 0; x < across; x++)
            pack_texel(halved[x], 4, sums + 4 * x);
        NO_UNROLL
        for (int x = 0; x < across; x++)
            pack_texel(from_sums(halved[x], params->meaning), 1, stored + x);
        store_run(&at->out[0], at->x, top + first / 2, across, 1, stored);
        store_run(&at->out[1], at->x, top + first / 2, across, 4, sums);
    }
}

/* The source holds 8-bit texels, or their sums. */
LANE_FN void mip_halve(const Item *at, const HalveParams *params)
{
    if (at->in[0].shape.texel_size == 4)
        halve_as(at, params, 1);
    else
        halve_as(at, params, 4);
}
KERNEL(mip_halve, HalveParams)
