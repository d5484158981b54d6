/* Small files made by hand, for what readers commonly get wrong: alpha, orientation and colour tags. */
#include "tests/unit/picture/files.h"

#include <ImfCRgbaFile.h>
#include <lcms2.h>
#include <png.h>
#include <zlib.h>

#define APPEND(array, text) g_byte_array_append(array, (const guint8 *)(text), sizeof(text) - 1)

/* Takes the file. */
static GBytes *insert(GBytes *file, gsize offset, gconstpointer data, gsize size)
{
    GByteArray *array = g_bytes_unref_to_array(file);
    g_array_insert_vals((GArray *)array, (guint)offset, data, (guint)size);
    return g_byte_array_free_to_bytes(array);
}

static void append_chunk(GByteArray *file, const char *name, gconstpointer data, gsize size)
{
    guint8 word[4];
    png_save_uint_32(word, (guint32)size);
    g_byte_array_append(file, word, 4);
    g_byte_array_append(file, (const guint8 *)name, 4);
    g_byte_array_append(file, data, (guint)size);
    png_save_uint_32(word, (guint32)crc32(0, file->data + file->len - size - 4, (uInt)size + 4));
    g_byte_array_append(file, word, 4);
}

static GByteArray *start_png(guint32 width, guint32 height, guint8 bits, guint8 type)
{
    GByteArray *file = APPEND(g_byte_array_new(), "\x89PNG\r\n\x1a\n");
    guint8 header[13] = {[8] = bits, type};
    png_save_uint_32(header, width);
    png_save_uint_32(header + 4, height);
    append_chunk(file, "IHDR", header, sizeof header);
    return file;
}

/* Each byte gets a chunk of its own, and an empty one. */
static GBytes *finish_png(GByteArray *file, gconstpointer rows, gsize size)
{
    guint8 deflated[2048];
    uLongf length = sizeof deflated;
    g_assert_cmpint(compress(deflated, &length, rows, size), ==, Z_OK);
    for (gsize i = 0; i < 2 * length; i++)
        append_chunk(file, "IDAT", deflated + i / 2, i % 2);
    append_chunk(file, "tEXt", "a\0b", 3);
    append_chunk(file, "IEND", "", 0);
    return g_byte_array_free_to_bytes(file);
}

static GBytes *gamma_one_profile(void)
{
    cmsHPROFILE profile = cmsCreate_sRGBProfile();
    cmsToneCurve *line = cmsBuildGamma(NULL, 1);
    cmsWriteTag(profile, cmsSigRedTRCTag, line);
    guint8 data[4096];
    guint32 size = sizeof data;
    g_assert_true(cmsSaveProfileToMem(profile, data, &size));
    cmsFreeToneCurve(line);
    cmsCloseProfile(profile);
    return g_bytes_new(data, png_get_uint_32(data));
}

static void test_png_alpha(void)
{
    GByteArray *file = start_png(3, 1, 2, PNG_COLOR_TYPE_PALETTE);
    append_chunk(file, "PLTE", "\xff\0\0\0\xff\0\0\0\xff", 9);
    append_chunk(file, "tRNS", "\0\x80", 2);
    g_autoptr(MsImage) palette = read_picture(finish_png(file, "\0\x18", 2));
    assert_texel(palette, 0, 0, 0xff000000);
    assert_texel(palette, 1, 0, 0x00ff0080);
    assert_texel(palette, 2, 0, 0x0000ffff);

    file = start_png(2, 1, 8, PNG_COLOR_TYPE_RGB);
    append_chunk(file, "tRNS", "\0\1\0\2\0\3", 6);
    g_autoptr(MsImage) keyed = read_picture(finish_png(file, "\0\1\2\3\1\2\4", 7));
    assert_texel(keyed, 0, 0, 0x01020300);
    assert_texel(keyed, 1, 0, 0x010204ff);
    g_assert_cmpint(keyed->channels, ==, MS_RGBA);

    g_autoptr(MsImage) grey = read_picture(finish_png(start_png(1, 1, 8, PNG_COLOR_TYPE_GA), "\0\x40\0", 3));
    assert_texel(grey, 0, 0, 0x40404000);
    g_assert_cmpint(grey->channels, ==, MS_RED | MS_ALPHA);
}

