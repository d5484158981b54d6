/* A name may be read in several ways. Each file takes the reading whose stem most files in its folder share,
 * and a word that may be chance counts only where another file bears it out. */
#include "core/prepare/material.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/prepare/map_name.h"

typedef struct {
    const char *path;
    GArray *readings; /* MsMapName */
    const MsMapName *chosen;
} File;

/* Of the files that may be read with one stem. */
typedef struct {
    int count;
    const File *last;
    guint told; /* a bit for each slot that a word of theirs names */
    gboolean bare;
} Tally;

/* Letter case and separators do not count. */
static char *key_of(const File *file, const MsMapName *reading)
{
    g_autofree char *folder = g_path_get_dirname(file->path);
    GString *key = g_string_append_c(g_string_new(folder), '/');
    for (const char *c = reading->stem; *c; c++)
        if (!strchr("_-. ", *c))
            g_string_append_c(key, g_ascii_tolower(*c));
    return g_string_free(key, FALSE);
}

static void count_readings(GHashTable *tallies, const File *file)
{
    for (guint i = 0; i < file->readings->len; i++) {
        const MsMapName *reading = &g_array_index(file->readings, MsMapName, i);
        g_autofree char *key = key_of(file, reading);
        Tally *tally = g_hash_table_lookup(tallies, key);
        if (!tally)
            g_hash_table_insert(tallies, g_steal_pointer(&key), tally = g_new0(Tally, 1));
        tally->count += tally->last != file;
        tally->last = file;
        tally->told |= reading->told ? 1u << reading->slot : 0;
        tally->bare |= !reading->told;
    }
}

/* Beside `robot` alone, `robot_n` is its normals, but `robot_arm` and `robot_r` are pictures. */
static gboolean is_borne_out(const MsMapName *reading, const Tally *tally)
{
    gboolean data = reading->slot == MS_SLOT_PACKED || reading->slot == MS_SLOT_METAL ||
                    (reading->weight == MS_HINT_LETTER && reading->slot != MS_SLOT_NORMAL);
    return !reading->told || reading->weight >= MS_HINT_LIKELY ||
           (tally->count > 1 && (tally->told & ~(1u << reading->slot) || (tally->bare && !data)));
}

static void choose(GHashTable *tallies, File *file)
{
    int most = 0;
    for (guint i = 0; i < file->readings->len; i++) {
        const MsMapName *reading = &g_array_index(file->readings, MsMapName, i);
        g_autofree char *key = key_of(file, reading);
        const Tally *tally = g_hash_table_lookup(tallies, key);
        if (tally->count > most && is_borne_out(reading, tally)) {
            most = tally->count;
            file->chosen = reading;
        }
    }
}

static void clear_file(gpointer file)
{
    g_array_unref(((File *)file)->readings);
}

/* Of two files for one slot, the surer name wins, then green that points up, then a master over a JPEG. */
static int merit_of(const File *file)
{
    g_autofree char *lower = g_ascii_strdown(file->path, -1);
    gboolean lossy = g_str_has_suffix(lower, ".jpg") || g_str_has_suffix(lower, ".jpeg");
    int kind = ms_container_for_path(file->path) ? 0 : lossy ? 1 : 2;
    gboolean down = file->chosen->slot == MS_SLOT_NORMAL && ms_name_hint(file->path).green == MS_GREEN_DOWN;
    int sureness = file->chosen->told ? 1 + (int)file->chosen->weight : 0;
    return 8 * sureness + (down ? 0 : 4) + kind;
}

static int by_merit(gconstpointer a, gconstpointer b)
{
    int difference = merit_of(b) - merit_of(a);
    return difference ? difference : strcmp(((const File *)a)->path, ((const File *)b)->path);
}

