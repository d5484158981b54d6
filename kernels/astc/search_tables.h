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
    float basis[35 * ASTC_MOST_SIDE] __attribute__((aligned(16)));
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
    AstcModeList lists[3]; /* for one line, two planes, and several partitions */
    int hard_mode;         /* two full planes, at 4x4 */
    int ladders[ASTC_RANGES * ASTC_LADDERS_SIZE];
    float colour_noise[(ASTC_MOST_PAIRS + 1) * 128]; /* the squared step, laid out like colour_ranges */
    /* Every distinct pattern of two partitions, and of three, those with the shortest borders first. */
    int octet_counts[2];
    AstcOctet octets[2][ASTC_SEEDS / 4];
} AstcSearchTables;

typedef struct {
    AstcTables rules;
    AstcSearchTables search;
} AstcAllTables;

/* How far the search for patterns with one number of partitions goes. */
typedef struct {
    int octets;   /* screened at most */
    int measured; /* patterns that get lines fitted; an even number */
    int shapes;   /* of those, how many have their modes priced */
} AstcPatternEffort;

/* A block is troublesome if one partition leaves it more than a certain squared error a texel. Only then
 * does it get partitions, and all the trials. */
typedef struct {
    float trouble, drawn_trouble; /* that error, in a photographed block and in a drawn one */
    float great_trouble;          /* above this, three partitions are tried even where two did not help */
    AstcPatternEffort patterns[2];
    int trials, easy_trials; /* candidates that are encoded, for a troublesome block and for another */
    int easy_polish;         /* the winner of the latter is refined too */
    float hope;              /* a candidate is skipped unless this share of its prediction would win */
    int spans;               /* ways tried to lay the weights' levels over their values */
    int sweeps;              /* through the weights, in each of their two solutions */
    int both_ways;           /* endpoints that blue contraction suits are also tried without */
} AstcEffort;

/* A block's plan (plan.h) takes a word in each of this many rows. */
#define ASTC_PLAN_WORDS(trials) (10 + 2 * (trials))
/* Blocks are sorted by a number below this. */
#define ASTC_KEYS 64

typedef struct {
    AstcFootprint footprint;
    EncodeParams encode;
    AstcEffort effort;
} AstcParams;
