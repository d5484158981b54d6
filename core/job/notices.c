#include "core/job/notices.h"

#include "core/base/error.h"
#include "core/job/range.h"

void ms_notice(MsResult *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(result->notices, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void notice_channels(MsResult *result, const MsFormat *format)
{
    const MsAnalysis *analysis = &result->analysis;
    if (analysis->needed & MS_ALPHA & ~format->channels)
        ms_notice(result, _("alpha was dropped, because %s has none"), format->label);
    if (analysis->grey && format->channels == MS_RED && ms_role_is_colour(analysis->role))
        ms_notice(result,
                  _("it was taken for colour, though %s has no sRGB form; for a mask, choose the role data"),
                  format->label);
    else if (analysis->needed & MS_RGB & ~format->channels && !(analysis->grey && format->channels == MS_RED))
        ms_notice(result,
                  format->channels == MS_RED ? _("only red was kept, because %s has one channel")
                                             : _("blue was dropped, because %s has two channels"),
                  format->label);
    if (!(format->flags & MS_FORMAT_ONE_BIT_ALPHA) || analysis->alpha == MS_ALPHA_OPAQUE)
        return;
    if (analysis->alpha == MS_ALPHA_SOFT)
        ms_notice(result, _("soft alpha became fully opaque or fully clear, because %s has one bit for it"),
                  format->label);
    if (!analysis->alpha_is_opacity)
        ms_notice(result, _("the colour under clear texels was lost, because %s stores them as black"),
                  format->label);
}

static void notice_light(MsResult *result, const MsFormat *format, const MsImage *source)
{
    const MsAnalysis *analysis = &result->analysis;
    if (ms_replaces_floats(analysis))
        ms_notice(result, _("%.0f negative and %.0f NaN texels became 0, and %.0f infinite ones 65504"),
                  (double)analysis->negative, (double)analysis->not_a_number, (double)analysis->infinite);
    const MsImage *light = source->shape.format == ms_format_plain(MS_SAMPLE_F32) ? source : result->prepared;
    ms_tell_lost_range(light, analysis, format, analysis->is_signed ? "bc6hs" : "bc6h", result->notices);
}

/* A slope that is smooth in 16 bits has terraces in fewer, long before a figure looks bad. */
static void notice_precision(MsResult *result, const MsFormat *format)
{
    const MsAnalysis *analysis = &result->analysis;
    if (analysis->fine_height && isfinite(result->metrics.psnr) &&
        (ms_format_is_compressed(format) || format->sample == MS_SAMPLE_U8))
        ms_notice(result, _("the heights lost precision in %s, which may show as steps; %s keeps more of it"),
                  format->label, analysis->hdr || analysis->is_signed ? "rgba16f" : "r16");
}

void ms_notice_losses(MsResult *result, const MsImage *source)
{
    const MsFormat *format = result->recipe.format;
    notice_channels(result, format);
    notice_light(result, format, source);
    notice_precision(result, format);
    const char *coding =
        ms_format_is_compressed(source->shape.format) ? source->shape.format->label : source->type;
    if (source->lossy && ms_format_is_compressed(format))
        ms_notice(
            result,
            _("the source is already lossy (%s), so errors add up; start from the master if you have it"),
            coding ? coding : _("at least one of its files"));
    if (source->premultiplied && !result->recipe.premultiply && result->analysis.alpha != MS_ALPHA_OPAQUE)
        ms_notice(result, _("premultiplied colour became straight; --premultiply keeps it as it was"));
    if (ms_keeps_mips(&result->recipe, &source->shape))
        ms_notice(result, _("the source’s own mips were kept; --new-mips makes them afresh"));
    else if (source->shape.levels > 1 && !result->recipe.no_mips)
        ms_notice(result, _("the source’s own mips were replaced with new ones"));
    else if (source->shape.levels > 1 && result->recipe.container && !result->recipe.container->mips)
        ms_notice(result, _("the source’s mips were dropped, because %s holds one level"),
                  result->recipe.container->label);
}

void ms_notice_lost_marks(MsResult *result)
{
    const MsRecipe *recipe = &result->recipe;
    if (!recipe->container)
        return;
    if (result->encoded->premultiplied &&
        !(ms_container_marks(recipe->container, result->encoded, &recipe->file) & MS_MARK_PREMULTIPLIED))
        ms_notice(result, _("%s cannot mark colour as premultiplied, so readers will take it for straight"),
                  recipe->container->label);
    if (recipe->file.zstd && recipe->container != ms_container_find("ktx2"))
        ms_notice(result, _("Zstandard was not applied, because only KTX2 has it"));
}