static void test_png_colour_chunks_change_nothing(void)
{
    g_autoptr(GBytes) profile = gamma_one_profile();
    guint8 iccp[4096] = "x";
    uLongf size = sizeof iccp - 3;
    compress(iccp + 3, &size, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    const struct {
        const char *name;
        gconstpointer data;
        gsize size;
    } chunks[] = {
        {"tEXt", "a\0b", 3}, {"gAMA", "\0\1\x86\xa0", 4}, {"sRGB", "", 1}, {"iCCP", iccp, size + 3}};
    for (gsize i = 0; i < G_N_ELEMENTS(chunks); i++) {
        GByteArray *file = start_png(1, 1, 16, PNG_COLOR_TYPE_RGB);
        append_chunk(file, chunks[i].name, chunks[i].data, chunks[i].size);
        g_autoptr(MsImage) normal = read_picture(finish_png(file, "\0\x80\x00\x7f\xff\xff\xff", 7));
        const guint16 flat[] = {0x8000, 0x7fff, 0xffff, 0xffff};
        g_assert_cmpmem(ms_image_plane(normal, 0, 0)->data, sizeof flat, flat, sizeof flat);
        g_assert_cmpint(normal->space, ==, chunks[i].name[0] == 's' ? MS_SPACE_SRGB : MS_SPACE_UNKNOWN);
        g_assert_true(chunks[i].data == iccp ? g_bytes_equal(normal->profile, profile) : !normal->profile);
    }
    GByteArray *file = start_png(1, 1, 4, PNG_COLOR_TYPE_GRAY);
    append_chunk(file, "gAMA", "\0\1\x86\xa0", 4);
    g_autoptr(MsImage) grey = read_picture(finish_png(file, "\0\x80", 2));
    assert_texel(grey, 0, 0, 0x888888ff);
}

static void test_profiles_are_passed_on(void)
{
    g_autoptr(MsImage) source = test_solid(8, 8, 0x808080ff);
    source->channels = MS_RGB;
    source->profile = gamma_one_profile();
    static const char *const types[] = {"jpeg", "tiff", "psd", "webp"};
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autoptr(MsImage) image = read_picture(magick_write(source, "-type TrueColor", types[i]));
        g_assert_nonnull(image->profile);
        g_assert_true(g_bytes_equal(image->profile, source->profile));
        assert_close(image, source, MS_RGBA, 1);
    }
}

/* Random bytes under every filter, at every texel size. Paeth's also comes in runs, whose rows are read
 * together. */
static void test_png_filters(void)
{
    static const char filters[] = "444012340213444444441440444434444423044";
    enum { WIDTH = 5, HEIGHT = sizeof filters - 1 };
    static const guint8 types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                   PNG_COLOR_TYPE_RGBA};
    g_autoptr(MsImage) noise = test_noise("rgba8", 512, 1, 1);
    guint8 *rows = ms_image_plane(noise, 0, 0)->data;
    for (int kind = 0; kind < 8; kind++) {
        gsize pitch = 1 + WIDTH * (kind / 2 + 1) * (kind % 2 + 1);
        for (int y = 0; y < HEIGHT; y++)
            rows[y * pitch] = (guint8)(filters[(y + kind) % HEIGHT] - '0');
        g_autoptr(GBytes) file =
            finish_png(start_png(WIDTH, HEIGHT, 8 << kind % 2, types[kind / 2]), rows, HEIGHT * pitch);
        g_autofree char *path = store_file("picture", file);
        g_autoptr(MsImage) image = read_picture(g_bytes_ref(file));
        g_autoptr(MsImage) expected = magick_read(path, "");
        assert_close(image, expected, MS_RGBA, 0);
    }
}

