/* The Inspect page: the open textures, and everything that shows the current one. */
#pragma once

#include "ui/model/inspection.h"
#include "ui/stage/stage.h"
#include "ui/timing/device_choice.h"

#define MS_TYPE_INSPECT_PAGE (ms_inspect_page_get_type())
G_DECLARE_FINAL_TYPE(MsInspectPage, ms_inspect_page, MS, INSPECT_PAGE, AdwBin)

/* Emits "opened" with the path of each local file that it has read, and "gathered" with the MsOrigin of
 * each pack or cubemap. */

/* Once the page is in its window, to which it adds the action groups "view" and "inspect". */
void ms_inspect_page_set_up(MsInspectPage *self, MsDeviceChoice *devices, GSettings *settings);

/* Takes the source and reads it, after those before it. If that fails, a toast says why and nothing
 * else changes. With `compare`, it joins the current texture rather than opening beside it. */
void ms_inspect_page_open(MsInspectPage *self, MsOpened *source, gboolean compare);
/* Reads it likewise, but leaves the current texture on view. The document is NULL if it could not be read.
 * The owner must last as long as the page. */
typedef void (*MsFetchedFunc)(gpointer owner, MsDocument *document);
void ms_inspect_page_fetch(MsInspectPage *self, MsOpened *source, MsFetchedFunc fetched, gpointer owner);
/* Even one that has been closed. */
void ms_inspect_page_show(MsInspectPage *self, MsDocument *document);
void ms_inspect_page_close_current(MsInspectPage *self);
void ms_inspect_page_step(MsInspectPage *self, int step);
/* FALSE, after a toast, for a file that is open as an original. */
gboolean ms_inspect_page_may_write(MsInspectPage *self, const char *path);

/* What converts the current texture to its active column; FALSE if that is no format. */
gboolean ms_inspect_page_get_request(MsInspectPage *self, MsRequest *request);
/* Gives the current texture the request's settings and, if it names one, its format. */
void ms_inspect_page_show_request(MsInspectPage *self, const MsRequest *request);

/* Shows where a drop would go while a drag is over the window; NAN hides that. Returns whether a drop
 * at this distance from the window's left would compare. */
gboolean ms_inspect_page_aim_drop(MsInspectPage *self, double x);
void ms_inspect_page_show_sidebar_page(MsInspectPage *self, const char *name);

MsInspection *ms_inspect_page_get_inspection(MsInspectPage *self);
GSettings *ms_inspect_page_get_settings(MsInspectPage *self);
MsStage *ms_inspect_page_get_stage(MsInspectPage *self);
