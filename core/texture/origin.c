#include "core/texture/origin.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/prepare/names.h"
#include "core/recipe/command.h"
#include "core/texture/assemble.h"

#define INVERT ":invert"

static const char channel_letters[] = "rgba";

const char *ms_gathering_name(MsGathering gathering)
{
    static const char *const names[] = {NULL, "pack", "cubemap", "array"};
    return names[gathering];
}

/* Takes the paths. */
static MsOrigin *origin_new(MsGathering gathering, GStrv paths)
{
    MsOrigin *origin = g_atomic_rc_box_new0(MsOrigin);
    gboolean of_faces = gathering == MS_GATHER_CUBEMAP && ms_names_tell_faces(paths);
    *origin = (MsOrigin){gathering, paths, of_faces ? ms_name_without_face(paths[0]) : g_strdup(paths[0])};
    return origin;
}

MsOrigin *ms_origin_new_file(const char *path)
{
    return origin_new(MS_GATHER_NONE, g_strdupv((char *[]){(char *)path, NULL}));
}

static int extension_at(const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    const char *dot = strrchr(base, '.');
    return (int)(strlen(path) - (dot ? strlen(dot) : 0));
}

/* With the extension of its first file, since a name's last dot is taken for the start of one. */
static void name_pack(MsOrigin *origin, const char *stem, const char *suffix)
{
    const char *extension = origin->paths[0] + extension_at(origin->paths[0]);
    g_free(origin->name);
    origin->name = g_strconcat(stem, "_", suffix, *extension ? extension : ".png", NULL);
}

static gboolean feeds_equal(const MsFeed *a, const MsFeed *b)
{
    for (int c = 0; c < 4; c++)
        if (g_strcmp0(a[c].path, b[c].path) != 0 || a[c].channel != b[c].channel ||
            a[c].invert != b[c].invert)
            return FALSE;
    return TRUE;
}

static void fill_layout(const MsMaterial *material, const MsChannelLayout *layout, MsFeed feeds[4])
{
    for (int c = 0; c < 4; c++) {
        MsSlot wanted = layout->holds[c];
        MsMaterialValue value = ms_material_value(material, wanted);
        feeds[c] = value.file ? (MsFeed){material->files[value.file].path, value.channel, value.invert}
                              : (MsFeed){NULL, MS_ANY_CHANNEL, ms_slot_neutral(wanted)};
    }
}

/* The name tells the role, so a picture keeps its own, with a word for any mask that it gains in alpha. */
static void name_by_files(MsOrigin *origin)
{
    g_autoptr(MsMaterial) material = ms_material_of(origin->paths);
    const MsFeed *feeds = origin->feeds;
    if (!ms_feeds_keep_colour(feeds)) {
        const char *suffix = ms_slot_name(MS_SLOT_PACKED);
        for (const MsChannelLayout *layout = ms_channel_layouts; layout->name; layout++) {
            MsFeed usual[4];
            fill_layout(material, layout, usual);
            suffix = layout->suffix && feeds_equal(usual, feeds) ? layout->suffix : suffix;
        }
        name_pack(origin, material->stem, suffix);
    } else if (!feeds[0].path) {
        name_pack(origin, material->stem, ms_slot_name(MS_SLOT_COLOUR));
    } else if (feeds[3].path && ms_name_hint(feeds[0].path).role == MS_ROLE_COLOR) {
        MsNameHint mask = ms_name_hint(feeds[3].path);
        g_autofree char *stem = g_strndup(feeds[0].path, (gsize)extension_at(feeds[0].path));
        if (mask.role == MS_ROLE_DATA && mask.weight >= MS_HINT_LIKELY && !mask.opacity && !mask.any_slot &&
            !mask.packed)
            name_pack(origin, stem, mask.word);
    }
}

MsOrigin *ms_origin_new_pack(const MsFeed feeds[4], GError **error)
{
    g_auto(GStrv) paths = g_new0(char *, 5);
    MsFeed own[4];
    for (int c = 0; c < 4; c++) {
        char **path = paths;
        while (*path && g_strcmp0(*path, feeds[c].path) != 0)
            path++;
        if (!*path)
            *path = g_strdup(feeds[c].path);
        own[c] = (MsFeed){*path, *path ? feeds[c].channel : MS_ANY_CHANNEL, feeds[c].invert != FALSE};
    }
    if (!paths[0]) {
        ms_fail(error, MS_ERROR_USAGE, _("a pack needs a file for at least one channel"));
        return NULL;
    }
    MsOrigin *origin = origin_new(MS_GATHER_PACK, g_steal_pointer(&paths));
    memcpy(origin->feeds, own, sizeof own);
    name_by_files(origin);
    return origin;
}

MsOrigin *ms_origin_new_layout(const MsMaterial *material, const MsChannelLayout *layout, GError **error)
{
    MsFeed feeds[4];
    fill_layout(material, layout, feeds);
    MsOrigin *origin = ms_origin_new_pack(feeds, NULL);
    if (!origin)
        ms_fail(error, MS_ERROR_REFUSED, _("no file is named as one of the maps of “%s”"), _(layout->label));
    else if (layout->suffix)
        name_pack(origin, material->stem, layout->suffix);
    return origin;
}