static void test_png_damage(void)
{
    assert_refused(finish_png(start_png(1, 1, 8, PNG_COLOR_TYPE_GRAY), "\5\1", 2), MS_ERROR_DAMAGED,
                   "filter");
    assert_refused(finish_png(start_png(1, 2, 8, PNG_COLOR_TYPE_GRAY), "\0\1", 2), MS_ERROR_DAMAGED,
                   "decoded");
    GByteArray *file = g_bytes_unref_to_array(finish_png(start_png(1, 1, 8, PNG_COLOR_TYPE_GRAY), "\0\1", 2));
    file->data[file->len - 12 - 15 - 5] ^= 1; /* the last byte of data, before tEXt and IEND */
    assert_refused(g_byte_array_free_to_bytes(file), MS_ERROR_DAMAGED, "checksum");
}

/* Three by two texels of 32 bits; packets, if any, run on from one row to the next. */
static GBytes *make_tga(guint8 descriptor, gboolean packets, const guint32 upright[6])
{
    const guint8 header[18] = {[2] = packets ? 10 : 2, [12] = 3, [14] = 2, [16] = 32, descriptor};
    GByteArray *file = g_byte_array_append(g_byte_array_new(), header, sizeof header);
    guint32 stored[7] = {0};
    for (int i = 0; i < 6; i++)
        stored[i] =
            upright[(descriptor & 0x20 ? i / 3 : 1 - i / 3) * 3 + (descriptor & 0x10 ? 2 - i % 3 : i % 3)];
    for (int i = 0; i < 6; i++) {
        int repeats = 0;
        while (packets && i < 5 && stored[i + 1] == stored[i])
            i++, repeats++;
        const guint8 packet[] = {repeats ? 128 + repeats : 0, stored[i] >> 8, stored[i] >> 16,
                                 stored[i] >> 24, stored[i]};
        g_byte_array_append(file, packet + !packets, 4 + packets);
    }
    return g_byte_array_free_to_bytes(file);
}

static void test_tga_origins(void)
{
    const guint32 texels[] = {0x10203040, 0xff000000, 0xff000000, 0xff000000, 0x00ff00ff, 0x0000ff80};
    for (int kind = 0; kind < 8; kind++) {
        g_autoptr(GBytes) file = make_tga((guint8)(kind / 2 * 0x10 + 8), kind % 2, texels);
        g_autoptr(MsImage) image = read_picture(g_bytes_ref(file));
        for (int i = 0; i < 6; i++)
            assert_texel(image, i % 3, i / 3, texels[i]);
        assert_truncation_fails(file);
    }
}

static void test_tga_alpha(void)
{
    const guint32 blank[6] = {0xff000000}, real[6] = {0xff000000, [5] = 1};
    g_autoptr(MsImage) padded = read_picture(make_tga(0, FALSE, blank));
    assert_texel(padded, 0, 0, 0xff0000ff);
    g_assert_cmpint(padded->channels, ==, MS_RGB);
    g_autoptr(MsImage) undeclared = read_picture(make_tga(0, FALSE, real));
    assert_texel(undeclared, 0, 0, 0xff000000);
    g_assert_cmpint(undeclared->channels, ==, MS_RGBA);
    g_autoptr(MsImage) declared = read_picture(make_tga(8, FALSE, blank));
    assert_texel(declared, 0, 0, 0xff000000);

    GByteArray *file = g_bytes_unref_to_array(make_tga(8, FALSE, (guint32[6]){0x33110033}));
    const guint8 extension[495] = {[494] = 4}, offsets[8] = {file->len};
    g_byte_array_append(g_byte_array_append(file, extension, sizeof extension), offsets, sizeof offsets);
    g_autoptr(MsImage) premultiplied =
        read_picture(g_byte_array_free_to_bytes(APPEND(file, "TRUEVISION-XFILE.\0")));
    assert_texel(premultiplied, 0, 0, 0xff550033);
}

