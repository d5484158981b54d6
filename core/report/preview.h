/* Small pictures of a written output, for the report. Private to this folder. */
#pragma once

#include "core/report/report.h"

#define MS_PREVIEW_SIDE 160

/* PNG files in Base64; NULL where one could not be made. */
typedef struct {
    char *thumbnail, *heatmap;
} MsPreview;

MsPreview ms_preview_new(const MsReportRow *row, const MsContext *context);
void ms_preview_clear(MsPreview *preview);
