/* What the renderer is told of a studio. */
#include "ui/material/studio.h"

#include <math.h>

#define SUNLIGHT 2.6f

int ms_studio_column(const MsStudio *self, const MsStudioMap *map)
{
    const MsDocument *document = map->document;
    for (int i = 0; i < document->column_count; i++) {
        int column = (document->active + i) % document->column_count;
        /* A compared file, or a format that no platform loads, stands for them all while it is highlighted.
         */
        if (document->columns[column].target == self->target || (i == 0 && !document->columns[column].target))
            return column;
    }
    return -1;
}

const MsOutcome *ms_studio_outcome(const MsStudio *self, const MsStudioMap *map)
{
    int column = ms_studio_column(self, map);
    return column < 0 ? NULL : ms_document_get_outcome(map->document, map->document->columns[column]);
}

gboolean ms_map_has_green_down(const MsStudioMap *map)
{
    const MsPrepared *base = map->document->base;
    return (map->green == MS_GREEN_UNKNOWN && base ? base->analysis.green : map->green) == MS_GREEN_DOWN;
}

MsMaterial *ms_studio_material(const MsStudio *self)
{
    MsMaterial *material = ms_material_of((char *[]){NULL});
    g_free(material->stem);
    material->stem = g_strdup(self->stem);
    for (guint i = 0; i < self->maps->len; i++) {
        const MsStudioMap *map = self->maps->pdata[i];
        const MsOpened *source = map->document->source;
        if (map->slot == MS_SLOT_NONE)
            continue;
        material->files[map->slot] =
            (MsMaterialFile){g_strdup(source->path ? source->path : source->name), map->reason};
        memcpy(material->files[map->slot].holds, map->holds, sizeof map->holds);
    }
    return material;
}

MsShot ms_studio_shot(const MsStudio *self)
{
    const MsViewOptions *options = &self->view->options;
    MsShot shot = {.sky = self->light.handle,
                   .solid = (MsSolid)options->solid,
                   .sunlight = options->sun ? SUNLIGHT : 0,
                   .exposure = (float)exp2(options->exposure),
                   .repeats = (float)options->repeats,
                   .anisotropy = options->anisotropy};
    ms_rig_aim(&self->rig, &shot);
    return shot;
}

/* Until a map is encoded, its original stands in. */
static MsSupply supply_from(const MsStudioMap *map, MsMaterialValue value, gboolean original)
{
    const MsLayer *layer =
        original || map->bypassed || !map->compressed.handle.name ? &map->original : &map->compressed;
    return (MsSupply){layer->handle, layer->channels, MAX(value.channel, 0),
                      map->slot == MS_SLOT_NORMAL && value.channel == MS_ANY_CHANNEL
                          ? ms_map_has_green_down(map)
                          : value.invert};
}

static void settle_opacity(MsSurface *surface, const MsStudioMap *colour)
{
    const MsPrepared *base = colour->document->base;
    if (!base || !base->analysis.alpha_is_opacity || base->analysis.alpha == MS_ALPHA_OPAQUE) {
        surface->supplies[MS_TERM_OPACITY] = (MsSupply){0};
        return;
    }
    surface->premultiplied = base->picture->premultiplied;
    if (base->analysis.role == MS_ROLE_CUTOUT)
        surface->cutoff = (float)MAX(base->preparing.alpha_cutoff, 1e-4);
}

MsSurface ms_studio_surface(const MsStudio *self, gboolean original)
{
    static const MsSlot slots[MS_TERM_COUNT] = {MS_SLOT_OCCLUSION, MS_SLOT_ROUGHNESS, MS_SLOT_METAL,
                                                MS_SLOT_ALPHA,     MS_SLOT_COLOUR,    MS_SLOT_EMISSIVE,
                                                MS_SLOT_NORMAL};
    g_autoptr(MsMaterial) material = ms_studio_material(self);
    MsSurface surface = {0};
    for (MsTerm term = 0; term < MS_TERM_COUNT; term++) {
        MsMaterialValue value = ms_material_value(material, slots[term]);
        const MsStudioMap *map = ms_studio_find(self, value.file);
        /* Light and normals take a whole map. */
        if (!map || (term >= MS_TERM_COLOUR && value.channel != MS_ANY_CHANNEL))
            continue;
        surface.supplies[term] = supply_from(map, value, original);
        if (term == MS_TERM_OPACITY && map->slot == MS_SLOT_COLOUR)
            settle_opacity(&surface, map);
    }
    return surface;
}
