/* Turns a format's block routines into kernels. The grid is the image's blocks. */
#pragma once

#include "kernels/encode_params.h"
#include "kernels/kernel.h"
#include "kernels/measure/block_error.h"

/* Defines the kernels NAME_fast, NAME_normal and NAME_best from
 *
 *     LANE_FN void encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
 *
 * A texel is `texel_words` words, and a block `block_words` words in memory order. */
#define ENCODERS(name, encode, texel_words, block_words)                     \
    ENCODER(name##_fast, encode, QUALITY_FAST, texel_words, block_words)     \
    ENCODER(name##_normal, encode, QUALITY_NORMAL, texel_words, block_words) \
    ENCODER(name##_best, encode, QUALITY_BEST, texel_words, block_words)

enum { QUALITY_FAST, QUALITY_NORMAL, QUALITY_BEST };

#define ENCODER(name, encode, quality, texel_words, block_words)  \
    LANE_FN void name(const Item *at, const EncodeParams *params) \
    {                                                             \
        vu texels[16 * (texel_words)], block[block_words];        \
        load_block(&at->in[0], at, texel_words, texels);          \
        encode(texels, quality, params, block);                   \
        store_item(&at->out[0], at, block_words, block);          \
    }                                                             \
    KERNEL(name, EncodeParams)

/* Defines two kernels from
 *
 *     LANE_FN void decode(const vu *block, vu *texels)
 *
 * NAME_decode writes the picture. NAME_error compares it with a reference and writes only sums,
 * which spares the memory and the time of a decoded copy. */
#define DECODER(name, decode, texel_words, block_words)                  \
    LANE_FN void name##_fetch(const Item *at, int size, vu *texels)      \
    {                                                                    \
        vu block[block_words];                                           \
        load_item(&at->in[0], at, block_words, block);                   \
        decode(block, texels);                                           \
    }                                                                    \
    LANE_FN void name##_decode(const Item *at, const NoParams *params)   \
    {                                                                    \
        vu texels[16 * (texel_words)];                                   \
        name##_fetch(at, texel_words, texels);                           \
        store_block(&at->out[0], at, texel_words, texels);               \
    }                                                                    \
    KERNEL(name##_decode, NoParams)                                      \
    LANE_FN void name##_error(const Item *at, const ErrorParams *params) \
    {                                                                    \
        SUM_ERRORS(at, params, name##_fetch, texel_words);               \
    }                                                                    \
    KERNEL(name##_error, ErrorParams)
