#include "core/prepare/slot.h"

#include "core/base/error.h"

static const struct {
    const char *name, *label;
    int neutral;
} slots[MS_SLOTS] = {
    [MS_SLOT_NONE] = {"none", N_("None"), 1},
    [MS_SLOT_COLOUR] = {"color", N_("Colour"), 1},
    [MS_SLOT_NORMAL] = {"normal", N_("Normal"), 1},
    [MS_SLOT_ROUGHNESS] = {"roughness", N_("Roughness"), 1},
    [MS_SLOT_GLOSS] = {"gloss", N_("Gloss"), 0},
    [MS_SLOT_METAL] = {"metal", N_("Metal"), 0},
    [MS_SLOT_OCCLUSION] = {"occlusion", N_("Occlusion"), 1},
    [MS_SLOT_PACKED] = {"packed", N_("Packed"), 1},
    [MS_SLOT_EMISSIVE] = {"emissive", N_("Emissive"), 0},
    [MS_SLOT_ALPHA] = {"opacity", N_("Alpha"), 1},
    [MS_SLOT_HEIGHT] = {"height", N_("Height"), 0},
};

// clang-format off
const MsChannelLayout ms_channel_layouts[] = {
    {"orm", N_("glTF and Unreal ORM"), "orm", {MS_SLOT_OCCLUSION, MS_SLOT_ROUGHNESS, MS_SLOT_METAL}, {"gltf", "unreal"}},
    /* Blue masks a detail map, which shows everywhere if it is 1. */
    {"mask-map", N_("Unity’s mask map"), "maskmap", {MS_SLOT_METAL, MS_SLOT_OCCLUSION, MS_SLOT_NONE, MS_SLOT_GLOSS}, {"unity", "maskmap"}},
    {"color-alpha", N_("Colour with a separate alpha"), NULL, {MS_SLOT_COLOUR, MS_SLOT_COLOUR, MS_SLOT_COLOUR, MS_SLOT_ALPHA}, {"colour-alpha", "rgba"}},
    {0},
};
// clang-format on

const char *ms_slot_name(MsSlot slot)
{
    return slots[slot].name;
}

const char *ms_slot_label(MsSlot slot)
{
    return _(slots[slot].label);
}

int ms_slot_neutral(MsSlot slot)
{
    return slots[slot].neutral;
}

gboolean ms_slot_is_mask(MsSlot slot)
{
    return slot != MS_SLOT_COLOUR && slot != MS_SLOT_NORMAL && slot != MS_SLOT_EMISSIVE;
}

MsSlot ms_slot_opposite(MsSlot slot)
{
    return slot == MS_SLOT_GLOSS       ? MS_SLOT_ROUGHNESS
           : slot == MS_SLOT_ROUGHNESS ? MS_SLOT_GLOSS
                                       : MS_SLOT_NONE;
}

const MsChannelLayout *ms_channel_layout_find(const char *name)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(name, -1), "_ ", '-');
    for (const MsChannelLayout *layout = ms_channel_layouts; layout->name; layout++)
        if (g_str_equal(lower, layout->name) || g_strv_contains(layout->aliases, lower))
            return layout;
    return NULL;
}

const MsChannelLayout *ms_channel_layout_holding(const MsSlot holds[4])
{
    for (const MsChannelLayout *layout = ms_channel_layouts; layout->name; layout++)
        if (memcmp(layout->holds, holds, sizeof layout->holds) == 0)
            return layout;
    return NULL;
}

static gboolean refuse_layout(const char *name, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (const MsChannelLayout *layout = ms_channel_layouts; layout->name; layout++)
        g_string_append_printf(choices, "%s, ", layout->name);
    g_string_append(choices, "none");
    return ms_fail(error, MS_ERROR_USAGE, _("%s cannot be “%s”; it takes: %s"), "pack-as", name,
                   choices->str);
}

gboolean ms_channel_layouts_parse(const char *text, MsChannelLayouts *layouts, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    MsChannelLayouts found = 0;
    for (char **name = names; *name; name++) {
        const MsChannelLayout *layout = ms_channel_layout_find(g_strstrip(*name));
        if (!layout && g_ascii_strcasecmp(*name, "none") != 0)
            return refuse_layout(*name, error);
        found |= layout ? 1u << (layout - ms_channel_layouts) : 0;
    }
    *layouts = found;
    return *names || refuse_layout(text, error);
}
