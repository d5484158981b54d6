/* The library's rows, as a table or by their memory, with the filters and the selection. */
#pragma once

#include "ui/batch/library.h"

#include <adwaita.h>

#define MS_TYPE_BATCH_LIST (ms_batch_list_get_type())
G_DECLARE_FINAL_TYPE(MsBatchList, ms_batch_list, MS, BATCH_LIST, AdwBin)

/* Emits "selected" when the selection changes. */
void ms_batch_list_set_up(MsBatchList *self, MsLibrary *library);
/* MsBatchRow, from the top. The array is replaced with each change, and never changed. */
GPtrArray *ms_batch_list_get_selected(MsBatchList *self);
/* Selects just this row, and brings it into view. */
void ms_batch_list_select(MsBatchList *self, MsBatchRow *row);
void ms_batch_list_find(MsBatchList *self);
/* For a row; FALSE if none is on screen. */
gboolean ms_batch_list_take_focus(MsBatchList *self);
