#include "core/job/range.h"

#include "core/base/error.h"
#include "core/job/codec.h"

/* Less than this rounds to white in 8 bits, and is only a float's noise. */
#define CLIPS_ABOVE 1.002f

MsImage *ms_change_range(MsRun *run, MsImage *plain, MsSample sample, GError **error)
{
    gboolean from_light = plain->shape.format->sample == MS_SAMPLE_F32, to_light = sample == MS_SAMPLE_F32;
    if (from_light == to_light || (to_light && plain->space == MS_SPACE_LINEAR))
        return ms_convert_samples(run, plain, sample, error);
    MsImage *changed = ms_map_texels(run, "change_range", plain, sample, error);
    if (changed)
        changed->space = to_light ? MS_SPACE_LINEAR : MS_SPACE_SRGB;
    return changed;
}

MsImage *ms_change_range_as(MsRole role, MsRun *run, MsImage *plain, MsSample sample, GError **error)
{
    return (ms_role_is_colour(role) ? ms_change_range : ms_convert_samples)(run, plain, sample, error);
}

char *ms_describe_clipping(const MsImage *plain, const char *remedy)
{
    int slices = ms_shape_slices(&plain->shape, 0);
    guint64 count = 0;
    float peak = 0;
    for (int slice = 0; slice < slices; slice++) {
        for (int y = 0; y < plain->shape.height; y++) {
            const float *texel = (const float *)ms_plane_row(ms_image_plane(plain, 0, slice), y);
            for (int x = 0; x < plain->shape.width; x++, texel += 4) {
                float most = MAX(MAX(texel[0], texel[1]), texel[2]);
                count += most > CLIPS_ABOVE;
                peak = most > peak && most <= G_MAXFLOAT ? most : peak;
            }
        }
    }
    if (count == 0)
        return NULL;
    double share = (double)count / ((double)plain->shape.width * plain->shape.height * slices);
    return g_strdup_printf(
        _("%.3g%% of the texels are brighter than white, up to %.4g, and were clipped; %s keeps them"),
        100 * share, peak, remedy);
}
