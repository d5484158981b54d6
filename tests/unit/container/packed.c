/* The uncompressed formats that are not plain RGBA: their values, their descriptors and their sizes. */
#include "tests/support/mesa.h"
#include "tests/unit/container/textures.h"

#include <GL/glcorearb.h>
#include <math.h>

#define COUNT 4001

static void test_devices_agree(void)
{
    for (const MsFormat *format = ms_formats; format->name; format++) {
        if (format->family != MS_FAMILY_PACKED)
            continue;
        g_autoptr(MsImage) noise = test_noise(ms_format_plain(format->sample)->name, 131, 7, 1);
        test_assert_devices_agree(noise, format->name, MS_QUALITY_NORMAL, NULL);
    }
}

static void test_integers_survive(void)
{
    for (const MsFormat *format = ms_formats; format->name; format++) {
        for (int width = 1;
             width < 140 && format->family == MS_FAMILY_PACKED && format->sample != MS_SAMPLE_F32;
             width += 3) {
            g_autoptr(MsImage) noise = test_noise(ms_format_plain(format->sample)->name, width, 3, width);
            g_autoptr(MsImage) packed = test_encode(test_cpu(), noise, format->name, MS_QUALITY_FAST, NULL);
            g_autoptr(MsImage) back = test_decode(test_cpu(), packed);
            g_assert_cmpfloat(test_max_difference(noise, back, format->channels), ==, 0);
            g_assert_false(packed->lossy);
        }
    }
}

/* From well under the smallest step to just under the largest value. */
static MsImage *any_floats(gboolean negative)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), COUNT, 1}, NULL);
    g_autoptr(GRand) random = test_random("floats");
    float *samples = (float *)ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < COUNT; i++) {
        double size = exp2(g_rand_double_range(random, -28, 15.99));
        for (int c = 0; c < 4; c++)
            samples[4 * i + c] = (float)(size * g_rand_double_range(random, negative ? -1 : 0, 1));
    }
    return image;
}

/* Mesa rounds ties its own way, so it has to be no nearer, rather than equal. */
static void assert_as_near_as_mesa(const char *name, GLint internal_format)
{
    static float theirs[4 * COUNT];
    const MsFormat *format = ms_format_find(name);
    g_autoptr(MsImage) floats = any_floats(ms_format_range(format).lowest < 0);
    PFNGLTEXIMAGE2DPROC upload = (PFNGLTEXIMAGE2DPROC)test_mesa_function("glTexImage2D");
    PFNGLGETTEXIMAGEPROC download = (PFNGLGETTEXIMAGEPROC)test_mesa_function("glGetTexImage");
    upload(GL_TEXTURE_2D, 0, internal_format, COUNT, 1, 0, GL_RGBA, GL_FLOAT,
           ms_image_plane(floats, 0, 0)->data);
    download(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, theirs);

    g_autoptr(MsImage) packed = test_encode(test_cpu(), floats, name, MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) ours = test_decode(test_cpu(), packed);
    for (int i = 0; i < 4 * COUNT; i++) {
        double wanted = test_sample(floats, 0, i / 4, 0, i % 4), got = test_sample(ours, 0, i / 4, 0, i % 4);
        if (format->channels >> i % 4 & 1 && fabs(got - wanted) > fabs(theirs[i] - wanted))
            g_error("%s: %.9g became %.9g, where Mesa has %.9g", name, wanted, got, theirs[i]);
    }
}

static void test_floats_round_to_nearest(void)
{
    test_mesa_start();
    assert_as_near_as_mesa("rgba16f", GL_RGBA16F);
    assert_as_near_as_mesa("rgb9e5", GL_RGB9_E5);
}

