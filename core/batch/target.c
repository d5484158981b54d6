/* The rules come from each engine's loader or manual; docs/batch.md says which. */
#include "core/batch/target.h"

#include "core/base/error.h"
#include "core/container/dds.h"

typedef enum {
    BC = 1 << 0,
    BC_SIGNED = 1 << 1,
    ETC = 1 << 2,
    ETC_SIGNED = 1 << 3,
    ASTC = 1 << 4,
    ASTC_HDR = 1 << 5,
    PLAIN = 1 << 6,
    ANY_BC = BC | BC_SIGNED,
    ANY_ETC = ETC | ETC_SIGNED,
} FormatKinds;

typedef enum {
    CUBEMAPS = 1 << 0,
    ARRAYS = 1 << 1,
    VOLUMES = 1 << 2,
    ANY_SHAPE = CUBEMAPS | ARRAYS | VOLUMES,

    /* What it insists on. */
    WHOLE_BLOCKS = 1 << 3,
    EVEN_SIDES = 1 << 4,
    FULL_CHAIN = 1 << 5,
    ONE_LEVEL = 1 << 6,
    LEGACY_HEADER = 1 << 7,
    DX10_HEADER = 1 << 8,
    USUAL_FOURCC = 1 << 9, /* not DXT2, DXT4 or RXGB */
    LINEAR_CODE = 1 << 10,
    SRGB_CODE = 1 << 11,
    FLIPPED = 1 << 12,

    /* What its user is told of. */
    LIKES_WHOLE_BLOCKS = 1 << 13,
    MISCOUNTS_MIPS = 1 << 14,
    MISCOUNTED_ODD_MIPS = 1 << 15,
    IGNORES_SRGB_TAG = 1 << 16,
    NEW_FORMAT = 1 << 17,
} LoadRules;

struct MsLoadable {
    const char *container;
    MsFamily family; /* see ms_target_family(); a container's first row counts */
    FormatKinds kinds;
    const char *formats; /* besides those kinds: names with spaces around each; or NULL */
    LoadRules rules;
};

#define ON_BC MS_FAMILY_BC
#define ON_ETC MS_FAMILY_ETC
#define ON_ASTC MS_FAMILY_ASTC
#define DXT " bc1 bc2 bc3 ycocg "
/* All that OpenGL ES 3.0 has without extensions. */
#define GLES_PLAIN " r8 rg8 rgba8 rgba16f rgb9e5 "

// clang-format off
static const MsLoadable desktop[] = {
    {"dds",  ON_BC, ANY_BC | PLAIN, NULL, ANY_SHAPE | LIKES_WHOLE_BLOCKS},
    {"ktx2", ON_BC, ANY_BC | PLAIN, NULL, ANY_SHAPE | LIKES_WHOLE_BLOCKS},
    {"ktx",  ON_BC, ANY_BC | PLAIN, NULL, ANY_SHAPE | LIKES_WHOLE_BLOCKS},
    {0},
};

static const MsLoadable mobile[] = {
    {"ktx",  ON_ETC,  ANY_ETC | ASTC, GLES_PLAIN, ANY_SHAPE},
    {"ktx2", ON_ETC,  ANY_ETC | ASTC, GLES_PLAIN, ANY_SHAPE},
    {"pkm",  ON_ETC,  ANY_ETC},
    {"astc", ON_ASTC, ASTC | ASTC_HDR},
    {0},
};

/* Every device with ASTC has ETC2 and EAC too. */
static const MsLoadable mobile_astc[] = {
    {"ktx2", ON_ASTC, ASTC | ASTC_HDR | ANY_ETC, GLES_PLAIN, ANY_SHAPE},
    {"ktx",  ON_ASTC, ASTC | ANY_ETC,            GLES_PLAIN, ANY_SHAPE},
    {"astc", ON_ASTC, ASTC | ASTC_HDR},
    {"pkm",  ON_ETC,  ANY_ETC},
    {0},
};

static const MsLoadable android_etc1[] = {
    {"pkm", ON_ETC, 0, " etc1 "},
    {"ktx", ON_ETC, 0, " etc1 ", CUBEMAPS},
    {0},
};

