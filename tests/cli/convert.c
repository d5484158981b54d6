/* "convert" as users meet it. */
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>
#include <math.h>

static char *folder_with_art(gboolean with_alpha)
{
    char *folder = test_folder();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 67, 45, with_alpha);
    test_save(art, folder, "art.png");
    return folder;
}

static void test_round_trip(void)
{
    g_autofree char *folder = folder_with_art(FALSE);
    g_autoptr(MsImage) art = test_load(folder, "art.png");
    const char *cases[][2] = {
        {"DXT1", "a.dds"}, {"etc1", "b.KTX"}, {"etc1", "c.pkm"}, {"bc7", "d.ktx2"}, {"astc6x5", "e.astc"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CliOutcome) made = test_cli(folder, "convert", "art.png", "-o", cases[i][1], "-f",
                                              cases[i][0], "--json", "--timings", NULL);
        JsonObject *report = cli_outcome_json(cli_outcome_demand(made, 0));
        g_assert_cmpuint(json_array_get_length(json_object_get_array_member(report, "timeline")), >=, 3);
        test_cli_ok(folder, "convert", cases[i][1], "-o", "back.png", "--overwrite", NULL);
        g_autoptr(MsImage) back = test_load(folder, "back.png");
        g_assert_cmpfloat(test_psnr(art, back, MS_RGB), >, 18);
        g_assert_cmpfloat_with_epsilon(json_object_get_double_member(report, "psnr_db"),
                                       test_psnr(art, back, MS_RGB), 1e-6);
        g_assert_cmpint(json_object_get_int_member(report, "levels"), ==, i == 2 || i == 4 ? 1 : 7);
    }
}

static void test_any_size(void)
{
    g_autofree char *folder = test_folder();
    const int sizes[][3] = {{1, 1, 1}, {5, 5, 3}, {256, 1, 9}, {8, 4, 4}};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, sizes[i][0], sizes[i][1], FALSE);
        test_save(art, folder, "größe 1.png");
        test_cli_ok(folder, "convert", "größe 1.png", "-o", "x.dds", "-f", "bc1", NULL);
        g_autoptr(MsImage) texture = test_load(folder, "x.dds");
        g_assert_cmpint(texture->shape.width, ==, sizes[i][0]);
        g_assert_cmpint(texture->shape.height, ==, sizes[i][1]);
        g_assert_cmpint(texture->shape.levels, ==, sizes[i][2]);
    }
}

static void test_auto_formats(void)
{
    g_autofree char *folder = folder_with_art(TRUE);
    g_autoptr(MsImage) opaque = test_solid(8, 8, 0xc08040ff);
    g_autoptr(MsImage) grey = test_solid(8, 8, 0x606060ff);
    g_autoptr(MsImage) normal = test_solid(8, 8, 0x8080ffff);
    g_autoptr(MsImage) light = test_artwork(MS_SAMPLE_F32, 8, 8, FALSE);
    test_save(opaque, folder, "wood.png");
    test_save(grey, folder, "wood_rough.png");
    test_save(normal, folder, "wood_normal.png");
    test_save(light, folder, "sky.exr");
    const char *outputs[] = {"x.dds", "x.ktx2", "x.ktx", "x.pkm", "x.astc"};
    const char *cases[][6] = {{"art.png", "bc7", "bc7", "etc2a", "etc2a", "astc4x4"},
                              {"wood.png", "bc7", "bc7", "etc2", "etc1", "astc4x4"},
                              {"wood_rough.png", "bc4", "bc4", "eac-r", "eac-r", "astc4x4"},
                              {"wood_normal.png", "bc5", "bc5", "eac-rg", "eac-rg", "astc4x4"},
                              {"sky.exr", "bc6h", "bc6h", "rgb9e5", NULL, "astc4x4-hdr"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (gsize c = 0; c < G_N_ELEMENTS(outputs); c++) {
            g_autoptr(CliOutcome) made =
                test_cli(folder, "convert", cases[i][0], "-o", outputs[c], "--json", NULL);
            JsonObject *report = cli_outcome_json(cli_outcome_demand(made, !cases[i][c + 1]));
            g_assert_cmpstr(json_object_get_string_member_with_default(report, "format", NULL), ==,
                            cases[i][c + 1]);
        }
    }
}

static void test_bad_input(void)
{
    g_autofree char *folder = folder_with_art(FALSE);
    g_autoptr(MsImage) large = test_noise("rgba8", 700, 700, 1);
    test_save(large, folder, "large.png");
    g_autoptr(GBytes) whole = test_read(folder, "large.png");
    test_write(folder, "cut.png", g_bytes_get_data(whole, NULL), (gssize)g_bytes_get_size(whole) * 9 / 10);
    test_write(folder, "text.png", "not a picture at all, whatever its name", -1);
    test_write(folder, "empty.png", "", 0);
    int entries = test_count_entries(folder);
    const char *inputs[] = {"missing.png", "cut.png", "text.png", "empty.png"};
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++) {
        cli_assert_refused(test_cli(folder, "convert", inputs[i], "-o", "x.dds", NULL), 1, inputs[i]);
        cli_assert_refused(test_cli(folder, "convert", inputs[i], "-o", "x.tga", NULL), 1, inputs[i]);
    }
    cli_assert_refused(test_cli(folder, "convert", "a\n\033[2Jb.png", "-o", "x.dds", NULL), 1,
                       "a\\x0a\\x1b[2Jb.png");
    cli_assert_refused(test_cli(folder, "convert", "art.png", "-o", "x.pkm", "-f", "bc1", NULL), 1, "DDS");
    cli_assert_refused(test_cli(folder, "convert", "art.png", "-o", "x.dds", "--device", "no such", NULL), 1,
                       "no such");
    g_assert_cmpint(test_count_entries(folder), ==, entries);
}