static void test_jpeg_orientations(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 40, 35, FALSE);
    g_autoptr(GBytes) plain = magick_write(source, "", "jpeg");
    static const char *const turns[] = {"",           "-flop",      "-rotate 180", "-flip",
                                        "-transpose", "-rotate 90", "-transverse", "-rotate 270"};
    g_autofree char *path = store_file("picture", plain);
    for (int i = 0; i < 8; i++) {
        char exif[] = "\xff\xe1\0\x22"
                      "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
        exif[29] = (char)(i + 1);
        g_autoptr(MsImage) image = read_picture(insert(g_bytes_ref(plain), 2, exif, sizeof exif - 1));
        g_autoptr(MsImage) expected = magick_read(path, turns[i]);
        assert_close(image, expected, MS_RGBA, 0);
        g_assert_cmpuint(test_count_findings(image, MS_NOTICE_REMARK), ==, i > 0);
    }
}

static void test_jpeg_cmyk_red(void)
{
    g_autoptr(MsImage) red = test_solid(8, 8, 0xff0000ff);
    g_autoptr(MsImage) image =
        read_picture(magick_write(red, "-alpha off -colorspace CMYK -quality 100", "jpeg"));
    g_assert_cmpstr(fact(image, "color_model"), ==, "CMYK");
    g_assert_nonnull(strstr(test_finding(image, MS_NOTICE_REMARK), "CMYK"));
    assert_close(image, red, MS_RGBA, 1);
}

/* One texel, 0xff 0xcc 0xdd with alpha 0x33, after the given resources and layer section. */
#define PSD(resources, layers)                                                            \
    LITERAL("8BPS\0\1\0\0\0\0\0\0\0\4\0\0\0\1\0\0\0\1\0\x08\0\3\0\0\0\0" resources layers \
            "\0\0\xff\xcc\xdd\x33")
#define NOTHING "\0\0\0\0"

static void test_psd_matte(void)
{
    g_autoptr(MsImage) flat = read_picture(PSD(NOTHING, NOTHING));
    assert_texel(flat, 0, 0, 0xffccdd33);
    g_autoptr(MsImage) saved = read_picture(PSD(NOTHING, "\0\0\0\6\0\0\0\2\0\1"));
    assert_texel(saved, 0, 0, 0xffccdd33);
    g_autoptr(MsImage) clear = read_picture(PSD(NOTHING, "\0\0\0\6\0\0\0\2\xff\xff"));
    assert_texel(clear, 0, 0, 0xff005533);
    g_autoptr(MsImage) tagged =
        read_picture(PSD(NOTHING, "\0\0\0\x18" NOTHING NOTHING "8BIMLr16\0\0\0\4\xff\xff\0\0"));
    assert_texel(tagged, 0, 0, 0xff005533);

    g_autoptr(GByteArray) dark = g_bytes_unref_to_array(PSD(NOTHING, "\0\0\0\6\0\0\0\2\xff\xff"));
    dark->data[dark->len - 3] = 0x40;
    g_autoptr(MsImage) unmatted = read_picture(g_bytes_new(dark->data, dark->len));
    assert_texel(unmatted, 0, 0, 0xff40dd33);
    assert_refused(PSD("\0\0\0\x12"
                       "8BIM\x04\x21\0\0\0\0\0\5\0\0\0\1\0\0",
                       NOTHING),
                   MS_ERROR_UNSUPPORTED, "Maximize Compatibility");
}

static void test_psd_mask_after_transparency(void)
{
#define TWO_ALPHAS(alphas)                                                       \
    LITERAL("8BPS\0\1\0\0\0\0\0\0\0\5\0\0\0\2\0\0\0\1\0\x08\0\3" NOTHING NOTHING \
            "\0\0\0\6\0\0\0\2\xff\xff\0\0\x10\x10\x20\x20\x30\x30" alphas)
    g_autoptr(MsImage) opaque = read_picture(TWO_ALPHAS("\xff\xff\x40\x80"));
    assert_texel(opaque, 0, 0, 0x10203040);
    assert_texel(opaque, 0, 1, 0x10203080);
    g_assert_cmpuint(test_count_findings(opaque, MS_NOTICE_LOSS), ==, 0);
    g_autoptr(MsImage) clear = read_picture(TWO_ALPHAS("\xff\0\x40\x80"));
    assert_texel(clear, 0, 0, 0x102030ff);
    assert_texel(clear, 0, 1, 0x10203000);
    g_assert_cmpuint(test_count_findings(clear, MS_NOTICE_LOSS), ==, 1);
}

