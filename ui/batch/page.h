/* The Batch page: a library's plan, its progress and its outcome. */
#pragma once

#include "ui/batch/library.h"
#include "ui/inspect/page.h"

#define MS_TYPE_BATCH_PAGE (ms_batch_page_get_type())
G_DECLARE_FINAL_TYPE(MsBatchPage, ms_batch_page, MS, BATCH_PAGE, AdwBin)

/* Rows open in `inspect`, whose settings it shares. The page has the actions "batch.*". */
void ms_batch_page_set_up(MsBatchPage *self, MsDeviceChoice *devices, MsInspectPage *inspect);
/* A folder or a file that was dropped. */
void ms_batch_page_add(MsBatchPage *self, GFile *file);

MsLibrary *ms_batch_page_get_library(MsBatchPage *self);
/* Cancelled when the page goes. */
GCancellable *ms_batch_page_get_cancellable(MsBatchPage *self);
/* The button by which a choice in Inspect goes back to its row, for the header bar. It shows itself when it
 * can serve. */
GtkWidget *ms_batch_page_get_return_button(MsBatchPage *self);
/* For a row; FALSE if none is on screen. */
gboolean ms_batch_page_take_focus(MsBatchPage *self);
