/* A block's texels as the encoder reads them, and how much each sample matters. */
#pragma once

#include "kernels/astc/knobs.h"
#include "kernels/astc/search_tables.h"
#include "kernels/astc/texel.h"
#include "kernels/kernel.h"
#include "kernels/lanes/arrays.h"
#include "kernels/lanes/raised_byte.h"

#define MOST_PARTITIONS 3
/* An error that no block has. */
#define HOPELESS 1e18f

/* Runs `call` with N a constant equal to `side`, so that a row of the block can stay in registers. */
#define SIDE_CASE(n, call) \
    case n: {              \
        const int N = n;   \
        call;              \
        break;             \
    }
#define WITH_SIDE(side, call)   \
    do {                        \
        switch (side) {         \
            SIDE_CASE(4, call)  \
            SIDE_CASE(5, call)  \
            SIDE_CASE(6, call)  \
            SIDE_CASE(8, call)  \
            SIDE_CASE(10, call) \
        default:                \
            SIDE_CASE(12, call) \
        }                       \
    } while (0)

/* A CPU compiles each STAGE_FN apart, which is quicker; a GPU must inline it to keep its arguments in
 * registers. */
#ifdef __OPENCL_VERSION__
#define STAGE_FN LANE_FN
#else
#define STAGE_FN LANE_CALL
#endif

/* A GPU waits for each load before it goes on with a loop, so it had better ask for several at once. */
#if defined(__OPENCL_VERSION__) && !defined(LANES_ROLLED)
#define BY_FOURS _Pragma("unroll 4")
#define BY_SIXTEENS _Pragma("unroll 16")
#else
#define BY_FOURS NO_UNROLL
#define BY_SIXTEENS NO_UNROLL
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared here
#define EACH_SOURCE_TEXEL(source, i) \
    BY_FOURS                         \
    for (int i = 0; i < (source)->count; i++)
// NOLINTEND(bugprone-macro-parentheses)

/* A GPU is short of memory for each lane, and a CPU of instructions to unpack with. A Byte takes any vu below
 * 256. */
#ifdef __OPENCL_VERSION__
typedef uchar Byte;
typedef struct {
    vu word;
} Texel;
#else
typedef vu Byte;
typedef struct {
    vu word;
    vf samples[4];
} Texel;
#endif

LANE_FN vi from_byte(Byte byte)
{
    return as_vi(usplat(byte));
}

typedef struct {
    const GLOBAL AstcTables *tables;
    const GLOBAL AstcSearchTables *search;
    const Texel *texels;
    int width, height, count, srgb;
    vf centre[4];  /* the mean, rounded, which samples are counted from */
    vf weights[4]; /* of each channel's squared error, at the mean visibility */
    vf roots[4];
    vf sight_slope;    /* see visibility() */
    vi opaque, graded; /* masks: alpha is all 255; visibility varies */
    int translucent;   /* alpha varies in some lane; elsewhere its samples are all 0 */
    vi drawn;          /* alpha varies, or many texels repeat */
    vi hard;           /* alpha is 0 or 255, and must stay so */
} Source;

LANE_FN vf unpack_sample(vu word, int c, vf centre)
{
    return raised_byte(word, c) - (centre + 0x1p23f);
}

LANE_FN vf sample_of(const Source *source, int i, int c)
{
#ifdef __OPENCL_VERSION__
    return unpack_sample(source->texels[i].word, c, source->centre[c]);
#else
    return source->texels[i].samples[c];
#endif
}

/* How much a texel's colour counts beside the block's mean. Where alpha is opacity, that is sixteen times
 * as much under an opaque texel as under a clear one. */
LANE_FN vf visibility(const Source *source, int i)
{
    return vfma(sample_of(source, i, 3), source->sight_slope, 1);
}

