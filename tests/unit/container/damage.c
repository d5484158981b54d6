/* Truncated files, and headers that lie. */
#include "tests/unit/container/textures.h"

typedef struct {
    const char *container, *format;
    int shape;
    MsContainerOptions options;
} Case;

static const Case cases[] = {
    {"dds", "bc1", 1},      {"dds", "bc7", 4},      {"dds", "rgba8", 5},
    {"ktx", "etc2", 1},     {"ktx", "bc3", 2},      {"ktx", "rgba8", 3},
    {"ktx2", "astc6x6", 1}, {"ktx2", "bc5", 4},     {"ktx2", "rgba8", 3, {.zstd = TRUE}},
    {"pkm", "etc1", 1},     {"astc", "astc8x5", 1}, {"ktx2", "etc1s-alpha", 3},
};

static GByteArray *file_of(const Case *one)
{
    MsShape shape;
    g_assert_true(
        test_shape(one->shape, ms_format_find(one->format), ms_container_find(one->container), &shape));
    g_autoptr(MsImage) image = test_texture(shape);
    return test_serialize(one->container, image, &one->options);
}

static void test_every_truncation(void)
{
    for (const Case *one = cases; one < cases + G_N_ELEMENTS(cases); one++) {
        g_autoptr(GByteArray) file = file_of(one);
        g_autoptr(MsImage) whole = test_parse(file);
        int levels = 0;
        for (gsize size = 0; size < file->len; size++) {
            g_autoptr(GError) error = NULL;
            g_autoptr(MsImage) image = test_try_parse(one->container, file->data, size, &error);
            if (!image) {
                g_assert_cmpint(levels, ==, 0);
                test_assert_says(error, MS_ERROR_DAMAGED, "truncated");
                continue;
            }
            /* A file that happens to end where every face could have fewer levels is taken for that. */
            levels = image->shape.faces > 1 ? 0 : image->shape.levels;
            test_assert_problem(image, "truncated");
            g_assert_cmpint(image->shape.levels, <, whole->shape.levels);
            for (int level = 0; level < levels; level++) {
                g_autoptr(MsImage) found = ms_image_level(image, level),
                                   expected = ms_image_level(whole, level);
                test_assert_same(found, expected);
            }
        }
    }
}

/* A lie may leave a valid file, but never a picture that is larger than the bytes could hold. */
static void assert_harmless(const char *container, const GByteArray *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) image = test_try_parse(container, file->data, file->len, &error);
    if (!image) {
        g_assert_true(error->domain == MS_ERROR && g_utf8_validate(error->message, -1, NULL));
        g_assert_null(strchr(error->message, '\n'));
        return;
    }
    g_assert_cmpuint(ms_shape_size(&image->shape), <=, 16 * (guint64)file->len);
    for (guint i = 0; i < image->facts->len; i++)
        g_assert_true(g_utf8_validate(((MsFact *)image->facts->pdata[i])->value, -1, NULL));
    /* Every byte of every plane must be readable. */
    for (guint i = 0; i < image->planes->len; i++) {
        const MsPlane *plane = image->planes->pdata[i];
        g_free(g_compute_checksum_for_data(G_CHECKSUM_MD5, plane->data, ms_plane_size(plane)));
    }
}

static void test_every_lying_word(void)
{
    static const guint32 lies[] = {0,          1,          2,          3,         6,     16,
                                   33,         255,        16384,      32768,     32769, 0x800080,
                                   0x7FFFFFFF, 0x80000000, 0xFFFFFFF0, 0xFFFFFFFF};
    for (const Case *one = cases; one < cases + G_N_ELEMENTS(cases); one++) {
        g_autoptr(GByteArray) file = file_of(one);
        for (gsize offset = 4; offset + 4 <= MIN(file->len, 400); offset += 4) {
            guint32 truth = test_word(file, offset);
            for (gsize i = 0; i < G_N_ELEMENTS(lies); i++) {
                test_set_word(file, offset, lies[i]);
                assert_harmless(one->container, file);
            }
            test_set_word(file, offset, truth);
        }
    }
}

