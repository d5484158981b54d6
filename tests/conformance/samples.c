/* Textures that other programs wrote. */
#include "core/picture/read.h"
#include "core/prepare/prepare.h"
#include "tests/unit/container/textures.h"

#include <math.h>

static const char *const refusals[][2] = {
    {"format_astc_4x4x3_srgb.ktx", "3D blocks"},
    {"format_astc_6x6x6_unorm.ktx", "3D blocks"},
    {"3x3x3.astc", "3D blocks"},
    {"format_pvrtc1_4bpp_unorm.ktx", "PVRTC"},
};

/* Every other file has none. */
static const char *const problems[][2] = {
    {"DX9_BC3n_DXT5nm.dds", "DXT5nm"},
    {"magnum_dxt10-bc7-3d.dds", "lacks flags"},
    {"magnum_dxt10-bc7-cube-mips.dds", "lacks flags"},
    {"pillow_ati1.dds", "linear size"},
    {"pillow_ati2.dds", "linear size"},
    {"pillow_uncompressed_l.dds", "masks"},
    {"mipmap_3of7_levels.ktx", "partial"},
};

static const char *const shapes[][2] = {
    {"ASTC12X12_HDR.astc", "astc12x12-hdr 644x874x1, 1 levels, 1 faces, 1 layers"},
    {"HDR-A-1x1.astc", "astc6x6-hdr 1x1x1, 1 levels, 1 faces, 1 layers"},
    {"12x12-array-incomplete-blocks.astc", "astc12x12 27x27x1, 1 levels, 1 faces, 2 layers"},
    {"dxt1-alpha.dds", "bc1a 128x64x1, 8 levels, 1 faces, 1 layers"},
    {"cube_DXT1_Pretoria_Gardens_DX9.dds", "bc1 128x128x1, 8 levels, 6 faces, 1 layers"},
    {"magnum_dxt1-3d.dds", "bc1 5x5x3, 1 levels, 1 faces, 1 layers"},
    {"texarray_alpha_0.dds", "bc7 256x256x1, 1 levels, 1 faces, 3 layers"},
    {"size_1d_41.ktx", "r8 41x1x1, 6 levels, 1 faces, 1 layers"},
    {"size_3d_13x23x7.ktx", "r8 13x23x7, 5 levels, 1 faces, 1 layers"},
    {"cubemap-layers.ktx2", "rgba8 2x2x1, 1 levels, 6 faces, 2 layers"},
    {"Ryfjallet_cubemap_etc2.ktx2", "etc2 512x512x1, 1 levels, 6 faces, 1 layers"},
};

#define LOOK_UP(table, name) look_up(table, G_N_ELEMENTS(table), name)

static const char *look_up(const char *const table[][2], gsize count, const char *name)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(table[i][0], name))
            return table[i][1];
    return NULL;
}

static MsImage *unpack(MsImage *image)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    MsImage *plain = ms_unpack(run, image, &error);
    g_assert_no_error(error);
    ms_run_keep_image(run, plain);
    ms_run_finish(run, &error);
    g_assert_no_error(error);
    return plain;
}

/* On a scale of 255. Pictures of floats are clamped, and dividing by alpha magnifies any rounding. */
static double difference_at(const MsImage *file, const MsImage *ours, const MsImage *expected, int x, int y,
                            int channel)
{
    static const double scales[] = {[MS_SAMPLE_U8] = 1, [MS_SAMPLE_U16] = 1 / 257.0, [MS_SAMPLE_F32] = 255};
    MsSample sample = ours->shape.format->sample, wanted = expected->shape.format->sample;
    double value = CLAMP(test_sample(ours, 0, x, y, channel) * scales[sample], 0, 255);
    double difference = fabs((sample == wanted ? value : round(value)) -
                             test_sample(expected, 0, x, y, channel) * scales[wanted]);
    return file->premultiplied ? floor(difference * test_sample(ours, 0, x, y, 3) / 255) : difference;
}

