/* How a kernel is declared, and how it reaches its planes.
 *
 * A kernel computes the items of a grid, one a lane. Write
 *
 *     LANE_FN void name(const Item *at, const Params *params) { ... }
 *     KERNEL(name, Params)
 *
 * and the core finds it by that name on every device. Params holds 32-bit members only. */
#pragma once

#include "kernels/lanes/lanes.h"
#include "kernels/launch.h"

typedef struct {
    GLOBAL uchar *data;
    PlaneShape shape;
} Plane;

typedef struct {
    Plane in[KERNEL_INPUTS];
    Plane out[KERNEL_OUTPUTS];
    int x, y; /* lane 0's item; lane n has x + n, which may lie past the grid's edge */
} Item;

LANE_FN Item item_of(const Launch *launch, GLOBAL uchar *const *data)
{
    Item at;
    UNROLL
    for (int i = 0; i < KERNEL_INPUTS; i++)
        at.in[i] = (Plane){data[i], launch->shapes[i]};
    UNROLL
    for (int i = 0; i < KERNEL_OUTPUTS; i++) {
        at.out[i] = (Plane){data[KERNEL_INPUTS + i], launch->shapes[KERNEL_INPUTS + i]};
    }
    at.x = launch->left;
    at.y = launch->top;
    return at;
}

#ifdef __OPENCL_VERSION__
/* The host appends one ENTRY, so that only the kernel it needs is compiled. */
#define KERNEL(name, Params)
#define ENTRY(name, Params)                                                                                 \
    __kernel void entry(GLOBAL uchar *restrict in0, GLOBAL uchar *restrict in1, GLOBAL uchar *restrict in2, \
                        GLOBAL uchar *restrict in3, GLOBAL uchar *restrict out0,                            \
                        GLOBAL uchar *restrict out1, Launch launch, Params params)                          \
    {                                                                                                       \
        GLOBAL uchar *data[KERNEL_PLANES] = {in0, in1, in2, in3, out0, out1};                               \
        Item at = item_of(&launch, data);                                                                   \
        at.x += (int)get_global_id(0);                                                                      \
        at.y += (int)get_global_id(1);                                                                      \
        if (at.x < launch.right && at.y < launch.bottom)                                                    \
            name(&at, &params);                                                                             \
    }
#else
#define KERNEL_SYMBOL_FOR(name, isa) ms_##name##_##isa
#define KERNEL_SYMBOL(name, isa) KERNEL_SYMBOL_FOR(name, isa)
#define KERNEL(name, Params)                                                                           \
    void KERNEL_SYMBOL(name, LANES_ISA)(const Launch *launch, uchar *const *data, const void *params); \
    void KERNEL_SYMBOL(name, LANES_ISA)(const Launch *launch, uchar *const *data, const void *params)  \
    {                                                                                                  \
        const Launch tile = *launch;                                                                   \
        const Params copy = *(const Params *)params;                                                   \
        Item at = item_of(&tile, data);                                                                \
        for (; at.y < tile.bottom; at.y++)                                                             \
            for (at.x = tile.left; at.x < tile.right; at.x += LANES)                                   \
                name(&at, &copy);                                                                      \
    }
#endif

/* Each lane's column in the grid. */
LANE_FN vi item_x(const Item *at)
{
    return at->x + lane_index();
}

/* Row y, which must exist and be among those that the pass declared. */
LANE_FN GLOBAL uint *row_of(const Plane *plane, int y)
{
    int row = y - plane->shape.first_row;
    row += row < 0 ? plane->shape.height : 0;
    return (GLOBAL uint *)(plane->data + (size_t)row * (size_t)plane->shape.pitch);
}

LANE_FN int clamp_row(const Plane *plane, int y)
{
    return y < 0 ? 0 : y < plane->shape.height ? y : plane->shape.height - 1;
}