/* Its DDS loader rounds a side up by its remainder, which is right only for even ones, and reads a volume's
 * mips in another order. It takes RG8 from DDS and KTX2 for grey and alpha, and turns RGBA8 that KTX tags
 * as sRGB into linear bytes. */
#define GODOT (FULL_CHAIN | LIKES_WHOLE_BLOCKS)
#define GODOT_DDS (GODOT | EVEN_SIDES | MISCOUNTED_ODD_MIPS)
#define GODOT_PLAIN " r8 rgba8 rgba16f rgb9e5 "
#define GODOT_ETC " etc1 etc2 etc2a eac-r eac-rg "
static const MsLoadable godot[] = {
    {"dds",  ON_BC,  BC, GODOT_PLAIN "bc6hs ",                     GODOT_DDS | CUBEMAPS | ARRAYS},
    {"dds",  ON_BC,  BC, GODOT_PLAIN "bc6hs ",                     GODOT_DDS | VOLUMES | ONE_LEVEL},
    {"dds",  ON_BC,  0,  " r16 ",                                  GODOT_DDS | CUBEMAPS | ARRAYS | NEW_FORMAT},
    {"dds",  ON_BC,  0,  " r16 ",                                  GODOT_DDS | VOLUMES | ONE_LEVEL | NEW_FORMAT},
    {"ktx2", ON_BC,  BC, GODOT_ETC "bc6hs r8 rgba16f rgb9e5 ",     GODOT | LINEAR_CODE},
    {"ktx2", ON_BC,  0,  " astc4x4 astc8x8 ",                      GODOT},
    {"ktx",  ON_ETC, BC, GODOT_ETC "rgba8 rgba16f rgb9e5 ",        GODOT | LINEAR_CODE},
    {"ktx",  ON_ETC, 0,  " astc4x4 astc8x8 ",                      GODOT},
    {0},
};

/* It flips a DDS file as it imports it, but cannot flip BC7. */
#define UNITY (WHOLE_BLOCKS | IGNORES_SRGB_TAG)
static const MsLoadable unity[] = {
    {"dds",  ON_BC,   0,          DXT "bc1a bc4 bc5 bc6h r16" GLES_PLAIN, UNITY | CUBEMAPS},
    {"dds",  ON_BC,   0,          " bc7 ",                                UNITY | CUBEMAPS | FLIPPED},
    {"ktx",  ON_ETC,  ETC | ASTC, " bc1 bc3 ycocg bc4 bc5 bc7 rgba8 ",    UNITY},
    {"ktx2", ON_BC,   BC | ANY_ETC | ASTC | ASTC_HDR | PLAIN, NULL,       WHOLE_BLOCKS | FLIPPED},
    {"astc", ON_ASTC, ASTC,       NULL,                                   UNITY},
    {0},
};

/* WebGL wants whole blocks of BC alone. The DDS loader takes DXT1 as opaque, and the KTX loader hands the
 * file's code on, though three.js knows only the linear ones. ASTC HDR loads, but a desktop draws magenta. */
#define THREEJS_BC " bc1 bc1a bc3 ycocg bc4 bc4s bc5 bc5s bc7 "
#define THREEJS_EAC " eac-r eac-rs eac-rg eac-rgs "
static const MsLoadable threejs[] = {
    {"ktx2", ON_BC, 0,    THREEJS_BC,                     CUBEMAPS | WHOLE_BLOCKS},
    {"ktx2", ON_BC, 0,    " etc1 etc2 etc2a ",            CUBEMAPS | SRGB_CODE},
    {"ktx2", ON_BC, 0,    THREEJS_EAC "astc4x4 astc6x6 ", CUBEMAPS},
    {"ktx2", ON_BC, 0,    GLES_PLAIN},
    {"dds",  ON_BC, 0,    DXT "rgba8 ",                   CUBEMAPS | WHOLE_BLOCKS | LEGACY_HEADER | USUAL_FOURCC},
    {"dds",  ON_BC, 0,    " bc6h bc6hs ",                 CUBEMAPS | WHOLE_BLOCKS},
    {"ktx",  ON_BC, ANY_BC, NULL,                         LINEAR_CODE | WHOLE_BLOCKS},
    {"ktx",  ON_BC, ASTC, THREEJS_EAC "etc1 etc2 etc2a ", LINEAR_CODE},
    {0},
};

