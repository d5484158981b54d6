/* Each kind of file as another program writes it: read rightly when whole, and refused when cut. */
#include "tests/unit/picture/files.h"

#include <ImfCRgbaFile.h>

#define GREY "-set colorspace sRGB -colorspace Gray "
#define OPAQUE "-alpha off "
#define PALETTE "-depth 8 -colors 14 -depth 8 "

typedef struct {
    const char *name, *type, *options;
    const char *format; /* that it must arrive in */
    MsChannels channels;
    double tolerance;
    const char *reading; /* ImageMagick's options for reading it back */
} Variant;

static const Variant variants[] = {
    {"png/rgb", "png24", OPAQUE, "rgba8", MS_RGB},
    {"png/rgba", "png32", "", "rgba8", MS_RGBA},
    {"png/rgb16", "png48", OPAQUE, "rgba16", MS_RGB},
    {"png/rgba16", "png64", "", "rgba16", MS_RGBA},
    {"png/interlaced", "png64", "-interlace PNG", "rgba16", MS_RGBA},
    {"png/grey-alpha", "png", GREY "-depth 8 -define png:color-type=4", "rgba8", MS_RED | MS_ALPHA},
    {"png/grey16", "png", OPAQUE GREY, "rgba16", MS_RED},
    {"png/palette-trns", "png8", "", "rgba8", MS_RGBA},
    {"jpeg/baseline", "jpeg", OPAQUE "-sampling-factor 2x2", "rgba8", MS_RGB},
    {"jpeg/progressive", "jpeg", OPAQUE "-interlace JPEG", "rgba8", MS_RGB},
    {"jpeg/grey", "jpeg", OPAQUE GREY, "rgba8", MS_RED},
    {"jpeg/cmyk", "jpeg", OPAQUE "-colorspace CMYK", "rgba8", MS_RGB, 1, "-colorspace sRGB"},
    {"bmp/rgb", "bmp3", OPAQUE, "rgba8", MS_RGB},
    {"bmp/rgba", "bmp", "", "rgba8", MS_RGBA},
    {"bmp/os2", "bmp2", OPAQUE PALETTE, "rgba8", MS_RGB},
    {"bmp/rle", "bmp3", OPAQUE "-depth 8 -colors 100 -compress RLE", "rgba8", MS_RGB},
    {"bmp/565", "bmp", OPAQUE "-define bmp:subtype=RGB565", "rgba8", MS_RGB, 1.5},
    {"tiff/rgba16-lzw", "tiff", "-compress LZW", "rgba16", MS_RGBA},
    {"tiff/big-endian", "tiff", "-define tiff:endian=msb -compress Zip", "rgba16", MS_RGBA},
    {"tiff/planar", "tiff", "-depth 8 -interlace plane -define tiff:rows-per-strip=4", "rgba8", MS_RGBA},
    {"tiff/tiled", "tiff64", "-depth 8 -define tiff:tile-geometry=16x16", "rgba8", MS_RGBA},
    {"tiff/12-bit", "tiff", OPAQUE "-depth 12", "rgba16", MS_RGB, 0.01},
    {"tiff/32-bit", "tiff", OPAQUE GREY "-depth 32", "rgba16", MS_RED, 0.01},
    {"tiff/half", "tiff", "-depth 16 -define quantum:format=floating-point -compress Zip", "rgba32f", MS_RGBA,
     0.01},
    {"tiff/float", "tiff", "-depth 32 -define quantum:format=floating-point -compress Zip", "rgba32f",
     MS_RGBA, 0.01},
    {"tiff/premultiplied", "tiff", "-channel A -evaluate max 25% +channel -define tiff:alpha=associated",
     "rgba16", MS_RGBA, 0.02},
    {"tiff/palette", "tiff", OPAQUE PALETTE "-type Palette", "rgba8", MS_RGB},
    {"tiff/fax", "tiff", OPAQUE "-monochrome -compress Group4", "rgba8", MS_RED},
    {"tiff/cmyk", "tiff", OPAQUE "-colorspace CMYK", "rgba16", MS_RGB, 0.01, "-colorspace sRGB"},
    {"tiff/turned", "tiff", "-orient LeftBottom", "rgba16", MS_RGBA},
    {"webp/lossless", "webp", "-define webp:lossless=true", "rgba8", MS_RGBA},
    {"webp/lossy", "webp", OPAQUE, "rgba8", MS_RGB},
    {"webp/lossy-alpha", "webp", "", "rgba8", MS_RGBA},
    {"psd/raw16", "psd", OPAQUE "-compress None", "rgba16", MS_RGB},
    {"psd/rle", "psd", OPAQUE "-depth 8 -compress RLE", "rgba8", MS_RGB},
    {"psd/large", "psb", OPAQUE "-depth 8 -compress RLE", "rgba8", MS_RGB},
    {"psd/cmyk", "psd", OPAQUE "-colorspace CMYK -depth 8", "rgba8", MS_RGB, 1, "-colorspace sRGB"},
    {"pnm/bitmap", "pbm", OPAQUE, "rgba8", MS_RED},
    {"pnm/10-bit", "pgm", OPAQUE "-depth 10", "rgba16", MS_RED, 0.01},
    {"pnm/16-bit", "ppm", OPAQUE, "rgba16", MS_RGB},
    {"pnm/pam", "pam", "-depth 8", "rgba8", MS_RGBA},
    {"pnm/pam-grey-alpha", "pam", GREY, "rgba16", MS_RED | MS_ALPHA},
    {"pnm/pfm", "pfm", OPAQUE, "rgba32f", MS_RGB, 0.01},
    {"radiance/runs", "hdr", OPAQUE, "rgba32f", MS_RGB, 0.01},
    {"radiance/narrow", "hdr", OPAQUE "-crop 5x5+0+0 +repage", "rgba32f", MS_RGB, 0.01},
};

