/* Joins the current document to the view's options, and tells the widgets when to look again. */
#pragma once

#include "ui/model/scene.h"

typedef enum {
    MS_CHANGE_CONTENT = 1,
    MS_CHANGE_POINTING = 2, /* the camera or the marks */
    MS_CHANGE_PROGRESS = 4,
    MS_CHANGE_ANY = 7,
} MsChange;

#define MS_TYPE_INSPECTION (ms_inspection_get_type())
G_DECLARE_FINAL_TYPE(MsInspection, ms_inspection, MS, INSPECTION, GObject)

/* Anyone may read it. Emits "changed" with the MsChange flags, at most once for each turn of the main loop.
 */
struct _MsInspection {
    GObject parent_instance;
    MsView *view;
    MsScene scene;

    /*< private >*/
    MsMapKind usual_heat;
    int worst_steps; /* asked for, and waiting for the blocks to be ranked */
    MsChange changes;
    guint announcing, ticking, ticks;
};

/* NULL for none. Each document keeps its own camera. */
void ms_inspection_set_document(MsInspection *self, MsDocument *document);

/* These give something to change at once, and announce the change. */
MsCamera *ms_inspection_move_camera(MsInspection *self);
MsMarks *ms_inspection_move_marks(MsInspection *self);

/* Pins and centres the active column's next worst block, or with -1 the one before. */
void ms_inspection_step_worst(MsInspection *self, int step);
