#include "core/prepare/profile.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <lcms2.h>
#include <math.h>

#define PROFILE_COST 10
#define PROBE_STEPS 9
#define NAME_SIZE 80
/* The many editions of the sRGB profile differ from each other by this much, in 8 bits. */
#define SRGB_TOLERANCE 2

/* Floats are linear light. */
static cmsHPROFILE new_destination(MsSample sample)
{
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    if (sample != MS_SAMPLE_F32)
        return srgb;
    cmsToneCurve *line = cmsBuildGamma(NULL, 1);
    cmsWriteTag(srgb, cmsSigRedTRCTag, line);
    cmsWriteTag(srgb, cmsSigGreenTRCTag, line);
    cmsWriteTag(srgb, cmsSigBlueTRCTag, line);
    cmsFreeToneCurve(line);
    return srgb;
}

/* NULL unless the profile is one of RGB or grey. */
static cmsHTRANSFORM new_transform(cmsHPROFILE from, MsSample sample)
{
    static const cmsUInt32Number samples[] = {[MS_SAMPLE_U8] = BYTES_SH(1),
                                              [MS_SAMPLE_U16] = BYTES_SH(2),
                                              [MS_SAMPLE_F32] = FLOAT_SH(1) | BYTES_SH(4)};
    gboolean is_grey = cmsGetColorSpace(from) == cmsSigGrayData;
    cmsUInt32Number rgba = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1) | samples[sample];
    /* Grey is read from red, with the other three samples as extras. */
    cmsUInt32Number grey = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | samples[sample];
    cmsHPROFILE to = new_destination(sample);
    /* Tables of 16 bits would be interpolated from a coarse grid. */
    cmsHTRANSFORM transform =
        cmsCreateTransform(from, is_grey ? grey : rgba, to, rgba, INTENT_RELATIVE_COLORIMETRIC,
                           cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION |
                               (sample != MS_SAMPLE_U8 || is_grey ? cmsFLAGS_NOOPTIMIZE : 0));
    cmsCloseProfile(to);
    return transform;
}

static gboolean changes_colour(cmsHTRANSFORM transform, MsSample sample)
{
    gboolean grey = T_CHANNELS(cmsGetTransformInputFormat(transform)) == 1;
    for (int i = 0; i < PROBE_STEPS * PROBE_STEPS * PROBE_STEPS; i++) {
        guint8 bytes[2][4] = {0};
        guint16 words[2][4] = {0};
        float floats[2][4] = {0};
        for (int c = 0, rest = i; c < 3; c++, rest /= grey ? 1 : PROBE_STEPS) {
            /* Short of black, where the smallest change of primaries shows as many steps. */
            bytes[0][c] = (guint8)(31 + rest % PROBE_STEPS * 224 / (PROBE_STEPS - 1));
            words[0][c] = (guint16)(bytes[0][c] * 257);
            floats[0][c] = (float)bytes[0][c] / 255;
        }
        const gpointer texels[][2] = {[MS_SAMPLE_U8] = {bytes[0], bytes[1]},
                                      [MS_SAMPLE_U16] = {words[0], words[1]},
                                      [MS_SAMPLE_F32] = {floats[0], floats[1]}};
        cmsDoTransform(transform, texels[sample][0], texels[sample][1], 1);
        for (int c = 0; c < 3; c++) {
            const double after[] = {[MS_SAMPLE_U8] = bytes[1][c],
                                    [MS_SAMPLE_U16] = words[1][c] / 257.0,
                                    [MS_SAMPLE_F32] = floats[1][c] * 255.0};
            if (fabs(after[sample] - bytes[0][c]) > SRGB_TOLERANCE + 0.5)
                return TRUE;
        }
    }
    return FALSE;
}

/* NULL if there is no profile, or it cannot be used or changes nothing. `name` may be NULL. */
static cmsHTRANSFORM new_conversion(GBytes *profile, MsSample sample, char name[NAME_SIZE])
{
    gsize size = 0;
    gconstpointer data = profile ? g_bytes_get_data(profile, &size) : NULL;
    cmsHPROFILE from = data ? cmsOpenProfileFromMem(data, (cmsUInt32Number)size) : NULL;
    if (!from)
        return NULL;
    if (name)
        cmsGetProfileInfoASCII(from, cmsInfoDescription, "en", "US", name, NAME_SIZE);
    cmsHTRANSFORM transform = new_transform(from, sample);
    cmsCloseProfile(from);
    if (transform && !changes_colour(transform, sample))
        g_clear_pointer(&transform, cmsDeleteTransform);
    return transform;
}

