/* Everything that the Inspect page shows at one moment. Widgets read it; MsInspection keeps it true. */
#pragma once

#include "ui/model/camera.h"
#include "ui/model/column.h"
#include "ui/model/document.h"
#include "ui/model/view.h"

/* In place of a column's number. */
#define MS_ORIGINAL (-1)

/* What the user points at, in sheet positions. */
typedef struct {
    gboolean hovering, pinned, has_region;
    gboolean ranks_blocks; /* from the first visit to a worst block, since ranking takes time */
    int hovered;           /* column */
    double x, y, pin_x, pin_y;
    double from_x, from_y, to_x, to_y; /* the region's corners, as dragged */
} MsMarks;

typedef struct {
    MsDocument *document; /* with none, nothing below means anything */
    const MsViewOptions *options;
    MsCamera camera;
    MsMarks marks;

    MsShape shape; /* of what is shown */
    MsPlace place;
    MsAnalysis analysis; /* its role is auto until the picture has been prepared */
    gboolean alone;
    int column_count, active;
    MsColumn original, columns[MS_MAX_COLUMNS];
} MsScene;

/* The texel under the pointer, or else the pinned one. */
typedef struct {
    MsSpot spot;
    int column;
    const MsPlane *original, *plane; /* either may be NULL */
    MsRegion block;                  /* the texels of its block */
    int block_x, block_y;            /* where the file stores that */
} MsProbe;

const MsColumn *ms_scene_column(const MsScene *scene, int column);
const char *ms_scene_name(const MsScene *scene, int column);
const MsOutcome *ms_scene_outcome(const MsScene *scene, int column);
/* Whether the column's picture can be measured against the original. */
gboolean ms_scene_can_compare(const MsScene *scene, int column);
/* Of the level on view; each is NAN until measured. */
MsMetrics ms_scene_metrics(const MsScene *scene, int column);
/* The share of a level that passes the alpha test; NAN until counted. */
double ms_scene_coverage(const MsScene *scene, int column, int level);
/* In texels of the level on view, so larger for a smaller picture; 4x4 for one that has no blocks. */
void ms_scene_block_size(const MsScene *scene, int column, int *width, int *height);

gboolean ms_scene_probe(const MsScene *scene, MsProbe *probe);
/* The dragged region in the level's texels, within the slice where the drag began. */
gboolean ms_scene_region(const MsScene *scene, int *slice, MsRegion *region);

Look ms_scene_look(const MsScene *scene);
gboolean ms_scene_is_lit(const MsScene *scene);

/* What the view now calls for; it has no picture if that is nothing. */
MsQuestion ms_scene_question(const MsScene *scene, int column, MsTopic topic);
