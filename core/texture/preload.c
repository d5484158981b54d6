#include "core/texture/preload.h"

#include "core/codec/codec.h"
#include "core/target/suit.h"

/* Each format is encoded at the usual quality, after the fast one, and decoded to be measured. */
static void preload_list(MsDevices *devices, const MsAnalysis *picture)
{
    g_autoptr(GPtrArray) formats = ms_suitable_formats(picture);
    for (guint i = 0; i < formats->len; i++) {
        ms_codec_preload(devices, formats->pdata[i], MS_QUALITY_FAST);
        ms_codec_preload(devices, formats->pdata[i], MS_RECIPE_DEFAULT.encode.quality);
    }
}

void ms_preload_for_ranking(MsDevices *devices)
{
    /* Both in the order of how soon they are likely to be needed. */
    static const char *const shared[] = {"mip_quarter", "resample", "rgba8_error", "ssim",
                                         "map_error",   "enlarge",  "score_rgba8", "finish_alpha",
                                         "hide_clear",  "arrange",  "map_angle"};
    static const MsAnalysis pictures[] = {
        {MS_ROLE_COLOR, .needed = MS_RGB},
        {MS_ROLE_CUTOUT, .needed = MS_RGBA, .alpha = MS_ALPHA_BINARY, .alpha_is_opacity = TRUE},
        {MS_ROLE_NORMAL, .needed = MS_RG},
        {MS_ROLE_DATA, .needed = MS_RED},
        {MS_ROLE_COLOR, .needed = MS_RGB, .hdr = TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
        ms_devices_preload(devices, shared[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(pictures); i++)
        preload_list(devices, &pictures[i]);
}
