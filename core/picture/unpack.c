#include "core/picture/unpack.h"

#include <half.h>
#include <lcms2.h>
#include <string.h>

#define ALPHA 3

/* The samples of one channel: number `first` of a row, then every `step`th. */
typedef struct {
    const guint8 *row;
    gsize first, step;
} Run;

int ms_raster_colours(const MsRaster *raster)
{
    return raster->model == MS_MODEL_CMYK                                   ? 4
           : raster->model == MS_MODEL_RGB || raster->model == MS_MODEL_BGR ? 3
                                                                            : 1;
}

int ms_raster_planes(const MsRaster *raster)
{
    return ms_raster_colours(raster) + (raster->alpha ? 1 : 0);
}

guint64 ms_raster_plane_row_size(const MsRaster *raster, guint64 width)
{
    return (width * (guint64)raster->bits + 7) / 8;
}

guint64 ms_raster_row_size(const MsRaster *raster, guint64 width)
{
    if (raster->packed.size)
        return width * (guint64)raster->packed.size;
    return ms_raster_plane_row_size(raster, width * (guint64)(ms_raster_planes(raster) + raster->unused));
}

void ms_raster_clear(MsRaster *raster)
{
    g_clear_pointer(&raster->inks, cmsDeleteTransform);
}

static MsSample sample_of(const MsRaster *raster)
{
    return raster->is_float ? MS_SAMPLE_F32 : raster->bits > 8 ? MS_SAMPLE_U16 : MS_SAMPLE_U8;
}

gboolean ms_raster_start(const MsRaster *raster, MsLoader *loader, guint64 width, guint64 height,
                         int orientation, GError **error)
{
    static const char *const models[] = {N_("grey"), "RGB", "RGB", "CMYK", N_("palette")};
    MsChannels channels = ms_channels_of(raster->model != MS_MODEL_GREY, raster->alpha);
    if (!ms_loader_start(loader, (MsOutline){width, height, sample_of(raster), channels, orientation}, error))
        return FALSE;
    ms_loader_describe(loader, _(models[raster->model]), raster->bits);
    if (raster->model == MS_MODEL_CMYK)
        ms_image_add_remark(loader->image, _("its colours were converted from CMYK to RGB"));
    return TRUE;
}

void ms_raster_set_profile(MsRaster *raster, MsLoader *loader, const guint8 *profile, gsize size)
{
    if (raster->model != MS_MODEL_CMYK) {
        ms_loader_set_profile(loader, profile, size);
        return;
    }
    if (raster->inks)
        return;
    cmsHPROFILE from = raster->is_float ? NULL : cmsOpenProfileFromMem(profile, (guint32)size);
    if (!from) {
        ms_loader_note_bad_profile(loader);
        return;
    }
    /* Unpacked inks are 0 at their fullest, and the result takes their place. */
    gboolean wide = sample_of(raster) == MS_SAMPLE_U16;
    cmsHPROFILE to = cmsCreate_sRGBProfile();
    raster->inks = cmsCreateTransform(from, wide ? TYPE_CMYK_16_REV : TYPE_CMYK_8_REV, to,
                                      wide ? TYPE_RGBA_16 : TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                                      cmsFLAGS_BLACKPOINTCOMPENSATION);
    cmsCloseProfile(to);
    cmsCloseProfile(from);
    if (raster->inks)
        loader->image->space = MS_SPACE_SRGB;
    else
        ms_loader_note_bad_profile(loader);
}

/* These two go by the number of the sample in the row, on a scale of 0 to 1. */
static inline float get(MsSample sample, gconstpointer texels, int i)
{
    return sample == MS_SAMPLE_U8    ? ((const guint8 *)texels)[i] / 255.0f
           : sample == MS_SAMPLE_U16 ? ((const guint16 *)texels)[i] / 65535.0f
                                     : ((const float *)texels)[i];
}

static inline void put(MsSample sample, gpointer texels, int i, float value)
{
    if (sample == MS_SAMPLE_U8)
        ((guint8 *)texels)[i] = (guint8)(CLAMP(value, 0, 1) * 255.0 + 0.5);
    else if (sample == MS_SAMPLE_U16)
        ((guint16 *)texels)[i] = (guint16)(CLAMP(value, 0, 1) * 65535.0 + 0.5);
    else
        ((float *)texels)[i] = value;
}

static inline void put_scaled(MsSample sample, gpointer texels, int i, guint64 value, guint64 max)
{
    guint64 top = sample == MS_SAMPLE_U8 ? 255 : 65535;
    if (max != top)
        value = (MIN(value, max) * top + max / 2) / max;
    if (sample == MS_SAMPLE_U8)
        ((guint8 *)texels)[i] = (guint8)value;
    else
        ((guint16 *)texels)[i] = (guint16)value;
}

