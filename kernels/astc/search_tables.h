/* What the encoder knows about one block size beyond the format's rules. core/astc makes it once.
 * Shared by C and OpenCL C. */
#pragma once

#include "kernels/astc/tables.h"
#include "kernels/encode_params.h"

/* A ladder gives, for each whole number, the nearest value at or below it and the nearest above, in its
 * two low bytes, and their codes in the high ones. Each colour range has four: for plain values, for
 * bases, and for offsets plus 32 from a base below 128 and from one above. */
#define ASTC_LADDER_BASES 256
#define ASTC_LADDER_OFFSETS 512
#define ASTC_LADDERS_SIZE 640

#define ASTC_SIZES (ASTC_MOST_SIDE + 1)
#define ASTC_MOST_GROUPS (ASTC_MOST_TEXELS / 4)

/* One direction of the block. Arrays go by the number of nodes along it. */
typedef struct {
    /* For each node, the first texel that it reaches, and in the second byte one past the last. */
    int reach[ASTC_SIZES][ASTC_MOST_SIDE];
    /* Orthonormal vectors, for each size from 2 in turn. They span the rows that the grid can give, up to
     * half as many nodes as texels; from there, those that it cannot. */
    float basis[35 * ASTC_MOST_SIDE];
} AstcSide;

typedef struct {
    int cell;       /* rows * ASTC_SIZES + columns */
    int first, end; /* in `modes` */
    float noise;    /* the share of a node's rounding error that reaches an average texel */
} AstcGrid;

typedef struct {
    int grid_count;
    AstcGrid grids[96];
    int modes[640]; /* the block's lowest 11 bits, the range above those, and the weights' bits from bit 16 */
} AstcModeList;

/* Eight subsets, which are one each of eight patterns with two partitions, or two each of four with three. */
typedef struct {
    int members[ASTC_MOST_GROUPS]; /* for four texels, a nibble for each subset */
    int patterns[8];
    float factors[12]; /* of each partition's squared sum */
} AstcOctet;

typedef struct {
    AstcSide sides[2];
    AstcModeList planes[2];
    int hard_mode;                             /* two full planes, at 4x4 */
    int weight_codes[ASTC_WEIGHT_RANGES * 65]; /* by range and value */
    int ladders[ASTC_RANGES * ASTC_LADDERS_SIZE];
    float colour_noise[(ASTC_MOST_PAIRS + 1) * 128]; /* the squared step, laid out like colour_ranges */
    /* Every distinct pattern of two partitions, and of three, those with the shortest borders first. */
    int octet_counts[2];
    AstcOctet octets[2][ASTC_SEEDS / 4];
} AstcSearchTables;

/* How far the search for patterns with one number of partitions goes. */
typedef struct {
    int octets;   /* screened at most */
    int measured; /* patterns that get lines fitted */
    int shapes;   /* of those, how many have their modes priced */
} AstcPatternEffort;

typedef struct {
    int second_planes; /* channels tried as one */
    AstcPatternEffort patterns[2];
    int trials;   /* candidates that are encoded */
    int rounds;   /* of weights and then endpoints, for each */
    int polishes; /* more rounds for the winner */
    int spans;    /* ways tried to lay the weights' levels over their values */
    int forms;    /* of endpoints: 1 for the likeliest, 2 with and without blue contraction, 4 offsets too */
} AstcEffort;

typedef struct {
    AstcFootprint footprint;
    EncodeParams encode;
    AstcEffort effort;
} AstcParams;
