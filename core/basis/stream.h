/* What BasisLZ's reader and writer agree on, after the appendices of the KTX 2.0 specification. */
#pragma once

#include "core/basis/block.h"

/* The global data: this, an MsBasisImage for each slice of each level, and then the three streams. */
typedef struct {
    guint16 endpoints, selectors;
    guint32 endpoints_size, selectors_size, tables_size, extended_size;
} MsBasisHeader;

typedef struct {
    guint32 flags;
    struct {
        guint32 offset, size; /* within the level */
    } parts[2];               /* colour and alpha */
} MsBasisImage;

#define MS_BASIS_P_FRAME 2

/* Where a block gets its endpoint. One symbol says it for two blocks by two. In a frame of video that follows
 * another, the diagonal stands for the whole block of that frame. */
typedef enum { MS_FROM_LEFT, MS_FROM_ABOVE, MS_FROM_DIAGONAL, MS_FROM_STEP } MsEndpointSource;

/* The symbol for a run of the last one, and the width of the pieces of its length. */
#define MS_SOURCES_RUN 256
#define MS_SOURCES_RUN_PIECE 4
/* A run of the history's first selector has its length as a symbol, the last of which calls for pieces. */
#define MS_SELECTOR_RUN_SYMBOLS 64
#define MS_SELECTOR_RUN_PIECE 7
#define MS_SHORTEST_RUN 3

#define MS_HISTORY_SIZE_BITS 13
/* What we write. */
#define MS_HISTORY_SIZE 64

/* Each channel of an endpoint is a step from the last one's, which picks one of three codes for it. */
#define MS_FIRST_LEVEL 16
static inline int ms_level_code(guint32 last_level)
{
    return (last_level > 9) + (last_level > 21);
}

/* Selectors that were used of late, by their numbers. New ones go round its second half, and each use takes
 * one halfway to the front. A part starts with zeros. */
typedef struct {
    guint16 *slots;
    int size, newest;
} MsHistory;

static inline MsHistory ms_history_start(guint16 *slots, int size)
{
    memset(slots, 0, (gsize)size * sizeof *slots);
    return (MsHistory){slots, size, size - 1};
}

static inline int ms_history_next(const MsHistory *history)
{
    return history->newest + 1 < history->size ? history->newest + 1 : history->size / 2;
}

static inline void ms_history_add(MsHistory *history, guint16 selector)
{
    history->newest = ms_history_next(history);
    history->slots[history->newest] = selector;
}

static inline guint16 ms_history_use(MsHistory *history, int slot)
{
    guint16 selector = history->slots[slot];
    history->slots[slot] = history->slots[slot / 2];
    return history->slots[slot / 2] = selector;
}

/* The history of a part that is being written, which can be asked where a selector is. */
typedef struct {
    MsHistory history;
    guint16 slots[MS_HISTORY_SIZE];
    guint8 places[MS_BASIS_MOST_ENTRIES]; /* MS_HISTORY_SIZE for one that is not there */
} MsRecent;

static inline void ms_recent_start(MsRecent *recent, int selectors)
{
    recent->history = ms_history_start(recent->slots, MS_HISTORY_SIZE);
    memset(recent->places, MS_HISTORY_SIZE, (gsize)selectors);
    recent->places[0] = 0;
}

/* A selector is always taken from the history if it is there. Gives the place that it had. */
static inline int ms_recent_note(MsRecent *recent, guint16 selector)
{
    int from = recent->places[selector],
        to = from < MS_HISTORY_SIZE ? from / 2 : ms_history_next(&recent->history);
    if (recent->places[recent->slots[to]] == to)
        recent->places[recent->slots[to]] = (guint8)from;
    recent->places[selector] = (guint8)to;
    if (from < MS_HISTORY_SIZE)
        ms_history_use(&recent->history, from);
    else
        ms_history_add(&recent->history, selector);
    return from;
}
