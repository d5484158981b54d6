#include "core/target/target.h"

#include "core/base/error.h"
#include "core/container/dds.h"
#include "core/target/loadable.h"

MsTextureFile ms_texture_file_for(const MsImage *encoded, const MsWriting *writing)
{
    MsTextureFile file = {*writing, encoded->shape, encoded->space, encoded->premultiplied,
                          encoded->bottom_up};
    memcpy(file.swizzle, encoded->swizzle, sizeof file.swizzle);
    return file;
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
    case MS_FAMILY_BASIS:
        return BASIS;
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
    recipe.prepare.no_mips = target && target->loads[0].rules & MISCOUNTS_MIPS;
    recipe.write.options.zstd = recipe.choose.pick = target && target->loads[0].rules & DOWNLOADED;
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

gboolean ms_target_resizes(const MsTarget *target)
{
    return target && target->loads[0].rules & RESIZED;
}

/* Why a file would not load, in rising order of how near it comes. */
typedef enum {
    BAD_FORMAT,
    BAD_SLICES,
    BAD_HEADER,
    BAD_MARKS,
    BAD_CODE,
    BAD_LEVELS,
    BAD_CHAIN,
    BAD_SIZE,
    NO_OBSTACLE
} Obstacle;

/* A message that takes the engine and the container; or NULL. */
static const char *unloadable_slices(LoadRules rules, const MsShape *shape)
{
    if (shape->faces > 1 && !(rules & CUBEMAPS))
        return _("%s does not load a cubemap from %s files");
    if (shape->layers > 1 && !(rules & ARRAYS))
        return _("%s does not load an array from %s files");
    return shape->depth > 1 && !(rules & VOLUMES) ? _("%s does not load a volume from %s files") : NULL;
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
           ms_container_marks(file->writing.container, &image, &file->writing.options) & MS_MARK_SRGB;
}

static gboolean takes_header(LoadRules rules, const MsTextureFile *file)
{
    MsImage image = outline_of(file);
    if (!(rules & (LEGACY_HEADER | DX10_HEADER)))
        return TRUE;
    if (!ms_dds_has_legacy_header(&image, &file->writing.options))
        return !(rules & LEGACY_HEADER);
    return !(rules & DX10_HEADER) && !(rules & USUAL_FOURCC && (file->premultiplied || file->swizzle[0]));
}

static Obstacle judge(const MsLoadable *row, const MsTextureFile *file)
{
    const MsShape *shape = &file->shape;
    if (!covers(row, file->writing.container, shape->format))
        return BAD_FORMAT;
    if (unloadable_slices(row->rules, shape))
        return BAD_SLICES;
    if (!takes_header(row->rules, file))
        return BAD_HEADER;
    if (row->rules & NO_MARKS && (file->swizzle[0] || file->bottom_up || file->premultiplied))
        return BAD_MARKS;
    if (row->rules & (has_srgb_code(file) ? LINEAR_CODE : SRGB_CODE))
        return BAD_CODE;
    if (shape->levels > 1 && (row->rules & ONE_LEVEL || !file->writing.container->mips))
        return BAD_LEVELS;
    if (row->rules & FULL_CHAIN && shape->levels > 1 &&
        shape->levels < ms_full_levels(shape->width, shape->height))
        return BAD_CHAIN;
    if (!has_whole_blocks(shape) &&
        (row->rules & WHOLE_BLOCKS || (row->rules & EVEN_SIDES && (shape->width | shape->height) & 1)))
        return BAD_SIZE;
    return NO_OBSTACLE;
}

/* A file, and how near one row comes to loading it. */
typedef struct {
    MsTextureFile file;
    const MsLoadable *row;
    Obstacle obstacle;
} Attempt;

/* A mark may be left out, since the engine's user can supply it; none is added that the texels belie. */
static Attempt fit_header(const MsTarget *target, const MsTextureFile *wanted, const MsContainer *container)
{
    enum { OTHER_HEADER = 1, NO_SRGB = 2, NO_PREMULTIPLIED = 4, ALL_CHANGES = 7 };
    Attempt best = {*wanted, target->loads, BAD_FORMAT};
    for (int changes = 0; changes <= ALL_CHANGES && best.obstacle != NO_OBSTACLE; changes++) {
        MsTextureFile file = *wanted;
        file.writing.container = container;
        if (changes & OTHER_HEADER)
            file.writing.options.dx10 = !file.writing.options.dx10;
        if (changes & NO_SRGB)
            file.space = MS_SPACE_UNKNOWN;
        if (changes & NO_PREMULTIPLIED)
            file.premultiplied = FALSE;
        for (const MsLoadable *row = target->loads; row->container; row++) {
            Obstacle obstacle = judge(row, &file);
            if (obstacle > best.obstacle)
                best = (Attempt){file, row, obstacle};
        }
    }
    return best;
}

static Attempt fit_container(const MsTarget *target, const MsTextureFile *wanted)
{
    Attempt attempt = {0};
    for (const MsLoadable *row = target->loads; row->container && attempt.obstacle != NO_OBSTACLE; row++)
        attempt = fit_header(target, wanted, ms_container_find(row->container));
    return attempt;
}

static char *refusal_for(const char *engine, const Attempt *attempt)
{
    const MsShape *shape = &attempt->file.shape;
    const char *container = attempt->file.writing.container->label, *format = shape->format->label;
    switch (attempt->obstacle) {
    case BAD_FORMAT:
        return g_strdup_printf(_("%s does not load %s from %s files"), engine, format, container);
    case BAD_SLICES:
        return g_strdup_printf(unloadable_slices(attempt->row->rules, shape), engine, container);
    case BAD_HEADER:
        return g_strdup_printf(_("%s does not load the DDS header that this %s texture needs"), engine,
                               format);
    case BAD_MARKS:
        return g_strdup_printf(_("%s does not load a texture that is swizzled or stored bottom-up"), engine);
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

static gboolean refuse(const MsTarget *target, const Attempt *nearest, const Attempt *elsewhere,
                       GError **error)
{
    g_autofree char *refusal = refusal_for(_(target->label), nearest);
    if (elsewhere->obstacle == NO_OBSTACLE)
        return ms_fail(error, MS_ERROR_REFUSED, _("%s; choose the container %s"), refusal,
                       elsewhere->file.writing.container->name);
    if (nearest->obstacle == BAD_SIZE)
        return ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_PARTIAL_BLOCKS, _("%s; resize or pad it"),
                          refusal);
    return ms_fail(error, MS_ERROR_REFUSED,
                   nearest->obstacle == BAD_CHAIN    ? _("%s; make all of them afresh, or turn mips off")
                   : nearest->obstacle == BAD_LEVELS ? _("%s; turn mips off")
                   : nearest->obstacle == BAD_FORMAT ? _("%s; choose another format")
                                                     : _("%s; change its settings or skip it"),
                   refusal);
}

static void add_notices(const char *engine, const MsTextureFile *wanted, const Attempt *attempt, MsRole role,
                        GArray *notices)
{
    const MsTextureFile *file = &attempt->file;
    const MsShape *shape = &file->shape;
    LoadRules rules = attempt->row->rules;
    gboolean power_of_two = !(shape->width & (shape->width - 1)) && !(shape->height & (shape->height - 1));
    if (wanted->writing.options.dx10 && !file->writing.options.dx10)
        ms_tell(notices, MS_NOTICE_LOSS,
                _("it has the legacy header, since %s does not load it with the DX10 header"), engine);
    if (wanted->space != file->space)
        ms_tell(notices, MS_NOTICE_LOSS,
                _("it is sRGB colour but is not tagged so, since %s does not load the tag"), engine);
    if (wanted->premultiplied && !file->premultiplied)
        ms_tell(notices, MS_NOTICE_LOSS,
                _("it is premultiplied but is not marked so, since %s does not load the mark"), engine);
    if (rules & LIKES_WHOLE_BLOCKS && !has_whole_blocks(shape))
        ms_tell(notices, MS_NOTICE_PARTIAL_BLOCKS,
                _("its size is not a whole number of blocks, which Direct3D refuses "
                  "and Godot warns of; resize or pad it"));
    if (rules & MISCOUNTED_ODD_MIPS && shape->levels > 1 && !power_of_two)
        ms_tell(notices, MS_NOTICE_LOSS,
                _("older releases of %s misread the mips of a size that is not a power of 2"), engine);
    if (rules & NEW_FORMAT)
        ms_tell(notices, MS_NOTICE_LOSS, _("older releases of %s do not load %s"), engine,
                shape->format->label);
    if (rules & OPTIONAL_FORMAT)
        ms_tell(notices, MS_NOTICE_REMARK, _("%s loads %s only if it is built with that feature"), engine,
                shape->format->label);
    if (rules & MISCOUNTS_MIPS && shape->levels > 1)
        ms_tell(notices, MS_NOTICE_LOSS, _("%s may misread its mips; one level is safest"), engine);
    if (rules & IGNORES_SRGB_TAG && ms_format_has_srgb(shape->format) &&
        (role == MS_ROLE_DATA || role == MS_ROLE_NORMAL))
        ms_tell(notices, MS_NOTICE_LOSS, _("%s ignores the file’s sRGB tag; turn sRGB off for it there"),
                engine);
}

gboolean ms_target_fit(const MsTarget *target, MsTextureFile *file, gboolean any_container, MsRole role,
                       GArray *notices, GError **error)
{
    if (!target)
        return !file->writing.container || ms_container_check(file->writing.container, &file->shape, error);
    if (!ms_target_check_container(target, file->writing.container, error))
        return FALSE;
    Attempt attempt = fit_header(target, file, file->writing.container);
    if (attempt.obstacle != NO_OBSTACLE) {
        Attempt elsewhere = fit_container(target, file);
        if (!any_container || elsewhere.obstacle != NO_OBSTACLE)
            return refuse(target, &attempt, &elsewhere, error);
        attempt = elsewhere;
    }
    if (notices)
        add_notices(_(target->label), file, &attempt, role, notices);
    *file = attempt.file;
    return ms_container_check(file->writing.container, &file->shape, error);
}