static void test_lies_are_named(void)
{
    static const struct {
        int file;
        gsize offset;
        guint32 value;
        MsError code;
        const char *words;
    } lies[] = {
        {0, 16, 0, MS_ERROR_DAMAGED, "no texels"},
        {0, 16, 32768, MS_ERROR_DAMAGED, "truncated"},
        {0, 16, 32769, MS_ERROR_TOO_LARGE, "32768 texels a side"},
        {0, 28, 70, MS_ERROR_DAMAGED, "70 mip levels"},
        {1, 140, 0xFFFFFFFF, MS_ERROR_TOO_LARGE, "layers"},
        {1, 140, 2000, MS_ERROR_DAMAGED, "truncated"},
        {1, 128, 103, MS_ERROR_UNSUPPORTED, "YUV (DXGI format 103)"},
        {2, 88, 0xFFFFFFF8, MS_ERROR_DAMAGED, "masks"},
        {3, 12, 7, MS_ERROR_DAMAGED, "byte order"},
        {3, 28, 0x8C02, MS_ERROR_UNSUPPORTED, "PVRTC"},
        {3, 28, 0x93C0, MS_ERROR_UNSUPPORTED, "3D blocks"},
        {3, 36, 32768, MS_ERROR_DAMAGED, "level 0 claims"},
        {3, 52, 3, MS_ERROR_DAMAGED, "3 faces"},
        {3, 60, 0xFFFFFFFF, MS_ERROR_DAMAGED, "truncated"},
        {4, 44, 4, MS_ERROR_DAMAGED, "cubemap and a volume"},
        {6, 44, 1, MS_ERROR_DAMAGED, "BasisLZ and ETC1S"},
        {6, 44, 9, MS_ERROR_UNSUPPORTED, "scheme 9"},
        {6, 44, 2, MS_ERROR_DAMAGED, "does not expand"},
        {6, 44, 3, MS_ERROR_DAMAGED, "does not expand"},
        {6, 84, 0xFFFFFFFF, MS_ERROR_DAMAGED, "truncated"},
        {8, 100, 1, MS_ERROR_DAMAGED, "level 0 claims"},
        {9, 4, 0x3033, MS_ERROR_DAMAGED, "version"},
        {9, 8, 0x04000400, MS_ERROR_DAMAGED, "padded size"},
        {10, 4, 0x25030303, MS_ERROR_UNSUPPORTED, "3D blocks"},
        {10, 4, 0x25010700, MS_ERROR_DAMAGED, "no 0x7 blocks"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lies); i++) {
        g_autoptr(GByteArray) file = file_of(&cases[lies[i].file]);
        test_set_word(file, lies[i].offset, lies[i].value);
        test_assert_unreadable(file, lies[i].code, lies[i].words);
    }
}

/* The header and the index agree on 16 GiB, and so may the frame; a few bytes cannot hold that. */
static void test_zstd_sketch(void)
{
    g_autoptr(MsImage) image = test_solid(4096, 4100, 0x10203040);
    g_autoptr(GByteArray) file = test_serialize("ktx2", image, &(MsContainerOptions){.zstd = TRUE});
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->data, file->len);
    g_autoptr(MsImage) read = ms_container_read(ms_container_find("ktx2"), bytes, TRUE, NULL);
    g_assert_cmpint(read->shape.height, ==, 4100);
    g_assert_cmpint(read->sketch->shape.height, ==, 2048);
    g_assert_cmpfloat(test_sample(read->sketch, 0, 4095, 2047, 3), ==, 0x40);
    /* The checksum comes after all that is dropped. */
    file->data[file->len - 1] ^= 1;
    g_assert_null(ms_container_read(ms_container_find("ktx2"), bytes, TRUE, NULL));
}

