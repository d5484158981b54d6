/* One picture's place on the GPU. The old picture stays until the new one is all there. */
#pragma once

#include "core/texture/sampling.h"
#include "ui/paint/gl_texture.h"

/* It starts at zero. */
typedef struct {
    MsGlHandle handle; /* of what is shown */
    MsChannels channels;
    gboolean too_large; /* for the driver */

    /*< private >*/
    MsGlTexture *shown, *coming;
    MsChannels coming_channels;
} MsLayer;

/* Needs ms_render_works(). */
void ms_layer_set(MsLayer *layer, MsImage *plain, int first_level, MsSampling sampling);
gboolean ms_layer_is_behind(const MsLayer *layer);
/* Works for a few milliseconds, if it is behind. Returns whether the new picture is now shown. */
gboolean ms_layer_advance(MsLayer *layer);
void ms_layer_clear(MsLayer *layer);