static void test_bmp_runs(void)
{
    /* 4x3 at four bits: a run, a move up and to the right, three literals, and the end. */
    g_autoptr(MsImage) image = read_picture(LITERAL(
        "BM" NOTHING NOTHING "\x42\0\0\0\x28\0\0\0\4\0\0\0\3\0\0\0\1\0\4\0\2\0\0\0" NOTHING NOTHING NOTHING
        "\3\0\0\0" NOTHING "\0\0\0\0\0\0\xff\0\xff\0\0\0"
        "\3\x12\0\0\0\2\1\1\0\3\x21\x20\0\1"));
    static const char rows[3][5] = {"0212", "0000", "1210"};
    static const guint32 colours[] = {0x000000ff, 0xff0000ff, 0x0000ffff};
    for (int i = 0; i < 12; i++)
        assert_texel(image, i % 4, i / 4, colours[rows[i / 4][i % 4] - '0']);
}

static void test_pnm_as_people_save_it(void)
{
    GBytes *files[] = {
        LITERAL("P6\n2 1\n255\n\n\0\xff\xff\xff\xff"),
        LITERAL("P6\r\n# a comment\r\n2 1\r\n255\r\n\n\0\xff\xff\xff\xff"),
        LITERAL("P6 2 1 255\r\n\0\xff\xff\xff\xff"),
        LITERAL("P3\n2 1 # size\n255\n10 0 255\n255 255 255"),
        LITERAL("P3 2 1 51 2 0 51 51 51 51\n"),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(MsImage) image = read_picture(files[i]);
        assert_texel(image, 0, 0, 0x0a00ffff);
        assert_texel(image, 1, 0, 0xffffffff);
    }
    g_autoptr(GBytes) text = LITERAL("P2 2 1 255 7 255");
    assert_truncation_fails(text);
    assert_refused(LITERAL("P2 1 1 15 16\n"), MS_ERROR_DAMAGED, "range");
    g_autoptr(MsImage) bitmap = read_picture(LITERAL("P1\n2 1\n10"));
    assert_texel(bitmap, 0, 0, 0x000000ff);
    assert_texel(bitmap, 1, 0, 0xffffffff);
}

static void test_radiance_old_runs(void)
{
    g_autoptr(MsImage) image =
        read_picture(LITERAL("#?RGBE\r\n\r\n+Y 2 +X 3\r\n\x80\x40\0\x84\1\1\1\2\0\0\0\0\1\1\1\2"));
    g_assert_cmpfloat(test_sample(image, 0, 2, 1, 0), ==, 8);
    g_assert_cmpfloat(test_sample(image, 0, 2, 1, 1), ==, 4);
    g_assert_cmpfloat(test_sample(image, 0, 2, 0, 0), ==, 0);
}

static void test_exr_alpha_is_as_stored(void)
{
    g_autoptr(MsImage) stored = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 2, 1}, NULL);
    const float premultiplied[] = {4, 1, 0, 0.25f, 3, 2, 1, 0};
    memcpy(ms_image_plane(stored, 0, 0)->data, premultiplied, sizeof premultiplied);
    g_autoptr(MsImage) image =
        read_picture(exr_reference_write(stored, IMF_WRITE_RGBA, IMF_ZIP_COMPRESSION, FALSE));
    g_assert_cmpmem(ms_image_plane(image, 0, 0)->data, sizeof premultiplied, premultiplied,
                    sizeof premultiplied);
    g_assert_true(image->associated);
}

static void test_more_pictures_are_reported(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 9, 7, FALSE);
    g_autoptr(MsImage) image = read_picture(magick_write(source, "'(' +clone -negate ')'", "tiff"));
    test_assert_same(image, source);
    g_assert_cmpstr(fact(image, "frames"), ==, "2");
    g_assert_cmpuint(test_count_findings(image, MS_NOTICE_LOSS), ==, 1);
    assert_refused(magick_write(source, "-colorspace Lab", "tiff"), MS_ERROR_UNSUPPORTED, "Lab");
}

