#include "core/texture/export.h"

#include "core/base/error.h"
#include "core/texture/picture.h"

static gboolean check_slices(const MsImage *image, const MsRecipe *recipe, GError **error)
{
    int slices = ms_shape_slices(&image->shape, 0);
    return recipe->write.container || slices == 1 ||
           ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_SEVERAL_SLICES,
                      _("has %d faces or layers, and a picture holds one"), slices);
}

/* Takes the choice, which may be NULL after an error. */
static MsExport *export_choice(MsChoice *choice, const char *path, const MsContext *context, GError **error)
{
    if (!choice)
        return NULL;
    g_autoptr(MsExport) export = g_new(MsExport, 1);
    *export = (MsExport){NULL, choice->file.writing.options, choice, g_array_ref(choice->notices)};
    if (choice->recipe.write.container) {
        export->image = ms_image_ref(choice->texture);
        return g_steal_pointer(&export);
    }
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    g_autoptr(MsImage) decoded =
        ms_run_result(run, ms_candidate_decode(run, choice->candidate, error), error);
    if (decoded)
        export->image =
            ms_fit_picture(&(MsSource){decoded, choice->prepared->source.name}, NULL,
                           choice->candidate->analysis.role, path, export->notices, context, error);
    return export->image ? g_steal_pointer(&export) : NULL;
}

static MsExport *export_picture(MsPrepared *prepared, const char *path, const MsContext *context,
                                GError **error)
{
    g_autoptr(MsExport) export = g_new(MsExport, 1);
    *export = (MsExport){.notices = ms_image_notices(prepared->source.image)};
    g_autoptr(MsImage) picture = ms_edited_picture(prepared, context, error);
    if (picture)
        export->image = ms_fit_picture(&(MsSource){picture, prepared->source.name}, prepared->source.image,
                                       prepared->preparing.role, path, export->notices, context, error);
    return export->image ? g_steal_pointer(&export) : NULL;
}

MsExport *ms_export_new(const MsSource *source, const MsRequest *asked, const char *path,
                        const MsContext *context, GError **error)
{
    const MsRecipe *recipe = &asked->recipe;
    if (!check_slices(source->image, recipe, error))
        return NULL;
    MsRequest request = *asked;
    request.recipe.prepare.no_mips |= !recipe->write.container;
    g_autoptr(MsPrepared) prepared = ms_prepared_for_file(source, &request.recipe);
    if (!recipe->write.container && !recipe->encode.format && !recipe->choose.pick)
        return export_picture(prepared, path, context, error);
    return export_choice(ms_choose(prepared, &request, context, error), path, context, error);
}

MsExport *ms_export_candidate(const MsSource *source, const MsCandidate *candidate, const MsRequest *asked,
                              const char *path, const MsContext *context, GError **error)
{
    const MsFormat *format = candidate->blocks->shape.format;
    const MsRecipe *recipe = &asked->recipe;
    MsRequest request = *asked;
    request.recipe.encode.format = format->flags & MS_FORMAT_READ_ONLY ? NULL : format;
    /* Whether blocks can stay as they are depends on the container. */
    const MsContainer *container = recipe->write.container;
    if (container &&
        (candidate->copied || (container->untagged && candidate->blocks->space == MS_SPACE_SRGB))) {
        request.recipe.prepare.no_mips |= !container->mips;
        return ms_export_new(source, &request, path, context, error);
    }
    g_autoptr(MsPrepared) prepared = ms_prepared_new(source, &recipe->prepare);
    return check_slices(source->image, recipe, error)
               ? export_choice(ms_choice_of(prepared, candidate, &request, error), path, context, error)
               : NULL;
}

void ms_export_free(MsExport *export)
{
    g_clear_pointer(&export->image, ms_image_unref);
    g_clear_pointer(&export->choice, ms_choice_free);
    g_array_unref(export->notices);
    g_free(export);
}
