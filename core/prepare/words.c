#include "core/prepare/words.h"

/* A shorter term turns up at the end of other words by chance. */
#define SHORTEST_GLUED 6
/* A shorter start of a term may be a word of its own, as `smooth` is. */
#define SHORTEST_CUT 8

typedef struct {
    const char *const *words;
    MsRole role;
    MsHintWeight weight;
    MsTermTraits traits;
    MsSlot slot;
} Vocabulary;

static const Vocabulary vocabularies[] = {
    {WORDS("albedo", "basecolor", "basecolour", "diffuse", "color", "colour"), MS_ROLE_COLOR, MS_HINT_SURE,
     TERM_ANYWHERE, MS_SLOT_COLOUR},
    {WORDS("emissive", "emission"), MS_ROLE_COLOR, MS_HINT_SURE, TERM_ANYWHERE, MS_SLOT_EMISSIVE},
    {WORDS("bc", "col", "dif", "diff", "alb"), MS_ROLE_COLOR, MS_HINT_FAINT, 0, MS_SLOT_COLOUR},
    {WORDS("specular", "spec"), MS_ROLE_COLOR, MS_HINT_FAINT},
    {WORDS("d", "c"), MS_ROLE_COLOR, MS_HINT_LETTER, 0, MS_SLOT_COLOUR},

    {WORDS("normal", "normals", "normalgl", "normaldx", "nrm", "nrml", "nor", "norm", "ddn", "ddna"),
     MS_ROLE_NORMAL, MS_HINT_SURE, TERM_ANYWHERE, MS_SLOT_NORMAL},
    {WORDS("n", "nm", "nml"), MS_ROLE_NORMAL, MS_HINT_LETTER, 0, MS_SLOT_NORMAL},

    {WORDS("orm", "aorm", "rma", "mra", "mrao", "maskmap"), MS_ROLE_DATA, MS_HINT_SURE,
     TERM_ANYWHERE | TERM_PACKED, MS_SLOT_PACKED},
    {WORDS("flowmap", "splatmap", "msdf"), MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE | TERM_PACKED},
    {WORDS("lut"), MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE | TERM_PACKED | TERM_ALONE},
    {WORDS("packed", "masks"), MS_ROLE_DATA, MS_HINT_LIKELY, TERM_PACKED, MS_SLOT_PACKED},
    {WORDS("data"), MS_ROLE_DATA, MS_HINT_LIKELY, TERM_PACKED},
    /* glTF reads these from green, or from several channels. */
    {WORDS("thickness", "anisotropy", "aniso", "iridescence", "irid"), MS_ROLE_DATA, MS_HINT_LIKELY,
     TERM_PACKED},
    {WORDS("flow", "splat"), MS_ROLE_DATA, MS_HINT_FAINT, TERM_PACKED},

    {WORDS("ao", "occlusion"), MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE, MS_SLOT_OCCLUSION},
    {WORDS("roughness"), MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE, MS_SLOT_ROUGHNESS},
    {WORDS("metalness"), MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE, MS_SLOT_METAL},
    {WORDS("glossiness", "smoothness"), MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE, MS_SLOT_GLOSS},
    {WORDS("curvature", "sdf"), MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE},
    {WORDS("metallic"), MS_ROLE_DATA, MS_HINT_LIKELY, TERM_ANYWHERE, MS_SLOT_METAL},
    {WORDS("clearcoat", "transmission"), MS_ROLE_DATA, MS_HINT_LIKELY, TERM_ANYWHERE},
    {WORDS("rough", "rgh"), MS_ROLE_DATA, MS_HINT_LIKELY, 0, MS_SLOT_ROUGHNESS},
    {WORDS("gloss"), MS_ROLE_DATA, MS_HINT_LIKELY, 0, MS_SLOT_GLOSS},
    {WORDS("occ"), MS_ROLE_DATA, MS_HINT_LIKELY, 0, MS_SLOT_OCCLUSION},
    {WORDS("bump"), MS_ROLE_DATA, MS_HINT_LIKELY, 0, MS_SLOT_HEIGHT},
    {WORDS("cavity"), MS_ROLE_DATA, MS_HINT_LIKELY},
    {WORDS("mask"), MS_ROLE_DATA, MS_HINT_LIKELY, TERM_ANY_SLOT},
    {WORDS("metal"), MS_ROLE_DATA, MS_HINT_FAINT, 0, MS_SLOT_METAL},
    {WORDS("r"), MS_ROLE_DATA, MS_HINT_LETTER, 0, MS_SLOT_ROUGHNESS},
    {WORDS("m"), MS_ROLE_DATA, MS_HINT_LETTER, 0, MS_SLOT_METAL},
    {WORDS("opacity"), MS_ROLE_DATA, MS_HINT_LIKELY, 0, MS_SLOT_ALPHA},

    {WORDS("displacement", "heightmap", "heightfield"), MS_ROLE_DATA, MS_HINT_SURE,
     TERM_ANYWHERE | TERM_HEIGHT, MS_SLOT_HEIGHT},
    {WORDS("height", "disp"), MS_ROLE_DATA, MS_HINT_LIKELY, TERM_ANYWHERE | TERM_HEIGHT, MS_SLOT_HEIGHT},
    {WORDS("depth", "elevation", "parallax"), MS_ROLE_DATA, MS_HINT_LIKELY, TERM_HEIGHT, MS_SLOT_HEIGHT},
    {WORDS("h"), MS_ROLE_DATA, MS_HINT_LETTER, TERM_HEIGHT, MS_SLOT_HEIGHT},

    /* These give a slot among a material's files, and say too little about a picture by itself. */
    {WORDS("metallness", "metalic"), MS_ROLE_AUTO, MS_HINT_LIKELY, 0, MS_SLOT_METAL},
    {WORDS("met", "mtl"), MS_ROLE_AUTO, MS_HINT_FAINT, 0, MS_SLOT_METAL},
    {WORDS("smooth", "glossy", "gls"), MS_ROLE_AUTO, MS_HINT_FAINT, 0, MS_SLOT_GLOSS},
    {WORDS("alpha", "transparency"), MS_ROLE_AUTO, MS_HINT_FAINT, 0, MS_SLOT_ALPHA},
    {WORDS("emit", "emis", "emiss", "glow", "illum"), MS_ROLE_AUTO, MS_HINT_FAINT, 0, MS_SLOT_EMISSIVE},
    {WORDS("e"), MS_ROLE_AUTO, MS_HINT_LETTER, 0, MS_SLOT_EMISSIVE},
};

