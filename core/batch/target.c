/* The rules come from each engine's manual or loader; docs/batch.md says which. */
#include "core/batch/target.h"

#include "core/base/error.h"
#include "core/job/choice.h"

#define ANY_SHAPE (MS_LOADS_CUBEMAPS | MS_LOADS_ARRAYS | MS_LOADS_VOLUMES)
#define BC " bc1 bc1a bc2 bc3 ycocg bc4 bc5 bc6h bc7 rgba8 "
#define ETC " etc1 etc2 etc2a1 etc2a eac-r eac-rg "
#define ASTC " astc4x4 astc5x5 astc6x6 astc8x8 astc10x10 astc12x12 "
#define ASTC_HDR " astc4x4-hdr astc6x6-hdr "

#define DESKTOP (ANY_SHAPE | MS_LIKES_WHOLE_BLOCKS)
#define GODOT (MS_LIKES_WHOLE_BLOCKS | MS_NEEDS_FULL_CHAIN)
#define UNITY (MS_NEEDS_WHOLE_BLOCKS | MS_IGNORES_SRGB_TAG)
#define BEVY (ANY_SHAPE | MS_NEEDS_WHOLE_BLOCKS | MS_IGNORES_SRGB_TAG)
#define RAYLIB (MS_NEEDS_LEGACY_DDS | MS_MISCOUNTS_MIPS)

// clang-format off
const MsTarget ms_targets[] = {
    {"desktop", N_("Desktop"), N_("BC7, BC5, BC4 and BC6H in DDS"),
     {{"dds", BC, DESKTOP}, {"ktx2", BC, DESKTOP}, {"ktx", BC, DESKTOP}}},
    {"mobile", N_("Mobile"), N_("ETC2 and EAC in KTX"),
     {{"ktx", ETC ASTC "rgba8 ", ANY_SHAPE}, {"ktx2", ETC ASTC "rgba8 ", ANY_SHAPE}, {"pkm", ETC}, {"astc"}}},
    {"mobile-astc", N_("Mobile with ASTC"), N_("ASTC in KTX2, for newer phones"),
     {{"ktx2", ASTC ASTC_HDR, ANY_SHAPE}, {"ktx", ASTC, ANY_SHAPE}, {"astc"}}},
    {"android-etc1", N_("Android ETC1"), N_("ETC1 in PKM, with no alpha or mips"),
     {{"pkm", " etc1 "}, {"ktx", " etc1 ", MS_LOADS_CUBEMAPS}}},
    {"godot", N_("Godot 4"), N_("BC formats in DDS, with full mip chains"),
     {{"dds", BC, GODOT | ANY_SHAPE | MS_MISCOUNTED_ODD_MIPS}, {"ktx", NULL, GODOT}, {"ktx2", NULL, GODOT}}},
    {"unity", N_("Unity"), N_("BC formats in DDS, with BC7 flipped"),
     {{"dds", BC, UNITY | MS_LOADS_CUBEMAPS | MS_NEEDS_BC7_FLIP},
      {"ktx", ETC ASTC "bc1 bc3 ycocg bc4 bc5 bc7 rgba8 ", UNITY},
      {"ktx2", NULL, MS_NEEDS_WHOLE_BLOCKS | MS_NEEDS_FLIP},
      {"astc", ASTC, UNITY}}},
    {"threejs", N_("three.js"), N_("BC7, BC5 and BC4 in KTX2"),
     {{"ktx2", " bc1 bc1a bc4 bc5 bc7 etc1 etc2 etc2a eac-r eac-rg astc4x4 astc6x6 rgba8" ASTC_HDR, MS_NEEDS_WHOLE_BLOCKS},
      {"dds", " bc1 bc2 bc3 ycocg bc6h rgba8 ", MS_NEEDS_WHOLE_BLOCKS | MS_LOADS_CUBEMAPS}}},
    {"bevy", N_("Bevy"), N_("BC formats in KTX2"),
     {{"ktx2", NULL, BEVY}, {"dds", NULL, BEVY}}},
    {"raylib", N_("raylib"), N_("DXT1 and DXT5 in DDS, with no mips"),
     {{"dds", " bc1 bc1a bc2 bc3 ycocg rgba8 ", RAYLIB}, {"ktx", " etc1 etc2 etc2a ", RAYLIB},
      {"pkm", " etc1 etc2 etc2a "}, {"astc", " astc4x4 astc8x8 "}}},
    {0},
};
// clang-format on