/* File, each with its reading, and the one with most merit first. */
static GArray *read_names(char *const *paths)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(File));
    g_array_set_clear_func(files, clear_file);
    for (; *paths; paths++)
        g_array_append_vals(files, &(File){*paths, ms_map_names(*paths)}, 1);
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < files->len; i++)
        count_readings(tallies, &g_array_index(files, File, i));
    for (guint i = 0; i < files->len; i++)
        choose(tallies, &g_array_index(files, File, i));
    g_array_sort(files, by_merit);
    return files;
}

static MsMaterial *material_new(char *stem)
{
    MsMaterial *material = g_new0(MsMaterial, 1);
    material->stem = stem;
    material->spare = g_ptr_array_new_with_free_func(g_free);
    return material;
}

/* Files that are named for their jobs alone have their folder's name. */
static char *stem_of(const File *file)
{
    g_autofree char *base = g_path_get_basename(file->path), *folder = g_path_get_dirname(file->path);
    g_autofree char *whole = ms_absolute_path(folder, NULL), *own = g_path_get_basename(whole);
    const char *name = *file->chosen->stem ? file->chosen->stem : whole[1] ? own : "material";
    return g_strdup_printf("%.*s%s", (int)(g_strrstr(file->path, base) - file->path), file->path, name);
}

static const char *reason_for(const MsMapName *reading)
{
    if (!reading->told)
        return _("no word in its name gives it another job");
    g_autofree char *told = g_utf8_make_valid(reading->told, -1);
    g_autofree char *reason = g_strdup_printf(_("the name has “%s”"), told);
    return g_intern_string(reason);
}

static void add_file(MsMaterial *material, const File *file)
{
    MsMaterialFile *place = &material->files[file->chosen->slot];
    if (file->chosen->slot == MS_SLOT_NONE || place->path) {
        g_ptr_array_add(material->spare, g_strdup(file->path));
        return;
    }
    *place = (MsMaterialFile){g_strdup(file->path), reason_for(file->chosen)};
    memcpy(place->holds, file->chosen->holds, sizeof place->holds);
}

static int by_stem(gconstpointer a, gconstpointer b)
{
    return strcmp((*(MsMaterial *const *)a)->stem, (*(MsMaterial *const *)b)->stem);
}

GPtrArray *ms_materials_find(char *const *paths)
{
    g_autoptr(GArray) files = read_names(paths);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *materials = g_ptr_array_new_with_free_func((GDestroyNotify)ms_material_free);
    for (guint i = 0; i < files->len; i++) {
        const File *file = &g_array_index(files, File, i);
        g_autofree char *key = key_of(file, file->chosen);
        MsMaterial *material = g_hash_table_lookup(by_key, key);
        if (!material) {
            g_ptr_array_add(materials, material = material_new(stem_of(file)));
            g_hash_table_insert(by_key, g_steal_pointer(&key), material);
        }
        add_file(material, file);
    }
    g_ptr_array_sort(materials, by_stem);
    return materials;
}

MsMaterial *ms_material_of(char *const *paths)
{
    g_autoptr(GArray) files = read_names(paths);
    MsMaterial *material = material_new(files->len ? stem_of(&g_array_index(files, File, 0)) : g_strdup(""));
    for (guint i = 0; i < files->len; i++)
        add_file(material, &g_array_index(files, File, i));
    return material;
}

static gboolean has_path(const MsMaterial *material, const char *path)
{
    for (MsSlot slot = 0; slot < MS_SLOTS; slot++)
        if (g_strcmp0(material->files[slot].path, path) == 0)
            return TRUE;
    return g_ptr_array_find_with_equal_func(material->spare, path, g_str_equal, NULL);
}

