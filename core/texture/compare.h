/* Every measure between any two files' images. */
#pragma once

#include "core/image/part.h"
#include "core/measure/worst.h"
#include "core/recipe/recipe.h"

typedef struct {
    const char *name; /* of the reference, which hints at the role; or NULL */
    MsRole role;
    /* A reference that lacks the level gets its mips made, as converting it would. */
    MsPart part;
    MsRegion region;
    int worst;    /* how many blocks and peaks to rank */
    double pitch; /* 0 for no pitch check */
    double alpha_cutoff;
    gboolean keep_map;
    MsMapKind map; /* MS_MAP_COUNT for the one that suits */
} MsCompareParams;

typedef struct {
    MsMetrics metrics;
    /* Where alpha is opacity, colour under fully clear texels may have been bled over. This PSNR leaves those
     * texels out. Otherwise NAN. */
    double visible_psnr;
    /* Of the first slice, as the score sees it: MsMapCell. Index 0 is the reference, and 1 the other picture.
     */
    GArray *worst_blocks;
    GArray *pitch_peaks[2]; /* or NULL */
    GArray *coverage[2];    /* a double for each level; NULL if both are opaque */
    GArray *notices;        /* MsNotice: what the figures leave out of the reference */
    MsMap *map;             /* if kept */
} MsComparison;

/* Refuses two that differ in more than size. */
gboolean ms_check_comparable(const MsShape *a, const MsShape *b, GError **error);

/* Both images must be fully loaded. Only the channels that `other` stores are compared. Of two sizes with one
 * shape, the smaller is enlarged. */
MsComparison *ms_compare(MsImage *reference, MsImage *other, const MsCompareParams *params,
                         const MsContext *context, GError **error);
void ms_comparison_free(MsComparison *comparison);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsComparison, ms_comparison_free)
