#pragma once

#include "core/image/image.h"

/* A panorama of clouds over hills, in linear light. It has no sun, since that one moves by itself. */
MsImage *ms_daylight_new(GError **error);