static void test_bad_usage(void)
{
    g_autofree char *folder = folder_with_art(FALSE);
    const char *cases[][2] = {{"-f", "bc9"},           {"-q", "slow"},       {"--role", "sky"},
                              {"--alpha-cutoff", "2"}, {"--swizzle", "rgb"}, {"--invert", "x"},
                              {"--threads", "-1"},     {"--level", "one"},   {"--nonsense", "1"},
                              {"--container", "ktx"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        cli_assert_refused(
            test_cli(folder, "convert", "art.png", "-o", "x.dds", cases[i][0], cases[i][1], NULL), 2,
            "mipsmith-cli: ");
    cli_assert_refused(test_cli(folder, "convert", "art.png", NULL), 2, "-o");
    cli_assert_refused(test_cli(folder, "convert", "art.png", "-o", "x.gif", NULL), 2, ".dds");
    cli_assert_refused(test_cli(folder, "frobnicate", NULL), 2, "frobnicate");
    g_assert_cmpint(test_count_entries(folder), ==, 1);

    g_autoptr(CliOutcome) json = test_cli(folder, "convert", "-f", "bc9", "--json", NULL);
    g_assert_true(json_object_has_member(cli_outcome_json(cli_outcome_demand(json, 2)), "error"));
    g_autoptr(CliOutcome) help = test_cli(folder, "convert", "--help", NULL);
    g_assert_nonnull(strstr(help->out, "  mipsmith-cli convert [OPTION"));
}

static void test_nothing_is_lost(void)
{
    g_autofree char *folder = folder_with_art(FALSE);
    test_cli_ok(folder, "convert", "art.png", "-o", "copy.png", NULL);
    test_cli_ok(folder, "convert", "art.png", "-o", "x.dds", NULL);
    test_cli_ok(folder, "convert", "art.png", "-o", "x.dds", "-f", "bc1", NULL);
    g_assert_cmpint(test_shell(folder, "ln -s art.png link.png", NULL), ==, 0);
    cli_assert_refused(test_cli(folder, "convert", "x.dds", "-o", "art.png", NULL), 1, "--overwrite");
    cli_assert_refused(
        test_cli(folder, "convert", "art.png", "-o", "link.png", "--flip-y", "--overwrite", NULL), 1,
        "input");
    cli_assert_refused(test_cli(folder, "convert", "x.dds", "-o", "./x.dds", NULL), 1, "input");
    test_assert_same_file(folder, "art.png", "copy.png");
}

static void test_only_files_are_written(void)
{
    if (test_skip_on_windows("Wine has no symbolic links"))
        return;
    g_autofree char *folder = folder_with_art(FALSE);
    g_assert_cmpint(test_shell(folder, "ln -s unmounted/x.dds dangling.dds && mkfifo pipe", NULL), ==, 0);
    cli_assert_refused(test_cli(folder, "convert", "art.png", "-o", "dangling.dds", NULL), 1, "link");
    cli_assert_refused(test_cli(folder, "convert", "art.png", "-o", "pipe", NULL), 2, "ordinary file");
}

static void test_every_device_gives_one_file(void)
{
    if (test_skip_without_opencl())
        return;
    g_autofree char *folder = folder_with_art(FALSE);
    test_cli_ok(folder, "convert", "art.png", "-o", "a.dds", "-f", "bc1", "-q", "fast", "--device", "cpu",
                "--threads", "5", NULL);
    test_cli_ok(folder, "convert", "art.png", "-o", "b.dds", "-f", "bc1", "-q", "fast", "--device",
                test_opencl_device(), NULL);
    test_assert_same_file(folder, "a.dds", "b.dds");
}

static void test_no_driver_is_needed(void)
{
    if (test_opencl_device() && test_skip_on_windows("a driver cannot be hidden"))
        return;
    g_autofree char *folder = folder_with_art(FALSE);
    test_cli_ok(folder, "convert", "art.png", "-o", "a.dds", "-f", "bc1", "-q", "fast", "--device", "cpu",
                NULL);
    g_autofree char *no_drivers = test_folder();
    g_setenv("OCL_ICD_VENDORS", no_drivers, TRUE);
    test_cli_ok(folder, "convert", "art.png", "-o", "c.dds", "-f", "bc1", "-q", "fast", NULL);
    cli_assert_refused(test_cli(folder, "convert", "art.png", "-o", "d.dds", "--device", "gpu", NULL), 1,
                       "gpu");
    g_autoptr(CliOutcome) listed = test_cli(folder, "devices", "--json", NULL);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(cli_outcome_json(listed), "devices")),
                     ==, 1);
    g_unsetenv("OCL_ICD_VENDORS");
    test_assert_same_file(folder, "a.dds", "c.dds");
}

