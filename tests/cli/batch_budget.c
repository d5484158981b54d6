/* "convert" under a budget, and the report that tells of it. */
#include "tests/cli/batch_common.h"

#define COUNT 16
#define MIB 1048576.0

/* Slopes, with some grain. */
static void paint_grain(const char *folder, const char *name, int side, int grain)
{
    g_autoptr(MsImage) art = test_noise("rgba8", side, side, (guint32)grain);
    guint8 *texels = ms_image_plane(art, 0, 0)->data;
    for (int i = 0; i < 4 * side * side; i++)
        texels[i] = (guint8)(i % 4 == 3 ? 255
                                        : (i / 4 % side + i % 4 * (i / 4 / side)) * 50 / side +
                                              texels[i] * grain / 255);
    art->channels = MS_RGB;
    test_save(art, folder, name);
}

static char *new_varied_library(void)
{
    char *folder = test_folder();
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *name = nth_name("art/", i, "_albedo.png");
        paint_grain(folder, name, i % 4 < 2 ? 128 : 64, 2 + i * i / 3);
    }
    g_autofree char *cache = g_build_filename(folder, "cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    test_write(folder, "art/library.mipsmith", "target = desktop\nkind = surface\nquality = fast\n", -1);
    return folder;
}

static gint64 figure(CliOutcome *outcome, const char *output, const char *key)
{
    return json_object_get_int_member(row_for(outcome, output), key);
}

static JsonObject *target_of(CliOutcome *outcome, guint index)
{
    return json_array_get_object_element(json_object_get_array_member(cli_outcome_json(outcome), "targets"),
                                         index);
}

static void assert_filled(gint64 used, double mib)
{
    g_assert_cmpfloat((double)used, <=, mib * MIB);
    g_assert_cmpfloat((double)used, >, 0.97 * mib * MIB);
}

/* By the files themselves. */
static gint64 memory_in(const char *folder, const char *output, const char *extension)
{
    gint64 sum = 0;
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *name = nth_name(output, i, extension);
        g_autoptr(MsImage) texture = test_load(folder, name);
        sum += (gint64)ms_shape_size(&texture->shape);
    }
    return sum;
}

static void assert_same_outputs(const char *folder, const char *one, const char *other)
{
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *first = nth_name(one, i, "_albedo.dds"), *second = nth_name(other, i, "_albedo.dds");
        test_assert_same_file(folder, first, second);
    }
}

static gboolean ranked(CliOutcome *outcome)
{
    return strstr(outcome->out, "\"read\"") != NULL;
}

static void test_fits_and_moves(void)
{
    g_autofree char *folder = new_varied_library();
    g_autoptr(CliOutcome) plan = convert_batch(folder, "art -o out --budget 0.1 -n --timings", 0);
    g_assert_true(ranked(plan) && !test_exists(folder, "out"));
    g_autoptr(CliOutcome) first = convert_batch(folder, "art -o out --budget 0.1", 0);
    assert_filled(memory_in(folder, "out/", "_albedo.dds"), 0.1);
    g_assert_cmpint(total(plan, "memory_bytes"), ==, memory_in(folder, "out/", "_albedo.dds"));
    g_assert_cmpint(total(first, "shrunk"), >, 0);

    g_autoptr(CliOutcome) moved = convert_batch(folder, "art -o out --budget 0.11 -n --timings", 0);
    g_assert_false(ranked(moved));
    int changed = 0;
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *name = nth_name("out/", i, "_albedo.dds");
        changed += g_strcmp0(text_in(first, name, "command"), text_in(moved, name, "command")) != 0;
    }
    g_assert_true(changed > 0 && changed < COUNT);
    g_assert_cmpint(convert_and_count(folder, "art -o out --budget 0.11", 0, "written"), ==, changed);

    /* Another machine: one thread, and a cache that is of no use. */
    g_autofree char *kept = g_build_filename(folder, "cache/mipsmith/figures", NULL);
    g_autoptr(GDir) files = g_dir_open(kept, 0, NULL);
    const char *ledger = g_dir_read_name(files);
    g_autoptr(GBytes) whole = test_read(kept, ledger);
    test_write(kept, ledger, g_bytes_get_data(whole, NULL), (gssize)g_bytes_get_size(whole) - 9);
    cli_outcome_free(convert_batch(folder, "art -o other --budget 0.11 --threads 1", 0));
    assert_same_outputs(folder, "out/", "other/");

    paint_grain(folder, "art/2_albedo.png", 256, 90);
    cli_outcome_free(convert_batch(folder, "art -o out --budget 0.11", 0));
    g_assert_cmpfloat((double)memory_in(folder, "out/", "_albedo.dds"), <=, 0.11 * MIB);
}

