#include "ui/material/intake.h"

#include "ui/material/corrections.h"

static char *path_of(const MsDocument *document)
{
    return document->source->path ? (char *)document->source->path : document->source->name;
}

void ms_studio_take_sky(MsStudio *studio, MsOpened *sky, GSettings *settings)
{
    g_autofree char *uri = sky && sky->path ? g_filename_to_uri(sky->path, NULL, NULL) : NULL;
    g_settings_set_string(settings, "sky", uri ? uri : "");
    g_object_set(studio->view, "sun", !sky, NULL);
    ms_studio_set_sky(studio, sky);
}

static void place(MsStudio *studio, MsDocument *document, const MsMaterial *named)
{
    MsStudioMap *map = ms_studio_add(studio, document, named->stem);
    for (MsSlot slot = MS_SLOT_COLOUR; map->slot == MS_SLOT_NONE && slot < MS_SLOTS; slot++) {
        const MsMaterialFile *file = &named->files[slot];
        if (g_strcmp0(file->path, path_of(document)) != 0)
            continue;
        /* A name that says nothing is no reason to push a map out. */
        if (!ms_studio_find(studio, slot) || ms_name_hint(file->path).role != MS_ROLE_AUTO)
            ms_studio_assign(studio, map, slot, file->holds, file->reason);
    }
}

gboolean ms_studio_take(MsStudio *studio, const GPtrArray *documents, gboolean replacing, GSettings *settings)
{
    g_autoptr(GPtrArray) maps = g_ptr_array_new(), paths = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < documents->len; i++) {
        MsDocument *document = documents->pdata[i];
        if (ms_is_sky(&(MsSource){document->source->image, document->source->name})) {
            ms_studio_take_sky(studio, document->source, settings);
            continue;
        }
        g_ptr_array_add(maps, document);
        g_ptr_array_add(paths, path_of(document));
    }
    if (maps->len == 0)
        return FALSE;
    g_autoptr(MsMaterial) named = ms_material_of((char **)paths->pdata);
    if (replacing || (maps->len > 1 && g_strcmp0(named->stem, studio->stem) != 0))
        ms_studio_clear(studio);
    for (guint i = 0; i < maps->len; i++)
        place(studio, maps->pdata[i], named);
    for (guint i = 0; i < maps->len; i++)
        ms_corrections_apply(settings, studio, ms_studio_add(studio, maps->pdata[i], NULL));
    return studio->maps->len == 1;
}

/* A map that only lends a channel, as colour may lend its alpha to gloss, still has its own job. */
static gboolean is_replaced(const MsStudioMap *map, const MsOpened *pack, MsSlot slot)
{
    const MsOpened *source = map->document->source;
    return map->slot == slot ||
           (ms_slot_is_mask(map->slot) && source->path && ms_opened_reads(pack, source->path));
}

void ms_studio_take_pack(MsStudio *studio, MsDocument *pack, const MsSlot holds[4])
{
    g_autoptr(MsMaterial) named = ms_material_of(pack->source->origin->paths);
    MsStudioMap *map = ms_studio_add(studio, pack, named->stem);
    MsSlot slot = holds[0] == MS_SLOT_COLOUR ? MS_SLOT_COLOUR : MS_SLOT_PACKED;
    for (guint i = studio->maps->len; i-- > 0;)
        if (studio->maps->pdata[i] != map && is_replaced(studio->maps->pdata[i], pack->source, slot))
            ms_studio_remove(studio, studio->maps->pdata[i]);
    ms_studio_assign(studio, map, slot, slot == MS_SLOT_PACKED ? holds : NULL, NULL);
}
