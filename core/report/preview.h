/* Pictures of an output, for the report. Private to this folder. */
#pragma once

#include "core/report/shares.h"

#define MS_ICON_SIDE 40
#define MS_PREVIEW_SIDE 144
/* In texels of the source. */
#define MS_CLOSE_UP_WIDTH 64
#define MS_CLOSE_UP_HEIGHT 48

/* PNG files in Base64; NULL where one was not made. */
typedef struct {
    char *icon;
    char *whole, *heatmap;
    char *original, *compressed; /* of the place with the most error */
    MsBox place;                 /* in texels */
    int width, height;           /* of the picture that it is in */
} MsPreview;

/* Only the icon, unless `closely`. An output that is not written yet is encoded for this. */
MsPreview ms_preview_new(const MsReportRow *row, gboolean closely, const MsContext *context);
void ms_preview_clear(MsPreview *preview);
