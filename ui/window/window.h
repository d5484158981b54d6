/* The main window. Its pages are the children of the view stack in window.ui.
 *
 * Actions for any widget inside it: "win.open-path" (s) opens a file in Inspect, and "win.toast" (s)
 * shows a line of plain text. */
#pragma once

#include "ui/batch/page.h"
#include "ui/inspect/page.h"
#include "ui/material/page.h"

#define MS_TYPE_WINDOW (ms_window_get_type())
G_DECLARE_FINAL_TYPE(MsWindow, ms_window, MS, WINDOW, AdwApplicationWindow)

MsWindow *ms_window_new(GtkApplication *application);

/* Where everything goes that is dropped, pasted, chosen or named on the command line. With `compare`,
 * the files join the current texture. With a folder among them, they all go to Batch. The maps of one
 * material go to Material, and six faces become a cubemap. */
void ms_window_open(MsWindow *self, GFile *const *files, int count, gboolean compare);
/* Opens the bytes of a picture file, which have no file of their own. */
void ms_window_open_bytes(MsWindow *self, GBytes *bytes, const char *name);

/* "inspect", "material" or "batch"; the action "win.page" (s) does the same. */
void ms_window_show_page(MsWindow *self, const char *name);
MsMaterialPage *ms_window_get_material_page(MsWindow *self);
MsInspectPage *ms_window_get_inspect_page(MsWindow *self);
MsBatchPage *ms_window_get_batch_page(MsWindow *self);
