#include "core/batch/packs.h"

#include "core/prepare/names.h"
#include "core/texture/assemble.h"

typedef struct {
    GPtrArray *made;      /* MsBatchInput */
    GHashTable *by_words; /* the same, so that targets which ask for one pack share it */
    GHashTable *files;    /* the walk's inputs, by path */

    /* For the present target. */
    const MsPreset *preset;
    const MsTarget *target;
} Gatherer;

static MsBatchInput *file_at(const Gatherer *gatherer, const char *path)
{
    return g_hash_table_lookup(gatherer->files, path);
}

static MsFileSettings settings_of(const Gatherer *gatherer, const MsBatchInput *input)
{
    return ms_preset_settings(gatherer->preset, gatherer->target, input->name);
}

static MsBatchInput *add_gathered(Gatherer *gatherer, MsOrigin *origin)
{
    g_auto(GStrv) words = ms_origin_words(origin);
    g_autofree char *joined = g_strjoinv("\n", words), *key = g_strconcat(origin->name, "\n", joined, NULL);
    MsBatchInput *input = g_hash_table_lookup(gatherer->by_words, key);
    if (!input) {
        g_autoptr(GPtrArray) parts = g_ptr_array_new();
        for (char **path = origin->paths; *path; path++)
            g_ptr_array_add(parts, file_at(gatherer, *path));
        input = ms_batch_input_gather(origin, parts);
        g_ptr_array_add(gatherer->made, input);
        g_hash_table_insert(gatherer->by_words, g_steal_pointer(&key), input);
    }
    ms_batch_input_set_wanted(input, gatherer->target, TRUE);
    return input;
}

static void use_up(const Gatherer *gatherer, char *const *paths)
{
    for (; *paths; paths++)
        ms_batch_input_set_wanted(file_at(gatherer, *paths), gatherer->target, FALSE);
}

static gboolean carries(const MsMaterial *material, const MsChannelLayout *layout, MsSlot file, MsSlot job)
{
    for (int c = 0; c < 4; c++)
        if (layout->holds[c] && (layout->holds[c] == job || layout->holds[c] == ms_slot_opposite(job)))
            return ms_material_value(material, layout->holds[c]).file == file;
    return FALSE;
}

/* A file is still converted by itself unless the pack has everything that it holds. */
static gboolean carries_all(const MsMaterial *material, const MsChannelLayout *layout, MsSlot file)
{
    for (int c = 0; c < 4; c++)
        if (material->files[file].holds[c] &&
            !carries(material, layout, file, material->files[file].holds[c]))
            return FALSE;
    return file == MS_SLOT_PACKED || carries(material, layout, file, file);
}

static gboolean is_packed_already(const MsMaterial *material, const MsChannelLayout *layout)
{
    for (int c = 0; c < 4; c++)
        if (layout->holds[c] && material->files[MS_SLOT_PACKED].holds[c] != layout->holds[c])
            return FALSE;
    return TRUE;
}

/* A pack that takes the colour map's name must add something to it, and lose nothing. */
static gboolean calls_for_pack(const MsMaterial *material, const MsChannelLayout *layout)
{
    const MsMaterialFile *colour = &material->files[MS_SLOT_COLOUR];
    if (layout->suffix)
        return !is_packed_already(material, layout);
    return colour->path && !colour->holds[3] && material->files[MS_SLOT_ALPHA].path;
}

/* `stone_rough` by itself may be a picture. */
static gboolean is_surely_material(const MsMaterial *material)
{
    for (MsSlot slot = 0; slot < MS_SLOTS; slot++) {
        MsNameHint hint = ms_name_hint(material->files[slot].path);
        if (hint.weight == MS_HINT_SURE)
            return TRUE;
    }
    return ms_material_count(material) > 1;
}

static void pack_material(Gatherer *gatherer, const MsMaterial *whole, const MsChannelLayout *layout)
{
    g_autoptr(MsMaterial) material = ms_material_copy(whole);
    for (MsSlot slot = 0; slot < MS_SLOTS; slot++) {
        const char *path = whole->files[slot].path;
        if (path &&
            !(settings_of(gatherer, file_at(gatherer, path)).pack_as >> (layout - ms_channel_layouts) & 1))
            ms_material_set(material, slot, NULL, NULL);
    }
    g_autoptr(MsOrigin) origin = calls_for_pack(material, layout) && !is_packed_already(whole, layout)
                                     ? ms_origin_new_layout(material, layout, NULL)
                                     : NULL;
    if (!origin)
        return;
    MsBatchInput *input = add_gathered(gatherer, origin);
    for (guint i = 0; i < material->spare->len; i++)
        g_ptr_array_add(input->kin, file_at(gatherer, material->spare->pdata[i]));
    for (MsSlot slot = 0; slot < MS_SLOTS; slot++) {
        char *path = material->files[slot].path;
        if (path)
            g_ptr_array_add(input->kin, file_at(gatherer, path));
        if (path && g_strv_contains((const char *const *)origin->paths, path) &&
            carries_all(material, layout, slot))
            use_up(gatherer, (char *[]){path, NULL});
    }
}

