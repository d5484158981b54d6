/* Converts colour from an embedded ICC profile to sRGB. */
#pragma once

#include "core/device/run.h"

/* Floats become linear light in sRGB's primaries. The image comes back itself if the profile is NULL, is
 * as good as sRGB, or cannot be used. */
MsImage *ms_convert_profile(MsRun *run, MsImage *top, GBytes *profile, GError **error);
/* A notice of what that does, or NULL if it does nothing. */
char *ms_describe_profile(GBytes *profile, MsSample sample);
