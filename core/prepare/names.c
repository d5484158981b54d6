#include "core/prepare/names.h"

/* A shorter term turns up at the end of other words by chance. */
#define SHORTEST_GLUED 6
/* A shorter start of a term may be a word of its own, as `smooth` is. */
#define SHORTEST_CUT 8

typedef enum {
    ANYWHERE = 1, /* others count only at the end of a name: `metal_door` is a picture of one */
    PACKED = 2,
    HEIGHT = 4,
    OPACITY = 8,
    ALONE = 16, /* it shares a texture with nothing: `color_lut` has no colour beside it */
    ANY_SLOT = 32,
} Traits;

typedef struct {
    const char *const *words;
    MsRole role;
    MsHintWeight weight;
    Traits traits;
} Vocabulary;

/* Of one word. Its role is auto if the word says nothing. */
typedef struct {
    const char *term;
    MsRole role;
    MsHintWeight weight;
    Traits traits;
} Meaning;

typedef struct {
    char *text;        /* in lower case */
    gboolean capitals; /* it was all capitals, in a name that is not */
    gboolean joined;   /* nothing parts it from the word before */
} Word;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const Vocabulary vocabularies[] = {
    {WORDS("albedo", "basecolor", "basecolour", "diffuse", "color", "colour", "emissive", "emission"),
     MS_ROLE_COLOR, MS_HINT_SURE, ANYWHERE},
    {WORDS("bc", "col", "dif", "diff", "alb", "specular", "spec"), MS_ROLE_COLOR, MS_HINT_FAINT},
    {WORDS("d", "c"), MS_ROLE_COLOR, MS_HINT_LETTER},

    {WORDS("normal", "normals", "normalgl", "normaldx", "nrm", "nrml", "nor", "norm", "ddn", "ddna"),
     MS_ROLE_NORMAL, MS_HINT_SURE, ANYWHERE},
    {WORDS("n", "nm", "nml"), MS_ROLE_NORMAL, MS_HINT_LETTER},

    {WORDS("orm", "aorm", "rma", "mra", "mrao", "maskmap", "flowmap", "splatmap", "msdf"), MS_ROLE_DATA,
     MS_HINT_SURE, ANYWHERE | PACKED},
    {WORDS("lut"), MS_ROLE_DATA, MS_HINT_SURE, ANYWHERE | PACKED | ALONE},
    {WORDS("packed", "masks", "data"), MS_ROLE_DATA, MS_HINT_LIKELY, PACKED},
    /* glTF reads these from green, or from several channels. */
    {WORDS("thickness", "anisotropy", "aniso", "iridescence", "irid"), MS_ROLE_DATA, MS_HINT_LIKELY, PACKED},
    {WORDS("flow", "splat"), MS_ROLE_DATA, MS_HINT_FAINT, PACKED},

    {WORDS("ao", "occlusion", "roughness", "metalness", "glossiness", "smoothness", "curvature", "sdf"),
     MS_ROLE_DATA, MS_HINT_SURE, ANYWHERE},
    {WORDS("metallic", "clearcoat", "transmission"), MS_ROLE_DATA, MS_HINT_LIKELY, ANYWHERE},
    {WORDS("rough", "rgh", "gloss", "bump", "cavity", "occ"), MS_ROLE_DATA, MS_HINT_LIKELY},
    {WORDS("mask"), MS_ROLE_DATA, MS_HINT_LIKELY, ANY_SLOT},
    {WORDS("metal"), MS_ROLE_DATA, MS_HINT_FAINT},
    {WORDS("r", "m"), MS_ROLE_DATA, MS_HINT_LETTER},
    {WORDS("opacity"), MS_ROLE_DATA, MS_HINT_LIKELY, OPACITY},

    {WORDS("displacement", "heightmap", "heightfield"), MS_ROLE_DATA, MS_HINT_SURE, ANYWHERE | HEIGHT},
    {WORDS("height", "disp"), MS_ROLE_DATA, MS_HINT_LIKELY, ANYWHERE | HEIGHT},
    {WORDS("depth", "elevation", "parallax"), MS_ROLE_DATA, MS_HINT_LIKELY, HEIGHT},
    {WORDS("h"), MS_ROLE_DATA, MS_HINT_LETTER, HEIGHT},
};

static const char *const *const cutouts =
    WORDS("cutout", "foliage", "leaf", "leaves", "grass", "bush", "fern", "branch", "fence", "hair");

/* Words that may follow the telling one, as in `brick_rough_4k`, or stand between two. */
static const char *const *const fillers =
    WORDS("k", "x", "v", "gl", "ogl", "dx", "open", "opengl", "direct", "directx", "map", "tex", "texture",
          "lod", "png", "jpg", "tga", "copy", "final", "dxt", "etc", "astc", "bit", "ambient", "and");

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
    g_free(((Word *)word)->text);
}

static GArray *words_of(const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    char *dot = strrchr(base, '.');
    if (dot)
        *dot = '\0';
    gboolean mixed = has_small_letter(base, base + strlen(base));
    GArray *words = g_array_new(FALSE, FALSE, sizeof(Word));
    g_array_set_clear_func(words, clear_word);
    for (const char *start = base, *end = NULL; *start; start = end) {
        end = end_of_word(start);
        if (end == start)
            end++;
        else if (!is_part_of_code(base, start, end))
            g_array_append_vals(words,
                                &(Word){g_ascii_strdown(start, end - start),
                                        mixed && !has_small_letter(start, end),
                                        start > base && is_letter(start[-1])},
                                1);
    }
    return words;
}