static inline guint64 bits_at(const MsRaster *raster, const guint8 *row, gsize index)
{
    gsize bit = index * (gsize)raster->bits;
    const guint8 *at = row + bit / 8;
    switch (raster->bits) {
    case 8:
        return *at;
    case 16:
        return raster->big_endian ? ms_be16(at) : ms_le16(at);
    case 32:
        return raster->big_endian ? ms_be32(at) : ms_le32(at);
    case 64:
        return raster->big_endian ? ms_be64(at) : (guint64)ms_le32(at + 4) << 32 | ms_le32(at);
    default:
        break;
    }
    guint64 value = 0;
    for (gsize end = bit + (gsize)raster->bits; bit < end; bit++)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

static float float_of(guint64 bits, int width)
{
    union {
        guint32 bits;
        float value;
    } narrow = {(guint32)bits};
    union {
        guint64 bits;
        double value;
    } wide = {bits};
    return width == 16 ? imath_half_to_float((guint16)bits) : width == 32 ? narrow.value : (float)wide.value;
}

static guint64 max_of(const MsRaster *raster)
{
    return raster->max ? raster->max : G_MAXUINT64 >> (64 - raster->bits);
}

static void unpack_channel(const MsRaster *raster, Run run, gboolean invert, int count, gpointer texels,
                           int channel)
{
    MsSample sample = sample_of(raster);
    guint64 max = max_of(raster);
    if (raster->bits == 8 && max == 255 && !invert) {
        for (int x = 0; x < count; x++)
            ((guint8 *)texels)[4 * x + channel] = run.row[run.first + x * run.step];
        return;
    }
    if (raster->bits == 16 && max == 65535 && !invert && !raster->is_float) {
        for (int x = 0; x < count; x++) {
            const guint8 *at = run.row + 2 * (run.first + x * run.step);
            ((guint16 *)texels)[4 * x + channel] = (guint16)(raster->big_endian ? ms_be16(at) : ms_le16(at));
        }
        return;
    }
    for (int x = 0; x < count; x++) {
        guint64 bits = bits_at(raster, run.row, run.first + x * run.step);
        if (raster->is_float) {
            float value = float_of(bits, raster->bits);
            put(sample, texels, 4 * x + channel, invert ? 1 - value : value);
        } else {
            put_scaled(sample, texels, 4 * x + channel, invert ? max - bits : bits, max);
        }
    }
}

static void repeat_grey(MsSample sample, int count, gpointer texels)
{
    guint8 *bytes = texels;
    guint16 *words = texels;
    float *floats = texels;
    for (int i = 0; i < 4 * count; i += 4) {
        if (sample == MS_SAMPLE_U8)
            bytes[i + 1] = bytes[i + 2] = bytes[i];
        else if (sample == MS_SAMPLE_U16)
            words[i + 1] = words[i + 2] = words[i];
        else
            floats[i + 1] = floats[i + 2] = floats[i];
    }
}

/* Each channel holds the light that its ink lets through. */
static void mix_inks(const MsRaster *raster, int count, gpointer texels)
{
    MsSample sample = sample_of(raster);
    if (raster->inks) {
        cmsDoTransform(raster->inks, texels, texels, (guint32)count);
        return;
    }
    for (int i = 0; i < 4 * count; i += 4)
        for (int c = 0; c < 3; c++)
            put(sample, texels, i + c, get(sample, texels, i + c) * get(sample, texels, i + 3));
}

static void unpack_colour(const MsRaster *raster, const Run *runs, int count, gpointer texels)
{
    if (raster->model == MS_MODEL_PALETTE) {
        for (int x = 0; x < count; x++)
            memcpy((guint8 *)texels + 4 * x, raster->palette[bits_at(raster, runs->row, x * runs->step)], 4);
        return;
    }
    gboolean invert = raster->model == MS_MODEL_CMYK ? !raster->inverted : raster->inverted;
    for (int c = 0; c < ms_raster_colours(raster); c++)
        unpack_channel(raster, runs[c], invert, count, texels, raster->model == MS_MODEL_BGR ? 2 - c : c);
    if (raster->model == MS_MODEL_GREY)
        repeat_grey(sample_of(raster), count, texels);
    if (raster->model == MS_MODEL_CMYK)
        mix_inks(raster, count, texels);
}

static void remove_matte(MsMatte matte, MsSample sample, int count, gpointer texels)
{
    for (int i = 0; matte != MS_MATTE_NONE && i < 4 * count; i += 4) {
        float alpha = get(sample, texels, i + ALPHA);
        if (!(alpha > 0 && alpha < 1))
            continue;
        float backdrop = matte == MS_MATTE_WHITE ? 1 - alpha : 0;
        for (int c = 0; c < 3; c++)
            put(sample, texels, i + c, (get(sample, texels, i + c) - backdrop) / alpha);
    }
}

static void unpack(const MsRaster *raster, const Run *runs, int count, gpointer texels)
{
    MsSample sample = sample_of(raster);
    unpack_colour(raster, runs, count, texels);
    if (raster->alpha) {
        unpack_channel(raster, runs[ms_raster_colours(raster)], FALSE, count, texels, ALPHA);
        remove_matte(raster->matte, sample, count, texels);
    } else if (raster->model != MS_MODEL_PALETTE) {
        for (int x = 0; x < count; x++)
            put(sample, texels, 4 * x + ALPHA, 1);
    }
}

/* Most files are like this, and go a word at a time. */
static void unpack_colour_bytes(const MsRaster *raster, const guint8 *row, int count, guint32 *texels)
{
    if (raster->alpha) {
        memcpy(texels, row, 4 * (gsize)count);
    } else {
        for (int x = 0; x < count - 1; x++)
            texels[x] = GUINT32_TO_LE(ms_le32(row + 3 * x) | 0xff000000);
        const guint8 *last = row + 3 * (count - 1);
        memcpy(texels + count - 1, (guint8[]){last[0], last[1], last[2], 255}, 4);
    }
    for (int x = 0; raster->model == MS_MODEL_BGR && x < count; x++) {
        guint32 word = GUINT32_FROM_LE(texels[x]);
        texels[x] = GUINT32_TO_LE((word & 0xff00ff00) | (word & 0xff) << 16 | (word >> 16 & 0xff));
    }
}

void ms_unpack_row(const MsRaster *raster, const guint8 *row, int count, gpointer texels)
{
    if (raster->packed.size) {
        ms_texel_layout_expand(&raster->packed, row, (gsize)count, texels);
        return;
    }
    if (count > 0 && ms_raster_colours(raster) == 3 && raster->bits == 8 && max_of(raster) == 255 &&
        !raster->unused && !raster->matte) {
        unpack_colour_bytes(raster, row, count, texels);
        return;
    }
    Run runs[MS_MAX_PLANES];
    for (gsize c = 0; c < MS_MAX_PLANES; c++)
        runs[c] = (Run){row, c, (gsize)ms_raster_planes(raster) + (gsize)raster->unused};
    unpack(raster, runs, count, texels);
}

void ms_unpack_planes(const MsRaster *raster, const guint8 *const *rows, int count, gpointer texels)
{
    Run runs[MS_MAX_PLANES];
    for (int c = 0; c < MS_MAX_PLANES; c++)
        runs[c] = (Run){rows[MIN(c, ms_raster_planes(raster) - 1)], 0, 1};
    unpack(raster, runs, count, texels);
}

gboolean ms_unpack_file(const MsRaster *raster, MsLoader *loader, guint align, GError **error)
{
    gsize size = (ms_raster_row_size(raster, (guint64)loader->width) + align - 1) / align * align;
    g_autofree guint8 *row = g_malloc(size);
    for (int y = 0; y < loader->height; y++) {
        if (!ms_loader_read(loader, row, size, error))
            return FALSE;
        ms_unpack_row(raster, row, loader->width, ms_loader_row(loader, y));
        if (!ms_loader_progress(loader, y + 1, error))
            return FALSE;
    }
    return TRUE;
}

void ms_remove_any_white_matte(MsLoader *loader)
{
    /* Leaves room for rounding and dither. */
    const float slack = 0.02f;
    MsSample sample = loader->image->shape.format->sample;
    guint64 translucent = 0, too_dark = 0;
    for (int y = 0; y < loader->height; y++) {
        gpointer texels = ms_loader_row(loader, y);
        for (int i = 0; i < 4 * loader->width; i += 4) {
            float alpha = get(sample, texels, i + ALPHA);
            if (!(alpha > 0 && alpha < 1))
                continue;
            gboolean dark = FALSE;
            for (int c = 0; c < 3; c++)
                dark |= get(sample, texels, i + c) < 1 - alpha - slack;
            translucent++;
            too_dark += dark;
        }
    }
    for (int y = 0; y < loader->height && too_dark * 50 <= translucent; y++)
        remove_matte(MS_MATTE_WHITE, sample, loader->width, ms_loader_row(loader, y));
}

void ms_drop_blank_alpha(MsLoader *loader)
{
    for (int y = 0; y < loader->height; y++) {
        const guint8 *row = ms_loader_row(loader, y);
        for (int x = 0; x < loader->width; x++)
            if (row[4 * x + ALPHA])
                return;
    }
    for (int y = 0; y < loader->height; y++) {
        guint8 *row = ms_loader_row(loader, y);
        for (int x = 0; x < loader->width; x++)
            row[4 * x + ALPHA] = 255;
    }
    loader->image->channels &= ~MS_ALPHA;
}
