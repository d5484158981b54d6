/* Converts colour from an embedded ICC profile to sRGB. */
#pragma once

#include "core/device/run.h"

/* Converts each slice of `image` by the profile that `source` has for it. Floats become linear light. The
 * image comes back itself if each profile is missing, is as good as sRGB, or cannot be used. */
MsImage *ms_convert_profile(MsRun *run, MsImage *image, const MsImage *source);
/* Adds a notice of what that does, if it does anything. */
void ms_tell_profiles(const MsImage *source, GArray *notices);
