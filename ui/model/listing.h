/* The variants that a document lists under one recipe: the core's ranking for each platform, and formats that
 * were asked for by name. It holds plain figures, and no picture. */
#pragma once

#include "core/texture/ranking.h"
#include "ui/model/variant.h"

typedef struct {
    const MsTarget *target;
    MsRanking *ranking; /* NULL if it loads nothing that suits */
    GArray *notices;    /* MsNotice: why not, or else what to know about its star */

    /*< private >*/
    const MsContender *advised; /* that the notices are about */
} MsPlatform;

typedef struct {
    MsRecipe recipe;
    GArray *platforms; /* MsPlatform */
    GArray *rows;      /* MsVariant: platform by platform, and then those that have no target */

    /*< private >*/
    GPtrArray *named; /* MsRanking, of one format each */
} MsListing;

/* In all of these, `base` is the document's analysed source. */

/* With no target chosen it also lists the other formats that are worth comparing. */
MsListing *ms_listing_new(MsPrepared *base, const MsRecipe *recipe, MsTargets chosen);
void ms_listing_free(MsListing *listing);

static inline MsPlatform *ms_listing_platform(const MsListing *listing, guint index)
{
    return &g_array_index(listing->platforms, MsPlatform, index);
}

/* NULL if the variant cannot be made, or its format has not been listed. */
MsContender *ms_listing_find(const MsListing *listing, MsVariant variant);
/* Lists and gives the nearest variant that can be made: for its own platform, or else for one that ranks such
 * formats, or else for none. */
MsVariant ms_listing_add(MsListing *listing, MsPrepared *base, MsVariant wanted);

/* What converts the source to a listed variant. */
MsRequest ms_listing_request(const MsListing *listing, MsVariant variant);

/* Whether the scores so far have decided it. */
gboolean ms_platform_star(const MsPlatform *platform, MsVariant *star);
/* Brings each platform's notices up to its star. */
void ms_listing_advise(MsListing *listing, MsPrepared *base);