static void assert_matches(MsImage *file, const char *path)
{
    const MsFormat *format = file->shape.format;
    g_autoptr(MsImage) expected = ms_image_read(path, NULL, NULL, NULL);
    g_autoptr(MsImage) ours = unpack(file);
    g_assert_cmpint(ours->shape.width, ==, expected->shape.width);
    g_assert_cmpint(ours->shape.height, ==, expected->shape.height);
    /* The picture of a DXT5nm file has Z rebuilt. */
    MsChannels channels = g_str_equal(file->swizzle, "ag01") ? MS_RG : MS_RGBA;
    double most = 0;
    for (int y = 0; y < ours->shape.height; y++)
        for (int i = 0; i < 4 * ours->shape.width; i++)
            if (channels & 1u << i % 4)
                most = fmax(most, difference_at(file, ours, expected, i / 4, y, i % 4));

    gboolean exact = format->family == MS_FAMILY_ETC || g_str_equal(format->name, "bc7");
    if (most > (exact ? 0 : 1)) {
        g_test_message("%s differs by %g", path, most);
        g_test_fail();
    }
}

static void check_file(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) image = ms_image_read(path, NULL, NULL, &error);
    if (LOOK_UP(refusals, name)) {
        test_assert_says(error, MS_ERROR_UNSUPPORTED, LOOK_UP(refusals, name));
        return;
    }
    g_assert_no_error(error);
    const MsShape *shape = &image->shape;
    g_autofree char *found =
        g_strdup_printf("%s %dx%dx%d, %d levels, %d faces, %d layers", shape->format->name, shape->width,
                        shape->height, shape->depth, shape->levels, shape->faces, shape->layers);
    if (LOOK_UP(shapes, name))
        g_assert_cmpstr(found, ==, LOOK_UP(shapes, name));
    if (LOOK_UP(problems, name))
        g_assert_nonnull(strstr(test_finding(image, MS_NOTICE_LOSS), LOOK_UP(problems, name)));
    else
        test_assert_problem(image, NULL);

    g_autofree char *expected = g_strdup_printf("%.*s.expected.png", (int)(strrchr(path, '.') - path), path);
    if (g_file_test(expected, G_FILE_TEST_EXISTS))
        assert_matches(image, expected);
    else
        ms_image_unref(unpack(image));
}

static void test_folder_of(gconstpointer container)
{
    g_autofree char *folder = g_build_filename("formats", container, NULL);
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    for (guint i = 0; i < paths->len; i++)
        if (ms_container_for_path(paths->pdata[i]))
            check_file(paths->pdata[i]);
}

static MsImage *picture_of(const char *name)
{
    g_autofree char *path = test_sample_path(name);
    g_autoptr(MsImage) image = path ? ms_image_read(path, NULL, NULL, NULL) : NULL;
    return image ? unpack(image) : NULL;
}

/* Files that come without a picture, but that hold the same one in different ways. */
static void test_twins(void)
{
    static const char *const twins[][2] = {
        {"formats/ktx/endian_big_type_float_r32.ktx", "formats/ktx/format_raw_r32_sfloat.ktx"},
        {"formats/ktx/endian_big_type_ubyte_r8g8.ktx", "formats/ktx/format_raw_r8g8_unorm.ktx"},
        {"formats/ktx/endian_big_type_ushort_r5g5b5a1.ktx", "formats/ktx/format_pack16_r5g5b5a1_unorm.ktx"},
        {"formats/ktx/metadata_ktxorient_lu.ktx", "formats/ktx/metadata_ktxorient_rd.ktx"},
        {"formats/ktx/metadata_ktxorient_ru.ktx", "formats/ktx/metadata_ktxorient_rd.ktx"},
        {"formats/dds/cube_BC1_Pretoria_Gardens_DX10.dds", "formats/dds/cube_DXT1_Pretoria_Gardens_DX9.dds"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(twins); i++) {
        g_autoptr(MsImage) first = picture_of(twins[i][0]);
        if (!first)
            return;
        g_autoptr(MsImage) second = picture_of(twins[i][1]);
        test_assert_same(first, second);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        g_autofree char *path = g_strconcat("/texture-samples/", (*container)->name, NULL);
        g_test_add_data_func(path, (*container)->name, test_folder_of);
    }
    g_test_add_func("/texture-samples/twins", test_twins);
    return g_test_run();
}
