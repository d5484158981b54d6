/* What engines need of our DDS files, and the habits of other writers. */
#include "tests/unit/container/textures.h"

enum {
    FLAGS = 8,
    PITCH = 20,
    WRITER = 68,
    PIXEL_FLAGS = 80,
    FOURCC = 84,
    BITS = 88,
    CAPS2 = 112,
    DATA = 128
};

static GByteArray *dds_of(const char *format, int width, int height, int levels)
{
    g_autoptr(MsImage) image = test_texture((MsShape){ms_format_find(format), width, height, levels});
    return test_serialize("dds", image, NULL);
}

static void assert_reads_as(const GByteArray *file, const char *format, const char *swizzle,
                            const char *problem)
{
    g_autoptr(MsImage) image = test_parse(file);
    g_assert_cmpstr(image->shape.format->name, ==, format);
    g_assert_cmpstr(image->swizzle, ==, swizzle);
    test_assert_problem(image, problem);
}

static void test_headers(void)
{
    static const struct {
        const char *format, *fourcc;
        guint32 pixel_flags, pitch_or_size;
    } cases[] = {
        {"bc1", "DXT1", 4, 48},        {"bc1a", "DXT1", 5, 48},      {"bc2", "DXT3", 4, 96},
        {"bc3", "DXT5", 4, 96},        {"ycocg", "DXT5", 4, 96},     {"bc4", "ATI1", 4, 48},
        {"bc5", "ATI2", 4, 96},        {"bc6h", "DX10", 4, 96},      {"bc7", "DX10", 4, 96},
        {"rgba8", "\0\0\0", 0x41, 36}, {"rgba32f", "t\0\0", 4, 144},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) file = dds_of(cases[i].format, 9, 5, 4);
        g_assert_cmpmem(file->data + FOURCC, 4, cases[i].fourcc, 4);
        g_assert_cmphex(test_word(file, PIXEL_FLAGS), ==, cases[i].pixel_flags);
        g_assert_cmpuint(test_word(file, PITCH), ==, cases[i].pitch_or_size);
        g_assert_cmphex(test_word(file, FLAGS), ==, cases[i].format[0] == 'r' ? 0x2100F : 0xA1007);
    }
}

static void test_dxt1_alpha(void)
{
    g_autoptr(GByteArray) file = dds_of("bc1", 3, 2, 1);
    test_set_word(file, DATA, 0xFFFF0000);
    /* The transparent index, but only in texels outside the picture. */
    test_set_word(file, DATA + 4, 0xFFFFC0C0);
    assert_reads_as(file, "bc1", "", NULL);
    test_set_word(file, DATA + 4, 0x00003000);
    assert_reads_as(file, "bc1", "", NULL);
    test_set_word(file, WRITER, 0);
    assert_reads_as(file, "bc1a", "", NULL);
    test_set_word(file, DATA, 0x0000FFFF);
    assert_reads_as(file, "bc1", "", NULL);
    test_set_word(file, PIXEL_FLAGS, 5);
    assert_reads_as(file, "bc1a", "", NULL);
}

static void test_other_fourccs(void)
{
    static const char *const cases[][4] = {
        {"bc1", "ETC ", "etc1", ""},
        {"bc1", "BC4U", "bc4", ""},
        {"bc3", "BC5U", "bc5", ""},
        {"bc3", "RXGB", "bc3", "agb1"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) file = dds_of(cases[i][0], 8, 8, 1);
        memcpy(file->data + FOURCC, cases[i][1], 4);
        assert_reads_as(file, cases[i][2], cases[i][3], NULL);
        test_set_word(file, FOURCC, 0x0AFF4241);
        test_assert_unreadable(file, MS_ERROR_UNSUPPORTED, "FourCC 'AB\uFFFD '");
    }
}

static void test_typeless(void)
{
    g_autoptr(GByteArray) file = dds_of("bc7", 8, 8, 1);
    test_set_word(file, DATA, 97);
    assert_reads_as(file, "bc7", "", NULL);
    test_set_word(file, DATA, 1);
    test_assert_unreadable(file, MS_ERROR_UNSUPPORTED, "typeless");
}

static void paint_red_to_yellow(GByteArray *file, int alpha)
{
    for (guint32 block = 0; block < 4; block++) {
        test_set_word(file, DATA + 16 * block, (alpha + block) * 0x0101);
        test_set_word(file, DATA + 16 * block + 8, (0xF800 | (30 + block) << 5) * 0x10001);
    }
}

static void test_dxt5nm(void)
{
    g_autoptr(GByteArray) file = dds_of("bc3", 8, 8, 1);
    paint_red_to_yellow(file, 126);
    assert_reads_as(file, "bc3", "", NULL);
    test_set_word(file, WRITER, 0);
    assert_reads_as(file, "bc3", "ag01", "DXT5nm");
    /* A faint flame has the same red and blue. */
    paint_red_to_yellow(file, 40);
    assert_reads_as(file, "bc3", "", NULL);
    test_set_word(file, PIXEL_FLAGS, 0x80000004);
    assert_reads_as(file, "bc3", "ag01", NULL);
}

static void test_padded_rows(void)
{
    g_autoptr(GByteArray) file = dds_of("rgba8", 3, 2, 1);
    test_set_word(file, PIXEL_FLAGS, 0x40);
    test_set_word(file, BITS, 24);
    g_autoptr(MsImage) image = test_parse(file);
    test_assert_problem(image, "padded");
    g_assert_cmpint(image->channels, ==, MS_RGB);
    g_assert_cmpfloat(test_sample(image, 0, 2, 1, 0), ==, file->data[DATA + 12 + 2 * 3 + 2]);
    g_assert_cmpfloat(test_sample(image, 0, 2, 1, 3), ==, 255);
}

static void test_faults_are_told(void)
{
    static const struct {
        gsize offset;
        guint32 value;
        const char *words;
    } faults[] = {
        {PITCH, 16, "linear size is 16 but should be 32"},
        {FLAGS, 0x81007, "mip count is not flagged"},
        {FLAGS, 0xA0006, "lacks flags"},
        {4, 24, "not 124 and 32"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GByteArray) file = dds_of("bc1", 8, 8, 4);
        test_set_word(file, faults[i].offset, faults[i].value);
        assert_reads_as(file, "bc1", "", faults[i].words);
    }
    g_autoptr(GByteArray) partial = dds_of("bc1", 8, 8, 2);
    assert_reads_as(partial, "bc1", "", "partial, 2 of 4");
}

static void test_partial_cubemap(void)
{
    g_autoptr(MsImage) cubemap = test_texture((MsShape){ms_format_find("bc1"), 4, 4, .faces = 6});
    g_autoptr(GByteArray) file = test_serialize("dds", cubemap, NULL);
    test_set_word(file, CAPS2, 0x200 | 0x400 | 0x4000);
    g_byte_array_set_size(file, DATA + 2 * 8);
    g_autoptr(MsImage) image = test_parse(file);
    test_assert_problem(image, "2 of 6 faces");
    g_assert_cmpint(image->shape.layers, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dds/headers", test_headers);
    g_test_add_func("/dds/dxt1-alpha", test_dxt1_alpha);
    g_test_add_func("/dds/other-fourccs", test_other_fourccs);
    g_test_add_func("/dds/typeless", test_typeless);
    g_test_add_func("/dds/dxt5nm", test_dxt5nm);
    g_test_add_func("/dds/padded-rows", test_padded_rows);
    g_test_add_func("/dds/faults-are-told", test_faults_are_told);
    g_test_add_func("/dds/partial-cubemap", test_partial_cubemap);
    return g_test_run();
}
