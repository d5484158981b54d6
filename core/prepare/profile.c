#include "core/prepare/profile.h"

#include <lcms2.h>

#define PROFILE_COST 10
#define PROBE_STEPS 9
/* The many editions of the sRGB profile differ from each other by this much, in 8 bits. */
#define SRGB_TOLERANCE 2

/* NULL unless the profile is one of RGB or grey. */
static cmsHTRANSFORM new_transform(GBytes *profile, gboolean wide)
{
    gsize size = 0;
    gconstpointer data = g_bytes_get_data(profile, &size);
    cmsHPROFILE from = cmsOpenProfileFromMem(data, (cmsUInt32Number)size);
    if (!from)
        return NULL;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsUInt32Number rgba = wide ? TYPE_RGBA_16 : TYPE_RGBA_8;
    /* Grey is read from red, with the other three samples as extras. */
    cmsUInt32Number grey = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(wide ? 2 : 1);
    /* Tables of 16 bits would be interpolated from a coarse grid. */
    cmsHTRANSFORM transform =
        cmsCreateTransform(from, cmsGetColorSpace(from) == cmsSigGrayData ? grey : rgba, srgb, rgba,
                           INTENT_RELATIVE_COLORIMETRIC,
                           cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION |
                               (wide || cmsGetColorSpace(from) == cmsSigGrayData ? cmsFLAGS_NOOPTIMIZE : 0));
    cmsCloseProfile(from);
    cmsCloseProfile(srgb);
    return transform;
}

static gboolean changes_colour(cmsHTRANSFORM transform)
{
    cmsUInt32Number format = cmsGetTransformInputFormat(transform);
    gboolean grey = T_CHANNELS(format) == 1, wide = T_BYTES(format) == 2;
    for (int i = 0; i < PROBE_STEPS * PROBE_STEPS * PROBE_STEPS; i++) {
        guint8 bytes[4] = {0}, new_bytes[4] = {0};
        guint16 words[4] = {0}, new_words[4] = {0};
        for (int c = 0, rest = i; c < 3; c++, rest /= grey ? 1 : PROBE_STEPS) {
            /* Short of black, where the smallest change of primaries shows as many steps. */
            bytes[c] = (guint8)(31 + rest % PROBE_STEPS * 224 / (PROBE_STEPS - 1));
            words[c] = (guint16)(bytes[c] * 257);
        }
        cmsDoTransform(transform, wide ? (gpointer)words : bytes, wide ? (gpointer)new_words : new_bytes, 1);
        for (int c = 0; c < 3; c++)
            if (ABS((wide ? (new_words[c] + 128) / 257 : new_bytes[c]) - bytes[c]) > SRGB_TOLERANCE)
                return TRUE;
    }
    return FALSE;
}

static gboolean convert_tile(const MsPass *pass, const Launch *tile, GError **error)
{
    const MsPlane *from = pass->in[0].plane, *to = pass->out[0].plane;
    gsize offset = (gsize)tile->left * (gsize)from->texel_size, count = (gsize)(tile->right - tile->left);
    for (int y = tile->top; y < tile->bottom; y++) {
        /* The transform leaves alpha unwritten. */
        memcpy(ms_plane_row(to, y) + offset, ms_plane_row(from, y) + offset, count * (gsize)from->texel_size);
        cmsDoTransform(*(cmsHTRANSFORM *)pass->host_data, ms_plane_row(from, y) + offset,
                       ms_plane_row(to, y) + offset, (cmsUInt32Number)count);
    }
    return TRUE;
}

static void delete_transform(gpointer data)
{
    g_clear_pointer((cmsHTRANSFORM *)data, cmsDeleteTransform);
}

static void release_transform(gpointer data)
{
    g_rc_box_release_full(data, delete_transform);
}

MsImage *ms_convert_profile(MsRun *run, MsImage *top, GBytes *profile, GError **error)
{
    cmsHTRANSFORM *transform = g_rc_box_new0(cmsHTRANSFORM);
    if (profile)
        *transform = new_transform(profile, top->shape.format->sample == MS_SAMPLE_U16);
    gboolean converts = *transform && changes_colour(*transform);
    MsImage *converted = converts ? ms_image_new(top->shape, error) : ms_image_ref(top);
    for (guint i = 0; converts && converted && i < top->planes->len; i++)
        ms_run_add(run, &(MsPass){"profile",
                                  {{top->planes->pdata[i]}},
                                  {{converted->planes->pdata[i]}},
                                  .cost = PROFILE_COST,
                                  .host = convert_tile,
                                  .host_data = g_rc_box_acquire(transform),
                                  .free_host_data = release_transform});
    release_transform(transform);
    return converted;
}