/* Of each lane's block in the item's row. Past the picture's edge, its last texels repeat. */
LANE_FN void fetch_texels(const Item *at, vi column, int width, int height, Texel *texels)
{
    const Plane *plane = &at->in[0];
    int by_fours = width % 4 == 0 && words_aligned(plane->shape.pitch, 4) &&
                   all_lanes((column + 1) * width <= plane->shape.width);
    NO_UNROLL
    for (int x = 0; x < width && by_fours; x += 4) {
        NO_UNROLL
        for (int y = 0; y < height; y += 4) {
            /* Four rows are asked for before any is stored. The last four may overlap those before. */
            int top = y + 4 <= height ? y : height - 4;
            vu words[16];
            UNROLL
            for (int i = 0; i < 4; i++)
                gather_words(row_of(plane, clamp_row(plane, at->y * height + top + i)),
                             (column * width + x) >> 2, 4, words + 4 * i);
            UNROLL
            for (int i = 0; i < 16; i++)
                texels[(top + i / 4) * width + x + i % 4].word = words[i];
        }
    }
    NO_UNROLL
    for (int y = 0; y < height && !by_fours; y++) {
        const GLOBAL uint *row = row_of(plane, clamp_row(plane, at->y * height + y));
        BY_FOURS
        for (int x = 0; x < width; x++)
            texels[y * width + x].word = gather(row, imin(column * width + x, plane->shape.width - 1));
    }
}

enum { ALPHA_VARIES = 1, IS_DRAWN = 2, IS_HARD = 4 };

/* What a look at all the texels tells. */
typedef struct {
    vu centre;
    vi traits;
} Summary;

LANE_FN Summary summary_of(const Texel *texels, int count)
{
    vu even = usplat(0), odd = usplat(0), in_all = usplat(~0U), in_any = usplat(0), soft = usplat(0);
    vu before = usplat(0);
    vi repeats = isplat(0), centre[4];
    BY_FOURS
    for (int i = 0; i < count; i++) {
        vu word = texels[i].word;
        even += word & EVEN_BYTES;
        odd += word >> 8 & EVEN_BYTES;
        repeats -= mask_bits(word == before);
        before = word;
        in_all &= word;
        in_any |= word;
        soft |= word ^ word << 1;
    }
    vf share = recip_fine(splat((float)count));
    UNROLL
    for (int c = 0; c < 4; c++)
        centre[c] = round_int(to_float(as_vi((c % 2 ? odd : even) >> c / 2 * 16 & 0xffff)) * share);
    vi varies = (in_all ^ in_any) >> 24 != 0;
    vi drawn = varies | (to_float(repeats) > DRAWN_REPEATS * (float)count);
    vi hard = varies & (soft >> 25 == 0) & (isplat(count) == 16);
    return (Summary){pack_bytes(centre[0], centre[1], centre[2], centre[3]),
                     ipick(varies, ALPHA_VARIES, 0) | ipick(drawn, IS_DRAWN, 0) | ipick(hard, IS_HARD, 0)};
}

/* Of texels whose words are fetched. */
LANE_FN Source source_of(const GLOBAL AstcAllTables *tables, AstcFootprint footprint,
                         const EncodeParams *encode, Summary summary, Texel *texels)
{
    Source source = {&tables->rules,  &tables->search,  texels,
                     footprint.width, footprint.height, footprint.width * footprint.height,
                     footprint.srgb};
    UNROLL
    for (int c = 0; c < 4; c++)
        source.centre[c] = to_float(byte_of(summary.centre, c));
#ifndef __OPENCL_VERSION__
    EACH_SOURCE_TEXEL (&source, i) {
        UNROLL
        for (int c = 0; c < 4; c++)
            texels[i].samples[c] = unpack_sample(texels[i].word, c, source.centre[c]);
    }
#endif

    vi varies = (summary.traits & ALPHA_VARIES) != 0;
    source.translucent = any_lane(varies);
    source.drawn = (summary.traits & IS_DRAWN) != 0;
    source.hard = (summary.traits & IS_HARD) != 0;
    source.opaque = mask_not(varies) & (source.centre[3] == 255);
    source.graded = varies & (isplat(encode->alpha_weighted) != 0);
    vf seen = encode->alpha_weighted ? (source.centre[3] + 17) * (1.f / 272) : splat(1);
    source.sight_slope = pick(source.graded, recip(source.centre[3] + 17), 0);
    vf total = splat((float)(encode->weights[0] + encode->weights[1] + encode->weights[2]));
    UNROLL
    for (int c = 0; c < 4; c++) {
        source.weights[c] = c < 3 ? 3 * (float)encode->weights[c] * recip_fine(total) * seen
                                  : pick(source.hard, HARD_ALPHA, 1);
        source.roots[c] = source.weights[c] * rsqrt_of(source.weights[c] + 1e-9f);
    }
    return source;
}
