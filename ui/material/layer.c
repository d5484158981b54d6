#include "ui/material/layer.h"

static gboolean holds(const MsGlTexture *texture, const MsImage *plain, MsSampling sampling)
{
    return texture && texture->image == plain && texture->srgb == sampling.srgb;
}

void ms_layer_set(MsLayer *layer, MsImage *plain, int first_level, MsSampling sampling)
{
    if (holds(layer->coming, plain, sampling))
        return;
    g_clear_pointer(&layer->coming, ms_gl_texture_free);
    if (holds(layer->shown, plain, sampling))
        return;
    MsGlTexture *coming = ms_gl_texture_new(plain, first_level, sampling.srgb);
    if (!coming)
        ms_layer_clear(layer);
    layer->coming = coming;
    layer->coming_channels = sampling.channels;
    layer->too_large = !coming;
}

gboolean ms_layer_is_behind(const MsLayer *layer)
{
    return layer->coming != NULL;
}

gboolean ms_layer_advance(MsLayer *layer)
{
    if (!layer->coming || !ms_gl_texture_upload(layer->coming))
        return FALSE;
    g_clear_pointer(&layer->shown, ms_gl_texture_free);
    layer->shown = g_steal_pointer(&layer->coming);
    layer->handle = layer->shown->handle;
    layer->channels = layer->coming_channels;
    return TRUE;
}

void ms_layer_clear(MsLayer *layer)
{
    g_clear_pointer(&layer->shown, ms_gl_texture_free);
    g_clear_pointer(&layer->coming, ms_gl_texture_free);
    *layer = (MsLayer){0};
}
