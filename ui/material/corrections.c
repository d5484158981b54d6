#include "ui/material/corrections.h"

#include "ui/model/address.h"

/* The latest first: a URI, the names of its slot and of its channels' jobs, and an MsGreen. */
#define KEY "material-slots"
#define MOST_FILES 500

static gboolean is_about(GVariant *entry, const char *uri)
{
    const char *own;
    g_variant_get_child(entry, 0, "&s", &own);
    return g_strcmp0(own, uri) == 0;
}

void ms_corrections_save(GSettings *settings, const MsStudioMap *map)
{
    g_autofree char *uri = ms_address_of(map->document->source->origin);
    if (!uri)
        return;
    const char *names[6] = {ms_slot_name(map->slot)};
    for (int c = 0; c < 4; c++)
        names[c + 1] = ms_slot_name(map->holds[c]);
    g_autoptr(GVariant) before = g_settings_get_value(settings, KEY);
    GVariantBuilder entries = G_VARIANT_BUILDER_INIT(g_variant_get_type(before));
    g_variant_builder_add(&entries, "(s^asu)", uri, names, map->green);
    for (gsize i = 0; i < MIN(g_variant_n_children(before), MOST_FILES); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(before, i);
        if (!is_about(entry, uri))
            g_variant_builder_add_value(&entries, entry);
    }
    g_settings_set_value(settings, KEY, g_variant_builder_end(&entries));
}

static MsSlot slot_named(const char *name)
{
    MsSlot slot = MS_SLOTS - 1;
    while (slot != MS_SLOT_NONE && !g_str_equal(ms_slot_name(slot), name))
        slot--;
    return slot;
}

void ms_corrections_apply(GSettings *settings, MsStudio *studio, MsStudioMap *map)
{
    g_autofree char *uri = ms_address_of(map->document->source->origin);
    g_autoptr(GVariant) entries = g_settings_get_value(settings, KEY);
    for (gsize i = 0; i < g_variant_n_children(entries); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(entries, i);
        if (!is_about(entry, uri))
            continue;
        g_autofree const char **names = NULL;
        MsSlot slots[5] = {0};
        g_variant_get(entry, "(&s^a&su)", NULL, &names, &map->green);
        for (int n = 0; n < 5 && names[n]; n++)
            slots[n] = slot_named(names[n]);
        ms_studio_assign(studio, map, slots[0], slots + 1, NULL);
    }
}
