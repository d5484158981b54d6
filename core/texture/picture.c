#include "core/texture/picture.h"

#include "core/base/error.h"
#include "core/picture/write.h"
#include "core/prepare/profile.h"
#include "core/prepare/range.h"

MsImage *ms_edited_picture(MsPrepared *prepared, const MsContext *context, GError **error)
{
    MsPreparing preparing = prepared->preparing;
    if (!ms_preparing_edits(&preparing) && preparing.role == MS_ROLE_AUTO &&
        !prepared->source.image->profile) {
        g_autoptr(MsImage) top = ms_image_level(prepared->source.image, 0);
        return ms_image_wait(top, context->cancellable, error) ? ms_unpack_now(context, top, error) : NULL;
    }
    if (!ms_prepared_analyse(prepared, context, error))
        return NULL;
    /* A cutout's colour is bled for the GPU's sake, which a picture has no need of. */
    if (preparing.role == MS_ROLE_AUTO && prepared->analysis.role == MS_ROLE_CUTOUT)
        preparing.role = MS_ROLE_COLOR;
    g_autoptr(MsPrepared) edited = ms_prepared_vary(prepared, &preparing);
    return ms_prepared_make(edited, context, error) ? ms_image_ref(edited->picture) : NULL;
}

/* Only EXR holds floats as EXR gave them: with alpha multiplied into colour, and normals from -1 to 1. */
static MsImage *fit_floats(MsRun *run, MsImage *picture, MsSample wanted, MsAnalysis analysis, GError **error)
{
    analysis.lacks_z = FALSE;
    if (wanted != MS_SAMPLE_F32)
        return ms_as_meant(run, picture, &analysis, error);
    MsImage *view = ms_image_level(picture, 0);
    view->associated |= !ms_role_is_colour(analysis.role);
    return view;
}

MsImage *ms_fit_picture(const MsSource *picture, const MsImage *origin, MsRole role, const char *path,
                        GArray *notices, const MsContext *context, GError **error)
{
    const MsPictureType *type = ms_picture_type_for_path(path);
    MsImage *image = picture->image;
    MsAnalysis analysis =
        ms_analyse(image, picture->name, &(MsPreparing){role}, ms_devices_pool(context->devices));
    if (origin && ms_role_is_colour(analysis.role))
        ms_tell_profiles(origin, notices);
    if (!type->alpha && analysis.alpha != MS_ALPHA_OPAQUE)
        ms_tell(notices, MS_NOTICE_LOSS, _("alpha was dropped, because this type of file has none"));
    if (analysis.lacks_z)
        ms_tell(notices, MS_NOTICE_LACKS_Z, _("this normal map has no Z in blue"));
    MsSample held = image->shape.format->sample, wanted = ms_picture_type_sample(type, held);
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    g_autoptr(MsImage) meant =
        held == MS_SAMPLE_F32 ? ms_run_result(run, fit_floats(run, image, wanted, analysis, error), error)
                              : ms_image_ref(image);
    if (!meant)
        return NULL;
    const MsFormat *format = ms_format_plain(wanted);
    ms_tell_lost_range(meant, &analysis, format, "EXR", notices);
    if (analysis.fine_height && wanted == MS_SAMPLE_U8)
        ms_tell(notices, MS_NOTICE_LOSS,
                _("the heights were rounded to 8 bits, which may show as steps; PNG keeps 16"));
    MsImage *fitted = ms_run_result(run, ms_rescale_for(run, meant, &analysis, format, wanted, error), error);
    if (fitted && held != wanted && wanted == MS_SAMPLE_F32)
        fitted->associated = !ms_role_is_colour(analysis.role);
    return fitted;
}
