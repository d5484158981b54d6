/* The Batch page's model: what is to be converted, how, and where each output stands. After every
 * change it plans again in the background. */
#pragma once

#include "ui/batch/row.h"
#include "ui/timing/device_choice.h"

#define MS_TYPE_LIBRARY (ms_library_get_type())
G_DECLARE_FINAL_TYPE(MsLibrary, ms_library, MS, LIBRARY, GObject)

/* Signals: "changed" for the inputs, the output and the preset; "progressed" for all else; "judged" when
 * many rows have new outcomes; "failed" with a message; and "kept" with the number of files that a
 * conversion would not replace unasked. */

typedef enum { MS_LIBRARY_IDLE, MS_LIBRARY_PLANNING, MS_LIBRARY_CONVERTING } MsLibraryActivity;

MsLibrary *ms_library_new(MsDeviceChoice *devices);
/* Stops all work for good. */
void ms_library_close(MsLibrary *self);

/* Paths. The first also suggests an output folder. */
const GPtrArray *ms_library_get_inputs(MsLibrary *self);
void ms_library_add(MsLibrary *self, const char *path);
void ms_library_remove(MsLibrary *self, guint index);
/* NULL while there is no input, unless one was chosen. */
const char *ms_library_get_output(MsLibrary *self);
void ms_library_set_output(MsLibrary *self, const char *folder);

/* Borrowed. Call ms_library_changed() after editing it. */
MsPreset *ms_library_get_preset(MsLibrary *self);
void ms_library_take_preset(MsLibrary *self, MsPreset *preset);
void ms_library_changed(MsLibrary *self);

gboolean ms_library_get_watching(MsLibrary *self);
/* While on, whatever is out of date is converted. */
void ms_library_set_watching(MsLibrary *self, gboolean watching);

/* Everything that is out of date, or just one row. */
void ms_library_convert(MsLibrary *self, MsBatchRow *only);
/* The last conversion again, replacing what it kept. */
void ms_library_replace_kept(MsLibrary *self);
void ms_library_cancel(MsLibrary *self);

/* MsBatchRow, in order of name. */
GListModel *ms_library_get_rows(MsLibrary *self);
/* NULL until there is a plan. */
MsBatch *ms_library_get_batch(MsLibrary *self);
MsDevices *ms_library_get_devices(MsLibrary *self);
MsLibraryActivity ms_library_get_activity(MsLibrary *self);
const MsTotals *ms_library_get_totals(MsLibrary *self);