/* It reads a cubemap with the DX10 header as one layer. */
#define BEVY (WHOLE_BLOCKS | IGNORES_SRGB_TAG)
static const MsLoadable bevy[] = {
    {"ktx2", ON_BC, ANY_BC | ANY_ETC | ASTC | ASTC_HDR | PLAIN, NULL, BEVY | ANY_SHAPE},
    {"dds",  ON_BC, BC,             " rgba8 rgba16f ",                BEVY | CUBEMAPS | VOLUMES | LEGACY_HEADER},
    {"dds",  ON_BC, ANY_BC | PLAIN, NULL,                             BEVY | ARRAYS | VOLUMES | DX10_HEADER},
    {0},
};

static const MsLoadable raylib[] = {
    {"dds",  ON_BC,   0, DXT "bc1a rgba8 ",   WHOLE_BLOCKS | LEGACY_HEADER | USUAL_FOURCC | MISCOUNTS_MIPS},
    {"ktx",  ON_ETC,  0, " etc1 etc2 etc2a ", WHOLE_BLOCKS | LINEAR_CODE | ONE_LEVEL},
    {"pkm",  ON_ETC,  0, " etc1 etc2 etc2a ", WHOLE_BLOCKS},
    {"astc", ON_ASTC, 0, " astc4x4 astc8x8 ", WHOLE_BLOCKS},
    {0},
};

const MsTarget ms_targets[] = {
    {"desktop", N_("Desktop"), N_("BC7, BC5, BC4 and BC6H in DDS"), FALSE, desktop},
    {"mobile", N_("Mobile"), N_("ETC2 and EAC in KTX"), FALSE, mobile},
    {"mobile-astc", N_("Mobile with ASTC"), N_("ASTC in KTX2, for newer phones"), FALSE, mobile_astc},
    {"android-etc1", N_("Android ETC1"), N_("ETC1 in PKM, with no alpha or mips"), FALSE, android_etc1},
    {"godot", N_("Godot 4"), N_("BC formats in DDS, with full mip chains"), TRUE, godot},
    {"unity", N_("Unity"), N_("BC formats in DDS, with BC7 flipped"), TRUE, unity},
    {"threejs", N_("three.js"), N_("BC7, BC5 and BC4 in KTX2"), TRUE, threejs},
    {"bevy", N_("Bevy"), N_("BC formats in KTX2"), TRUE, bevy},
    {"raylib", N_("raylib"), N_("DXT1 and DXT5 in DDS, with no mips"), TRUE, raylib},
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

MsTextureFile ms_texture_file_for(const MsImage *encoded, const MsRecipe *recipe)
{
    MsTextureFile file = {recipe->container, recipe->file, encoded->shape, encoded->space,
                          encoded->premultiplied};
    memcpy(file.swizzle, encoded->swizzle, sizeof file.swizzle);
    return file;
}

MsImage *ms_texture_file_image(const MsTextureFile *file, const MsImage *encoded)
{
    MsImage *image = ms_image_new_for_planes(encoded->shape, (MsPlane *const *)encoded->planes->pdata);
    ms_image_copy_origin(image, encoded);
    image->space = file->space;
    image->premultiplied = file->premultiplied;
    return image;
}

static FormatKinds kind_of(const MsFormat *format)
{
    gboolean is_signed = (format->flags & MS_FORMAT_SIGNED) != 0;
    switch (format->family) {
    case MS_FAMILY_BC:
        return is_signed ? BC_SIGNED : BC;
    case MS_FAMILY_ETC:
        return is_signed ? ETC_SIGNED : ETC;
    case MS_FAMILY_ASTC:
        return format->sample == MS_SAMPLE_F32 ? ASTC_HDR : ASTC;
    default:
        return PLAIN;
    }
}

/* A NULL format stands for any. */
static gboolean covers(const MsLoadable *row, const MsContainer *container, const MsFormat *format)
{
    if (!g_str_equal(row->container, container->name))
        return FALSE;
    if (!format)
        return TRUE;
    g_autofree char *word = g_strconcat(" ", format->name, " ", NULL);
    return ms_container_holds(container, format) &&
           (row->kinds & kind_of(format) || (row->formats && strstr(row->formats, word)));
}

static const MsLoadable *first_row(const MsTarget *target, const MsContainer *container,
                                   const MsFormat *format)
{
    for (const MsLoadable *row = target->loads; row->container; row++)
        if (covers(row, container, format))
            return row;
    return NULL;
}

MsRecipe ms_target_recipe(const MsTarget *target)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.no_mips = target && target->loads[0].rules & MISCOUNTS_MIPS;
    return recipe;
}

