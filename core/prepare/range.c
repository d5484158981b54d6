#include "core/prepare/range.h"

#include "core/base/error.h"
#include "core/codec/codec.h"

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

MsImage *ms_rescale_for(MsRun *run, MsImage *plain, const MsAnalysis *analysis, const MsFormat *format,
                        MsSample sample, GError **error)
{
    gboolean from_floats = plain->shape.format->sample == MS_SAMPLE_F32;
    if (from_floats == (format->sample == MS_SAMPLE_F32))
        return ms_convert_samples(run, plain, sample, error);
    if (ms_role_is_colour(analysis->role)) {
        if (!from_floats || sample != MS_SAMPLE_F32)
            return ms_change_range(run, plain, sample, error);
        return ms_map_texels(run, "change_range", plain, sample, error);
    }
    /* Prepared normals are spread already, in floats too. */
    gboolean is_spread = from_floats ? analysis->role == MS_ROLE_NORMAL : analysis->is_signed;
    if (ms_format_range(format).lowest < 0 && is_spread != from_floats)
        return ms_map_texels(run, "change_sign", plain, sample, error);
    return ms_convert_samples(run, plain, sample, error);
}

/* The texels of a float picture that have colour beyond a limit. */
typedef struct {
    double percent;
    float furthest;
} Excess;

/* Below the limit if `direction` is -1, and above it if that is 1. */
static Excess excess_of(const MsImage *plain, float limit, float direction)
{
    int slices = ms_shape_slices(&plain->shape, 0);
    guint64 count = 0;
    float peak = 0;
    for (int slice = 0; slice < slices; slice++) {
        for (int y = 0; y < plain->shape.height; y++) {
            const float *texel = (const float *)ms_plane_row(ms_image_plane(plain, 0, slice), y);
            for (int x = 0; x < plain->shape.width; x++, texel += 4) {
                float most = MAX(MAX(direction * texel[0], direction * texel[1]), direction * texel[2]);
                count += most > direction * limit;
                peak = most > peak && most <= G_MAXFLOAT ? most : peak;
            }
        }
    }
    return (Excess){100.0 * (double)count / ((double)plain->shape.width * plain->shape.height * slices),
                    direction * peak};
}

gboolean ms_passes_white(const MsImage *plain)
{
    return excess_of(plain, CLIPS_ABOVE, 1).percent > 0;
}

static void tell_excess(const MsImage *plain, const MsFormat *format, float limit, float direction,
                        GArray *notices)
{
    Excess excess = excess_of(plain, limit, direction);
    if (excess.percent > 0)
        ms_tell(notices, MS_NOTICE_LOSS,
                _("%.3g%% of the texels were clipped, because they reach %.6g and %s ends at %.6g"),
                excess.percent, excess.furthest, format->label, limit);
}

void ms_tell_lost_range(const MsImage *plain, const MsAnalysis *analysis, const MsFormat *format,
                        const char *remedy, GArray *notices)
{
    MsRange range = ms_format_range(format);
    if (!analysis->hdr) {
        if (analysis->is_signed && range.lowest == 0)
            ms_tell(notices, MS_NOTICE_LOSS,
                    _("values from −1 to 1 were moved to 0 to 1, because %s has no sign"), format->label);
        return;
    }
    Excess above = format->sample != MS_SAMPLE_F32 ? excess_of(plain, CLIPS_ABOVE, 1) : (Excess){0};
    if (above.percent > 0)
        ms_tell(
            notices, MS_NOTICE_LOSS,
            _("%.3g%% of the texels are brighter than white, up to %.4g, and were clipped; %s keeps them"),
            above.percent, above.furthest, remedy);
    if (format->sample == MS_SAMPLE_F32 && analysis->peak > range.highest)
        tell_excess(plain, format, range.highest, 1, notices);
    if (analysis->is_signed && analysis->peak > -range.lowest)
        tell_excess(plain, format, range.lowest, -1, notices);
}
