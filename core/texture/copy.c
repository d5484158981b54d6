#include "core/texture/copy.h"

#include "core/base/error.h"
#include "core/texture/losses.h"

static gboolean can_mark(const MsWriting *writing, const MsImage *image, MsContainerMarks mark)
{
    return !writing->container || ms_container_marks(writing->container, image, &writing->options) & mark;
}

/* Whether naming the one format may give the other. */
static gboolean stands_for(const MsFormat *named, const MsFormat *own)
{
    return own == named || own == ms_format_hdr_twin(named) || own == ms_format_alpha_twin(named);
}

gboolean ms_can_copy(const MsImage *source, const MsRecipe *recipe)
{
    /* Without the edits that the source has had already. */
    MsPreparing left = recipe->prepare;
    left.flip_y &= !source->bottom_up;
    left.premultiply &= !source->premultiplied;
    if (!ms_changes_size(&left, &source->shape)) {
        left.max_size = 0;
        left.resize = left.pad = MS_FIT_NONE;
    }
    if (left.new_mips || left.prefilter || ms_preparing_edits(&left) ||
        (source->swizzle[0] && !can_mark(&recipe->write, source, MS_MARK_SWIZZLE)))
        return FALSE;
    const MsFormat *own = source->shape.format, *wanted = recipe->encode.format;
    if (recipe->encode.rdo > 0 && ms_format_takes_rdo(wanted))
        return FALSE;
    if (!ms_format_is_compressed(own))
        return wanted == own && source->shape.levels > 1 && !source->bottom_up && !source->swizzle[0];
    return stands_for(wanted, own) || ms_format_superset(own) == wanted;
}

static gboolean check_fit(const MsContainer *container, const MsImage *copy, GError **error)
{
    if (!container->mips && copy->shape.levels > 1)
        return ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_MIPS_DO_NOT_FIT, _("%s cannot hold its mips"),
                          container->label);
    if (!container->orientation && copy->bottom_up)
        return ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_UPSIDE_DOWN,
                          _("its rows go bottom-up, so %s would show it upside down"), container->label);
    return ms_container_check(container, &copy->shape, error);
}

static gboolean settle_space(MsCandidate *candidate, MsPrepared *prepared, const MsWriting *writing,
                             const MsContext *context, GError **error)
{
    MsImage *copy = candidate->blocks;
    if (candidate->analysis.role != MS_ROLE_AUTO)
        copy->space = ms_role_space(candidate->analysis.role);
    if (!can_mark(writing, copy, MS_MARK_SRGB)) {
        gboolean dx10_has = can_mark(&(MsWriting){writing->container, {.dx10 = TRUE}}, copy, MS_MARK_SRGB);
        if (prepared->source.image->space == MS_SPACE_SRGB && copy->space == MS_SPACE_SRGB)
            ms_tell(candidate->notices, dx10_has ? MS_NOTICE_LEGACY_HEADER : MS_NOTICE_LOSS,
                    dx10_has ? _("the sRGB tag was lost, because the legacy %s header has none")
                             : _("the sRGB tag was lost, because %s has none for this format; KTX2 keeps it"),
                    writing->container->label);
        return TRUE;
    }
    /* Untagged premultiplied colour was multiplied as stored, which an sRGB tag would deny. */
    if (copy->space != MS_SPACE_UNKNOWN || !ms_format_has_srgb(copy->shape.format) || copy->premultiplied)
        return TRUE;
    /* A header that must say sRGB or linear would otherwise call every untagged painting linear. */
    if (!ms_prepared_analyse(prepared, context, error))
        return FALSE;
    copy->space = ms_role_space(prepared->analysis.role);
    ms_tell(candidate->notices, MS_NOTICE_REMARK,
            _("the source has no sRGB tag, so it was tagged for the role %s (%s)"),
            ms_role_name(prepared->analysis.role), prepared->analysis.reason);
    return TRUE;
}

MsCandidate *ms_copy_blocks(MsPrepared *prepared, const MsRecipe *recipe, const MsContext *context,
                            GError **error)
{
    const MsImage *source = prepared->source.image;
    MsShape shape = source->shape;
    if (!stands_for(recipe->encode.format, shape.format))
        shape.format = recipe->encode.format;
    shape.levels = ms_kept_levels(&recipe->prepare, shape.levels);
    g_autoptr(MsImage) copy = ms_image_share(source, shape, ms_image_planes(source, 0));
    ms_tell_all(copy->findings, source->findings);
    copy->bottom_up &= !recipe->prepare.flip_y;
    copy->alpha_unread |= recipe->encode.black;

    MsAnalysis analysis = {recipe->prepare.role, _("the blocks were copied"), .needed = copy->channels};
    g_autoptr(MsCandidate) candidate = ms_candidate_of_file(copy, &analysis);
    ms_tell_ignored_rdo(&recipe->encode, candidate->notices);
    return (!recipe->write.container || check_fit(recipe->write.container, copy, error)) &&
                   settle_space(candidate, prepared, &recipe->write, context, error)
               ? g_steal_pointer(&candidate)
               : NULL;
}