gboolean ms_target_loads(const MsTarget *target, const MsContainer *container, const MsFormat *format)
{
    return target ? first_row(target, container, format) != NULL
                  : !format || ms_container_holds(container, format);
}

const MsContainer *ms_target_container(const MsTarget *target, const MsFormat *format)
{
    if (!target) {
        const MsContainer *const *container = ms_containers;
        while (*container && !ms_target_loads(NULL, *container, format))
            container++;
        return *container ? *container : ms_containers[0];
    }
    for (const MsLoadable *row = target->loads; row->container; row++)
        if (ms_target_loads(target, ms_container_find(row->container), format))
            return ms_container_find(row->container);
    return ms_container_find(target->loads[0].container);
}

MsFamily ms_target_family(const MsTarget *target, const MsContainer *container)
{
    const MsLoadable *row = first_row(target, container, NULL);
    return (row ? row : target->loads)->family;
}

gboolean ms_target_check_container(const MsTarget *target, const MsContainer *container, GError **error)
{
    return ms_target_loads(target, container, NULL) ||
           ms_fail(error, MS_ERROR_REFUSED, _("%s does not load %s files; choose the container %s"),
                   _(target->label), container->label, target->loads[0].container);
}

gboolean ms_target_needs_flip(const MsTarget *target, const MsContainer *container, const MsShape *shape)
{
    const MsLoadable *row = target ? first_row(target, container, shape->format) : NULL;
    return row && row->rules & FLIPPED && shape->faces == 1;
}

gboolean ms_target_inverts_green(const MsTarget *target, const MsRecipe *recipe, MsGreen green)
{
    gboolean in_users_hands = recipe->invert & MS_GREEN || (recipe->swizzle[0] && recipe->swizzle[1] != 'g');
    return target && target->green_up && green == MS_GREEN_DOWN && !in_users_hands;
}

/* Why a file would not load, in rising order of how near it comes. */
typedef enum { BAD_FORMAT, BAD_SLICES, BAD_HEADER, BAD_CODE, BAD_LEVELS, BAD_CHAIN, BAD_SIZE, LOADS } Verdict;

static const char *unloadable_slices(LoadRules rules, const MsShape *shape)
{
    if (shape->faces > 1 && !(rules & CUBEMAPS))
        return _("a cubemap");
    if (shape->layers > 1 && !(rules & ARRAYS))
        return _("an array");
    return shape->depth > 1 && !(rules & VOLUMES) ? _("a volume") : NULL;
}

static gboolean has_whole_blocks(const MsShape *shape)
{
    return shape->width % shape->format->block_width == 0 && shape->height % shape->format->block_height == 0;
}

/* What the container's writer asks of an image, which is none of its planes. */
static MsImage outline_of(const MsTextureFile *file)
{
    MsImage image = {file->shape, file->space, .premultiplied = file->premultiplied};
    memcpy(image.swizzle, file->swizzle, sizeof image.swizzle);
    return image;
}

static gboolean has_srgb_code(const MsTextureFile *file)
{
    MsImage image = outline_of(file);
    return file->space == MS_SPACE_SRGB &&
           ms_container_marks(file->container, &image, &file->options) & MS_MARK_SRGB;
}