/* Words that may follow the telling one, as in `brick_rough_4k`, or stand between two. */
static const char *const *const fillers =
    WORDS("k", "x", "v", "gl", "ogl", "dx", "open", "opengl", "direct", "directx", "map", "tex", "texture",
          "lod", "png", "jpg", "tga", "copy", "final", "dxt", "etc", "astc", "bit", "ambient", "and");

gboolean ms_is_filler(const MsWord *word)
{
    return g_strv_contains(fillers, word->text);
}

/* The letters in `3d` and `bc5` stand for neither diffuse nor base colour, nor that in `2m` for metal. */
static gboolean is_part_of_code(const char *name, const char *start, const char *end)
{
    if (end - start == 2)
        return g_ascii_strncasecmp(start, "bc", 2) == 0 && g_ascii_isdigit(*end);
    if (end - start != 1 || start == name || !g_ascii_isdigit(start[-1]))
        return FALSE;
    return strchr("mhr", *start) || (g_ascii_tolower(*start) == 'd' && strchr("123", start[-1]) &&
                                     (start == name + 1 || !g_ascii_isalnum(start[-2])));
}

/* Bytes past ASCII are letters, so that the end of `señn` is not a word. */
static gboolean is_letter(char c)
{
    return g_ascii_isalpha(c) || (guchar)c >= 0x80;
}

/* A word also ends before a capital that follows a small letter, or that leads them: `rockORMTexture`. */
static const char *end_of_word(const char *end)
{
    while (is_letter(*end)) {
        end++;
        if (g_ascii_isupper(*end) && (g_ascii_islower(end[-1]) || g_ascii_islower(end[1])))
            break;
    }
    return end;
}