MsMaterial *ms_material_around(const char *path, gboolean (*is_picture)(const char *path))
{
    g_autofree char *folder = g_path_get_dirname(path), *base = g_path_get_basename(path);
    g_autoptr(GPtrArray) entries = ms_list_folder(folder, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    for (guint i = 0; entries && i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        g_autofree char *other = ms_path_join(folder, entry);
        if (entry[0] != '.' && !g_str_equal(entry, base) && is_picture(other))
            g_strv_builder_add(builder, other);
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    g_autoptr(GPtrArray) materials = ms_materials_find(paths);
    guint index = 0;
    while (!has_path(materials->pdata[index], path))
        index++;
    return g_ptr_array_steal_index_fast(materials, index);
}

MsMaterial *ms_material_copy(const MsMaterial *material)
{
    MsMaterial *copy = material_new(g_strdup(material->stem));
    for (MsSlot slot = 0; slot < MS_SLOTS; slot++) {
        copy->files[slot] = material->files[slot];
        copy->files[slot].path = g_strdup(material->files[slot].path);
    }
    for (guint i = 0; i < material->spare->len; i++)
        g_ptr_array_add(copy->spare, g_strdup(material->spare->pdata[i]));
    return copy;
}

void ms_material_free(MsMaterial *material)
{
    for (MsSlot slot = 0; slot < MS_SLOTS; slot++)
        g_free(material->files[slot].path);
    g_ptr_array_unref(material->spare);
    g_free(material->stem);
    g_free(material);
}

int ms_material_count(const MsMaterial *material)
{
    int count = 0;
    for (MsSlot slot = 0; slot < MS_SLOTS; slot++)
        count += material->files[slot].path != NULL;
    return count;
}

static void fill_holds(MsMaterialFile *file, MsSlot slot)
{
    g_autoptr(GArray) readings = ms_map_names(file->path);
    for (guint i = readings->len; i-- > 0;)
        if (g_array_index(readings, MsMapName, i).slot == slot)
            memcpy(file->holds, g_array_index(readings, MsMapName, i).holds, sizeof file->holds);
    if (slot == MS_SLOT_PACKED && !(file->holds[0] | file->holds[1] | file->holds[2] | file->holds[3]))
        memcpy(file->holds, ms_channel_layout_find("orm")->holds, sizeof file->holds);
}

void ms_material_set(MsMaterial *material, MsSlot slot, const char *path, const MsSlot holds[4])
{
    g_return_if_fail(slot != MS_SLOT_NONE);
    MsMaterialFile file = {g_strdup(path), path ? _("it was chosen") : NULL};
    if (path && holds)
        memcpy(file.holds, holds, sizeof file.holds);
    else if (path)
        fill_holds(&file, slot);
    for (MsSlot other = 0; other < MS_SLOTS; other++) {
        MsMaterialFile *place = &material->files[other];
        if (place->path && (other == slot || g_strcmp0(place->path, file.path) == 0)) {
            g_ptr_array_add(material->spare, place->path);
            *place = (MsMaterialFile){0};
        }
    }
    guint index = 0;
    if (file.path && g_ptr_array_find_with_equal_func(material->spare, file.path, g_str_equal, &index))
        g_ptr_array_remove_index(material->spare, index);
    material->files[slot] = file;
}

MsMaterialValue ms_material_value(const MsMaterial *material, MsSlot wanted)
{
    MsSlot opposite = ms_slot_opposite(wanted);
    if (wanted == MS_SLOT_NONE || material->files[wanted].path)
        return (MsMaterialValue){wanted, MS_ANY_CHANNEL};
    if (material->files[opposite].path)
        return (MsMaterialValue){opposite, MS_ANY_CHANNEL, TRUE};
    for (MsSlot slot = MS_SLOTS; slot-- > MS_SLOT_COLOUR;) {
        for (int c = 0; c < 4; c++) {
            MsSlot held = material->files[slot].holds[c];
            if (held == wanted || (opposite && held == opposite))
                return (MsMaterialValue){slot, c, held != wanted};
        }
    }
    const MsMaterialFile *colour = &material->files[MS_SLOT_COLOUR];
    if (wanted == MS_SLOT_ALPHA && colour->path && !colour->holds[3])
        return (MsMaterialValue){MS_SLOT_COLOUR, 3};
    return (MsMaterialValue){MS_SLOT_NONE, MS_ANY_CHANNEL};
}