char *ms_targets_text(MsTargets targets)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; ms_targets[i].name; i++)
        if (targets >> i & 1)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", ms_targets[i].name);
    return g_string_free(text, FALSE);
}

gboolean ms_targets_parse(const char *names, MsTargets *targets, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(names, ",; \t", -1);
    for (char **word = words; *word; word++) {
        int i = 0;
        while (ms_targets[i].name && g_ascii_strcasecmp(ms_targets[i].name, *word) != 0)
            i++;
        if (ms_targets[i].name) {
            *targets |= 1u << i;
        } else if (**word) {
            g_autofree char *choices = ms_targets_text(G_MAXUINT);
            return ms_fail(error, MS_ERROR_USAGE, _("%s cannot be “%s”; it takes: %s"), "target", *word,
                           choices);
        }
    }
    return TRUE;
}

/* NULL if the target does not load the container. */
static const MsLoading *loading_of(const MsTarget *target, const MsContainer *container)
{
    static const MsLoading everything = {.rules = ANY_SHAPE};
    if (!target)
        return &everything;
    for (const MsLoading *loading = target->loads; loading->container; loading++)
        if (g_str_equal(loading->container, container->name))
            return loading;
    return NULL;
}

MsRecipe ms_target_recipe(const MsTarget *target)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.no_mips = target && target->loads[0].rules & MS_MISCOUNTS_MIPS;
    return recipe;
}

gboolean ms_target_loads(const MsTarget *target, const MsContainer *container, const MsFormat *format)
{
    const MsLoading *loading = loading_of(target, container);
    g_autofree char *word = g_strdup_printf(" %s ", format->name);
    return loading && ms_container_holds(container, format) &&
           (!loading->formats || strstr(loading->formats, word));
}

const MsContainer *ms_target_container(const MsTarget *target, const MsFormat *format)
{
    const MsContainer *usual = target ? ms_container_find(target->loads[0].container) : ms_containers[0];
    if (!format || ms_target_loads(target, usual, format))
        return usual;
    for (const MsContainer *const *container = ms_containers; *container; container++)
        if (ms_target_loads(target, *container, format))
            return *container;
    return usual;
}

gboolean ms_target_needs_flip(const MsTarget *target, const MsContainer *container, const MsShape *shape)
{
    const MsLoading *loading = loading_of(target, container);
    MsLoadRules asking = MS_NEEDS_FLIP | (g_str_equal(shape->format->name, "bc7") ? MS_NEEDS_BC7_FLIP : 0);
    return loading && loading->rules & asking && shape->faces == 1;
}

static gboolean check_container(const MsTarget *target, const MsContainer *container, GError **error)
{
    return loading_of(target, container) ||
           ms_fail(error, MS_ERROR_REFUSED, _("%s does not load %s files; choose the container %s"),
                   _(target->label), container->label, target->loads[0].container);
}

static gboolean fail_for_formats(const MsTarget *target, const MsContainer *container,
                                 const MsAnalysis *analysis, GError **error)
{
    if (analysis->hdr)
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("%s has no usual HDR format in %s files; name a format or another container"),
                       _(target->label), container->label);
    return ms_fail(
        error, MS_ERROR_REFUSED,
        _("it has alpha, which %s cannot keep; choose another target, or name the format to drop it"),
        _(target->label));
}

GPtrArray *ms_target_formats(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                             GError **error)
{
    if (!check_container(target, container, error))
        return NULL;
    /* KTX2 holds every family, so it follows the target's usual container. */
    const MsContainer *model =
        target && g_str_equal(container->name, "ktx2") ? ms_target_container(target, NULL) : container;
    const MsFormat *usual = ms_auto_format(analysis, model, target ? NULL : error);
    if (!usual && !target)
        return NULL;
    g_autoptr(GPtrArray) formats = g_ptr_array_new();
    if (usual && ms_target_loads(target, container, usual))
        g_ptr_array_add(formats, (gpointer)usual);

    /* A device that has one family may lack another, and YCoCg needs a shader of its own. */
    g_autoptr(GPtrArray) suitable = ms_suitable_formats(analysis);
    for (guint i = 0; i < suitable->len; i++) {
        const MsFormat *format = suitable->pdata[i], *first = formats->len ? formats->pdata[0] : format;
        if (format != usual && format->family == first->family && !g_str_equal(format->name, "ycocg") &&
            ms_target_loads(target, container, format))
            g_ptr_array_add(formats, (gpointer)format);
    }
    const MsFormat *last_resort = ms_format_find("etc1");
    if (formats->len == 0 && ms_format_keeps(last_resort, analysis) &&
        ms_target_loads(target, container, last_resort))
        g_ptr_array_add(formats, (gpointer)last_resort);
    if (formats->len == 0 && target) {
        fail_for_formats(target, container, analysis, error);
        return NULL;
    }
    return g_steal_pointer(&formats);
}

