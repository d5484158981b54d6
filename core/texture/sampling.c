#include "core/texture/sampling.h"

#include "core/prepare/sky.h"
#include "core/texture/cube_sheet.h"
#include "core/texture/origin.h"

#define LIGHT_SIDE 256
/* Down to 8x8, which still gives a matte surface smooth light. */
#define LIGHT_LEVELS 6

MsSampling ms_prepared_sampling(const MsPrepared *prepared)
{
    gboolean real = prepared->picture->shape.format->sample == MS_SAMPLE_F32;
    return (MsSampling){!real && ms_role_is_colour(prepared->analysis.role), MS_RGBA};
}

MsSampling ms_candidate_sampling(const MsCandidate *candidate)
{
    const MsImage *blocks = candidate->blocks;
    const MsFormat *format = blocks->shape.format;
    MsSpace space =
        blocks->space == MS_SPACE_UNKNOWN ? ms_role_space(candidate->analysis.role) : blocks->space;
    /* These have no codes of their own: they become another format, or come with a shader. */
    gboolean converted = format->family == MS_FAMILY_BASIS || format->flags & MS_FORMAT_YCOCG;
    gboolean rearranged = candidate->copied && *blocks->swizzle;
    return (MsSampling){space == MS_SPACE_SRGB && (format->vulkan.srgb || converted),
                        ms_candidate_lacks_z(candidate) || blocks->xy_normal ? MS_RG
                        : rearranged                                         ? MS_RGBA
                                                                             : format->channels};
}

MsRole ms_role_in_slot(MsSlot slot, MsRole role)
{
    if (slot == MS_SLOT_COLOUR || slot == MS_SLOT_EMISSIVE)
        return ms_role_is_colour(role) ? role : MS_ROLE_COLOR;
    return slot == MS_SLOT_NONE ? role : slot == MS_SLOT_NORMAL ? MS_ROLE_NORMAL : MS_ROLE_DATA;
}

gboolean ms_is_sky(const MsSource *source)
{
    const MsShape *shape = &source->image->shape;
    MsNameHint hint = ms_name_hint(source->name);
    /* A sky may be a `rough_sea`, or have any ordinary word in its name. */
    gboolean named =
        hint.role != MS_ROLE_AUTO && (hint.weight == MS_HINT_SURE || shape->width == shape->height);
    return shape->faces == 6 || (shape->format->sample == MS_SAMPLE_F32 && !named);
}

gboolean ms_is_flat_sky(const MsSource *source)
{
    const MsShape *shape = &source->image->shape;
    return ms_is_sky(source) && ms_shape_slices(shape, 0) == 1 && ms_unfolds_to_cubemap(shape);
}

static MsImage *as_cubemap(const MsSource *source, const MsContext *context, GError **error)
{
    if (source->image->shape.faces == 6)
        return ms_image_ref(source->image);
    g_autoptr(MsPrepared) flat = ms_prepared_new(source, &(MsPreparing){MS_ROLE_COLOR, .no_mips = TRUE});
    if (!ms_prepared_make(flat, context, error))
        return NULL;
    return ms_is_sheet(&flat->picture->shape)
               ? ms_cut_sheet(flat->picture, error)
               : ms_project_panorama(
                     &(MsSource){flat->picture, source->name},
                     CLAMP(ms_panorama_side(&flat->picture->shape), LIGHT_SIDE / 4, LIGHT_SIDE), context,
                     error);
}

MsPrepared *ms_sky_light(const MsSource *source, const MsContext *context, GError **error)
{
    g_autoptr(MsImage) cubemap = as_cubemap(source, context, error);
    if (!cubemap)
        return NULL;
    MsPreparing preparing = {MS_ROLE_COLOR, .levels = LIGHT_LEVELS, .max_size = LIGHT_SIDE,
                             .prefilter = TRUE};
    g_autoptr(MsPrepared) light = ms_prepared_new(&(MsSource){cubemap, source->name}, &preparing);
    return ms_prepared_make(light, context, error) ? g_steal_pointer(&light) : NULL;
}