static void test_blocks_are_copied(void)
{
    g_autofree char *folder = folder_with_art(FALSE);
    test_cli_ok(folder, "convert", "art.png", "-o", "a.ktx", "-f", "etc2", "-q", "fast", NULL);
    test_cli_ok(folder, "convert", "a.ktx", "-o", "b.ktx2", "--zstd", NULL);
    g_autoptr(MsImage) first = test_load(folder, "a.ktx");
    g_autoptr(MsImage) second = test_load(folder, "b.ktx2");
    test_assert_same(first, second);

    cli_assert_refused(test_cli(folder, "convert", "a.ktx", "-o", "c.pkm", NULL), 1, "--no-mips");
    test_cli_ok(folder, "convert", "a.ktx", "-o", "c.pkm", "--no-mips", NULL);
    first->bottom_up = TRUE;
    test_save(first, folder, "up.ktx");
    cli_assert_refused(test_cli(folder, "convert", "up.ktx", "-o", "d.pkm", "--no-mips", NULL), 1,
                       "upside down");
    test_cli_ok(folder, "convert", "up.ktx", "-o", "d.pkm", "--no-mips", "--flip-y", NULL);
    test_assert_same_file(folder, "c.pkm", "d.pkm");
    cli_assert_notice(test_cli(folder, "convert", "a.ktx", "-o", "e.dds", "-q", "fast", NULL),
                      "already lossy");
}

static void test_losses_are_told(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) red = test_solid(8, 8, 0xff0000ff);
    for (int i = 0; i < 32; i++)
        ms_image_plane(red, 0, 0)->data[4 * i + 3] = 0;
    test_save(red, folder, "red.png");
    cli_assert_notice(test_cli(folder, "convert", "red.png", "-o", "x.dds", "-f", "bc1", NULL),
                      "alpha was dropped");
    g_autoptr(MsImage) blocks = test_load(folder, "x.dds");
    g_autoptr(MsImage) texels = test_decode(test_cpu(), blocks);
    for (guint level = 0; level < texels->planes->len; level++)
        for (gsize i = 0; i < ms_plane_size(texels->planes->pdata[level]); i += 4)
            g_assert_cmpmem(((MsPlane *)texels->planes->pdata[level])->data + i, 4, "\xff\0\0\xff", 4);
    cli_assert_notice(test_cli(folder, "convert", "red.png", "-o", "x.ppm", NULL), "alpha was dropped");

    g_autoptr(MsImage) sky = test_noise("rgba32f", 4, 4, 0);
    float *light = (float *)ms_image_plane(sky, 0, 0)->data;
    for (int i = 0; i < 64; i++)
        light[i] = i % 4 == 3 ? 1 : i < 16 ? 8 : 0.2158605f;
    test_save(sky, folder, "sky.exr");
    cli_assert_notice(test_cli(folder, "convert", "sky.exr", "-o", "sky.dds", "-f", "rgba8", NULL),
                      "25% of the texels");
    g_autoptr(MsImage) clipped = test_load(folder, "sky.dds");
    g_assert_cmpfloat(test_sample(clipped, 0, 3, 3, 0), ==, 128);
    light[20] = NAN;
    light[24] = -1;
    test_save(sky, folder, "odd.exr");
    cli_assert_notice(test_cli(folder, "convert", "odd.exr", "-o", "odd.dds", NULL), "1 negative and 1 NaN");
}