static const char *unloadable_shape(MsLoadRules rules, const MsShape *shape)
{
    if (shape->faces > 1 && !(rules & MS_LOADS_CUBEMAPS))
        return _("a cubemap");
    if (shape->layers > 1 && !(rules & MS_LOADS_ARRAYS))
        return _("an array");
    return shape->depth > 1 && !(rules & MS_LOADS_VOLUMES) ? _("a volume") : NULL;
}

static gboolean has_whole_blocks(const MsShape *shape)
{
    return shape->width % shape->format->block_width == 0 && shape->height % shape->format->block_height == 0;
}

static void add_notices(const char *engine, MsLoadRules rules, const MsShape *shape, MsRole role,
                        GPtrArray *notices)
{
    gboolean power_of_two = !(shape->width & (shape->width - 1)) && !(shape->height & (shape->height - 1));
    if (rules & MS_LIKES_WHOLE_BLOCKS && !has_whole_blocks(shape))
        g_ptr_array_add(notices,
                        g_strdup(_("its size is not a whole number of blocks, which Direct3D refuses "
                                   "and Godot warns of; resize or pad it")));
    if (rules & MS_MISCOUNTED_ODD_MIPS && shape->levels > 1 && !power_of_two)
        g_ptr_array_add(notices,
                        g_strdup_printf(_("older releases of %s misread the mips of a size that is not "
                                          "a power of 2"),
                                        engine));
    if (rules & MS_MISCOUNTS_MIPS && shape->levels > 1)
        g_ptr_array_add(notices, g_strdup_printf(_("%s may misread its mips; one level is safest"), engine));
    if (rules & MS_IGNORES_SRGB_TAG && shape->format->gl.srgb &&
        (role == MS_ROLE_DATA || role == MS_ROLE_NORMAL))
        g_ptr_array_add(
            notices,
            g_strdup_printf(_("%s ignores the file’s sRGB tag; turn sRGB off for it there"), engine));
}

gboolean ms_target_check(const MsTarget *target, const MsRecipe *recipe, const MsShape *shape, MsRole role,
                         GPtrArray *notices, GError **error)
{
    const MsContainer *container = recipe->container;
    if (!target)
        return ms_container_check(container, shape, error);
    if (!check_container(target, container, error))
        return FALSE;
    const char *engine = _(target->label);
    MsLoadRules rules = loading_of(target, container)->rules;
    const char *lack = ms_target_loads(target, container, shape->format) ? unloadable_shape(rules, shape)
                                                                         : shape->format->label;
    if (lack)
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("%s does not load %s from %s files; change its settings or skip it"), engine, lack,
                       container->label);
    if (rules & MS_NEEDS_WHOLE_BLOCKS && !has_whole_blocks(shape))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("%s refuses %dx%d, which is not a multiple of the %dx%d blocks; resize or pad it"),
                       engine, shape->width, shape->height, shape->format->block_width,
                       shape->format->block_height);
    if (rules & MS_NEEDS_FULL_CHAIN && shape->levels > 1 &&
        shape->levels < ms_full_levels(shape->width, shape->height))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("%s refuses mips that stop before 1x1; turn mips off, or start from the master"),
                       engine);
    if (rules & MS_NEEDS_LEGACY_DDS && recipe->file.dx10)
        return ms_fail(error, MS_ERROR_REFUSED, _("%s does not load the DX10 header; turn dx10 off"), engine);
    add_notices(engine, rules, shape, role, notices);
    return ms_container_check(container, shape, error);
}
