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

/* A line of texels, folded about its middle, is the sums of opposite texels and then their differences. This
 * many products lie within those two halves. */
#define ASTC_MOST_FOLDED 42

/* How a line of texels is summed into its nodes. */
enum {
    ASTC_SHARE,     /* by each node's share in the texel */
    ASTC_SQUARED,   /* by the square of that */
    ASTC_WITH_NEXT, /* by its product with the next node's */
    ASTC_FIT,       /* into the nodes that give the texels best, if all count alike */
    ASTC_FILTERS
};

/* One direction of the block. An array of 16 goes by the number of nodes along it, so that each lane can look
 * up its own. A node that a grid lacks has zeros. */
typedef struct {
    /* By the number of nodes: how much of each folded product the grid loses. */
    float losses[ASTC_MOST_SIDE][ASTC_MOST_FOLDED + 2] __attribute__((aligned(16)));
    float filters[ASTC_FILTERS][ASTC_MOST_SIDE][ASTC_MOST_SIDE][16]; /* by node and texel */
    /* If all texels count alike: a node's coupling to itself, and those to its neighbours divided by that. */
    float own[ASTC_MOST_SIDE][16], before[ASTC_MOST_SIDE][16], after[ASTC_MOST_SIDE][16];
} AstcSide;

/* An offer is a way to store a block's endpoints. In the first four, all partitions have one format, of 1 to
 * 4 pairs of values. In the rest they name their own, with 1 to 6 more pairs in all than there are
 * partitions. */
#define ASTC_ALIKE_OFFERS 4
#define ASTC_OFFERS 10
/* The squared step of endpoints that do not fit the block. */
#define ASTC_NO_ROOM 1e22f

typedef struct {
    float steps[ASTC_OFFERS] __attribute__((aligned(16))); /* the endpoints' squared step, in each offer */
    float noise; /* an average texel's error from rounding the weights, on a line of length 1 */
    int name;    /* the block's lowest 11 bits, with the weights' range above those */
} AstcMode;

typedef struct {
    int columns __attribute__((aligned(16))), rows;
    int first, end; /* in `modes` */
} AstcGrid;

/* A power of two, so that an index has whole bits. */
#define ASTC_MOST_MODES 1024

typedef struct {
    int grid_count;
    AstcGrid grids[96];
    AstcMode modes[ASTC_MOST_MODES];
} AstcModeList;

/* Eight subsets, which are one each of eight patterns with two partitions, or two each of four with three. */
typedef struct {
    int members[ASTC_MOST_GROUPS]; /* for four texels, a nibble for each subset */
    int patterns[8];
    float factors[12]; /* of each partition's squared sum */
} AstcOctet;

typedef struct {
    AstcSide sides[2];
    AstcModeList lists[4]; /* for two planes, and then for one to three partitions */
    int plain_mode;        /* any with one plane, for a lane that only goes along */
    int hard_mode;         /* two full planes, at 4x4 */
    int ladders[ASTC_RANGES * ASTC_LADDERS_SIZE];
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
    int shapes;   /* of those, how many have their modes ranked; 0 leaves this number of partitions out */
} AstcPatternEffort;

/* A block is troublesome if one partition leaves it more than a certain squared error a texel. Only then
 * does it get partitions, and all the trials. Any other is easy. */
typedef struct {
    float plane_gain; /* a second plane is predicted if it may take away this share of the error */
    float trouble, drawn_trouble; /* that error, in a photographed block and in a drawn one */
    float great_trouble;          /* above this, three partitions are tried even where two did not help */
    AstcPatternEffort patterns[2];
    int trials, easy_trials; /* candidates that are encoded, for a troublesome block and for another */
    int polish, easy_polish; /* likewise, 1 if the winner is refined */
    float hope;              /* a candidate is skipped unless this share of its prediction would win */
    int spans;               /* ways tried to lay the weights' levels over their values */
    int sweeps;              /* through the weights, in each of their two solutions */
    int both_ways;           /* endpoints that blue contraction suits are also tried without */
} AstcEffort;

/* A block's plan (plan.h) takes four words in each of this many rows. */
#define ASTC_PLAN_ROWS(trials) (3 + (trials) / 2)
/* Blocks are sorted by a number below this. */
#define ASTC_KEYS 32
/* The encoder's third pass hands on a word in each of this many rows: an entry of the order, and a block. */
#define ASTC_HANDED_ROWS 5

typedef struct {
    AstcFootprint footprint;
    EncodeParams encode;
    AstcEffort effort;
} AstcParams;