void ms_tell_profiles(const MsImage *source, GArray *notices)
{
    for (guint i = 0; i < (source->profiles ? source->profiles->len : 1); i++) {
        char name[NAME_SIZE] = "";
        cmsHTRANSFORM transform =
            new_conversion(ms_image_profile(source, (int)i), source->shape.format->sample, name);
        if (!transform)
            continue;
        cmsDeleteTransform(transform);
        g_autofree char *text = ms_printable(name);
        ms_tell(notices, MS_NOTICE_REMARK,
                *text ? _("its colours were converted to sRGB from the profile “%s”")
                      : _("its colours were converted to sRGB from its colour profile"),
                text);
    }
}

/* A profile whose curves are tables clips at white. Light above that is converted as the same colour at
 * white, which is exact for the linear profiles that HDR pictures have. */
static void convert_floats(cmsHTRANSFORM transform, float *texels, gsize count)
{
    for (float *texel = texels; texel < texels + 4 * count; texel += 4) {
        float peak = fminf(fmaxf(fmaxf(texel[0], texel[1]), fmaxf(texel[2], 1)), G_MAXFLOAT), dimmed[4] = {0};
        for (int c = 0; c < 3; c++)
            dimmed[c] = fminf(fmaxf(texel[c] / peak, 0), 1);
        cmsDoTransform(transform, dimmed, dimmed, 1);
        for (int c = 0; c < 3; c++)
            texel[c] = dimmed[c] * peak;
    }
}

static gboolean convert_tile(const MsPass *pass, const Launch *tile, GError **error)
{
    const MsPlane *from = pass->in[0].plane, *to = pass->out[0].plane;
    cmsHTRANSFORM transform = *(cmsHTRANSFORM *)pass->host_data;
    gsize offset = (gsize)tile->left * (gsize)from->texel_size, count = (gsize)(tile->right - tile->left);
    for (int y = tile->top; y < tile->bottom; y++) {
        /* The transform leaves alpha unwritten. */
        memcpy(ms_plane_row(to, y) + offset, ms_plane_row(from, y) + offset, count * (gsize)from->texel_size);
        if (T_FLOAT(cmsGetTransformInputFormat(transform)))
            convert_floats(transform, (float *)(ms_plane_row(to, y) + offset), count);
        else
            cmsDoTransform(transform, ms_plane_row(from, y) + offset, ms_plane_row(to, y) + offset,
                           (cmsUInt32Number)count);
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

static cmsHTRANSFORM *share_conversion(GBytes *profile, MsSample sample)
{
    cmsHTRANSFORM *transform = g_rc_box_new0(cmsHTRANSFORM);
    *transform = new_conversion(profile, sample, NULL);
    return transform;
}

MsImage *ms_convert_profile(MsRun *run, MsImage *image, const MsImage *source)
{
    const MsShape *shape = &image->shape;
    g_autoptr(GHashTable) transforms = g_hash_table_new_full(NULL, NULL, NULL, release_transform);
    g_autoptr(GPtrArray) planes = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    gboolean converts = FALSE;
    for (guint i = 0; i < image->planes->len; i++) {
        GBytes *profile = ms_image_profile(source, (int)i % ms_shape_slices(shape, 0));
        if (!g_hash_table_contains(transforms, profile))
            g_hash_table_insert(transforms, profile, share_conversion(profile, shape->format->sample));
        cmsHTRANSFORM *transform = g_hash_table_lookup(transforms, profile);
        MsPlane *from = image->planes->pdata[i];
        MsPlane *to =
            *transform ? ms_plane_new(from->width, from->height, from->texel_size) : ms_plane_ref(from);
        g_ptr_array_add(planes, to);
        if (!*transform)
            continue;
        converts = TRUE;
        ms_run_add(run, &(MsPass){"profile",
                                  {{from}},
                                  {{to}},
                                  .cost = PROFILE_COST,
                                  .host = convert_tile,
                                  .host_data = g_rc_box_acquire(transform),
                                  .free_host_data = release_transform});
    }
    return converts ? ms_image_new_for_planes(*shape, (MsPlane *const *)planes->pdata) : ms_image_ref(image);
}