static gboolean takes_header(LoadRules rules, const MsTextureFile *file)
{
    MsImage image = outline_of(file);
    if (!(rules & (LEGACY_HEADER | DX10_HEADER)))
        return TRUE;
    if (!ms_dds_has_legacy_header(&image, &file->options))
        return !(rules & LEGACY_HEADER);
    return !(rules & DX10_HEADER) && !(rules & USUAL_FOURCC && (file->premultiplied || file->swizzle[0]));
}

static Verdict judge(const MsLoadable *row, const MsTextureFile *file)
{
    const MsShape *shape = &file->shape;
    if (!covers(row, file->container, shape->format))
        return BAD_FORMAT;
    if (unloadable_slices(row->rules, shape))
        return BAD_SLICES;
    if (!takes_header(row->rules, file))
        return BAD_HEADER;
    if (row->rules & (has_srgb_code(file) ? LINEAR_CODE : SRGB_CODE))
        return BAD_CODE;
    if (shape->levels > 1 && (row->rules & ONE_LEVEL || !file->container->mips))
        return BAD_LEVELS;
    if (row->rules & FULL_CHAIN && shape->levels > 1 &&
        shape->levels < ms_full_levels(shape->width, shape->height))
        return BAD_CHAIN;
    if (!has_whole_blocks(shape) &&
        (row->rules & WHOLE_BLOCKS || (row->rules & EVEN_SIDES && (shape->width | shape->height) & 1)))
        return BAD_SIZE;
    return LOADS;
}

/* A file, and how near one row comes to loading it. */
typedef struct {
    MsTextureFile file;
    const MsLoadable *row;
    Verdict verdict;
} Fitting;

/* A mark may be left out, since the engine's user can supply it; none is added that the texels belie. */
static Fitting fit_header(const MsTarget *target, const MsTextureFile *wanted, const MsContainer *container)
{
    enum { OTHER_HEADER = 1, NO_SRGB = 2, NO_PREMULTIPLIED = 4, ALL_CHANGES = 7 };
    Fitting best = {*wanted, target->loads, BAD_FORMAT};
    for (int changes = 0; changes <= ALL_CHANGES && best.verdict != LOADS; changes++) {
        MsTextureFile file = *wanted;
        file.container = container;
        if (changes & OTHER_HEADER)
            file.options.dx10 = !file.options.dx10;
        if (changes & NO_SRGB)
            file.space = MS_SPACE_UNKNOWN;
        if (changes & NO_PREMULTIPLIED)
            file.premultiplied = FALSE;
        for (const MsLoadable *row = target->loads; row->container; row++) {
            Verdict verdict = judge(row, &file);
            if (verdict > best.verdict)
                best = (Fitting){file, row, verdict};
        }
    }
    return best;
}

static Fitting fit_container(const MsTarget *target, const MsTextureFile *wanted)
{
    Fitting fitting = {0};
    for (const MsLoadable *row = target->loads; row->container && fitting.verdict != LOADS; row++)
        fitting = fit_header(target, wanted, ms_container_find(row->container));
    return fitting;
}

static char *refusal_for(const char *engine, const Fitting *fitting)
{
    const MsShape *shape = &fitting->file.shape;
    const char *container = fitting->file.container->label, *format = shape->format->label;
    switch (fitting->verdict) {
    case BAD_FORMAT:
    case BAD_SLICES:
        return g_strdup_printf(_("%s does not load %s from %s files"), engine,
                               fitting->verdict == BAD_FORMAT ? format
                                                              : unloadable_slices(fitting->row->rules, shape),
                               container);
    case BAD_HEADER:
        return g_strdup_printf(_("%s does not load the DDS header that this %s texture needs"), engine,
                               format);
    case BAD_CODE:
        return g_strdup_printf(_("%s loads %s from %s files only as sRGB colour"), engine, format, container);
    case BAD_LEVELS:
        return g_strdup_printf(_("%s does not load this texture’s mips from %s files"), engine, container);
    case BAD_CHAIN:
        return g_strdup_printf(_("%s refuses mips that stop before 1x1"), engine);
    default:
        return g_strdup_printf(_("%s refuses %dx%d, which is not a multiple of the %dx%d blocks"), engine,
                               shape->width, shape->height, shape->format->block_width,
                               shape->format->block_height);
    }
}

