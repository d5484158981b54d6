/* Each run of telling words gives one reading, in which the rest of the name is the stem. */
#include "core/prepare/map_name.h"

#define SEPARATORS "_-. "

typedef struct {
    const char *base;
    const MsWord *words;
    const MsTerm *terms;
    int count;
} Name;

/* A reading, after what orders it: the first member that differs decides. */
typedef struct {
    int rank[4];
    MsMapName name;
} Ranked;

/* The jobs that a run of words names, in order, each once. */
typedef struct {
    MsSlot slots[MS_SLOTS];
    int count;
} Jobs;

static gboolean has_job(const Jobs *jobs, MsSlot slot)
{
    for (int i = 0; i < jobs->count; i++)
        if (jobs->slots[i] == slot)
            return TRUE;
    return FALSE;
}

static void add_job(Jobs *jobs, MsSlot slot)
{
    if (!has_job(jobs, slot))
        jobs->slots[jobs->count++] = slot;
}

static void add_initials(Jobs *jobs, const char *text)
{
    static const char letters[] = "aormhdsge";
    static const MsSlot slots[] = {MS_SLOT_OCCLUSION, MS_SLOT_OCCLUSION, MS_SLOT_ROUGHNESS,
                                   MS_SLOT_METAL,     MS_SLOT_HEIGHT,    MS_SLOT_HEIGHT,
                                   MS_SLOT_GLOSS,     MS_SLOT_GLOSS,     MS_SLOT_EMISSIVE};
    if (text[strspn(text, letters)])
        return;
    for (const char *letter = text; *letter; letter++) {
        MsSlot slot = slots[strchr(letters, *letter) - letters];
        /* Beside roughness, S is specular; and after occlusion, A is alpha. */
        if (slot == MS_SLOT_GLOSS && strchr(text, 'r'))
            slot = MS_SLOT_NONE;
        else if (*letter == 'a' && has_job(jobs, slot))
            slot = MS_SLOT_ALPHA;
        add_job(jobs, slot);
    }
}

/* From terms that are run together in small letters: `metallicroughness`. */
static void add_glued(Jobs *jobs, const char *text)
{
    static const MsSlot slots[] = {MS_SLOT_OCCLUSION, MS_SLOT_ROUGHNESS, MS_SLOT_METAL};
    for (int at = 0; text[at]; at++)
        for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
            if (ms_find_slot_word(text, slots[i]) == at)
                add_job(jobs, slots[i]);
}

static void set_channels(MsMapName *map, const Jobs *jobs)
{
    gboolean pair = jobs->count == 2 && has_job(jobs, MS_SLOT_METAL);
    map->slot = MS_SLOT_PACKED;
    /* glTF and Unity fix where these lie, whatever the order of the words. */
    if (pair && has_job(jobs, MS_SLOT_ROUGHNESS))
        memcpy(map->holds, (MsSlot[4]){[1] = MS_SLOT_ROUGHNESS, [2] = MS_SLOT_METAL}, sizeof map->holds);
    else if (pair && has_job(jobs, MS_SLOT_GLOSS))
        memcpy(map->holds, (MsSlot[4]){MS_SLOT_METAL, [3] = MS_SLOT_GLOSS}, sizeof map->holds);
    else
        memcpy(map->holds, jobs->slots, sizeof map->holds);
}

static gboolean is_picture_slot(MsSlot slot)
{
    return slot == MS_SLOT_COLOUR || slot == MS_SLOT_NORMAL || slot == MS_SLOT_EMISSIVE;
}

static void read_word(const Name *name, int index, MsMapName *map)
{
    const MsTerm *term = &name->terms[index];
    const char *text = name->words[index].text;
    map->slot = term->slot;
    if (g_str_has_suffix(text, "maskmap") || (g_str_equal(text, "mask") && index + 1 < name->count &&
                                              g_str_equal(name->words[index + 1].text, "map"))) {
        map->slot = MS_SLOT_PACKED;
        map->weight = MS_HINT_SURE;
        memcpy(map->holds, ms_channel_layout_find("mask-map")->holds, sizeof map->holds);
    } else if (term->slot == MS_SLOT_PACKED) {
        Jobs jobs = {0};
        add_initials(&jobs, term->text);
        if (jobs.count == 0)
            add_glued(&jobs, text);
        set_channels(map, &jobs);
    }
}

/* FALSE if no texture holds these together. */
static gboolean read_words(const Name *name, int first, int last, MsMapName *map)
{
    const MsTerm *lead = &name->terms[first];
    Jobs jobs = {0};
    for (int i = first; i <= last; i++) {
        MsSlot slot = name->terms[i].slot;
        /* As in `diffuse_color` and `emissive_color`. */
        if (!name->terms[i].text || (i > first && slot == MS_SLOT_COLOUR && lead->role == MS_ROLE_COLOR))
            continue;
        if (slot == MS_SLOT_PACKED || name->terms[i].weight == MS_HINT_LETTER ||
            (i > first ? is_picture_slot(slot) : !slot && lead->role != MS_ROLE_COLOR))
            return FALSE;
        add_job(&jobs, slot);
    }
    if (jobs.count == 1) {
        map->slot = lead->slot;
    } else if (is_picture_slot(lead->slot) || !lead->slot) {
        map->slot = lead->slot ? lead->slot : MS_SLOT_PACKED;
        map->holds[3] = jobs.slots[1];
        return jobs.count == 2;
    } else {
        set_channels(map, &jobs);
        return !has_job(&jobs, MS_SLOT_NONE);
    }
    return TRUE;
}

