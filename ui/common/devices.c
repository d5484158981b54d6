#include "ui/common/devices.h"

#include "core/codec/codec.h"
#include "core/target/suit.h"

/* The list encodes each format at the usual quality, after the fast one, and decodes it to measure it. */
static void preload_list(MsDevices *devices, const MsAnalysis *picture)
{
    g_autoptr(GPtrArray) formats = ms_suitable_formats(picture);
    for (guint i = 0; i < formats->len; i++) {
        ms_codec_preload(devices, formats->pdata[i], MS_QUALITY_FAST);
        ms_codec_preload(devices, formats->pdata[i], MS_RECIPE_DEFAULT.encode.quality);
    }
}

MsDevices *ms_window_devices_new(const char *choice, GError **error)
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
    MsDevices *devices = ms_devices_new(&(MsDevicesParams){choice, .eager = TRUE, .fall_back = TRUE}, error);
    for (gsize i = 0; devices && i < G_N_ELEMENTS(shared); i++)
        ms_devices_preload(devices, shared[i]);
    for (gsize i = 0; devices && i < G_N_ELEMENTS(pictures); i++)
        preload_list(devices, &pictures[i]);
    return devices;
}

static gpointer let_go(gpointer devices)
{
    ms_devices_unref(devices);
    return NULL;
}

void ms_set_devices(MsDevices **slot, MsDevices *devices)
{
    MsDevices *before = *slot;
    *slot = devices ? ms_devices_ref(devices) : NULL;
    if (before)
        g_thread_unref(g_thread_new("devices", let_go, before));
}
