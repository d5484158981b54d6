/* Moves pictures between HDR and the range of a display. */
#pragma once

#include "core/prepare/prepare.h"

/* As ms_convert_samples(), but colour keeps its look: floats hold linear light and integers sRGB.
 * An integer image that is tagged linear is data, and keeps its values. Light above 1 is clipped. */
MsImage *ms_change_range(MsRun *run, MsImage *plain, MsSample sample, GError **error);

/* A prepared picture on the scale of a format's texels, in any sample type: colour is light in floats and
 * sRGB in integers, and -1 to 1 is spread over a signed format's integers. Floats are not clipped, so a
 * result in floats is what the format is measured against. */
MsImage *ms_rescale_for(MsRun *run, MsImage *plain, const MsAnalysis *analysis, const MsFormat *format,
                        MsSample sample, GError **error);

/* Whether integers would clip a float image's top level, which must be in host memory. */
gboolean ms_passes_white(const MsImage *plain);
/* Adds a notice for each end of the format's range that the analysed picture passes, and for a sign that the
 * format lacks. The picture's top level must be in host memory if it is HDR. `remedy` keeps light above 1. */
void ms_tell_lost_range(const MsImage *plain, const MsAnalysis *analysis, const MsFormat *format,
                        const char *remedy, GArray *notices);