static gboolean refuse(const MsTarget *target, const Fitting *nearest, const Fitting *elsewhere,
                       GError **error)
{
    g_autofree char *refusal = refusal_for(_(target->label), nearest);
    if (elsewhere->verdict == LOADS)
        return ms_fail(error, MS_ERROR_REFUSED, _("%s; choose the container %s"), refusal,
                       elsewhere->file.container->name);
    return ms_fail(error, MS_ERROR_REFUSED,
                   nearest->verdict == BAD_SIZE     ? _("%s; resize or pad it")
                   : nearest->verdict == BAD_CHAIN  ? _("%s; make all of them afresh, or turn mips off")
                   : nearest->verdict == BAD_LEVELS ? _("%s; turn mips off")
                                                    : _("%s; change its settings or skip it"),
                   refusal);
}

static void add_notices(const char *engine, const MsTextureFile *wanted, const Fitting *fitting, MsRole role,
                        GPtrArray *notices)
{
    const MsTextureFile *file = &fitting->file;
    const MsShape *shape = &file->shape;
    LoadRules rules = fitting->row->rules;
    gboolean power_of_two = !(shape->width & (shape->width - 1)) && !(shape->height & (shape->height - 1));
    if (wanted->options.dx10 && !file->options.dx10)
        g_ptr_array_add(
            notices,
            g_strdup_printf(_("it has the legacy header, since %s does not load it with the DX10 header"),
                            engine));
    if (wanted->space != file->space)
        g_ptr_array_add(
            notices,
            g_strdup_printf(_("it is sRGB colour but is not tagged so, since %s does not load the tag"),
                            engine));
    if (wanted->premultiplied && !file->premultiplied)
        g_ptr_array_add(
            notices,
            g_strdup_printf(_("it is premultiplied but is not marked so, since %s does not load the mark"),
                            engine));
    if (rules & LIKES_WHOLE_BLOCKS && !has_whole_blocks(shape))
        g_ptr_array_add(notices,
                        g_strdup(_("its size is not a whole number of blocks, which Direct3D refuses "
                                   "and Godot warns of; resize or pad it")));
    if (rules & MISCOUNTED_ODD_MIPS && shape->levels > 1 && !power_of_two)
        g_ptr_array_add(
            notices,
            g_strdup_printf(_("older releases of %s misread the mips of a size that is not a power of 2"),
                            engine));
    if (rules & NEW_FORMAT)
        g_ptr_array_add(
            notices, g_strdup_printf(_("older releases of %s do not load %s"), engine, shape->format->label));
    if (rules & MISCOUNTS_MIPS && shape->levels > 1)
        g_ptr_array_add(notices, g_strdup_printf(_("%s may misread its mips; one level is safest"), engine));
    if (rules & IGNORES_SRGB_TAG && shape->format->gl.srgb &&
        (role == MS_ROLE_DATA || role == MS_ROLE_NORMAL))
        g_ptr_array_add(
            notices,
            g_strdup_printf(_("%s ignores the file’s sRGB tag; turn sRGB off for it there"), engine));
}

gboolean ms_target_fit(const MsTarget *target, MsTextureFile *file, gboolean any_container, MsRole role,
                       GPtrArray *notices, GError **error)
{
    if (!target)
        return ms_container_check(file->container, &file->shape, error);
    if (!ms_target_check_container(target, file->container, error))
        return FALSE;
    Fitting fitting = fit_header(target, file, file->container);
    if (fitting.verdict != LOADS) {
        Fitting elsewhere = fit_container(target, file);
        if (!any_container || elsewhere.verdict != LOADS)
            return refuse(target, &fitting, &elsewhere, error);
        fitting = elsewhere;
    }
    if (notices)
        add_notices(_(target->label), file, &fitting, role, notices);
    *file = fitting.file;
    return ms_container_check(file->container, &file->shape, error);
}