static void test_variant(gconstpointer data)
{
    const Variant *variant = data;
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U16, 19, 13, TRUE);
    g_autoptr(GBytes) file = magick_write(source, variant->options, variant->type);
    g_autofree char *path = store_file("picture", file);
    g_autoptr(MsImage) image = read_picture(g_bytes_ref(file));
    g_autoptr(MsImage) expected = magick_read(path, variant->reading ? variant->reading : "");
    g_assert_cmpstr(image->shape.format->name, ==, variant->format);
    g_assert_cmpint(image->channels, ==, variant->channels);
    g_assert_cmpint(image->lossy, ==, strstr(variant->name, "jpeg/") || strstr(variant->name, "lossy"));
    assert_close(image, expected, MS_RGBA, variant->tolerance);
    assert_truncation_fails(file);
}

typedef struct {
    const char *name;
    int channels, compression;
    gboolean tiled;
} ExrVariant;

static const ExrVariant exr_variants[] = {
    {"none", IMF_WRITE_RGB, IMF_NO_COMPRESSION},
    {"piz", IMF_WRITE_RGB, IMF_PIZ_COMPRESSION},
    {"dwaa", IMF_WRITE_RGB, IMF_DWAA_COMPRESSION},
    {"dwab-tiled", IMF_WRITE_RGB, IMF_DWAB_COMPRESSION, TRUE},
    {"zip", IMF_WRITE_RGB, IMF_ZIP_COMPRESSION},
    {"zip-chroma", IMF_WRITE_YC, IMF_ZIP_COMPRESSION},
    {"zip-tiled", IMF_WRITE_RGB, IMF_ZIP_COMPRESSION, TRUE},
    {"grey", IMF_WRITE_Y, IMF_ZIPS_COMPRESSION},
    {"chroma", IMF_WRITE_YC, IMF_B44_COMPRESSION},
};

static void test_exr_variant(gconstpointer data)
{
    const ExrVariant *variant = data;
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_F32, 18, 38, FALSE);
    g_autoptr(GBytes) file =
        exr_reference_write(source, variant->channels, variant->compression, variant->tiled);
    g_autofree char *path = store_file("picture", file);
    g_autoptr(MsImage) image = read_picture(g_bytes_ref(file));
    g_autoptr(MsImage) expected = exr_reference_read(path);
    test_assert_same(image, expected);
    g_assert_cmpint(image->channels, ==, variant->channels == IMF_WRITE_Y ? MS_RED : MS_RGB);
    g_assert_cmpint(image->space, ==, MS_SPACE_LINEAR);
    assert_truncation_fails(file);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autofree char *name = g_strconcat("/picture/", variants[i].name, NULL);
        g_test_add_data_func(name, &variants[i], test_variant);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(exr_variants); i++) {
        g_autofree char *name = g_strconcat("/picture/exr/", exr_variants[i].name, NULL);
        g_test_add_data_func(name, &exr_variants[i], test_exr_variant);
    }
    return g_test_run();
}
