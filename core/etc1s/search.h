/* The state of one search for ETC1S blocks. Private to this folder; encode.c gives the method.
 *
 * Every cost is in bits: a block's squared error counts as so many bits by the block's weight. */
#pragma once

#include "core/basis/numbering.h"
#include "core/basis/stream.h"
#include "core/device/run.h"
#include "kernels/etc1s/params.h"

/* Once the codebook is full, the worst blocks must still be told from the bad. */
#define MS_ETC1S_MOST_REGRET 2047

/* What etc1s_fit writes. */
typedef struct {
    guint32 endpoint;
    union {
        float error;    /* below 0 for alpha that has to stay exact */
        guint32 regret; /* later: the bits that its selector costs, with its error beyond the best one's */
    };
} MsEtc1sFit;

/* What etc1s_match reads. */
typedef struct {
    guint32 endpoint : ETC1S_ENDPOINT_BITS;      /* its code */
    guint32 selector : 32 - ETC1S_ENDPOINT_BITS; /* its number */
    float weight;
} MsEtc1sChoice;

/* The colour or the alpha of one slice. */
typedef struct {
    MsPlane *texels, *blocks;
    Etc1sParams params;
    MsPlane *fits, *choices, *matches;
} MsEtc1sPart;

/* The rows of blocks that one task takes. They depend on the picture alone, so threads change no byte. */
typedef struct {
    const MsEtc1sPart *part;
    int top, bottom;
    MsEtc1sChoice *above, *below; /* copies of the rows around it, as they were before a sweep; or NULL */
} MsEtc1sStrip;

typedef struct {
    int count;
    guint32 codes[MS_BASIS_MOST_ENTRIES + 1];       /* rising, and then one that no endpoint has */
    float keeps[MS_BASIS_MOST_ENTRIES + 1];         /* each user's share of what an entry costs */
    guint16 ranks[ETC1S_ENDPOINT_CODES];            /* how many entries have a lower code */
    float step_bits[2 * MS_BASIS_MOST_ENTRIES + 1]; /* by the step plus MS_BASIS_MOST_ENTRIES */
    float usual_step_bits;
    float new_keep; /* of an endpoint that is not there yet */
} MsEtc1sEndpoints;

typedef struct {
    MsNumbering numbering; /* the flat ones are always there */
    int listed;            /* how many of the first are worth a search */
    struct {
        float bits;           /* to name it, outside the history */
        float keep, own_keep; /* a user's share of what it costs, for one who joins and one who has it */
    } costs[MS_BASIS_MOST_ENTRIES];
    float slot_bits[MS_HISTORY_SIZE];
} MsEtc1sSelectors;

typedef struct {
    GArray *parts, *strips;
    gsize blocks; /* of all parts */
    MsEtc1sEndpoints endpoints;
    MsEtc1sSelectors selectors;
    const MsContext *context;
} MsEtc1sSearch;

static inline MsEtc1sFit *ms_etc1s_fits(const MsEtc1sPart *part, int y)
{
    return (MsEtc1sFit *)ms_plane_row(part->fits, y);
}

static inline MsEtc1sChoice *ms_etc1s_choices(const MsEtc1sPart *part, int y)
{
    return (MsEtc1sChoice *)ms_plane_row(part->choices, y);
}

/* Every row of every part, until the search is cancelled. */
#define MS_ETC1S_EACH_ROW(search, part, y)                                                     \
    for (const MsEtc1sPart *(part) = (const MsEtc1sPart *)(search)->parts->data;               \
         (part) < (const MsEtc1sPart *)(search)->parts->data + (search)->parts->len; (part)++) \
        for (int(y) = 0; (y) < (part)->fits->height && !ms_etc1s_stopped(search); (y)++)

static inline gboolean ms_etc1s_stopped(const MsEtc1sSearch *search)
{
    return g_cancellable_is_cancelled(search->context->cancellable);
}

/* Into how many tasks a codebook's entries are dealt, by their low bits. */
static inline int ms_etc1s_shares(MsPool *pool)
{
    int shares = 1;
    while (2 * shares <= ms_pool_threads(pool))
        shares *= 2;
    return shares;
}

/* What it takes to name a symbol of that share. It is within 0.01 of the logarithm, which is not the same on
 * every system. */
static inline float ms_etc1s_bits(float count, float total)
{
    union {
        float value;
        guint32 bits;
    } ratio = {total / count};
    float fraction = (float)(ratio.bits & 0x7fffff) * 0x1p-23f;
    return (float)((int)(ratio.bits >> 23) - 127) + fraction + 0.346f * fraction * (1 - fraction);
}

/* endpoints.c */

/* Lists the endpoints that the blocks have, coarsening some if there are too many, and learns their costs. */
void ms_etc1s_list_endpoints(MsEtc1sSearch *search);
/* Moves each to where it serves its blocks best. The list is then out of date. */
void ms_etc1s_refit_endpoints(MsEtc1sSearch *search);

/* selectors.c */

/* Drops the selectors that no block has, gives up to `most` blocks that are badly served one of their own,
 * and learns the costs. The new ones and the `kept` commonest are listed. With 0 kept no match follows, so a
 * block gets a selector only if that pays by itself. */
void ms_etc1s_list_selectors(MsEtc1sSearch *search, int most, int kept);
/* Gives each the paints that serve its blocks best. The list is then out of date. */
void ms_etc1s_refit_selectors(MsEtc1sSearch *search);
/* The listed ones, for etc1s_match. */
MsPlane *ms_etc1s_selector_groups(const MsEtc1sSelectors *selectors);

/* sweep.c */

typedef enum {
    MS_SWEEP_ENDPOINTS = 1, /* those of its neighbours */
    MS_SWEEP_SELECTORS = 2, /* without it, a block counts on getting whichever it likes */
    MS_SWEEP_NEARBY = 4,    /* the endpoints around the best of those, too */
} MsEtc1sSweep;

/* Lets each block of the strip choose again. */
void ms_etc1s_sweep(const MsEtc1sSearch *search, const MsEtc1sStrip *strip, MsEtc1sSweep kind);
