/* The rules of ASTC for one block size, as the tables that core/astc makes once and the kernels read.
 * Shared by C and OpenCL C.
 *
 * A range is one of the 21 sets of levels that a number may have, from 2 to 256. A code is such a number
 * as stored: a digit of base 1, 3 or 5 above some bits. A value is what the code stands for. */
#pragma once

#define ASTC_MOST_SIDE 12
#define ASTC_MOST_TEXELS 144
#define ASTC_MOST_WEIGHTS 64
#define ASTC_MOST_PAIRS 9
#define ASTC_RANGES 21
#define ASTC_WEIGHT_RANGES 12
#define ASTC_LEAST_COLOUR_RANGE 4
#define ASTC_SEEDS 1024
#define ASTC_PATTERN_WORDS 9
/* A bit for each endpoint mode, here called a format, that only HDR has. */
#define ASTC_HDR_FORMATS 0xc88c
/* Where groups of base-5 digits start in `digits`; those of base 3 start at 0. */
#define ASTC_QUINTS 256
/* A nibble for each place in a group: how many of the group's bits follow that code's own. */
#define ASTC_TRIT_SHARES 0x12122
#define ASTC_QUINT_SHARES 0x223

/* The bits of a block that are neither weights nor endpoints. `mixed` is 1 if each partition names its own
 * format, and `dual` is 1 with a second plane. */
#define ASTC_HEADER_BITS(partitions, mixed, dual) \
    (17 + 12 * (((partitions) + 2) >> 2) + (mixed) * (3 * (partitions)-4) + 2 * (dual))

/* The fields of an entry of `modes`. */
#define ASTC_MODE_COLUMNS(mode) ((mode)&15)
#define ASTC_MODE_ROWS(mode) ((mode) >> 4 & 15)
#define ASTC_MODE_RANGE(mode) ((mode) >> 8 & 15)
#define ASTC_MODE_DUAL(mode) ((mode) >> 12 & 1)
#define ASTC_MODE_BITS(mode) ((mode) >> 16)

typedef struct {
    int modes[2048];                            /* by a block's lowest 11 bits; 0 where they are illegal */
    int ranges[ASTC_RANGES];                    /* bits, with the digit's base in the second byte */
    int digits[ASTC_QUINTS + 128];              /* of a packed group, three bits each */
    int weight_values[ASTC_WEIGHT_RANGES * 32]; /* 0 to 64, by range and code */
    int weight_codes[ASTC_WEIGHT_RANGES * 65];  /* the inverse */
    int colour_values[ASTC_RANGES * 256];       /* 0 to 255, likewise */
    int colour_ranges[(ASTC_MOST_PAIRS + 1) * 128]; /* by pairs of values and bits to spare; 0 if too few */
    /* By range, and the number that a group's digits spell: the group's bits where they lie among its codes'
     * own, counted from the end of the first code's. */
    int groups[ASTC_RANGES * 256];
    /* By partitions less one, and seed: each texel's partition in two bits. */
    int patterns[4 * ASTC_SEEDS * ASTC_PATTERN_WORDS];
} AstcTables;

/* What the encoder and the decoder are both told. */
typedef struct {
    int width, height;
    int srgb; /* endpoints widen as they do in an sRGB texture */
} AstcFootprint;