/* Studios name a packed map by the initials of its channels, in any order: occlusion, roughness, metal,
 * height and so on. Small letters spell too many words to be taken as freely as capitals. */
static gboolean is_initials(const Word *word)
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

static Meaning find_term(const char *text, gboolean loosely)
{
    for (const Vocabulary *row = vocabularies; row < vocabularies + G_N_ELEMENTS(vocabularies); row++)
        for (const char *const *term = row->words; *term; term++)
            if (loosely ? ends_in(text, *term) || is_cut_short(text, *term) : g_str_equal(text, *term))
                return (Meaning){*term, row->role, row->weight, row->traits};
    return (Meaning){0};
}

static Meaning look_up(const Word *word, gboolean first)
{
    Meaning found = find_term(word->text, FALSE);
    if (found.term)
        return first && found.weight == MS_HINT_LETTER ? (Meaning){0} : found;
    if (!first && is_initials(word))
        return (Meaning){word->text, MS_ROLE_DATA, word->capitals ? MS_HINT_LIKELY : MS_HINT_FAINT, PACKED};
    if (strstr(word->text, "rough") && (strstr(word->text, "metal") || strstr(word->text, "occlusion")))
        return (Meaning){"roughness", MS_ROLE_DATA, MS_HINT_SURE, ANYWHERE | PACKED};
    return find_term(word->text, TRUE);
}

/* The words just before one for data tell what shares the texture with it. */
static void add_neighbours(MsNameHint *hint, const Word *words, guint index)
{
    for (guint i = index; i-- > 0;) {
        if (g_strv_contains(fillers, words[i].text))
            continue;
        Meaning found = look_up(&words[i], i == 0);
        if (found.role == MS_ROLE_AUTO || found.weight == MS_HINT_LETTER)
            return;
        if (found.role != MS_ROLE_DATA) {
            hint->before = found.role;
            return;
        }
        hint->several = TRUE;
        /* `rusty_metal_rough` is the roughness of a metal, where `metalRough` has both. */
        if (found.traits & ANYWHERE || (words[i + 1].joined && g_str_equal(words[i].text, "metal"))) {
            hint->packed = TRUE;
            hint->weight = MS_HINT_SURE;
        }
    }
}

static void find_role(MsNameHint *hint, const Word *words, guint count)
{
    gboolean last = TRUE;
    for (guint i = count; i-- > 0;) {
        Meaning found = look_up(&words[i], i == 0);
        /* What may be the subject, or chance, yields to a term before it: `albedo_metal`, `normal_r`. */
        gboolean yields =
            hint->role == MS_ROLE_DATA && hint->weight <= MS_HINT_FAINT && found.weight == MS_HINT_SURE;
        if (found.role != MS_ROLE_AUTO && (last || found.traits & ANYWHERE) &&
            (hint->role == MS_ROLE_AUTO || yields)) {
            /* Away from the end, a word for data may be an adjective: `car_metallic_red`. */
            gboolean lesser = !last && found.role == MS_ROLE_DATA && !(found.traits & PACKED);
            /* Run into the subject, it is no pipeline's suffix, and tells less about the slot. */
            gboolean run_in = words[i].joined && i > 0 && !g_strv_contains(fillers, words[i - 1].text);
            *hint = (MsNameHint){found.role,
                                 .weight = found.weight - (lesser ? 1 : 0),
                                 .packed = (found.traits & PACKED) != 0,
                                 .height = (found.traits & HEIGHT) != 0,
                                 .opacity = (found.traits & OPACITY) != 0,
                                 .any_slot = found.traits & ANY_SLOT || (run_in && !(found.traits & HEIGHT))};
            g_strlcpy(hint->word, found.term, sizeof hint->word);
            if (found.role == MS_ROLE_DATA && !(found.traits & ALONE))
                add_neighbours(hint, words, i);
        }
        last = last && g_strv_contains(fillers, words[i].text);
    }
}

MsNameHint ms_name_hint(const char *name)
{
    MsNameHint hint = {MS_ROLE_AUTO};
    if (!name)
        return hint;
    g_autoptr(GArray) list = words_of(name);
    const Word *words = (const Word *)list->data;
    find_role(&hint, words, list->len);
    hint.systematic = list->len > 0 && g_strv_contains(WORDS("t", "tx", "tex"), words[0].text);
    g_autofree char *base = g_path_get_basename(name);
    hint.numbered = strpbrk(base, "0123456789") != NULL;
    for (guint i = 0; i < list->len; i++) {
        const char *text = words[i].text;
        hint.numbered &= g_strv_contains(WORDS("texture", "tex", "image", "img"), text);
        hint.cutout |= g_strv_contains(cutouts, text);
        hint.terrain |= g_strv_contains(WORDS("terrain", "landscape", "dem"), text);
        if (g_strv_contains(WORDS("dx", "directx", "normaldx"), text) ||
            (i > 0 && g_str_equal(text, "x") && g_str_equal(words[i - 1].text, "direct")))
            hint.green = MS_GREEN_DOWN;
        if (g_strv_contains(WORDS("gl", "ogl", "opengl", "normalgl"), text))
            hint.green = MS_GREEN_UP;
    }
    return hint;
}
