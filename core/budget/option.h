/* The ways in which a budget may ship one texture. */
#pragma once

#include "core/texture/ranking.h"

/* What an option comes to. */
typedef struct {
    guint64 download; /* 0 if it is not known */
    double score;
} MsWorth;

/* It holds no pointer, so that it can be kept in a file as it is. */
typedef struct {
    guint8 format, container; /* within ms_formats and ms_containers */
    guint8 halvings;          /* of the size that the request gives */
    guint8 resize, rdo, flipped, levels;
    guint8 last_resort; /* only for when no blocks reach the bar */
    guint16 max_size, width, height;
    guint64 memory;
    MsWorth guessed; /* from `fast` */
    MsWorth weighed; /* as it would be written, once somebody has tried that */
} MsOption;

typedef struct {
    gboolean downloads; /* guess at those too */
    gboolean strengths; /* offer RDO too, for smaller ones */
} MsOptionsParams;

/* The part of a request that decides its options. */
MsRequest ms_options_request(const MsRequest *request);
/* An array of MsOption whose first is at the full size, and the bar that the request would have unshifted. */
GArray *ms_options_new(MsPrepared *prepared, const MsRequest *request, const MsOptionsParams *params,
                       double *bar, const MsContext *context, GError **error);
/* The request that the option answers, with nothing left to choose. */
MsRequest ms_option_request(const MsOption *option, const MsRequest *request);