LANE_FN int run_fits(const Plane *plane, int x, int texels, int size)
{
    return x >= 0 && (x + LANES) * texels <= plane->shape.width &&
           words_aligned(plane->shape.pitch, texels * size);
}

/* Gives lane n the `texels` texels that start at column (x + n) * texels of row y, each of `size`
 * words. Both counts are constant powers of two, 16 words at most. Edges repeat. */
LANE_FN void load_run(const Plane *plane, int x, int y, int texels, int size, vu *words)
{
    const GLOBAL uint *row = row_of(plane, clamp_row(plane, y));
    if (run_fits(plane, x, texels, size)) {
        load_words(row + x * texels * size, texels * size, words);
        return;
    }
    UNROLL
    for (int i = 0; i < texels * size; i++) {
        vi column = iclamp((x + lane_index()) * texels + i / size, 0, plane->shape.width - 1);
        words[i] = gather(row, column * size + i % size);
    }
}

/* Asks a CPU's cache for what load_run() will want. It foresees a walk along a row, but not one down a
 * column. */
LANE_FN void prefetch_run(const Plane *plane, int x, int y, int texels, int size)
{
#ifndef __OPENCL_VERSION__
    const uint *from = row_of(plane, clamp_row(plane, y)) + x * texels * size;
    UNROLL
    for (int i = 0; i < LANES * texels * size; i += 16)
        __builtin_prefetch(from + i);
#endif
}

/* The inverse of load_run(); what lies past the plane's right or lower edge is dropped. */
LANE_FN void store_run(const Plane *plane, int x, int y, int texels, int size, const vu *words)
{
    int left = (plane->shape.width - x * texels) * size;
    if (y >= plane->shape.height || left <= 0)
        return;
    GLOBAL uint *to = row_of(plane, y) + x * texels * size;
    if (run_fits(plane, x, texels, size))
        store_words(to, texels * size, words);
    else
        store_first_words(to, texels * size, words, left);
}

/* The item's own element, of `size` words: a texel, a compressed block or a partial sum. */
LANE_FN void load_item(const Plane *plane, const Item *at, int size, vu *words)
{
    load_run(plane, at->x, at->y, 1, size, words);
}

LANE_FN void store_item(const Plane *plane, const Item *at, int size, const vu *words)
{
    store_run(plane, at->x, at->y, 1, size, words);
}

/* The item's 4x4 texels, row by row, each of `size` words: 1 for RGBA8, 2 for RGBA16, 4 for float. */
LANE_FN void load_block(const Plane *plane, const Item *at, int size, vu *words)
{
    UNROLL
    for (int y = 0; y < 4; y++)
        load_run(plane, at->x, 4 * at->y + y, 4, size, words + 4 * size * y);
}

LANE_FN void store_block(const Plane *plane, const Item *at, int size, const vu *words)
{
    UNROLL
    for (int y = 0; y < 4; y++)
        store_run(plane, at->x, 4 * at->y + y, 4, size, words + 4 * size * y);
}

/* Each lane's one-word texel with the `radius` texels on either side of it, from left to right. */
LANE_FN void load_neighbours(const Plane *plane, int x, int y, int radius, vu *words)
{
    const GLOBAL uint *row = row_of(plane, clamp_row(plane, y));
    if (x >= radius && x + radius + LANES <= plane->shape.width) {
        UNROLL
        for (int i = -radius; i <= radius; i++)
            load_words(row + x + i, 1, words + radius + i);
        return;
    }
    UNROLL
    for (int i = -radius; i <= radius; i++)
        words[radius + i] = gather(row, iclamp(x + i + lane_index(), 0, plane->shape.width - 1));
}

/* Into a plane of single floats. A plane that the pass leaves out has no rows, so nothing is stored. */
LANE_FN void store_float(const Plane *plane, int x, int y, vf value)
{
    vu word = as_vu(float_bits(value));
    store_run(plane, x, y, 1, 1, &word);
}
