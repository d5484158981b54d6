/* Uncompressed texels of every kind become the plain RGBA that they stand for. */
#include "core/container/codes.h"
#include "tests/support/mesa.h"
#include "tests/support/support.h"

#include <GL/glcorearb.h>
#include <math.h>

#define COUNT 1001

static MsImage *expand(MsStored stored, const void *bytes, int count)
{
    g_assert_nonnull(stored.format);
    /* Exactly sized, so that a sanitiser sees any read past the texels. */
    g_autofree guint8 *copy = g_memdup2(bytes, (gsize)count * stored.layout.size);
    MsImage *image = ms_image_new((MsShape){stored.format, count, 1}, NULL);
    ms_texel_layout_expand(&stored.layout, copy, count, ms_image_plane(image, 0, 0)->data);
    return image;
}

static void assert_as_mesa(GLenum format, GLenum type)
{
    static const double ranges[] = {[MS_SAMPLE_U8] = 255, [MS_SAMPLE_U16] = 65535};
    static float theirs[4 * COUNT];
    g_autoptr(MsImage) noise = test_noise("rgba32f", COUNT, 1, type);
    const guint8 *bytes = ms_image_plane(noise, 0, 0)->data;
    PFNGLTEXIMAGE2DPROC upload = (PFNGLTEXIMAGE2DPROC)test_mesa_function("glTexImage2D");
    PFNGLGETTEXIMAGEPROC download = (PFNGLGETTEXIMAGEPROC)test_mesa_function("glGetTexImage");
    upload(GL_TEXTURE_2D, 0, GL_RGBA32F, COUNT, 1, 0, format, type, bytes);
    download(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, theirs);

    MsStored stored = ms_stored_for_gl(format, type, 0, FALSE);
    g_autoptr(MsImage) ours = expand(stored, bytes, COUNT);
    for (int i = 0; i < 4 * COUNT; i++) {
        double got = test_sample(ours, 0, i / 4, 0, i % 4),
               wanted = theirs[format == GL_RED && i % 4 < 3 ? i / 4 * 4 : i];
        if (stored.layout.number == MS_NUMBER_SNORM)
            wanted = (wanted + 1) / 2;
        gboolean agrees = stored.format->sample == MS_SAMPLE_F32
                              ? got == wanted || (isnan(got) && isnan(wanted))
                              : fabs(got - wanted * ranges[stored.format->sample]) <= 0.51;
        if (!agrees)
            g_error("format 0x%X, type 0x%X: sample %d is %g, not %g", format, type, i, got, wanted);
    }
}

static void test_opengl_types(void)
{
    static const GLenum formats[] = {GL_RED, GL_RG, GL_RGB, GL_BGR, GL_RGBA, GL_BGRA};
    static const GLenum types[] = {GL_BYTE,         GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT,
                                   GL_UNSIGNED_INT, GL_HALF_FLOAT,    GL_FLOAT};
    static const GLenum packed_three[] = {GL_UNSIGNED_BYTE_3_3_2,          GL_UNSIGNED_BYTE_2_3_3_REV,
                                          GL_UNSIGNED_SHORT_5_6_5,         GL_UNSIGNED_SHORT_5_6_5_REV,
                                          GL_UNSIGNED_INT_10F_11F_11F_REV, GL_UNSIGNED_INT_5_9_9_9_REV};
    static const GLenum packed_four[] = {GL_UNSIGNED_SHORT_4_4_4_4,  GL_UNSIGNED_SHORT_4_4_4_4_REV,
                                         GL_UNSIGNED_SHORT_5_5_5_1,  GL_UNSIGNED_SHORT_1_5_5_5_REV,
                                         GL_UNSIGNED_INT_8_8_8_8,    GL_UNSIGNED_INT_8_8_8_8_REV,
                                         GL_UNSIGNED_INT_10_10_10_2, GL_UNSIGNED_INT_2_10_10_10_REV};
    test_mesa_start();
    for (gsize f = 0; f < G_N_ELEMENTS(formats); f++)
        for (gsize t = 0; t < G_N_ELEMENTS(types); t++)
            assert_as_mesa(formats[f], types[t]);
    for (gsize t = 0; t < G_N_ELEMENTS(packed_three); t++)
        assert_as_mesa(GL_RGB, packed_three[t]);
    for (gsize t = 0; t < G_N_ELEMENTS(packed_four); t++) {
        assert_as_mesa(GL_RGBA, packed_four[t]);
        assert_as_mesa(GL_BGRA, packed_four[t]);
    }
    g_assert_null(ms_stored_for_gl(GL_RGBA, GL_UNSIGNED_SHORT_5_6_5, 0, FALSE).format);
}

static void test_numbered_layouts(void)
{
    static const struct {
        MsCodeKind kind;
        guint32 code;
        guint64 texel;
        double rgba[4];
    } cases[] = {
        {MS_CODE_DXGI, 65, 0x80, {0, 0, 0, 128}},
        {MS_CODE_DXGI, 85, 0xF801, {255, 0, 8, 255}},
        {MS_CODE_DXGI, 88, 0x00010203, {1, 2, 3, 255}},
        {MS_CODE_DXGI, 51, 0x7F80, {0, 255, 128, 255}},
        {MS_CODE_DXGI, 24, 0x400003FF, {65535, 0, 0, 21845}},
        {MS_CODE_DXGI, 26, 0x702003C0, {1, 2, 0.5, 1}},
        {MS_CODE_D3D, 51, 0x2010, {16, 16, 16, 32}},
        {MS_CODE_VULKAN, 90, 0x0001C0003C00, {1, -2, 0x1p-24, 1}},
        {MS_CODE_VULKAN, 2, 0x1234, {17, 34, 51, 68}},
        {MS_CODE_VULKAN, 6, 0xF801, {255, 0, 0, 255}},
        {MS_CODE_VULKAN, 36, 0x010203, {1, 2, 3, 255}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) image =
            expand(ms_stored_for_code(cases[i].kind, cases[i].code), &cases[i].texel, 1);
        for (int c = 0; c < 4; c++)
            g_assert_cmpfloat(test_sample(image, 0, 0, 0, c), ==, cases[i].rgba[c]);
    }
}

static void test_masks(void)
{
    MsTexelLayout layout =
        ms_texel_layout_from_masks(16, (guint32[]){0x7C00, 0x3E0, 0x1F, 0x8000}, MS_NUMBER_UNORM);
    g_assert_cmpstr(ms_texel_layout_format(&layout)->label, ==, "B5G5R5A1 UNORM");
    g_assert_cmpint(ms_texel_layout_from_masks(16, (guint32[4]){0x0505}, MS_NUMBER_UNORM).size, ==, 0);
    g_assert_cmpint(ms_texel_layout_from_masks(8, (guint32[4]){0x180}, MS_NUMBER_UNORM).size, ==, 0);
    g_assert_cmpint(ms_texel_layout_from_masks(8, (guint32[4]){0}, MS_NUMBER_UNORM).size, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layouts/opengl-types", test_opengl_types);
    g_test_add_func("/layouts/numbered", test_numbered_layouts);
    g_test_add_func("/layouts/masks", test_masks);
    return g_test_run();
}
