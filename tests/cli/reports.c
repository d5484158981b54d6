/* The commands that only report: compare, info, formats and bench. */
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#include <math.h>

#define NUMBER(outcome, key) json_object_get_double_member(cli_outcome_json(outcome), key)
#define LIST(outcome, key) json_object_get_array_member(cli_outcome_json(outcome), key)

static void test_compare(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) image = test_solid(40, 40, 0x806040ff);
    test_save(image, folder, "a.png");
    ms_plane_row(ms_image_plane(image, 0, 0), 13)[4 * 22] += 60;
    test_save(image, folder, "b.tga");

    g_autoptr(CliOutcome) whole = test_cli(folder, "compare", "a.png", "b.tga", "--json", "--pitch", "5",
                                           "--heatmap", "heat.png", NULL);
    g_assert_cmpfloat_with_epsilon(NUMBER(whole, "psnr_db"), 10 * log10(255.0 * 255 * 4800 / 3600), 1e-9);
    g_assert_cmpfloat(NUMBER(whole, "max_error"), ==, 60);
    g_assert_cmpfloat(NUMBER(whole, "ssim"), <, 1);
    g_assert_cmpint(
        json_object_get_int_member(json_array_get_object_element(LIST(whole, "worst_blocks"), 0), "x"), ==,
        20);
    g_assert_cmpuint(json_array_get_length(LIST(whole, "pitch_peaks_a")), ==, 0);
    g_assert_cmpint(
        json_object_get_int_member(json_array_get_object_element(LIST(whole, "pitch_peaks_b"), 0), "x"), ==,
        22);
    g_assert_true(test_exists(folder, "heat.png"));

    g_autoptr(CliOutcome) part =
        test_cli(folder, "compare", "a.png", "b.tga", "--json", "--region", "0,0,22,40", NULL);
    g_assert_true(json_object_get_boolean_member(cli_outcome_json(part), "identical"));
    cli_outcome_free(
        cli_outcome_demand(test_cli(folder, "compare", "a.png", "b.tga", "--heatmap", "heat.png", NULL), 1));
    cli_outcome_free(cli_outcome_demand(test_cli(folder, "compare", "a.png", "heat.png", NULL), 1));
    cli_outcome_free(
        cli_outcome_demand(test_cli(folder, "compare", "a.png", "b.tga", "--region", "1,2,3", NULL), 2));
}

static void test_compare_with_a_texture(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 64, 64, TRUE);
    test_save(art, folder, "art.png");
    g_autoptr(CliOutcome) made =
        test_cli(folder, "convert", "art.png", "-o", "art.dds", "--role", "data", "--json", NULL);
    g_autoptr(CliOutcome) top = test_cli(folder, "compare", "art.png", "art.dds", "--json", NULL);
    g_assert_cmpfloat(NUMBER(top, "psnr_db"), ==, NUMBER(made, "psnr_db"));
    g_assert_cmpuint(json_array_get_length(LIST(top, "coverage_b")), ==, 7);

    test_cli_ok(folder, "convert", "art.png", "-o", "plain.dds", "-f", "rgba8", NULL);
    g_autoptr(CliOutcome) mip =
        test_cli(folder, "compare", "art.png", "plain.dds", "--level", "2", "--json", NULL);
    g_assert_true(json_object_get_boolean_member(cli_outcome_json(mip), "identical"));
}

static void test_compare_leaves_out_hidden_colour(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) image = test_solid(16, 16, 0x808080ff);
    guint8 *data = ms_image_plane(image, 0, 0)->data;
    memset(data, 0, (gsize)4 * 16 * 12);
    test_save(image, folder, "a.png");
    for (int i = 0; i < 16 * 16; i++)
        data[4 * i] = 131;
    test_save(image, folder, "b.png");
    g_autoptr(CliOutcome) told = test_cli(folder, "compare", "a.png", "b.png", "--json", NULL);
    g_assert_cmpfloat(NUMBER(told, "psnr_db"), <, 15);
    g_assert_cmpfloat_with_epsilon(NUMBER(told, "psnr_visible_db"), 10 * log10(255.0 * 255 / 3), 1e-9);
    g_assert_cmpint(
        json_object_get_int_member(json_array_get_object_element(LIST(told, "worst_blocks"), 0), "y"), ==,
        12);
}

#ifdef G_OS_WIN32
#define ODD_NAME "a “b”.dds"
#else
#define ODD_NAME "a \"b\".dds"
#endif

static void test_info(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) blocks = test_noise("bc3", 9, 5, 1);
    test_save(blocks, folder, ODD_NAME);
    g_autoptr(CliOutcome) told = test_cli(folder, "info", "--json", ODD_NAME, "missing", NULL);
    JsonArray *files = LIST(cli_outcome_demand(told, 1), "files");
    JsonObject *first = json_array_get_object_element(files, 0);
    g_assert_cmpstr(json_object_get_string_member(first, "file"), ==, ODD_NAME);
    g_assert_cmpstr(json_object_get_string_member(first, "format"), ==, "bc3");
    g_assert_cmpint(json_object_get_int_member(first, "memory_bytes"), ==, 96);
    g_assert_true(json_object_has_member(json_array_get_object_element(files, 1), "error"));
}

static void test_every_listed_format_converts(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_solid(13, 7, 0x6496c8ff);
    test_save(art, folder, "art.png");
    g_autoptr(CliOutcome) listed = test_cli(folder, "formats", "--json", NULL);
    g_assert_cmpuint(json_array_get_length(LIST(listed, "formats")), >=, 30);
    for (guint i = 0; i < json_array_get_length(LIST(listed, "formats")); i++) {
        JsonObject *format = json_array_get_object_element(LIST(listed, "formats"), i);
        const char *name = json_object_get_string_member(format, "name");
        g_autofree char *output = g_strconcat(
            "x.", json_array_get_string_element(json_object_get_array_member(format, "containers"), 0), NULL);
        test_cli_ok(folder, "convert", "art.png", "-o", output, "-f", name, NULL);
        test_cli_ok(folder, "convert", output, "-o", "back.png", "--overwrite", NULL);
        g_autoptr(MsImage) back = test_load(folder, "back.png");
        g_assert_cmpfloat(test_max_difference(art, back, ms_format_find(name)->channels), <=, 4);
        g_assert_cmpfloat(test_max_difference(art, back, MS_ALPHA), ==, 0);
    }
}

static void test_bench(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 64, 64, FALSE);
    test_save(art, folder, "art.png");
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), art, "bc1", MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) texels = test_decode(test_cpu(), blocks);
    const char *devices[] = {"cpu", test_opencl_device(), NULL};
    for (gsize i = 0; devices[i]; i++) {
        g_autoptr(CliOutcome) timed = test_cli(folder, "bench", "art.png", "-f", "bc1", "-q", "fast",
                                               "--device", devices[i], "--json", NULL);
        g_assert_cmpfloat_with_epsilon(NUMBER(timed, "psnr_db"), test_psnr(art, texels, MS_RGB), 1e-9);
        g_assert_cmpfloat(NUMBER(timed, "mpix_per_s"), >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/compare/pictures", test_compare);
    g_test_add_func("/compare/with-a-texture", test_compare_with_a_texture);
    g_test_add_func("/compare/leaves-out-hidden-colour", test_compare_leaves_out_hidden_colour);
    g_test_add_func("/info/json", test_info);
    g_test_add_func("/formats/every-one-converts", test_every_listed_format_converts);
    g_test_add_func("/bench/figures", test_bench);
    return g_test_run();
}
