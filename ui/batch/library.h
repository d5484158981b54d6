/* The Batch page's model: where each of a project's outputs stands. After every
 * change it plans again in the background. */
#pragma once

#include "core/batch/watch.h"
#include "ui/batch/errand.h"
#include "ui/batch/project.h"
#include "ui/batch/row.h"
#include "ui/timing/device_choice.h"

#define MS_TYPE_LIBRARY (ms_library_get_type())
G_DECLARE_FINAL_TYPE(MsLibrary, ms_library, MS, LIBRARY, GObject)

/* What to do next; each includes those before it. */
typedef enum { MS_WISH_NOTHING, MS_WISH_PLAN, MS_WISH_CATCH_UP, MS_WISH_CONVERT, MS_WISH_REPLACE } MsWish;

/* Anyone may read it. Signals: "asking" before it converts, for edits that are still being typed;
 * "progressed" for any change; "judged" when rows have new outcomes, with whether only overrides led to them;
 * "failed" with a message; and "kept" with the number of files that a conversion would not replace unasked.
 */
struct _MsLibrary {
    GObject parent_instance;
    MsDeviceChoice *choice;
    MsProject *project;
    MsWatch *watch;   /* or NULL */
    MsBatch *batch;   /* NULL until there is a plan */
    GListStore *rows; /* MsBatchRow, in order of name */
    MsTotals totals;

    /*< private >*/
    MsTotals by_target[1 + 8 * sizeof(MsTargets)];
    char *first_input;
    gboolean closed;
    gboolean overriding, reordered; /* now; and by other changes, since the last judgement */
    GHashTable *only;               /* of the last conversion that was asked for */
    MsWish wish, doing;
    MsErrand *errand;
    guint starter, ticker;
    GPtrArray *by_index; /* the rows */
};

MsLibrary *ms_library_new(MsDeviceChoice *devices, GSettings *settings);
/* Stops all work for good. */
void ms_library_close(MsLibrary *self);

/* As ms_project_commit(), for edits to some rows. */
void ms_library_commit_overrides(MsLibrary *self);

/* The item is one of the batch's. */
MsBatchRow *ms_library_row_of(MsLibrary *self, const MsItem *item);
/* The target may be NULL. */
const MsTotals *ms_library_totals_of(MsLibrary *self, const MsTarget *target);

/* While on, whatever is out of date is converted. */
void ms_library_set_watching(MsLibrary *self, gboolean watching);

/* Everything that is out of date, or just an array of rows. */
void ms_library_convert(MsLibrary *self, const GPtrArray *only);
/* The last conversion again, replacing what it kept. */
void ms_library_replace_kept(MsLibrary *self);
void ms_library_cancel(MsLibrary *self);

/* The most that it is doing or about to do. */
MsWish ms_library_get_activity(MsLibrary *self);