static void assert_least_would_do(const char *folder, const char *option, const char *key)
{
    g_autofree char *words = g_strdup_printf("art -o %s --%s 0.001", option, option);
    g_autoptr(CliOutcome) refused = convert_batch(folder, words, 1);
    g_assert_false(test_exists(folder, option));
    const char *told = strstr(refused->err, "would do is ");
    double least = g_ascii_strtod(told + strlen("would do is "), NULL);
    g_assert_cmpfloat_with_epsilon(
        least, (double)json_object_get_int_member(target_of(refused, 0), key) / MIB, 1e-4);
    g_autofree char *less = g_strdup_printf("art -o %s --%s %.4f", option, option, least - 0.0002);
    g_autofree char *enough = g_strdup_printf("art -o %s --%s %.4f", option, option, least);
    cli_outcome_free(convert_batch(folder, less, 1));
    g_assert_cmpint(convert_and_count(folder, enough, 0, "written"), ==, COUNT);
}

static void test_refuses_the_impossible(void)
{
    g_autofree char *folder = new_varied_library();
    assert_least_would_do(folder, "budget", "least_budget_bytes");
    assert_least_would_do(folder, "download-budget", "least_download_budget_bytes");
    cli_outcome_free(convert_batch(folder, "art -o out -t desktop,mobile --budget mobile=0.001", 1));
    g_assert_false(test_exists(folder, "out"));
    cli_outcome_free(convert_batch(folder, "art -o out --budget mobile=1", 2));
    cli_outcome_free(convert_batch(folder, "art -o out --budget 64MB", 2));
}

static void test_decisions_hold(void)
{
    g_autofree char *folder = new_varied_library();
    test_write(folder, "p",
               "target = desktop, mobile-astc\nkind = surface\nquality = fast\nbudget = 0.09\n"
               "[*]\ntarget = mobile-astc\nbudget = 0.07\n[/0_albedo.png]\nprotect = "
               "true\n[4_albedo.png]\nkind = pixel-art\n"
               "[1_albedo.png]\nkind = lettering\n[5_albedo.png]\nshrink = false\n[3_albedo.png]\ntarget = "
               "desktop\nformat = bc3\n",
               -1);
    test_write(folder, "art/broken.png", "\x89PNG", -1);
    g_autoptr(CliOutcome) outcome = convert_batch(folder, "art -o out --preset p", 1);
    g_assert_cmpint(total(outcome, "failed"), ==, 2);
    assert_filled(memory_in(folder, "out/desktop/", "_albedo.dds"), 0.09);
    assert_filled(memory_in(folder, "out/mobile-astc/", "_albedo.ktx2"), 0.07);
    static const int whole[] = {0, 1, 4, 5};
    for (gsize i = 0; i < G_N_ELEMENTS(whole); i++) {
        g_autofree char *name = nth_name("out/desktop/", whole[i], "_albedo.dds");
        g_assert_cmpint(figure(outcome, name, "width"), ==, 128);
    }
    g_assert_cmpint(figure(outcome, "out/desktop/8_albedo.dds", "width"), <, 128);
    g_assert_cmpstr(text_in(outcome, "out/desktop/0_albedo.dds", "format"), ==, "bc7");
    g_assert_cmpstr(text_in(outcome, "out/desktop/sub/3_albedo.dds", "format"), ==, "bc3");

    g_auto(GStrv) command = g_strsplit(text_in(outcome, "out/desktop/8_albedo.dds", "command"), " ", 6);
    g_autofree char *alone = g_strconcat("art/8_albedo.png -o alone.dds ", command[5], NULL);
    cli_outcome_free(convert_batch(folder, alone, 0));
    test_assert_same_file(folder, "alone.dds", "out/desktop/8_albedo.dds");
}

