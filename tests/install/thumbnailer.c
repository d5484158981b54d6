/* Runs the real thumbnailer, and looks at its pictures. */
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#include <sys/wait.h>

static char *folder;

static int run(const char *input, const char *output, const char *size)
{
    g_autofree char *program =
        g_build_filename(g_getenv("MIPSMITH_BUILD_DIR"), "app", "thumbnailer", "mipsmith-thumbnailer", NULL);
    const char *argv[] = {program, input, output, size, NULL};
    int status = 0;
    g_assert_true(g_spawn_sync(folder, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                               NULL, &status, NULL));
    g_assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static MsImage *thumbnail(const char *name, const char *size, int width, int height)
{
    g_assert_cmpint(run(name, "thumbnail", size), ==, 0);
    MsImage *image = test_load(folder, "thumbnail");
    g_assert_cmpstr(image->type, ==, "PNG");
    g_assert_cmpint(image->shape.width, ==, width);
    g_assert_cmpint(image->shape.height, ==, height);
    return image;
}

static void assert_texel(const MsImage *image, int x, int y, guint32 rgba)
{
    for (int c = 0; c < 4; c++)
        g_assert_cmpfloat_with_epsilon(test_sample(image, 0, x, y, c), rgba >> (24 - 8 * c) & 255, 4.5);
}

/* Each plane is an opaque grey of ten times its place in the file. */
static void save_greys(MsShape shape, const char *name)
{
    shape.format = ms_format_plain(MS_SAMPLE_U8);
    g_autoptr(MsImage) image = ms_image_new(shape, NULL);
    for (guint i = 0; i < image->planes->len; i++) {
        MsPlane *plane = image->planes->pdata[i];
        for (gsize n = 0; n < ms_plane_size(plane); n++)
            plane->data[n] = n % 4 == 3 ? 255 : (guint8)(10 * i);
    }
    test_save(image, folder, name);
}

static guint32 grey(guint32 place)
{
    return 10 * place * 0x01010100 | 255;
}

static void test_every_container(void)
{
    g_autoptr(MsImage) orange = test_solid(100, 50, 0xE08020FF);
    test_save(orange, folder, "orange.png");
    for (const char *const *name = (const char *[]){"a.dds", "a.ktx", "a.ktx2", "a.pkm", "a.astc", NULL};
         *name; name++) {
        test_cli_ok(folder, "convert", "orange.png", "-o", *name, NULL);
        g_autoptr(MsImage) small = thumbnail(*name, "32", 32, 16);
        assert_texel(small, 9, 9, 0xE08020FF);
    }
    ms_image_unref(thumbnail("a.dds", "256", 100, 50));
}

static void test_smallest_sufficient_level(void)
{
    save_greys((MsShape){NULL, 256, 256, 9}, "levels.dds");
    g_autoptr(MsImage) exact = thumbnail("levels.dds", "64", 64, 64);
    assert_texel(exact, 0, 0, grey(2));
    g_autoptr(MsImage) between = thumbnail("levels.dds", "65", 65, 65);
    assert_texel(between, 0, 0, grey(1));
}

static void test_slices(void)
{
    save_greys((MsShape){NULL, 32, 32, 2, .faces = 6}, "cube.ktx2");
    g_autoptr(MsImage) cross = thumbnail("cube.ktx2", "64", 64, 48);
    assert_texel(cross, 0, 0, 0);
    assert_texel(cross, 24, 8, grey(6 + 2));
    assert_texel(cross, 24, 24, grey(6 + 4));
    assert_texel(cross, 40, 24, grey(6 + 0));
    ms_image_unref(thumbnail("cube.ktx2", "1", 1, 1));

    save_greys((MsShape){NULL, 32, 32, .layers = 5}, "array.dds");
    g_autoptr(MsImage) layers = thumbnail("array.dds", "32", 32, 32);
    assert_texel(layers, 24, 24, grey(3));

    save_greys((MsShape){NULL, 8, 8, .depth = 8}, "volume.dds");
    g_autoptr(MsImage) middle = thumbnail("volume.dds", "32", 8, 8);
    assert_texel(middle, 0, 0, grey(4));
}

static void test_hdr_keeps_detail(void)
{
    g_autoptr(MsImage) sky = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 16, 16}, NULL);
    float *values = (float *)ms_image_plane(sky, 0, 0)->data;
    for (int n = 0; n < 16 * 16 * 4; n++)
        values[n] = n % 4 == 3 ? 1 : n < 16 * 8 * 4 ? 4000 : 100;
    test_save(sky, folder, "sky.exr");
    test_cli_ok(folder, "convert", "sky.exr", "-o", "sky.dds", NULL);
    g_autoptr(MsImage) image = thumbnail("sky.dds", "16", 16, 16);
    double bright = test_sample(image, 0, 0, 0, 1), dark = test_sample(image, 0, 0, 15, 1);
    g_assert_true(bright < 250 && dark > 20 && bright > dark + 80);
}

static void test_channels(void)
{
    g_autoptr(MsImage) flat = test_solid(16, 16, 0x8080FFFF);
    test_save(flat, folder, "flat_normal.png");
    test_cli_ok(folder, "convert", "flat_normal.png", "-f", "bc5", "-o", "unnamed.dds", NULL);
    g_autoptr(MsImage) normal = thumbnail("unnamed.dds", "16", 16, 16);
    assert_texel(normal, 3, 3, 0x8080FFFF);

    g_autoptr(MsImage) hidden = test_solid(16, 16, 0x4080C000);
    test_save(hidden, folder, "hidden.dds");
    g_autoptr(MsImage) mask = thumbnail("hidden.dds", "16", 16, 16);
    assert_texel(mask, 3, 3, 0x4080C0FF);

    g_autoptr(MsImage) glass = test_solid(16, 16, 0xC0402080);
    test_save(glass, folder, "glass.ktx2");
    test_cli_ok(folder, "convert", "glass.ktx2", "--role", "color", "-f", "bc7", "-o", "glass.dds", NULL);
    g_autoptr(MsImage) opacity = thumbnail("glass.dds", "16", 16, 16);
    assert_texel(opacity, 3, 3, 0xC0402080);
}

static void test_refusals(void)
{
    test_write(folder, "empty.dds", "", 0);
    test_write(folder, "cut.dds", "DDS |", -1);
    save_greys((MsShape){NULL, 4, 4}, "good.dds");
    g_assert_cmpint(run("empty.dds", "no.png", "64"), ==, 1);
    g_assert_cmpint(run("cut.dds", "no.png", "64"), ==, 1);
    g_assert_cmpint(run("missing.dds", "no.png", "64"), ==, 1);
    g_assert_cmpint(run("good.dds", "good.dds", "64"), ==, 1);
    g_assert_cmpint(run("good.dds", "no.png", "0"), ==, 2);
    g_assert_false(test_exists(folder, "no.png"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = test_folder();
    g_test_add_func("/thumbnailer/every-container", test_every_container);
    g_test_add_func("/thumbnailer/smallest-sufficient-level", test_smallest_sufficient_level);
    g_test_add_func("/thumbnailer/slices", test_slices);
    g_test_add_func("/thumbnailer/hdr-keeps-detail", test_hdr_keeps_detail);
    g_test_add_func("/thumbnailer/channels", test_channels);
    g_test_add_func("/thumbnailer/refusals", test_refusals);
    return g_test_run();
}
