#include "core/recipe/recipe.h"

#include "core/recipe/value.h"

typedef enum { SWITCH, CHOICE, FORMAT, CONTAINER, FRACTION, SIZE, STRENGTH, SHIFT, CHANNELS, SWIZZLE } Kind;

typedef struct {
    MsRecipeKey key;
    Kind kind;
    gsize offset, size;
    const char *choices; /* for CHOICE: the enumeration's names in order, with commas */
} Setting;

#define FIELD(kind, member) kind, offsetof(MsRecipe, member), sizeof MS_RECIPE_DEFAULT.member
#define ROLES "auto, color, cutout, normal, data"
#define KINDS "auto, surface, smooth, lettering, pixel-art, lookup"
#define FITS "none, multiple-of-4, power-of-2"
#define CHANNEL_LETTERS "rgba"

// clang-format off
static const Setting settings[] = {
    {{"format", 'f', "FORMAT", N_("auto, or one that “formats” lists")}, FIELD(FORMAT, encode.format)},
    {{"quality", 'q', "LEVEL", N_("fast, normal or best")}, FIELD(CHOICE, encode.quality), "fast, normal, best"},
    {{"role", 0, "ROLE", N_("auto, color, cutout, normal or data")}, FIELD(CHOICE, prepare.role), ROLES},
    {{"container", 0, "TYPE", N_("dds, ktx, ktx2, pkm or astc, when the output is a folder")}, FIELD(CONTAINER, write.container)},
    {{"weights", 0, "KIND", N_("Weigh colour error as uniform or perceptual")}, FIELD(CHOICE, encode.weights), "uniform, perceptual"},
    {{"rdo", 0, "0..100", N_("Give up quality for a smaller download; 0 is off")}, FIELD(STRENGTH, encode.rdo)},
    {{"bc1-black", 0, NULL, N_("Let BC1 use its black, for a texture whose alpha is never read")}, FIELD(SWITCH, encode.black)},
    {{"no-mips", 0, NULL, N_("Write the top level only")}, FIELD(SWITCH, prepare.no_mips)},
    {{"levels", 0, "N", N_("Write at most so many mip levels")}, FIELD(SIZE, prepare.levels)},
    {{"new-mips", 0, NULL, N_("Make mips afresh, in place of a texture’s own")}, FIELD(SWITCH, prepare.new_mips)},
    {{"prefilter", 0, NULL, N_("Blur a cubemap’s mips with GGX, from roughness 0 to 1")}, FIELD(SWITCH, prepare.prefilter)},
    {{"filter", 0, "FILTER", N_("box, or the sharper kaiser, for mips")}, FIELD(CHOICE, prepare.filter), "box, kaiser"},
    {{"edges", 0, "MODE", N_("clamp, or wrap for a texture that tiles")}, FIELD(CHOICE, prepare.edges), "clamp, wrap"},
    {{"alpha-cutoff", 0, "0..1", N_("The alpha test’s threshold (0.5)")}, FIELD(FRACTION, prepare.alpha_cutoff)},
    {{"flip-y", 0, NULL, N_("Turn the picture upside down")}, FIELD(SWITCH, prepare.flip_y)},
    {{"swizzle", 0, "XXXX", N_("Rearrange channels: four of r, g, b, a, 0 and 1")}, FIELD(SWIZZLE, prepare.swizzle)},
    {{"invert", 0, "CHANNELS", N_("Invert some of r, g, b and a")}, FIELD(CHANNELS, prepare.invert)},
    {{"premultiply", 0, NULL, N_("Multiply colour by alpha")}, FIELD(SWITCH, prepare.premultiply)},
    {{"max-size", 0, "N", N_("Scale down until no side is longer")}, FIELD(SIZE, prepare.max_size)},
    {{"resize", 0, "FIT", N_("Scale to the nearest multiple-of-4 or power-of-2")}, FIELD(CHOICE, prepare.resize), FITS},
    {{"pad", 0, "FIT", N_("Repeat the edge up to a multiple-of-4 or power-of-2")}, FIELD(CHOICE, prepare.pad), FITS},
    {{"dx10", 0, NULL, N_("Always write DDS with the DX10 header")}, FIELD(SWITCH, write.options.dx10)},
    {{"zstd", 0, NULL, N_("Compress KTX2 with Zstandard")}, FIELD(SWITCH, write.options.zstd)},
    {{"pick", 0, NULL, N_("Give each texture the format that “rank” recommends")}, FIELD(SWITCH, choose.pick)},
    {{"kind", 0, "KIND", N_("auto, surface, smooth, lettering, pixel-art or lookup, which sets the bar")}, FIELD(CHOICE, choose.kind), KINDS},
    {{"bar", 0, "DB", N_("Raise the bar for what is good enough, or lower it: -20 to 20")}, FIELD(SHIFT, choose.bar)},
};
// clang-format on