static void test_cubemaps_and_arrays(void)
{
    g_autofree char *folder = test_folder();
    const char *names[] = {"0.png", "1.png", "2.png", "3.png", "4.png", "5.png", "small.png"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(MsImage) face = test_solid(i < 6 ? 8 : 4, 8, (20 + 40 * (i % 6)) << 24 | 0x1122ff);
        test_save(face, folder, names[i]);
    }
    test_cli_ok(folder, "convert", "--cubemap", names[0], names[1], names[2], names[3], names[4], names[5],
                "-o", "cube.dds", NULL);
    test_cli_ok(folder, "convert", "cube.dds", "-o", "cube.ktx", "-f", "rgba8", NULL);
    test_cli_ok(folder, "convert", "cube.ktx", "-o", "face.png", "--face", "-y", "--level", "1", NULL);
    g_autoptr(MsImage) face = test_load(folder, "face.png");
    g_assert_cmpint(face->shape.width, ==, 4);
    g_assert_cmpfloat(test_sample(face, 0, 0, 0, 0), ==, 140);
    cli_assert_refused(test_cli(folder, "convert", "cube.dds", "-o", "all.png", NULL), 1, "--face");
    cli_assert_refused(test_cli(folder, "convert", "cube.dds", "-o", "all.pkm", NULL), 1, "PKM");

    test_cli_ok(folder, "convert", "--array", names[4], names[1], names[2], "-o", "array.ktx2", NULL);
    test_cli_ok(folder, "convert", "array.ktx2", "-o", "layer.png", "--layer", "1", NULL);
    g_autoptr(MsImage) layer = test_load(folder, "layer.png");
    g_assert_cmpfloat(test_sample(layer, 0, 7, 7, 0), ==, 60);
    cli_assert_refused(test_cli(folder, "convert", "array.ktx2", "-o", "none.png", "--layer", "3", NULL), 1,
                       "the last is 2");
    cli_assert_refused(test_cli(folder, "convert", "--array", names[0], names[6], "-o", "bad.dds", NULL), 1,
                       "small.png");
}

static void test_options_that_do_not_go_together(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_solid(8, 8, 0x336699ff);
    test_save(art, folder, "art.png");
    test_write(folder, "clip.y4m", "YUV4MPEG2 W2 H2 C444\nFRAME\n0123456789ab", -1);
    static const char *const cases[][2] = {
        {"convert -t desktop -o a.dds", "name the input"},
        {"convert art.png -t desktop -o -", "frames take no target"},
        {"convert clip.y4m -t desktop -o a.dds", "frames take no target"},
        {"convert art.png -t desktop -o a.jpg", "need a folder"},
        {"convert art.png clip.y4m -o a.jpg", "need a folder"},
        {"convert art.png --level 0 -o out/", "needs a file"},
        {"convert clip.y4m --cubemap -o a.dds", "frames have no"},
        {"convert clip.y4m --level 1 -o a.dds", "frames have no"},
        {"bench art.png -f rgba8 --device cpu", "nothing to time"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) words = g_strsplit(cases[i][0], " ", -1);
        cli_assert_refused(test_cli_words(folder, words), 2, cases[i][1]);
    }
    g_assert_cmpint(test_count_entries(folder), ==, 2);
}

static void test_one_face_of_a_panorama(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 32, 16, FALSE);
    test_save(art, folder, "sky.png");
    test_cli_ok(folder, "convert", "--cubemap", "sky.png", "-f", "rgba8", "-o", "cube.dds", NULL);
    test_cli_ok(folder, "convert", "cube.dds", "--face", "+y", "-o", "later.ppm", NULL);
    test_cli_ok(folder, "convert", "--cubemap", "sky.png", "--face", "+y", "-o", "direct.ppm", NULL);
    test_assert_same_file(folder, "direct.ppm", "later.ppm");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert/round-trip", test_round_trip);
    g_test_add_func("/convert/any-size", test_any_size);
    g_test_add_func("/convert/auto-formats", test_auto_formats);
    g_test_add_func("/convert/bad-input", test_bad_input);
    g_test_add_func("/convert/bad-usage", test_bad_usage);
    g_test_add_func("/convert/nothing-is-lost", test_nothing_is_lost);
    g_test_add_func("/convert/only-files-are-written", test_only_files_are_written);
    g_test_add_func("/convert/every-device-gives-one-file", test_every_device_gives_one_file);
    g_test_add_func("/convert/no-driver-is-needed", test_no_driver_is_needed);
    g_test_add_func("/convert/blocks-are-copied", test_blocks_are_copied);
    g_test_add_func("/convert/losses-are-told", test_losses_are_told);
    g_test_add_func("/convert/cubemaps-and-arrays", test_cubemaps_and_arrays);
    g_test_add_func("/convert/options-that-do-not-go-together", test_options_that_do_not_go_together);
    g_test_add_func("/convert/one-face-of-a-panorama", test_one_face_of_a_panorama);
    return g_test_run();
}
