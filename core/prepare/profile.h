/* Converts colour from an embedded ICC profile to sRGB. */
#pragma once

#include "core/device/run.h"

/* Takes an image of one level with integer samples. It comes back itself if the profile is NULL, is
 * as good as sRGB, or cannot be used. */
MsImage *ms_convert_profile(MsRun *run, MsImage *top, GBytes *profile, GError **error);
