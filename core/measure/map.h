/* Where two pictures differ: a number for each texel or block, and ways to show it. */
#pragma once

#include "core/measure/measure.h"
#include "core/measure/sight.h"

typedef enum {
    MS_MAP_ERROR, /* the largest difference among the channels, of 255 */
    MS_MAP_SSIM,  /* 1 - SSIM */
    MS_MAP_BLOCK, /* each block's root mean square error, of 255 */
    MS_MAP_ANGLE, /* degrees between normals */
    MS_MAP_LOG,   /* HDR: the largest difference among the channels, in stops */
    MS_MAP_PITCH, /* |2 p(x) - p(x - d) - p(x + d)| / 2 in one picture, of 255 */
    MS_MAP_COUNT,
} MsMapKind;

/* Fixed, so that one colour means one amount in every heatmap. */
typedef struct {
    const char *name;  /* "error", as the command line spells it */
    const char *label; /* translate with gettext */
    const char *unit;  /* likewise; may be empty, which gettext must not be given */
    double full;       /* the value that gets the brightest colour at a gain of 1 */
} MsMapScale;

const MsMapScale *ms_map_scale(MsMapKind kind);

typedef struct {
    MsMapKind kind;
    MsChannels channels;
    int level, slice;
    int block_width, block_height; /* for MS_MAP_BLOCK; 0 means 4 */
    double pitch;                  /* for MS_MAP_PITCH: d, in texels */
    /* Outside it the map is 0. The pitch check is 0 too wherever it would reach outside. */
    MsRegion region;
    Sight sight; /* as the score takes it, so that what cannot be seen stays black; not for the pitch check */
} MsMapParams;

typedef struct {
    MsMapKind kind;
    MsPlane *values;             /* one float a cell; transient unless the caller keeps it */
    int cell_width, cell_height; /* in texels */
    int width, height;           /* of the picture */
} MsMap;

/* Queues a map of two plain images of one size. The pitch check looks at `other` alone, and `reference` may
 * then be NULL. */
MsMap *ms_map_new(MsRun *run, MsImage *reference, MsImage *other, const MsMapParams *params, GError **error);
void ms_map_free(MsMap *map);

/* At a texel of a map that was kept, once the run has finished. */
float ms_map_value(const MsMap *map, int x, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsMap, ms_map_free)