static gboolean has_small_letter(const char *start, const char *end)
{
    while (start < end && !g_ascii_islower(*start))
        start++;
    return start < end;
}

static void clear_word(gpointer word)
{
    g_free(((MsWord *)word)->text);
}

GArray *ms_words_of(const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    char *dot = strrchr(base, '.');
    if (dot)
        *dot = '\0';
    gboolean mixed = has_small_letter(base, base + strlen(base));
    GArray *words = g_array_new(FALSE, FALSE, sizeof(MsWord));
    g_array_set_clear_func(words, clear_word);
    for (const char *start = base, *end = NULL; *start; start = end) {
        end = end_of_word(start);
        if (end == start)
            end++;
        else if (!is_part_of_code(base, start, end))
            g_array_append_vals(
                words,
                &(MsWord){g_ascii_strdown(start, end - start), mixed && !has_small_letter(start, end),
                          start > base && is_letter(start[-1]), (int)(start - base), (int)(end - base)},
                1);
    }
    return words;
}

/* Studios name a packed map by the initials of its channels, in any order: occlusion, roughness, metal,
 * height and so on. Small letters spell too many words to be taken as freely as capitals. */
static gboolean is_initials(const MsWord *word)
{
    const char *text = word->text;
    gsize length = strlen(text);
    if (length < 2 || length > (word->capitals ? 5 : 3) ||
        strspn(text, word->capitals ? "aormhdseg" : "aormhds") < length)
        return FALSE;
    for (gsize i = 0; i < length; i++)
        if (strchr(text + i + 1, text[i]))
            return FALSE;
    return strpbrk(text, "rsg") && strpbrk(text, length == 2 ? "m" : "moa");
}

/* A term may have `map` glued behind it and, if it is long, anything before it: `brickroughnessmap`. */
static gboolean ends_in(const char *text, const char *term)
{
    gsize length = strlen(term), stem = strlen(text) - (g_str_has_suffix(text, "map") ? 3 : 0);
    if (length >= SHORTEST_GLUED && g_str_has_suffix(text, term))
        return TRUE;
    return (length >= SHORTEST_GLUED ? stem >= length : length > 2 && stem == length) &&
           strncmp(text + stem - length, term, length) == 0;
}

static gboolean is_cut_short(const char *text, const char *term)
{
    return strlen(text) >= SHORTEST_CUT && g_str_has_prefix(term, text);
}

static MsTerm find_term(const char *text, gboolean loosely)
{
    for (const Vocabulary *row = vocabularies; row < vocabularies + G_N_ELEMENTS(vocabularies); row++)
        for (const char *const *term = row->words; *term; term++)
            if (loosely ? ends_in(text, *term) || is_cut_short(text, *term) : g_str_equal(text, *term))
                return (MsTerm){*term, row->role, row->weight, row->traits, row->slot};
    return (MsTerm){0};
}

MsTerm ms_look_up_word(const MsWord *word, gboolean first)
{
    MsTerm found = find_term(word->text, FALSE);
    if (found.text)
        return first && found.weight == MS_HINT_LETTER ? (MsTerm){0} : found;
    if (!first && is_initials(word))
        return (MsTerm){word->text, MS_ROLE_DATA, word->capitals ? MS_HINT_LIKELY : MS_HINT_FAINT,
                        TERM_PACKED, MS_SLOT_PACKED};
    if (strstr(word->text, "rough") && (strstr(word->text, "metal") || strstr(word->text, "occlusion")))
        return (MsTerm){"roughness", MS_ROLE_DATA, MS_HINT_SURE, TERM_ANYWHERE | TERM_PACKED, MS_SLOT_PACKED};
    return find_term(word->text, TRUE);
}

int ms_find_slot_word(const char *text, MsSlot slot)
{
    const char *first = NULL;
    for (const Vocabulary *row = vocabularies; row < vocabularies + G_N_ELEMENTS(vocabularies); row++) {
        for (const char *const *term = row->words; *term && row->slot == slot; term++) {
            const char *found = strlen(*term) > 1 ? strstr(text, *term) : NULL;
            if (found && (!first || found < first))
                first = found;
        }
    }
    return first ? (int)(first - text) : -1;
}