static void test_download(void)
{
    g_autofree char *folder = new_varied_library();
    cli_outcome_free(
        convert_batch(folder, "art -o warm --container ktx2 --zstd --download-budget 0.04 -n", 0));
    g_autoptr(CliOutcome) outcome =
        convert_batch(folder, "art -o out --container ktx2 --zstd --download-budget 0.06 --budget 0.15", 0);
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
    cli_outcome_free(convert_batch(
        folder, "art -o cold --container ktx2 --zstd --download-budget 0.06 --budget 0.15 --threads 1", 0));
    gint64 on_disk = 0, strengths = 0;
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *name = nth_name("out/", i, "_albedo.ktx2"),
                        *cold = nth_name("cold/", i, "_albedo.ktx2");
        g_autoptr(GBytes) file = test_read(folder, name);
        on_disk += (gint64)g_bytes_get_size(file);
        strengths += figure(outcome, name, "rdo");
        test_assert_same_file(folder, name, cold);
    }
    assert_filled(on_disk, 0.06);
    g_assert_cmpint(total(outcome, "download_bytes"), ==, on_disk);
    g_assert_cmpint(strengths, >, 0);
    g_assert_cmpfloat((double)memory_in(folder, "out/", "_albedo.ktx2"), <=, 0.15 * MIB);
}

static MsImage *picture_in(const char *folder, const char *page, const char *words)
{
    g_autofree char *tag = g_strdup_printf("<img alt=\"%s\" src=\"data:image/png;base64,", words);
    const char *start = strstr(page, tag) + strlen(tag);
    g_autofree char *text = g_strndup(start, strcspn(start, "\""));
    gsize size = 0;
    const guchar *png = g_base64_decode_inplace(text, &size);
    test_write(folder, "picture.png", png, (gssize)size);
    return test_load(folder, "picture.png");
}

/* Flat, but for one patch of noise. */
static void test_report_shows_the_worst_place(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_solid(256, 192, 0x204060ff), noise = test_noise("rgba8", 16, 16, 1);
    for (int i = 0; i < 16 * 16; i++)
        memcpy(ms_plane_row(ms_image_plane(art, 0, 0), 32 + i / 16) + 4 * (192 + i % 16),
               ms_image_plane(noise, 0, 0)->data + 4 * i, 3);
    test_save(art, folder, "art/wall_albedo.png");
    static const char *const runs[][2] = {{"-f bc1 -n --budget 1", "BC1 (DXT1), 256x192"},
                                          {"-f bc1 --flip-y", "BC1 (DXT1), 256x192"},
                                          {"-f bc7 --max-size 128", "BC7, 128x96"}};
    for (gsize r = 0; r < G_N_ELEMENTS(runs); r++) {
        g_autofree char *words = g_strconcat("art -o out --report page.html ", runs[r][0], NULL);
        cli_outcome_free(convert_batch(folder, words, 0));
        g_autoptr(GBytes) page = test_read(folder, "page.html");
        g_autoptr(MsImage) original = picture_in(folder, g_bytes_get_data(page, NULL), "Original");
        g_autoptr(MsImage) compressed = picture_in(folder, g_bytes_get_data(page, NULL), runs[r][1]);
        for (int i = 0; i < 64 * 48 * 3; i++)
            g_assert_cmpfloat(test_sample(original, 0, i / 3 % 64, i / 3 / 64, i % 3), ==,
                              test_sample(art, 0, 168 + i / 3 % 64, 16 + i / 3 / 64, i % 3));
        g_assert_cmpfloat(test_max_difference(original, compressed, MS_RGB), >, 50);
        g_assert_cmpfloat_with_epsilon(test_sample(compressed, 0, 0, 0, 2), 0x60, 4);
    }
}

static void test_saving_counts_from_the_full_size(void)
{
    g_autofree char *folder = new_varied_library();
    for (const char *const *budget = (const char *[]){"none", "0.1", "0.03", NULL}; *budget; budget++) {
        g_autoptr(CliOutcome) plan =
            test_cli(folder, "convert", "art", "-o", "out", "-n", "--budget", *budget, NULL);
        g_assert_nonnull(strstr(plan->out, "in place of 853.3"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/budget/fits-and-moves", test_fits_and_moves);
    g_test_add_func("/budget/refuses-the-impossible", test_refuses_the_impossible);
    g_test_add_func("/budget/decisions-hold", test_decisions_hold);

    g_test_add_func("/budget/download", test_download);
    g_test_add_func("/budget/report-shows-the-worst-place", test_report_shows_the_worst_place);
    g_test_add_func("/budget/saving-counts-from-the-full-size", test_saving_counts_from_the_full_size);
    return g_test_run();
}
