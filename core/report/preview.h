/* Pictures of an output, for the report. Private to this folder. */
#pragma once

#include "core/report/shares.h"

/* PNG files in Base64; NULL where one was not made. */
typedef struct {
    char *icon;
    char *whole, *heatmap;
    char *original, *compressed; /* of the place with the most error */
    MsBox place;                 /* in texels */
    int width, height;           /* of the picture that it is in */
} MsPreview;

/* An MsPreview for each MsReportRow. Only the first outputs get an icon, and fewer still the rest. One that
 * is not written yet is encoded for this. Pictures in flight share so many bytes of memory. */
GArray *ms_previews_new(const GArray *rows, guint64 memory, const MsContext *context);
