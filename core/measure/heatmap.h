/* Error maps in colour. */
#pragma once

#include "core/measure/map.h"

#define MS_HEAT_STEPS 256

/* MS_HEAT_STEPS opaque sRGB texels from black to pale yellow, in equal steps of perceived lightness. */
const guint8 *ms_heat_colors(void);

/* The map as an RGBA8 picture, with its labelled scale in a strip below. */
MsImage *ms_heatmap_render(const MsMap *map, double gain, GError **error);
