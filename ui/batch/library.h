/* The Batch page's model: what is to be converted, how, and where each output stands. After every
 * change it plans again in the background. */
#pragma once

#include "core/batch/watch.h"
#include "ui/batch/errand.h"
#include "ui/batch/row.h"
#include "ui/timing/device_choice.h"

#define MS_TYPE_LIBRARY (ms_library_get_type())
G_DECLARE_FINAL_TYPE(MsLibrary, ms_library, MS, LIBRARY, GObject)

/* What to do next; each includes those before it. */
typedef enum { MS_WISH_NOTHING, MS_WISH_PLAN, MS_WISH_CATCH_UP, MS_WISH_CONVERT, MS_WISH_REPLACE } MsWish;

/* Anyone may read it. Signals: "changed" for the inputs, the output and the preset; "progressed" for all
 * else; "judged" when many rows have new outcomes; "failed" with a message; and "kept" with the number of
 * files that a conversion would not replace unasked. */
struct _MsLibrary {
    GObject parent_instance;
    MsDeviceChoice *choice;
    GPtrArray *inputs; /* paths */
    char *output;      /* NULL while there is no input, unless one was chosen */
    MsPreset *preset;  /* may be edited too, and then ms_library_changed() called */
    MsWatch *watch;    /* or NULL */
    MsBatch *batch;    /* NULL until there is a plan */
    GListStore *rows;  /* MsBatchRow, in order of name */
    MsTotals totals;

    /*< private >*/
    gboolean output_is_chosen, closed;
    MsBatchRow *only; /* of the last conversion that was asked for */
    MsWish wish, doing;
    MsErrand *errand;
    guint starter, ticker;
    GPtrArray *by_index; /* the rows */
};

MsLibrary *ms_library_new(MsDeviceChoice *devices);
/* Stops all work for good. */
void ms_library_close(MsLibrary *self);

/* The first also suggests an output folder. */
void ms_library_add(MsLibrary *self, const char *path);
void ms_library_remove(MsLibrary *self, guint index);
void ms_library_set_output(MsLibrary *self, const char *folder);

void ms_library_take_preset(MsLibrary *self, MsPreset *preset);
void ms_library_changed(MsLibrary *self);

/* While on, whatever is out of date is converted. */
void ms_library_set_watching(MsLibrary *self, gboolean watching);

/* Everything that is out of date, or just one row. */
void ms_library_convert(MsLibrary *self, MsBatchRow *only);
/* The last conversion again, replacing what it kept. */
void ms_library_replace_kept(MsLibrary *self);
void ms_library_cancel(MsLibrary *self);

/* The most that it is doing or about to do. */
MsWish ms_library_get_activity(MsLibrary *self);