static void test_oversized_headers(void)
{
    GBytes *files[] = {
        finish_png(start_png(32769, 1, 8, PNG_COLOR_TYPE_RGB), "", 1),
        finish_png(start_png(G_MAXINT32, G_MAXINT32, 16, PNG_COLOR_TYPE_RGBA), "", 1),
        LITERAL("\xff\xd8\xff\xc0\0\x0b\x08\xf0\0\xf0\0\1\1\x11\0\xff\xda\0\x08\1\1\0\0\x3f\0"),
        LITERAL("\xff\xd8\xff\xc0\0\x0b\x08\xff\xff\xff\xff\1\1\x11\0\xff\xda\0\x08\1\1\0\0\x3f\0"),
        LITERAL("\0\0\2\0\0\0\0\0\0\0\0\0\xff\xff\xff\xff\x20\x08"),
        LITERAL("BM" NOTHING NOTHING "\x1a\0\0\0\x0c\0\0\0\xff\xff\xff\xff\1\0\x18\0"),
        LITERAL("8BPS\0\2\0\0\0\0\0\0\0\3\0\4\0\0\0\4\0\0\0\x08\0\3"),
        LITERAL("P6 99999999999 99999999999 255\n"),
        LITERAL("#?RADIANCE\n\n-Y 1 +X 4294967297\n"),
        LITERAL("II*\0\x08\0\0\0\4\0"
                "\0\1\4\0\1\0\0\0\0\0\1\0"
                "\1\1\4\0\1\0\0\0\0\0\1\0"
                "\x11\1\4\0\1\0\0\0\x08\0\0\0"
                "\x17\1\4\0\1\0\0\0\1\0\0\0" NOTHING),
        LITERAL("v/1\1\2\0\0\0dataWindow\0box2i\0\x10\0\0\0" NOTHING NOTHING
                "\xff\xff\xff\x7f\xff\xff\xff\x7f"
                "channels\0chlist\0\x13\0\0\0R\0\1\0\0\0" NOTHING "\1\0\0\0\1\0\0\0\0\0"),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_test_message("file %zu", i);
        assert_refused(files[i], MS_ERROR_TOO_LARGE, "limit");
    }
    assert_refused(LITERAL("v/1\1\2\0\0\0note\0string\0\xff\xff\xff\x7f"), MS_ERROR_DAMAGED, "truncated");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/picture/png/alpha", test_png_alpha);
    g_test_add_func("/picture/png/colour-chunks-change-nothing", test_png_colour_chunks_change_nothing);
    g_test_add_func("/picture/png/filters", test_png_filters);
    g_test_add_func("/picture/png/damage", test_png_damage);
    g_test_add_func("/picture/tga/origins", test_tga_origins);
    g_test_add_func("/picture/tga/alpha", test_tga_alpha);
    g_test_add_func("/picture/jpeg/orientations", test_jpeg_orientations);
    g_test_add_func("/picture/jpeg/cmyk-red", test_jpeg_cmyk_red);
    g_test_add_func("/picture/psd/matte", test_psd_matte);
    g_test_add_func("/picture/psd/mask-after-transparency", test_psd_mask_after_transparency);
    g_test_add_func("/picture/bmp/runs", test_bmp_runs);
    g_test_add_func("/picture/pnm/as-people-save-it", test_pnm_as_people_save_it);
    g_test_add_func("/picture/radiance/old-runs", test_radiance_old_runs);
    g_test_add_func("/picture/exr/alpha-is-as-stored", test_exr_alpha_is_as_stored);
    g_test_add_func("/picture/profiles-are-passed-on", test_profiles_are_passed_on);
    g_test_add_func("/picture/more-pictures-are-reported", test_more_pictures_are_reported);
    g_test_add_func("/picture/oversized-headers", test_oversized_headers);
    return g_test_run();
}
