#include "core/prepare/sky.h"

#include "core/base/error.h"
#include "core/prepare/analysis.h"
#include "core/prepare/arrange.h"
#include "kernels/sky/params.h"

#define TEXEL_COST 6
#define TAP_COST 3

gboolean ms_is_panorama(const MsShape *shape)
{
    return ms_shape_slices(shape, 0) == 1 && 100 * ABS(shape->width - 2 * shape->height) <= shape->width;
}

/* Four faces go round the horizon. Many engines load only whole blocks. */
int ms_panorama_side(const MsShape *shape)
{
    return shape->width < 16 ? MAX(shape->width / 4, 1) : (shape->width + 8) / 16 * 4;
}

static int meaning_of(const MsImage *plain, const MsAnalysis *analysis)
{
    int opacity = analysis->alpha_is_opacity && !plain->associated ? MEANS_OPACITY : 0;
    /* What is below zero is left for preparing to count. */
    if (plain->shape.format->sample == MS_SAMPLE_F32)
        return opacity | MEANS_SIGNED;
    return opacity | (ms_role_is_colour(analysis->role) ? MEANS_SRGB : 0);
}

MsImage *ms_project_panorama(const MsSource *panorama, int side, const MsContext *context, GError **error)
{
    g_autoptr(MsImage) top = ms_image_view(panorama->image, 0, 0);
    g_autoptr(MsImage) cubemap =
        ms_image_new((MsShape){top->shape.format, side, side, .faces = FACES}, error);
    if (!cubemap || !ms_image_wait(top, context->cancellable, error))
        return NULL;
    ms_image_copy_meaning(cubemap, top);
    MsAnalysis analysis =
        ms_analyse(top, panorama->name, &(MsPreparing){0}, ms_devices_pool(context->devices));
    ArrangeParams repair = ms_arrangement("");
    if (analysis.not_a_number || analysis.infinite) {
        repair.steps = ARRANGE_REPAIR | ARRANGE_SIGNED;
        ms_image_add_problem(cubemap, _("%.0f NaN texels became 0, and %.0f infinite ones 65504"),
                             (double)analysis.not_a_number, (double)analysis.infinite);
    }
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    g_autoptr(MsImage) sound = ms_arrange(run, top, &repair, error);
    if (!sound)
        return NULL;
    double taps = (1 + top->shape.width / 4.0 / side) * (1 + top->shape.height / 2.0 / side);
    for (int face = 0; face < FACES; face++) {
        PanoramaParams params = {face, meaning_of(top, &analysis), 2.f / (float)side};
        ms_run_add(run, &(MsPass){"project_panorama",
                                  {{ms_image_plane(sound, 0, 0), .whole = TRUE}},
                                  {{ms_image_plane(cubemap, 0, face)}},
                                  MS_PARAMS(params),
                                  .cost = TEXEL_COST + TAP_COST * taps});
    }
    return ms_run_result(run, g_steal_pointer(&cubemap), error);
}