const MsRecipeKey *ms_recipe_key(int index)
{
    return index < (int)G_N_ELEMENTS(settings) ? &settings[index].key : NULL;
}

static const Setting *find_setting(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        if (g_str_equal(settings[i].key.name, name))
            return &settings[i];
    return NULL;
}

/* Each of a record's thousands of lines has choices to read and to name, so these do not split the list. */
static const char *next_choice(const char *choice)
{
    choice += strcspn(choice, ",");
    return choice + strspn(choice, ", ");
}

static const char *choice_name(const char *choices, int index)
{
    while (index-- > 0)
        choices = next_choice(choices);
    g_autofree char *name = g_strndup(choices, strcspn(choices, ","));
    return g_intern_string(name);
}

const char *ms_role_name(MsRole role)
{
    return choice_name(ROLES, (int)role);
}

const char *ms_kind_name(MsKind kind)
{
    return choice_name(KINDS, (int)kind);
}

static gboolean parse_choice(const char *choices, const char *value, int *field)
{
    for (int i = 0; *choices; i++, choices = next_choice(choices)) {
        if (strlen(value) == strcspn(choices, ",") && g_str_has_prefix(choices, value)) {
            *field = i;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean parse_format(const char *value, const MsFormat **field)
{
    const MsFormat *format = ms_format_find(value);
    if (format ? format->flags & MS_FORMAT_READ_ONLY : !g_str_equal(value, "auto"))
        return FALSE;
    *field = format;
    return TRUE;
}

static gboolean parse_fraction(const char *value, double *field)
{
    double number = ms_parse_figure(value, "");
    if (!(number >= 0 && number <= 1))
        return FALSE;
    *field = number;
    return TRUE;
}

static gboolean parse_channels(const char *value, MsChannels *field)
{
    if (g_str_equal(value, "none"))
        value = "";
    if (value[strspn(value, CHANNEL_LETTERS ", ")])
        return FALSE;
    *field = 0;
    for (int c = 0; c < 4; c++)
        *field |= strchr(value, CHANNEL_LETTERS[c]) ? 1u << c : 0;
    return TRUE;
}

static gboolean parse_whole(const char *value, int least, int most, int *field)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(value, 10, least, most, &number, NULL))
        return FALSE;
    *field = (int)number;
    return TRUE;
}

/* Returns NULL, or what the value should have been. */
static const char *parse(const Setting *setting, const char *value, gpointer field)
{
    switch (setting->kind) {
    case CHOICE:
        return parse_choice(setting->choices, value, field) ? NULL : setting->choices;
    case FORMAT:
        return parse_format(value, field) ? NULL : _("auto, or a format that can be written");
    case CONTAINER:
        if (!ms_container_find(value) && !g_str_equal(value, "auto"))
            return "dds, ktx, ktx2, pkm, astc";
        *(const MsContainer **)field = ms_container_find(value);
        return NULL;
    case FRACTION:
        return parse_fraction(value, field) ? NULL : _("a number from 0 to 1");
    case SIZE:
        return parse_whole(value, 0, MS_MAX_SIDE, field) ? NULL : _("a whole number up to 32768");
    case STRENGTH:
        return parse_whole(value, 0, MS_MOST_RDO, field) ? NULL : _("a whole number from 0 to 100");
    case SHIFT:
        return parse_whole(value, -MS_MOST_BAR_SHIFT, MS_MOST_BAR_SHIFT, field)
                   ? NULL
                   : _("a whole number from -20 to 20");
    case CHANNELS:
        return parse_channels(value, field) ? NULL : _("some of the letters r, g, b and a");
    default:
        if (strlen(value) != 4 || value[strspn(value, CHANNEL_LETTERS "01")])
            return _("four of r, g, b, a, 0 and 1, such as bgra");
        strncpy(field, g_str_equal(value, CHANNEL_LETTERS) ? "" : value, 5);
        return NULL;
    }
}

gboolean ms_recipe_set(MsRecipe *recipe, const char *key, const char *value, GError **error)
{
    const Setting *setting = find_setting(key);
    if (!setting)
        return ms_fail(error, MS_ERROR_USAGE, _("there is no setting “%s”"), key);
    gpointer field = (char *)recipe + setting->offset;
    if (setting->kind == SWITCH)
        return ms_parse_switch(key, value, field, error);
    g_autofree char *lower = g_ascii_strdown(value, -1);
    const char *takes = parse(setting, lower, field);
    return !takes || ms_refuse_value_as(setting->kind == FORMAT ? MS_NOTICE_UNKNOWN_FORMAT : MS_NOTICE_LOSS,
                                        key, value, takes, error);
}

static char *channels_text(MsChannels channels)
{
    GString *text = g_string_new(channels ? "" : "none");
    for (int c = 0; c < 4; c++)
        if (channels >> c & 1)
            g_string_append_c(text, CHANNEL_LETTERS[c]);
    return g_string_free(text, FALSE);
}

char *ms_recipe_get(const MsRecipe *recipe, const char *key)
{
    const Setting *setting = find_setting(key);
    g_return_val_if_fail(setting, NULL);
    gconstpointer field = (const char *)recipe + setting->offset;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    switch (setting->kind) {
    case SWITCH:
        return g_strdup(*(const gboolean *)field ? "true" : "false");
    case CHOICE:
        return g_strdup(choice_name(setting->choices, *(const int *)field));
    case FORMAT:
        return g_strdup(recipe->encode.format ? recipe->encode.format->name : "auto");
    case CONTAINER:
        return g_strdup(recipe->write.container ? recipe->write.container->name : "auto");
    case FRACTION:
        return g_strdup(g_ascii_formatd(number, sizeof number, "%.15g", *(const double *)field));
    case SIZE:
    case STRENGTH:
    case SHIFT:
        return g_strdup_printf("%d", *(const int *)field);
    case CHANNELS:
        return channels_text(*(const MsChannels *)field);
    default:
        return g_strdup(recipe->prepare.swizzle[0] ? recipe->prepare.swizzle : CHANNEL_LETTERS);
    }
}

gboolean ms_recipe_equal(const MsRecipe *a, const MsRecipe *b)
{
    for (const Setting *setting = settings; setting < settings + G_N_ELEMENTS(settings); setting++)
        if (memcmp((const char *)a + setting->offset, (const char *)b + setting->offset, setting->size) != 0)
            return FALSE;
    return TRUE;
}

gboolean ms_preparing_equal(const MsPreparing *a, const MsPreparing *b)
{
    return ms_recipe_equal(&(MsRecipe){*a}, &(MsRecipe){*b});
}

gboolean ms_encoding_equal(const MsEncoding *a, const MsEncoding *b)
{
    return a->untagged == b->untagged &&
           ms_recipe_equal(&(MsRecipe){.encode = *a}, &(MsRecipe){.encode = *b});
}

int ms_kept_levels(const MsPreparing *preparing, int levels)
{
    return preparing->no_mips ? 1 : preparing->levels > 0 ? MIN(levels, preparing->levels) : levels;
}

gboolean ms_wants_mips(const MsPreparing *preparing)
{
    return ms_kept_levels(preparing, 2) > 1;
}

gboolean ms_preparing_edits(const MsPreparing *preparing)
{
    return preparing->flip_y || preparing->invert || preparing->swizzle[0] || preparing->premultiply ||
           preparing->max_size || preparing->resize || preparing->pad;
}