/* Whether only separators lie between a word and the one before. */
static gboolean follows_closely(const Name *name, int index)
{
    int end = name->words[index - 1].end;
    return end + (int)strspn(name->base + end, SEPARATORS) == name->words[index].start;
}

static gboolean qualifies_next(const Name *name, int index)
{
    const char *text = name->words[index].text;
    if (name->terms[index + 1].slot == MS_SLOT_OCCLUSION)
        return g_strv_contains(WORDS("ambient", "mixed"), text);
    return g_str_equal(text, "base") && g_str_has_prefix(name->words[index + 1].text, "col");
}

/* Past the words that one map of a material may have and the others not: `nor_gl`, `NormalMap`. */
static int end_of_run(const Name *name, int last)
{
    while (last + 1 < name->count && follows_closely(name, last + 1) &&
           (g_strv_contains(
                WORDS("gl", "ogl", "open", "opengl", "dx", "direct", "directx", "map", "tex", "texture"),
                name->words[last + 1].text) ||
            (g_str_equal(name->words[last + 1].text, "x") && g_str_equal(name->words[last].text, "direct"))))
        last++;
    return name->words[last].end;
}

/* A term may be glued behind the subject: `brickroughness`. */
static int start_of_run(const Name *name, int first)
{
    const MsWord *word = &name->words[first];
    const MsTerm *term = &name->terms[first];
    const char *found = term->text ? g_strrstr(word->text, term->text) : NULL;
    int at = found ? (int)(found - word->text) : 0;
    for (MsSlot slot = MS_SLOT_ROUGHNESS; slot < MS_SLOT_PACKED && term->slot == MS_SLOT_PACKED; slot++) {
        int start = ms_find_slot_word(word->text, slot);
        at = start >= 0 && (start < at || !found) ? start : at;
    }
    return word->start + (g_str_has_prefix(word->text, "ambient") ? 0 : at);
}

static char *without(const char *base, int start, int end)
{
    while (start > 0 && strchr(SEPARATORS, base[start - 1]))
        start--;
    return g_strdup_printf("%.*s%s", start, base, base + end + (start ? 0 : strspn(base + end, SEPARATORS)));
}

static void add_run(GArray *readings, const Name *name, int first, int last)
{
    int lead = first + (name->terms[first].text ? 0 : 1);
    MsMapName map = {0};
    gboolean firm = TRUE;
    for (int i = lead; i <= last; i++) {
        if (!name->terms[i].text)
            continue;
        map.weight = MAX(map.weight, name->terms[i].weight);
        firm &= lead == last || name->terms[i].weight >= MS_HINT_LIKELY ||
                name->words[i < last ? i + 1 : i].joined;
    }
    if (lead == last)
        read_word(name, last, &map);
    else if (!read_words(name, lead, last, &map))
        return;
    int start = start_of_run(name, first), end = end_of_run(name, last);
    map.stem = without(name->base, start, end);
    map.told = g_strndup(name->base + start, (gsize)(end - start));
    g_array_append_vals(readings, &(Ranked){{firm, (int)map.weight, last, last - first}, map}, 1);
}

static void add_runs_to(GArray *readings, const Name *name, int last)
{
    add_run(readings, name, last, last);
    for (int first = last - 1; first >= MAX(last - 5, 0) && follows_closely(name, first + 1); first--) {
        if (name->terms[first].text || qualifies_next(name, first))
            add_run(readings, name, first, last);
        else if (!g_str_equal(name->words[first].text, "and"))
            return;
    }
}

static int by_rank(gconstpointer a, gconstpointer b)
{
    const int *first = ((const Ranked *)a)->rank, *second = ((const Ranked *)b)->rank;
    int i = 0;
    while (i < 3 && first[i] == second[i])
        i++;
    return second[i] - first[i];
}

static void clear_map_name(gpointer map)
{
    g_free(((MsMapName *)map)->stem);
    g_free(((MsMapName *)map)->told);
}

GArray *ms_map_names(const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    char *dot = strrchr(base, '.');
    if (dot)
        *dot = '\0';
    g_autoptr(GArray) words = ms_words_of(path);
    g_autofree MsTerm *terms = g_new0(MsTerm, words->len + 1);
    Name name = {base, (const MsWord *)words->data, terms, (int)words->len};
    for (int i = 0; i < name.count; i++)
        terms[i] = ms_look_up_word(&name.words[i], i == 0);

    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(Ranked));
    gboolean at_end = TRUE;
    for (int last = name.count; last-- > 0;) {
        if (terms[last].text && (at_end || terms[last].traits & TERM_ANYWHERE))
            add_runs_to(readings, &name, last);
        at_end = at_end && ms_is_filler(&name.words[last]);
    }
    g_array_sort(readings, by_rank);

    GArray *names = g_array_new(FALSE, FALSE, sizeof(MsMapName));
    g_array_set_clear_func(names, clear_map_name);
    for (guint i = 0; i < readings->len; i++)
        g_array_append_val(names, g_array_index(readings, Ranked, i).name);
    if (names->len == 0 || g_array_index(names, MsMapName, 0).weight < MS_HINT_SURE)
        g_array_append_vals(names, &(MsMapName){g_strdup(base), .slot = MS_SLOT_COLOUR}, 1);
    return names;
}
