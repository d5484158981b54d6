#include "core/texture/losses.h"

#include "core/base/error.h"
#include "core/prepare/profile.h"
#include "core/prepare/range.h"

static void tell_channels(const MsAnalysis *analysis, const MsFormat *format, GArray *notices)
{
    gboolean grey_in_red = analysis->grey && format->channels == MS_RED;
    const char *losses[4] = {0};
    if (analysis->needed & MS_ALPHA & ~format->channels)
        losses[0] = _("alpha was dropped, because %s has none");
    if (grey_in_red && ms_role_is_colour(analysis->role))
        losses[1] =
            _("it was taken for colour, though %s has no sRGB form; for a mask, choose the role data");
    else if (analysis->needed & MS_RGB & ~format->channels && !grey_in_red)
        losses[1] = format->channels == MS_RED ? _("only red was kept, because %s has one channel")
                                               : _("blue was dropped, because %s has two channels");
    if (format->flags & MS_FORMAT_ONE_BIT_ALPHA && analysis->alpha == MS_ALPHA_SOFT)
        losses[2] = _("soft alpha became fully opaque or fully clear, because %s has one bit for it");
    if (format->flags & MS_FORMAT_ONE_BIT_ALPHA && analysis->alpha != MS_ALPHA_OPAQUE &&
        !analysis->alpha_is_opacity)
        losses[3] = _("the colour under clear texels was lost, because %s stores them as black");
    for (gsize i = 0; i < G_N_ELEMENTS(losses); i++)
        if (losses[i])
            ms_tell(notices, MS_NOTICE_LOSS, losses[i], format->label);
}

gboolean ms_terraces_heights(const MsFormat *format, const MsAnalysis *analysis)
{
    return analysis->fine_height && (ms_format_is_compressed(format) || format->sample == MS_SAMPLE_U8);
}

void ms_tell_clipping(const MsImage *light, const MsAnalysis *analysis, const MsFormat *format,
                      GArray *notices)
{
    MsUse use = analysis->is_signed ? MS_USE_SIGNED_RGB : MS_USE_LIGHT;
    ms_tell_lost_range(light, analysis, format, ms_use_format(use, MS_FOR_DESKTOPS)->name, notices);
}

static void tell_values(const MsCandidate *candidate, const MsImage *light)
{
    const MsAnalysis *analysis = &candidate->analysis;
    const MsFormat *format = candidate->encoding.format;
    if (ms_replaces_floats(analysis))
        ms_tell(candidate->notices, MS_NOTICE_LOSS,
                _("%.0f negative and %.0f NaN texels became 0, and %.0f infinite ones 65504"),
                (double)analysis->negative, (double)analysis->not_a_number, (double)analysis->infinite);

    MsUse fine = analysis->hdr || analysis->is_signed ? MS_USE_SIGNED_HEIGHTS : MS_USE_HEIGHTS;
    ms_tell_clipping(light, analysis, format, candidate->notices);
    if (ms_terraces_heights(format, analysis) && isfinite(candidate->metrics.psnr))
        ms_tell(candidate->notices, MS_NOTICE_LOSS,
                _("the heights lost precision in %s, which may show as steps; %s keeps more of it"),
                format->label, ms_use_format(fine, MS_FOR_DESKTOPS)->name);
}

void ms_tell_ignored_rdo(const MsEncoding *encoding, GArray *notices)
{
    if (encoding->rdo > 0 && !ms_format_takes_rdo(encoding->format))
        ms_tell(notices, MS_NOTICE_REMARK, _("%s ignores the RDO strength, so its download is no smaller"),
                encoding->format->label);
}

void ms_tell_losses(MsCandidate *candidate, const MsPrepared *prepared, const MsImage *light)
{
    const MsImage *source = prepared->source.image;
    const MsFormat *format = candidate->encoding.format;
    GArray *notices = candidate->notices;
    if (candidate->analysis.doubt)
        ms_tell(notices, MS_NOTICE_LOSS, "%s", candidate->analysis.doubt);
    if (ms_role_is_colour(candidate->analysis.role))
        ms_tell_profiles(source, notices);
    tell_channels(&candidate->analysis, format, notices);
    tell_values(candidate, light);
    ms_tell_ignored_rdo(&candidate->encoding, notices);
    const char *coding =
        ms_format_is_compressed(source->shape.format) ? source->shape.format->label : source->type;
    if (source->lossy && ms_format_is_compressed(format) && coding)
        ms_tell(notices, MS_NOTICE_REMARK,
                _("the source is already lossy (%s), so errors add up; start from the master if you have it"),
                coding);
    else if (source->lossy && ms_format_is_compressed(format))
        ms_tell(
            notices, MS_NOTICE_REMARK,
            _("one of its files is already lossy, so errors add up; start from the master if you have it"));
    if (source->premultiplied && !prepared->preparing.premultiply &&
        candidate->analysis.alpha != MS_ALPHA_OPAQUE)
        ms_tell(notices, MS_NOTICE_STRAIGHTENED, _("premultiplied colour became straight"));
    if (ms_keeps_mips(&prepared->preparing, &source->shape))
        ms_tell(notices, MS_NOTICE_MIPS_KEPT, _("the source’s own mips were kept"));
    else if (source->shape.levels > 1 && ms_wants_mips(&prepared->preparing))
        ms_tell(notices, MS_NOTICE_LOSS, _("the source’s own mips were replaced with new ones"));
}

void ms_tell_file_losses(const MsImage *source, const MsCandidate *candidate, const MsWriting *writing,
                         GArray *notices)
{
    const MsContainer *container = writing->container;
    if (!container->mips && source->shape.levels > 1 && !candidate->copied)
        ms_tell(notices, MS_NOTICE_LOSS, _("the source’s mips were dropped, because %s holds one level"),
                container->label);
    if (candidate->blocks->premultiplied &&
        !(ms_container_marks(container, candidate->blocks, &writing->options) & MS_MARK_PREMULTIPLIED))
        ms_tell(notices, MS_NOTICE_LOSS,
                _("%s cannot mark colour as premultiplied, so readers will take it for straight"),
                container->label);
    if (writing->options.zstd && !container->zstd)
        ms_tell(notices, MS_NOTICE_LOSS, _("Zstandard was not applied, because only KTX2 has it"));
}