/* Of two roughness maps, one would be packed with another material's maps and the other be lost. */
static gboolean check_one_material(char *const *paths, const MsChannelLayout *layout, GError **error)
{
    g_autoptr(GPtrArray) materials = ms_materials_find(paths);
    const MsMaterial *owners[4] = {0};
    for (guint i = 0; i < materials->len; i++) {
        const MsMaterial *material = materials->pdata[i];
        for (int c = 0; c < (layout->suffix ? 4 : 1); c++) {
            if (!ms_material_value(material, layout->holds[c]).file)
                continue;
            if (owners[c])
                return ms_fail(
                    error, MS_ERROR_USAGE,
                    _("%s and %s are two materials; give the maps of one, or a folder as the output"),
                    owners[c]->stem, material->stem);
            owners[c] = material;
        }
    }
    return TRUE;
}

MsOrigin *ms_origin_new_by_names(char *const *paths, const MsChannelLayout *layout, GError **error)
{
    g_autoptr(MsMaterial) material = ms_material_of(paths);
    return check_one_material(paths, layout, error) ? ms_origin_new_layout(material, layout, error) : NULL;
}

/* Cuts the word down to its path. A file's own name may end as a channel's does. */
static MsFeed parse_feed(char *word)
{
    if (g_str_equal(word, "0") || g_str_equal(word, "1"))
        return (MsFeed){NULL, MS_ANY_CHANNEL, *word == '1'};
    MsFeed feed = {word, MS_ANY_CHANNEL};
    if (g_str_has_suffix(word, INVERT) && !ms_file_exists(word)) {
        feed.invert = TRUE;
        word[strlen(word) - strlen(INVERT)] = '\0';
    }
    char *colon = strrchr(word, ':');
    const char *letter =
        colon && strlen(colon) == 2 ? strchr(channel_letters, g_ascii_tolower(colon[1])) : NULL;
    if (letter && !ms_file_exists(word)) {
        feed.channel = (int)(letter - channel_letters);
        *colon = '\0';
    }
    return feed;
}

MsOrigin *ms_origin_parse(MsGathering gathering, char *const *words, GError **error)
{
    g_auto(GStrv) own = g_strdupv((char **)words);
    int count = (int)g_strv_length(own);
    if (gathering == MS_GATHER_PACK && (count == 3 || count == 4)) {
        MsFeed feeds[4] = {[3] = {.invert = TRUE}};
        for (int c = 0; c < count; c++)
            feeds[c] = parse_feed(own[c]);
        return ms_origin_new_pack(feeds, error);
    }
    if (gathering == MS_GATHER_PACK)
        ms_fail(error, MS_ERROR_USAGE,
                _("a pack takes three or four channels, not %d; 0 or 1 fills one that has no file"), count);
    else if (gathering == MS_GATHER_CUBEMAP && count != 1 && count != 6)
        ms_fail(error, MS_ERROR_USAGE,
                _("a cubemap takes six pictures, or one cross, strip or panorama, not %d"), count);
    else if (count == 0 || (gathering == MS_GATHER_NONE && count > 1))
        ms_fail(error, MS_ERROR_USAGE, _("name one input"));
    else
        return origin_new(gathering, g_steal_pointer(&own));
    return NULL;
}

static char *word_for(const MsFeed *feed)
{
    if (!feed->path)
        return g_strdup(feed->invert ? "1" : "0");
    GString *word = g_string_new(g_str_equal(feed->path, "0") || g_str_equal(feed->path, "1") ? "./" : "");
    g_string_append(word, feed->path);
    if (feed->channel != MS_ANY_CHANNEL)
        g_string_append_printf(word, ":%c", channel_letters[feed->channel]);
    return g_string_free(g_string_append(word, feed->invert ? INVERT : ""), FALSE);
}

GStrv ms_origin_words(const MsOrigin *origin)
{
    if (origin->gathering != MS_GATHER_PACK)
        return g_strdupv(origin->paths);
    GStrv words = g_new0(char *, 5);
    for (int c = 0; c < (origin->feeds[3].path || !origin->feeds[3].invert ? 4 : 3); c++)
        words[c] = word_for(&origin->feeds[c]);
    return words;
}

char *ms_origin_command(const MsOrigin *origin, const char *output, const MsRecipe *recipe,
                        const char *target)
{
    g_auto(GStrv) words = ms_origin_words(origin);
    return ms_command_for(ms_gathering_name(origin->gathering), words, output, recipe, target);
}

MsOrigin *ms_origin_ref(MsOrigin *origin)
{
    return g_atomic_rc_box_acquire(origin);
}

static void clear(gpointer data)
{
    MsOrigin *origin = data;
    g_strfreev(origin->paths);
    g_free(origin->name);
}

void ms_origin_unref(MsOrigin *origin)
{
    g_atomic_rc_box_release_full(origin, clear);
}

gboolean ms_origin_equal(const MsOrigin *a, const MsOrigin *b)
{
    return a->gathering == b->gathering &&
           g_strv_equal((const char *const *)a->paths, (const char *const *)b->paths) &&
           feeds_equal(a->feeds, b->feeds);
}
