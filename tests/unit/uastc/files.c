/* What the descriptor of a Basis Universal file says, as read and as written. */
#include "core/prepare/prepare.h"
#include "tests/unit/container/textures.h"

enum { SCHEME = 44, DESCRIPTOR = 48, MODEL = 12, PRIMARIES, TRANSFER, CHANNEL = 31 };
enum { RGB, RGBA = 3, RRR, RRRG, RG };

static MsImage *encoded(MsImage *taken)
{
    g_autoptr(MsImage) picture = taken;
    return test_encode(test_cpu(), picture, "uastc", MS_QUALITY_FAST, NULL);
}

static guint8 *descriptor_of(GByteArray *file)
{
    return file->data + test_word(file, DESCRIPTOR);
}

static void test_written(void)
{
    for (int i = 0; i < 4; i++) {
        gboolean alpha = i & 1, srgb = i >> 1;
        g_autoptr(MsImage) image = encoded(test_artwork(MS_SAMPLE_U8, 24, 24, alpha));
        image->space = srgb ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
        g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
        const guint8 *descriptor = descriptor_of(file);
        g_assert_cmpint(test_word(file, 12), ==, 0);
        g_assert_cmpint(descriptor[MODEL], ==, 166);
        g_assert_cmpint(descriptor[PRIMARIES], ==, srgb);
        g_assert_cmpint(descriptor[TRANSFER], ==, 1 + srgb);
        g_assert_cmpint(descriptor[CHANNEL], ==, alpha ? RGBA : RGB);
        g_autoptr(MsImage) back = test_parse(file);
        g_assert_cmpint(back->space, ==, image->space);
        g_assert_cmpint(back->channels, ==, alpha ? MS_RGBA : MS_RGB);
    }
}

static void test_channel_layouts(void)
{
    static const struct {
        int channel;
        const char *swizzle;
        guint32 stored, shown;
        MsChannels channels;
    } cases[] = {
        {RRR, "", 0x404040ff, 0x404040ff, MS_RED},     {RRR, "r001", 0x404040ff, 0x400000ff, MS_RG},
        {RRRG, "", 0x404040c0, 0x40c000ff, MS_RG},     {RRRG, "ra01", 0x404040c0, 0x40c000ff, MS_RG},
        {RRRG, "rg01", 0x404040c0, 0x40c000ff, MS_RG}, {RRRG, "rrrg", 0x404040c0, 0x404040c0, MS_RGBA},
        {RG, "", 0x40c02010, 0x40c000ff, MS_RG},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) image = encoded(test_solid(4, 4, cases[i].stored)),
                           expected = test_solid(4, 4, cases[i].shown);
        g_strlcpy(image->swizzle, cases[i].swizzle, sizeof image->swizzle);
        g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
        descriptor_of(file)[CHANNEL] = (guint8)cases[i].channel;
        g_autoptr(MsImage) back = test_parse(file), shown = ms_unpack_now(test_cpu(), back, NULL);
        test_assert_problem(back, NULL);
        test_assert_same(shown, expected);
        g_assert_cmpint(shown->channels, ==, cases[i].channels);
    }
}

static void test_newer_payloads(void)
{
    static const struct {
        guint8 model, scheme;
        const char *name;
    } cases[] = {{167, 2, "UASTC HDR 4x4"}, {168, 4, "UASTC HDR 6x6"}, {168, 1, "UASTC HDR 6x6"},
                 {169, 5, "XUASTC"},        {169, 1, "XUASTC"},        {170, 6, "XUBC7"}};
    g_autoptr(MsImage) image = encoded(test_solid(4, 4, 0));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
        descriptor_of(file)[MODEL] = cases[i].model;
        test_set_word(file, SCHEME, cases[i].scheme);
        test_assert_unreadable(file, MS_ERROR_UNSUPPORTED, cases[i].name);
    }
}

/* The top level comes last, so no shorter file opens. */
static void test_every_truncation(void)
{
    g_autoptr(MsImage) image = test_texture((MsShape){ms_format_find("uastc"), 8, 8, 4, 6});
    for (int zstd = 0; zstd < 2; zstd++) {
        g_autoptr(GByteArray) file = test_serialize("ktx2", image, &(MsContainerOptions){.zstd = zstd});
        for (guint size = 0; size < file->len; size++) {
            g_autoptr(GError) error = NULL;
            g_assert_null(test_try_parse("ktx2", file->data, size, &error));
            test_assert_says(error, MS_ERROR_DAMAGED, "truncated");
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/uastc/files/written", test_written);
    g_test_add_func("/uastc/files/channel-layouts", test_channel_layouts);
    g_test_add_func("/uastc/files/newer-payloads", test_newer_payloads);
    g_test_add_func("/uastc/files/every-truncation", test_every_truncation);
    return g_test_run();
}
