/* One output of a batch, as an item of a list. */
#pragma once

#include "core/report/report.h"

#define MS_TYPE_BATCH_ROW (ms_batch_row_get_type())
G_DECLARE_FINAL_TYPE(MsBatchRow, ms_batch_row, MS, BATCH_ROW, GObject)

/* Anyone may read it. Emits "changed". */
struct _MsBatchRow {
    GObject parent_instance;
    MsBatch *batch; /* keeps the item alive */
    MsReportRow content;
    double progress; /* 0 to 1 while it is being worked on, and else negative */
};

/* Makes the row stand for this item, as that is now. */
void ms_batch_row_update(MsBatchRow *self, MsBatch *batch, const MsItem *item);
/* What stays the same of an output from plan to plan. */
char *ms_batch_row_key(const MsItem *item);