static void pack_materials(Gatherer *gatherer, char *const *paths)
{
    g_autoptr(GPtrArray) materials = ms_materials_find(paths);
    for (guint i = 0; i < materials->len; i++)
        for (const MsChannelLayout *layout = ms_channel_layouts;
             layout->name && is_surely_material(materials->pdata[i]); layout++)
            pack_material(gatherer, materials->pdata[i], layout);
}

static void add_cubemap(Gatherer *gatherer, char *const *paths)
{
    g_autoptr(MsOrigin) origin = ms_origin_parse(MS_GATHER_CUBEMAP, paths, NULL);
    add_gathered(gatherer, origin);
    use_up(gatherer, paths);
}

/* Six faces that share a name make one, and so does each other picture. Textures may be cubemaps already. */
static void make_cubemaps(Gatherer *gatherer, char *const *paths)
{
    g_autoptr(GHashTable) sets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (; *paths; paths++) {
        char *name = ms_name_without_face(*paths);
        GPtrArray *set = g_hash_table_lookup(sets, name);
        set = set ? g_ptr_array_ref(set) : g_ptr_array_new_null_terminated(6, NULL, TRUE);
        g_ptr_array_add(set, *paths);
        g_hash_table_insert(sets, name, set);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, sets);
    for (gpointer set = NULL; g_hash_table_iter_next(&each, NULL, &set);) {
        char **faces = (char **)((GPtrArray *)set)->pdata;
        gboolean six = ms_names_tell_faces(faces);
        if (six)
            add_cubemap(gatherer, faces);
        for (char **path = faces; *path && !six; path++)
            if (!ms_container_for_path(*path))
                add_cubemap(gatherer, (char *[]){*path, NULL});
    }
}

static void follow_preset(Gatherer *gatherer, const GPtrArray *inputs)
{
    g_autoptr(GPtrArray) maps = g_ptr_array_new(), skies = g_ptr_array_new();
    gboolean packs = FALSE;
    for (guint i = 0; i < inputs->len; i++) {
        const MsBatchInput *input = inputs->pdata[i];
        MsFileSettings settings = settings_of(gatherer, input);
        packs |= settings.pack_as != 0;
        if (!settings.skip && file_at(gatherer, input->path) == input)
            g_ptr_array_add(settings.cubemap ? skies : maps, input->path);
    }
    g_ptr_array_add(maps, NULL);
    g_ptr_array_add(skies, NULL);
    if (packs)
        pack_materials(gatherer, (char **)maps->pdata);
    make_cubemaps(gatherer, (char **)skies->pdata);
}

static void follow_origin(Gatherer *gatherer, MsOrigin *origin, const GPtrArray *inputs)
{
    MsBatchInput *input = add_gathered(gatherer, origin);
    input->preparing = settings_of(gatherer, input).request.recipe.prepare;
    for (guint i = 0; i < inputs->len; i++)
        ms_batch_input_set_wanted(inputs->pdata[i], gatherer->target, FALSE);
}

static gboolean gathers_any(const MsPreset *preset)
{
    for (guint i = 0; i < preset->rules->len; i++)
        if (ms_rule_get(preset->rules->pdata[i], "pack-as") ||
            ms_rule_get(preset->rules->pdata[i], "cubemap"))
            return TRUE;
    return FALSE;
}

gboolean ms_gather_inputs(GPtrArray *inputs, const MsBatchParams *params)
{
    const MsPreset *preset = params->preset;
    if (!params->origin && !gathers_any(preset))
        return FALSE;
    g_autoptr(GHashTable) by_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    Gatherer gatherer = {g_ptr_array_new(), by_words, files, preset};
    for (guint i = 0; i < inputs->len; i++)
        g_hash_table_insert(files, ((MsBatchInput *)inputs->pdata[i])->path, inputs->pdata[i]);
    gatherer.target = ms_targets_next(preset->targets, NULL);
    do {
        if (params->origin)
            follow_origin(&gatherer, params->origin, inputs);
        else
            follow_preset(&gatherer, inputs);
    } while ((gatherer.target = ms_targets_next(preset->targets, gatherer.target)));
    g_ptr_array_extend_and_steal(inputs, gatherer.made);
    return TRUE;
}