static void test_zstd_lies(void)
{
    g_autoptr(MsImage) image = test_texture((MsShape){ms_format_find("rgba32f"), 8, 8});
    g_autoptr(GByteArray) file = test_serialize("ktx2", image, &(MsContainerOptions){.zstd = TRUE});
    gsize frame = test_word(file, 80);
    file->data[frame + 40] ^= 1;
    test_assert_unreadable(file, MS_ERROR_DAMAGED, "does not expand");

    test_set_word(file, 20, 32768);
    test_set_word(file, 24, 32768);
    test_set_word(file, 96, 0);
    test_set_word(file, 100, 4);
    test_assert_unreadable(file, MS_ERROR_DAMAGED, "does not expand");

    static const guint8 boast[] = {0x28, 0xB5, 0x2F, 0xFD, 0xC0, 0x38, 0,    0,    0,
                                   0,    4,    0,    0,    0,    0x03, 0x00, 0x10, 7};
    memcpy(file->data + frame, boast, sizeof boast);
    test_set_word(file, 88, sizeof boast);
    test_assert_unreadable(file, MS_ERROR_DAMAGED, "does not expand");
}

static void assert_opens_as(const GByteArray *file, const MsImage *expected, const char *problem)
{
    g_autoptr(MsImage) image = test_parse(file);
    test_assert_problem(image, problem);
    test_assert_same(image, expected);
}

static gsize level_count_offset(const char *container)
{
    return g_str_equal(container, "dds") ? 28 : 56;
}

static void test_miscounted_levels(void)
{
    static const char *const containers[] = {"dds", "ktx"};
    for (int i = 0; i < 4; i++) {
        const char *container = containers[i % 2];
        MsShape shape = {ms_format_find("bc3"), 8, 8, 4, i < 2 ? 1 : 6};
        g_autoptr(MsImage) full = test_texture(shape);
        g_autoptr(GByteArray) file = test_serialize(container, full, NULL);
        test_set_word(file, level_count_offset(container), 5);
        assert_opens_as(file, full, "claims 5 mip levels");

        /* The level that is too many may be there, behind every face's last. */
        shape.levels = 5;
        g_autoptr(MsImage) excessive = test_texture(shape);
        g_autoptr(GByteArray) longer = test_serialize(container, excessive, NULL);
        assert_opens_as(longer, full, "claims 5 mip levels");

        shape.levels = 3;
        g_autoptr(MsImage) partial = test_texture(shape);
        g_autoptr(GByteArray) shorter = test_serialize(container, partial, NULL);
        test_set_word(shorter, level_count_offset(container), 4);
        assert_opens_as(shorter, partial, "only 3 of its 4 mip levels");
    }
    g_autoptr(MsImage) full = test_texture((MsShape){ms_format_find("bc3"), 8, 8, 4});
    g_autoptr(MsImage) partial = test_texture((MsShape){full->shape.format, 8, 8, 3});
    g_autoptr(MsImage) excessive = test_texture((MsShape){full->shape.format, 8, 8, 5});
    g_autoptr(GByteArray) longer = test_serialize("ktx2", excessive, NULL);
    g_autoptr(GByteArray) file = test_serialize("ktx2", full, NULL);
    assert_opens_as(longer, full, "claims 5 mip levels");
    test_set_word(file, 80 + 3 * 24 + 8, 0);
    assert_opens_as(file, partial, "only 3 of its 4 mip levels");
}

static void test_trailing_bytes(void)
{
    for (const Case *one = cases; one < cases + G_N_ELEMENTS(cases); one++) {
        g_autoptr(GByteArray) file = file_of(one);
        g_byte_array_append(file, (const guint8 *)"extra", 5);
        g_autoptr(MsImage) image = test_parse(file);
        test_assert_problem(image, "trailing bytes after the last level: 5");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/damage/every-lying-word", test_every_lying_word);
    g_test_add_func("/damage/every-truncation", test_every_truncation);
    g_test_add_func("/damage/lies-are-named", test_lies_are_named);
    g_test_add_func("/damage/miscounted-levels", test_miscounted_levels);
    g_test_add_func("/damage/zstd-lies", test_zstd_lies);
    g_test_add_func("/damage/zstd-sketch", test_zstd_sketch);
    g_test_add_func("/damage/trailing-bytes", test_trailing_bytes);
    return g_test_run();
}