static void test_floats_past_the_range(void)
{
    static const float given[] = {2e5f, -2e5f, NAN, 1, INFINITY, 65520, -1, 1};
    static const struct {
        const char *format;
        float expected[8];
    } cases[] = {{"rgba16f", {65504, -65504, 0, 1, 65504, 65504, -1, 1}},
                 {"rgb9e5", {65408, 0, 0, 1, 65408, 65408, 0, 1}}};
    g_autoptr(MsImage) floats = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 2, 1}, NULL);
    memcpy(ms_image_plane(floats, 0, 0)->data, given, sizeof given);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) packed = test_encode(test_cpu(), floats, cases[i].format, MS_QUALITY_FAST, NULL);
        g_autoptr(MsImage) back = test_decode(test_cpu(), packed);
        g_assert_cmpmem(ms_image_plane(back, 0, 0)->data, sizeof given, cases[i].expected, sizeof given);
    }
}

/* Each sample's first, third and fourth word, by the Khronos Data Format Specification. */
static void test_descriptors(void)
{
    static const struct {
        const char *format;
        guint32 count, samples[6][3];
    } cases[] = {
        {"r8", 1, {{0x00070000, 0, 255}}},
        {"rg8", 2, {{0x00070000, 0, 255}, {0x01070008, 0, 255}}},
        {"r16", 1, {{0x000F0000, 0, 65535}}},
        {"rgba16f",
         4,
         {{0xC00F0000, 0xBF800000, 0x3F800000},
          {0xC10F0010, 0xBF800000, 0x3F800000},
          {0xC20F0020, 0xBF800000, 0x3F800000},
          {0xCF0F0030, 0xBF800000, 0x3F800000}}},
        {"rgb9e5",
         6,
         {{0x00080000, 0, 8448},
          {0x2004001B, 15, 31},
          {0x01080009, 0, 8448},
          {0x2104001B, 15, 31},
          {0x02080012, 0, 8448},
          {0x2204001B, 15, 31}}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) image = test_texture((MsShape){ms_format_find(cases[i].format), 3, 3});
        g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
        gsize at = test_word(file, 48);
        g_assert_cmpuint(test_word(file, at), ==, 28 + 16 * cases[i].count);
        for (gsize s = 0; s < cases[i].count; s++)
            for (gsize word = 0; word < 3; word++)
                g_assert_cmphex(test_word(file, at + 28 + 16 * s + 4 * (word ? word + 1 : 0)), ==,
                                cases[i].samples[s][word]);
    }
}

static void test_stored_sizes(void)
{
    static const struct {
        guint32 dxgi;
        int size;
        const char *name;
        gboolean is_signed;
    } cases[] = {{61, 1, "r8"},     {41, 4, "r32f"},  {67, 4, "rgb9e5"},      {26, 4, "r11g11b10f"},
                 {85, 2, "b5g6r5"}, {87, 4, "rgba8"}, {51, 2, "r8g8s", TRUE}, {31, 4, "r8g8b8a8s", TRUE}};
    g_autoptr(MsImage) any = test_texture((MsShape){ms_format_find("rgba8"), 8, 4});
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) file = test_serialize("dds", any, &(MsContainerOptions){.dx10 = TRUE});
        test_set_word(file, 128, cases[i].dxgi);
        g_autoptr(MsImage) image = test_parse(file);
        MsShape stored = ms_image_stored_shape(image);
        g_assert_cmpstr(stored.format->name, ==, cases[i].name);
        g_assert_cmpuint(ms_shape_size(&stored), ==, 8 * 4 * cases[i].size);
        g_assert_cmpint(image->is_signed, ==, cases[i].is_signed);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/packed/integers-survive", test_integers_survive);
    g_test_add_func("/packed/floats-round-to-nearest", test_floats_round_to_nearest);
    g_test_add_func("/packed/floats-past-the-range", test_floats_past_the_range);
    g_test_add_func("/packed/descriptors", test_descriptors);
    g_test_add_func("/packed/stored-sizes", test_stored_sizes);
    g_test_add_func("/packed/devices-agree", test_devices_agree);
    return g_test_run();
}
