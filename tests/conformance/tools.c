/* Other programs open our files and see what we see. */
#include "core/base/output.h"
#include "core/picture/read.h"
#include "tests/unit/container/textures.h"

#define WIDTH 37
#define HEIGHT 19

static void run(const char *folder, const char *const *command)
{
    g_autoptr(GError) error = NULL;
    int status = 0;
    g_spawn_sync(folder, (char **)command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                 NULL, NULL, &status, &error);
    g_assert_no_error(error);
    g_assert_cmpint(status, ==, 0);
}

static void save(const MsImage *image, const char *folder, const char *name, MsContainerOptions options)
{
    g_autoptr(GPtrArray) parts =
        ms_container_serialize(ms_container_for_path(name), image, &options, NULL, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_true(ms_write_file(path, parts, NULL, NULL));
}

static MsImage *load(const char *folder, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    MsImage *image = ms_image_read(path, NULL, NULL, &error);
    g_assert_no_error(error);
    return image;
}

static void assert_decodes_to(MsImage *encoded, const char *folder, const char *picture, double tolerance)
{
    g_autoptr(MsImage) ours = test_decode(test_cpu(), encoded);
    g_autoptr(MsImage) theirs = load(folder, picture);
    g_test_message("%s", encoded->shape.format->name);
    g_assert_cmpfloat(test_max_difference(ours, theirs, encoded->shape.format->channels), <=, tolerance);
}

static void test_pillow(void)
{
    /* Pillow interpolates BC1 to BC5 without rounding. */
    static const struct {
        const char *format;
        gboolean dx10;
        double tolerance;
    } cases[] = {
        {"bc1", FALSE, 1}, {"bc1a", FALSE, 1}, {"bc2", FALSE, 1}, {"bc3", FALSE, 1},   {"bc4", FALSE, 1},
        {"bc5", FALSE, 1}, {"bc5", TRUE, 1},   {"bc7", TRUE, 0},  {"rgba8", FALSE, 0}, {"rgba8", TRUE, 0},
    };
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) artwork = test_artwork(MS_SAMPLE_U8, WIDTH, HEIGHT, TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) image = test_encode(test_cpu(), artwork, cases[i].format, MS_QUALITY_FAST, NULL);
        save(image, folder, "a.dds", (MsContainerOptions){cases[i].dx10});
        run(folder, (const char *[]){"/usr/bin/python3", "-c",
                                     "from PIL import Image; Image.open('a.dds').save('a.png')", NULL});
        assert_decodes_to(image, folder, "a.png", cases[i].tolerance);
    }
}

static void test_imagemagick(void)
{
    static const char *const formats[] = {"bc1", "bc2", "bc3", "rgba8"};
    g_autofree char *folder = test_folder();
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(MsImage) artwork = test_artwork(MS_SAMPLE_U8, WIDTH, HEIGHT, i > 0);
        g_autoptr(MsImage) image = test_encode(test_cpu(), artwork, formats[i], MS_QUALITY_FAST, NULL);
        save(image, folder, "a.dds", (MsContainerOptions){0});
        run(folder, (const char *[]){"convert", "a.dds", "png32:a.png", NULL});
        assert_decodes_to(image, folder, "a.png", 1);
    }
}

static void test_astcenc(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) artwork = test_artwork(MS_SAMPLE_U8, 300, HEIGHT, TRUE);
    for (const MsFormat *format = ms_formats; format->name; format++) {
        if (format->family != MS_FAMILY_ASTC || format->sample != MS_SAMPLE_U8)
            continue;
        g_autoptr(MsImage) image = test_encode(test_cpu(), artwork, format->name, MS_QUALITY_FAST, NULL);
        save(image, folder, "a.astc", (MsContainerOptions){0});
        run(folder, (const char *[]){"astcenc", "-dl", "a.astc", "a.png", NULL});
        assert_decodes_to(image, folder, "a.png", 1);
    }
    run(folder, (const char *[]){"astcenc", "-cl", "a.png", "b.astc", "10x6", "-fastest", NULL});
    run(folder, (const char *[]){"astcenc", "-dl", "b.astc", "b.png", NULL});
    g_autoptr(MsImage) theirs = load(folder, "b.astc");
    g_assert_cmpstr(theirs->shape.format->name, ==, "astc10x6");
    assert_decodes_to(theirs, folder, "b.png", 1);
}

static void test_etc1tool(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) artwork = test_artwork(MS_SAMPLE_U8, 301, HEIGHT, FALSE);
    g_autoptr(MsImage) image = test_encode(test_cpu(), artwork, "etc1", MS_QUALITY_NORMAL, NULL);
    save(image, folder, "a.pkm", (MsContainerOptions){0});
    run(folder, (const char *[]){"etc1tool", "a.pkm", "--decode", "-o", "a.png", NULL});
    assert_decodes_to(image, folder, "a.png", 0);

    run(folder, (const char *[]){"etc1tool", "a.png", "--encode", "-o", "b.pkm", NULL});
    run(folder, (const char *[]){"etc1tool", "b.pkm", "--decode", "-o", "b.png", NULL});
    g_autoptr(MsImage) theirs = load(folder, "b.pkm");
    assert_decodes_to(theirs, folder, "b.png", 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tools/etc1tool", test_etc1tool);
    g_test_add_func("/tools/astcenc", test_astcenc);
    g_test_add_func("/tools/pillow", test_pillow);
    g_test_add_func("/tools/imagemagick", test_imagemagick);
    return g_test_run();
}
