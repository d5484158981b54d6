/* What a format gives the search in search.h.
 *
 * A unit is taken to be ends, which come first, and indices, which choose each texel between them. A format's
 * file includes search.h, defines the functions below, and ends with a kernel that calls rdo_search(). Its
 * row in core/format names that kernel. The search compares bytes to see what was kept, and decodes whatever
 * it is offered, so a poor fit costs nothing but the trial. */
#pragma once

#include "kernels/kernel.h"
#include "kernels/rdo/params.h"

/* A cost that no unit has. */
#define RDO_REFUSED 1e20f

/* For a large routine with several callers. Unlike with LANE_CALL, a GPU too compiles it only once. */
#define RDO_CALL static __attribute__((noinline))

/* What a trial does to its lender. */
typedef enum { RDO_KEEP, RDO_FIT_INDICES, RDO_FIT_ENDS, RDO_JOIN, RDO_MOVES } RdoMove;

#define RDO_MOST_TRIES 16

typedef struct {
    int words;            /* 2 or 4 */
    int channels;         /* 1, 3 or 4 */
    int side;             /* of the block in texels; 0 if the parameters give its size */
    int anchored;         /* the first texel lies nearer the first end, and either end may be the brighter */
    int coarse;           /* its ends are so coarse that it takes half the care over tiles (error.h) */
    int tries[RDO_MOVES]; /* lenders from the screens that get each move */
    int rows;             /* of blocks either way, that are screened halfway through the passes */
    int patterns;         /* lenders that are screened for their indices */
    int variants;         /* that rdo_vary() has */
} RdoUnit;

/* A texel is RGBA8, or with one channel, that in 256ths of a step. */
typedef struct {
    const Item *at; /* in[1] holds the format's tables, if it has any */
    const RdoParams *params;
    void *own; /* whatever the format keeps between calls */
    vu *texels, *spare;
    vu *bounds;     /* of each decoded alpha: the least, and in the high half the greatest */
    vf weights[4];  /* of each channel's squared error */
    vf roots[4];    /* of those, with the mean visibility: what the screens scale a channel by */
    vi note;        /* from the plan */
    vf detail;      /* the sum of squares that no plane through the texels explains */
    vf plain_error; /* the plain unit's sum of squares */
    vf plain_even;  /* the part of that which a plane explains */
    vf lambda;      /* what a bit is worth here */
    /* The line that fits the texels best, in scaled channels. */
    vf mean[4], axis[4];
    vf least, most, first; /* places on it, counted from the mean */
    vf variance;           /* of all places */
    float sight_base, sight_slope;
} RdoTarget;

/* A unit as one line. */
typedef struct {
    vf low[4], high[4];
    vf step;                      /* from one index to the next, as a share of the line */
    vi lends_ends, lends_indices; /* masks */
} RdoOutline;

/* A constant. */
LANE_FN RdoUnit rdo_unit(void);
/* Returns bits to add to the unit's own: a few if others can make little use of it, and RDO_REFUSED if it
 * must not be written. */
LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels);
/* Also gives each texel's place on the line, from 0 to 1. */
LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places);
/* Each fits one part of any unit to the target, and keeps the bytes of the other. */
LANE_FN void rdo_fit_indices(const RdoTarget *target, vu *unit);
LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit);
/* Gives `unit` the ends of another. */
LANE_FN void rdo_join(const RdoTarget *target, const vu *ends, vu *unit);
/* Changes or replaces the best unit so far, and says what is to be fitted then. */
LANE_FN RdoMove rdo_vary(const RdoTarget *target, int variant, vu *unit);

/* For a format that has no use for one of them. */
// clang-format off
#define RDO_NEVER_FITS_INDICES LANE_FN void rdo_fit_indices(const RdoTarget *target, vu *unit) {}
#define RDO_NEVER_JOINS LANE_FN void rdo_join(const RdoTarget *target, const vu *ends, vu *unit) {}
#define RDO_NEVER_VARIES LANE_FN RdoMove rdo_vary(const RdoTarget *target, int variant, vu *unit) { return RDO_KEEP; }
// clang-format on

LANE_FN int rdo_width(const RdoTarget *target)
{
    return rdo_unit().side ? rdo_unit().side : target->params->block_width;
}

LANE_FN int rdo_height(const RdoTarget *target)
{
    return rdo_unit().side ? rdo_unit().side : target->params->block_height;
}

LANE_FN int rdo_count(const RdoTarget *target)
{
    return rdo_width(target) * rdo_height(target);
}

/* A squared error is that of three channels, or a third as much. */
LANE_FN float rdo_breadth(void)
{
    return rdo_unit().channels == 1 ? 1.f / 3 : 1;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the counters are declared here
#define EACH_WORD(w) \
    UNROLL           \
    for (int w = 0; w < rdo_unit().words; w++)
#define EACH_CHANNEL(c) \
    UNROLL              \
    for (int c = 0; c < rdo_unit().channels; c++)
/* The first is for loops whose counter picks bits. */
#define EACH_TEXEL(target, i) \
    UNROLL                    \
    for (int i = 0; i < rdo_count(target); i++)
#define OVER_TEXELS(target, i) \
    NO_UNROLL                  \
    for (int i = 0; i < rdo_count(target); i++)
// NOLINTEND(bugprone-macro-parentheses)

LANE_FN vf rdo_sample(vu texel, int c)
{
    return rdo_unit().channels == 1 ? to_float(as_vi(texel)) * 0x1p-8f : to_float(byte_of(texel, c));
}

/* How much a texel's colour counts. */
LANE_FN vf rdo_sight(const RdoTarget *target, int i)
{
    if (rdo_unit().channels == 1)
        return splat(1);
    return vfma(to_float(byte_of(target->texels[i], 3)), target->sight_slope, target->sight_base);
}
