/* Moves pictures between HDR and the range of a display. */
#pragma once

#include "core/prepare/prepare.h"

/* As ms_convert_samples(), but colour keeps its look: floats hold linear light and integers sRGB.
 * An integer image that is tagged linear is data, and keeps its values. Light above 1 is clipped. */
MsImage *ms_change_range(MsRun *run, MsImage *plain, MsSample sample, GError **error);
/* The same for the roles of colour. The others keep their values. */
MsImage *ms_change_range_as(MsRole role, MsRun *run, MsImage *plain, MsSample sample, GError **error);

/* Says what that would clip in a float image's top level, which must be in host memory, and that
 * `remedy` keeps it. NULL if nothing would be clipped. */
char *ms_describe_clipping(const MsImage *plain, const char *remedy);
