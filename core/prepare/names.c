#include "core/prepare/names.h"

typedef struct {
    const char *const *words;
    MsRole role;
    /* Ordinary words and single letters count only at the end of a name: `metal_door` is a picture of one. */
    gboolean weak;
    gboolean thing; /* the word also names something that people paint */
} Vocabulary;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const Vocabulary vocabularies[] = {
    {WORDS("albedo", "basecolor", "basecolour", "diffuse", "color", "colour", "emissive", "emission"),
     MS_ROLE_COLOR},
    {WORDS("d", "c", "bc", "col", "diff", "alb"), MS_ROLE_COLOR, TRUE},
    {WORDS("normal", "normals", "normalmap", "normalgl", "normaldx", "nrm", "nrml", "nor", "norm", "ddn",
           "ddna"),
     MS_ROLE_NORMAL},
    {WORDS("n", "nm", "nml"), MS_ROLE_NORMAL, TRUE},
    {WORDS("orm", "rma", "mra", "mrao", "ao", "occlusion", "ambientocclusion", "roughness", "metallic",
           "metalness", "metallicroughness", "glossiness", "smoothness", "displacement", "heightmap",
           "maskmap", "flowmap", "splatmap", "curvature", "sdf", "msdf"),
     MS_ROLE_DATA},
    {WORDS("rough", "rgh", "gloss", "height", "depth", "disp", "bump", "masks", "opacity", "cavity",
           "thickness", "lut", "occ", "data"),
     MS_ROLE_DATA, TRUE},
    {WORDS("arm", "metal", "mask", "flow", "splat"), MS_ROLE_DATA, TRUE, TRUE},
};

static const char *const *const cutouts =
    WORDS("cutout", "foliage", "leaf", "leaves", "grass", "bush", "fern", "branch", "fence", "hair");

/* Words that may follow the telling one, as in `brick_rough_4k`. */
static const char *const *const fillers =
    WORDS("k", "x", "v", "gl", "dx", "opengl", "directx", "map", "tex", "texture", "lod", "png", "jpg",
          "copy", "final", "dxt", "etc", "astc");

/* The letters in `3d` and `bc5` stand for neither diffuse nor base colour. */
static gboolean is_part_of_code(const char *name, const char *start, const char *end)
{
    if (end - start == 2)
        return g_ascii_strncasecmp(start, "bc", 2) == 0 && g_ascii_isdigit(*end);
    return end - start == 1 && g_ascii_tolower(*start) == 'd' && start > name && strchr("123", start[-1]) &&
           (start == name + 1 || !g_ascii_isalnum(start[-2]));
}

/* Runs of letters in lower case, also split where a capital follows a small letter. */
static GPtrArray *words_of(const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    char *dot = strrchr(base, '.');
    if (dot)
        *dot = '\0';
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (const char *start = base, *end = base; *start; start = end) {
        /* Bytes past ASCII are letters, so that the end of `señn` is not a word. */
        while (g_ascii_isalpha(*end) || (guchar)*end >= 0x80) {
            end++;
            if (g_ascii_islower(end[-1]) && g_ascii_isupper(*end))
                break;
        }
        if (end == start)
            end++;
        else if (!is_part_of_code(base, start, end))
            g_ptr_array_add(words, g_ascii_strdown(start, end - start));
    }
    return words;
}

static const char *find_word(const char *const *list, const char *word)
{
    while (*list && !g_str_equal(*list, word))
        list++;
    return *list;
}

MsNameHint ms_name_hint(const char *name)
{
    MsNameHint hint = {MS_ROLE_AUTO};
    if (!name)
        return hint;
    g_autoptr(GPtrArray) words = words_of(name);
    gboolean last = TRUE;
    for (guint i = words->len; i-- > 0;) {
        const char *word = words->pdata[i];
        hint.cutout |= find_word(cutouts, word) != NULL;
        for (gsize v = 0; v < G_N_ELEMENTS(vocabularies) && (!hint.word || hint.thing); v++) {
            const Vocabulary *vocabulary = &vocabularies[v];
            const char *found = find_word(vocabulary->words, word);
            if (found && (!vocabulary->weak || (last && (i > 0 || strlen(word) > 1))))
                hint =
                    (MsNameHint){vocabulary->role, found, vocabulary->weak, vocabulary->thing, hint.cutout};
        }
        last = last && find_word(fillers, word);
    }
    hint.height = hint.word && find_word(WORDS("height", "heightmap", "displacement", "disp"), hint.word);
    for (guint i = 0; i < words->len; i++) {
        if (find_word(WORDS("dx", "directx", "direct", "normaldx"), words->pdata[i]))
            hint.green = MS_GREEN_DOWN;
        if (find_word(WORDS("gl", "ogl", "opengl", "normalgl"), words->pdata[i]))
            hint.green = MS_GREEN_UP;
    }
    return hint;
}
