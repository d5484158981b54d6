/* Sources that are made of several files, alone and in libraries. */
#include "tests/cli/batch_common.h"

#include <glib/gstdio.h>

static void save_flat(const char *folder, const char *name, int side, guint32 rgba)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *above = g_path_get_dirname(path);
    g_mkdir_with_parents(above, 0777);
    g_autoptr(MsImage) image = test_solid(side, side, rgba);
    image->channels = (rgba & 255) == 255 ? MS_RGB : MS_RGBA;
    test_save(image, folder, name);
}

static void save_grey(const char *folder, const char *name, guint32 value)
{
    save_flat(folder, name, 8, value * 0x01010100u + 255);
}

static guint32 first_texel(const char *folder, const char *name)
{
    g_autoptr(MsImage) file = test_load(folder, name);
    g_autoptr(MsImage) plain = test_decode(test_cpu(), file);
    guint32 rgba = 0;
    for (int c = 0; c < 4; c++)
        rgba = rgba << 8 | (guint32)test_sample(plain, 0, 0, 0, c);
    return rgba;
}

static CliOutcome *run(const char *folder, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    return test_cli_words(folder, words);
}

static char *new_material(void)
{
    char *folder = test_folder();
    save_grey(folder, "art/rock_ao.png", 0xe0);
    save_grey(folder, "art/rock_gloss.png", 0x30);
    save_grey(folder, "art/rock_metallic.png", 0x10);
    save_grey(folder, "art/rock_opacity.png", 0x80);
    save_flat(folder, "art/rock_albedo.png", 8, 0x885522ff);
    return folder;
}

static void test_channels(void)
{
    static const struct {
        const char *words;
        guint32 texel;
        const char *role;
    } cases[] = {
        {"--pack art/rock_ao.png art/rock_gloss.png:invert 0", 0xe0cf00ff, "data"},
        {"--pack art/rock_albedo.png:b 1 art/rock_albedo.png:G art/rock_metallic.png", 0x22ff5510, "data"},
        {"--pack art/rock_albedo.png art/rock_albedo.png art/rock_albedo.png art/rock_opacity.png",
         0x88552280, "color"},
        {"--pack 1 1 1 art/rock_opacity.png", 0xffffff80, "color"},
        {"--pack-as orm art/rock_metallic.png art/rock_gloss.png art/rock_ao.png", 0xe0cf10ff, "data"},
        {"--pack-as unreal art/rock_metallic.png", 0xffff10ff, "data"},
        {"--pack-as mask-map art/rock_gloss.png art/rock_ao.png art/rock_albedo.png", 0x00e0ff30, "data"},
        {"--pack-as color-alpha art/rock_opacity.png art/rock_albedo.png", 0x88552280, "color"},
    };
    g_autofree char *folder = new_material();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strconcat(cases[i].words, " -f rgba8 -o x.ktx2", NULL);
        g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 0);
        g_assert_cmpstr(json_object_get_string_member(cli_outcome_json(outcome), "role"), ==, cases[i].role);
        g_assert_cmphex(first_texel(folder, "x.ktx2"), ==, cases[i].texel);
    }
}

/* Three equal maps look like one, and three of a kind like a painting. */
static void test_packs_are_data(void)
{
    g_autofree char *folder = test_folder();
    paint(folder, "photo.png", 16, 16, 1);
    static const char *const packs[] = {"photo.png:g photo.png:g photo.png:g",
                                        "photo.png:b photo.png:g photo.png:r"};
    for (gsize i = 0; i < G_N_ELEMENTS(packs); i++) {
        g_autofree char *line = g_strconcat("rank --json --device cpu -t desktop --pack ", packs[i], NULL);
        g_autoptr(CliOutcome) outcome = cli_outcome_demand(run(folder, line), 0);
        JsonObject *json = cli_outcome_json(outcome);
        g_assert_cmpstr(json_object_get_string_member(json, "role"), ==, "data");
        g_assert_cmpstr(json_object_get_string_member(json, "recommended"), !=, "bc4");
    }
}

static void test_sizes_and_depths(void)
{
    g_autofree char *folder = new_material();
    g_autoptr(MsImage) deep = test_noise("rgba16", 20, 20, 1);
    test_save(deep, folder, "deep.png");
    cli_assert_notice(run(folder, "convert --pack art/rock_ao.png deep.png:a 0 -o x.png"),
                      "resampled from 8x8 to 20x20");
    g_autoptr(MsImage) packed = test_load(folder, "x.png");
    for (int i = 0; i < 20 * 20; i++) {
        g_assert_cmpfloat(test_sample(packed, 0, i % 20, i / 20, 0), ==, 0xe0e0);
        g_assert_cmpfloat(test_sample(packed, 0, i % 20, i / 20, 1), ==,
                          test_sample(deep, 0, i % 20, i / 20, 3));
    }
}

static void test_notices_and_refusals(void)
{
    g_autofree char *folder = new_material();
    save_grey(folder, "art/wood_ao.png", 1);
    g_autoptr(CliOutcome) by_channel = run(folder, "convert --pack 1 art/rock_ao.png 0 -f bc1 -o x.dds");
    g_assert_true(g_regex_match_simple("R lossless, G [^,]+, B lossless\n", by_channel->out, 0, 0));
    cli_assert_notice(run(folder, "convert --pack 1 art/rock_gloss.png 0 -o x.dds"), "named as gloss");
    cli_assert_notice(run(folder, "convert --pack 1 art/rock_albedo.png 0 -o x.dds"), "is not grey");
    cli_assert_notice(run(folder, "convert --pack 1 art/rock_ao.png:a 0 -o x.dds"), "has no alpha");
    cli_assert_notice(run(folder, "convert --pack-as orm art/rock_ao.png art/rock_albedo.png -o x.dds"),
                      "was left out");
    static const struct {
        const char *words;
        int status;
        const char *says;
    } cases[] = {
        {"--pack 1 art/rock_ao.png:g 0 -o art/rock_ao.png --overwrite", 1, "never overwritten"},
        {"--pack-as orm art/rock_ao.png art/rock_albedo.png -o art/rock_albedo.png --overwrite", 1,
         "never overwritten"},
        {"--pack art/rock_ao.png 0 -o y.dds", 2, "three or four"},
        {"--pack 0 1 0 -o y.dds", 2, "at least one channel"},
        {"--pack 0 1 gone.png:r -o y.dds", 1, "gone.png: "},
        {"--pack --cubemap art/rock_ao.png -o y.dds", 2, "choose one"},
        {"--pack-as rma art/rock_ao.png -o y.dds", 2, "orm, mask-map"},
        {"--pack-as orm art/rock_albedo.png -o y.dds", 1, "no file is named"},
        {"--pack-as orm art/rock_ao.png art/wood_ao.png -o y.dds", 2, "two materials"},
        {"art/rock_ao.png --prefilter -o y.dds", 1, "--cubemap makes one"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat("convert ", cases[i].words, NULL);
        cli_assert_refused(run(folder, line), cases[i].status, cases[i].says);
    }
    g_assert_cmphex(first_texel(folder, "art/rock_ao.png"), ==, 0xe0e0e0ff);
    g_assert_false(test_exists(folder, "y.dds"));
}

static guint passed_over(CliOutcome *outcome)
{
    return json_array_get_length(json_object_get_array_member(cli_outcome_json(outcome), "passed_over"));
}

/* The report's command makes the same file. */
static void assert_repeatable(const char *folder, CliOutcome *outcome, const char *output)
{
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(text_in(outcome, output, "command"), NULL, &words, NULL));
    g_autofree char *path = g_build_filename(folder, output, NULL),
                    *kept = g_build_filename(folder, "kept", NULL);
    g_assert_cmpint(g_rename(path, kept), ==, 0);
    cli_outcome_free(cli_outcome_demand(test_cli_words(folder, words + 1), 0));
    test_assert_same_file(folder, output, "kept");
}

static void test_library(void)
{
    g_autofree char *folder = new_material();
    save_flat(folder, "art/sub/hero_AlbedoSmoothness.png", 8, 0x11223340);
    save_flat(folder, "art/sub/crate_ORM.png", 8, 0x112233ff);
    save_grey(folder, "art/sub/crate_ao.png", 0x11);
    save_grey(folder, "art/stone_rough.png", 0x11);
    const char *words = "art -o out -f rgba8 --pack-as orm,color-alpha";
    g_autoptr(CliOutcome) first = convert_batch(folder, words, 0);
    g_assert_cmpint(total(first, "written"), ==, 7);
    g_assert_cmpuint(passed_over(first), ==, 5);
    g_assert_cmphex(first_texel(folder, "out/rock_orm.dds"), ==, 0xe0cf10ff);
    g_assert_cmphex(first_texel(folder, "out/rock_albedo.dds"), ==, 0x88552280);
    g_assert_cmphex(first_texel(folder, "out/sub/hero_orm.dds"), ==, 0xffbf00ff);
    g_assert_true(test_exists(folder, "out/sub/hero_AlbedoSmoothness.dds") &&
                  test_exists(folder, "out/stone_rough.dds"));
    g_assert_cmpuint(
        json_array_get_length(json_object_get_array_member(row_for(first, "out/rock_orm.dds"), "parts")), ==,
        3);
    assert_repeatable(folder, first, "out/rock_orm.dds");
    assert_repeatable(folder, first, "out/rock_albedo.dds");
    g_assert_cmpint(convert_and_count(folder, words, 0, "unchanged"), ==, 7);

    /* A part is saved, one goes, and one is outranked. */
    save_grey(folder, "art/rock_metallic.png", 0x77);
    g_assert_cmpint(convert_and_count(folder, words, 0, "written"), ==, 1);
    g_assert_cmphex(first_texel(folder, "out/rock_orm.dds"), ==, 0xe0cf77ff);
    g_autofree char *ao = g_build_filename(folder, "art/rock_ao.png", NULL);
    g_remove(ao);
    g_assert_cmpint(convert_and_count(folder, words, 0, "written"), ==, 1);
    save_grey(folder, "art/rock_roughness.png", 0x30);
    g_assert_cmpint(convert_and_count(folder, words, 0, "written"), ==, 2);
    g_assert_cmphex(first_texel(folder, "out/rock_orm.dds"), ==, 0xff3077ff);

    /* A part that cannot be read is not taken for missing. */
    test_write(folder, "art/rock_ao.png", "", 0);
    g_autoptr(CliOutcome) broken = convert_batch(folder, words, 1);
    g_assert_nonnull(strstr(text_in(broken, "out/rock_orm.dds", "error"), "rock_ao.png"));
    g_assert_cmphex(first_texel(folder, "out/rock_orm.dds"), ==, 0xff3077ff);

    g_assert_cmpint(
        convert_and_count(folder, "art/stone_rough.png -o out --prefilter --dry-run", 1, "failed"), ==, 1);
    save_grey(folder, "other/rock_ao.png", 0);
    g_assert_cmpint(convert_and_count(folder, "other -o out -f rgba8 --pack-as orm", 1, "clash"), ==, 1);
}

static void test_rules(void)
{
    g_autofree char *folder = new_material();
    paint(folder, "art/sky/day.png", 64, 32, 1);
    static const char *const faces[] = {"px", "nx", "py", "ny", "pz", "nz"};
    for (guint32 i = 0; i < 6; i++) {
        g_autofree char *name = g_strdup_printf("art/sky/box_%s.png", faces[i]);
        save_grey(folder, name, 10 + i);
    }
    test_write(folder, "p",
               "target = godot, unity\nformat = rgba8\npack-as = ORM\nmax-size = 64\n[*]\ntarget = "
               "unity\npack-as = mask-map\n"
               "[rock_metallic.png]\npack-as = none\n[sky/]\ncubemap = true\nprefilter = true\n",
               -1);
    g_autoptr(CliOutcome) outcome = convert_batch(folder, "art -o out --preset p", 0);
    g_assert_cmpint(total(outcome, "written"), ==, 2 * 6);
    g_assert_cmphex(first_texel(folder, "out/godot/rock_orm.dds"), ==, 0xe0cf00ff);
    g_assert_cmphex(first_texel(folder, "out/unity/rock_maskmap.dds"), ==, 0x00e0ff30);
    g_assert_cmphex(first_texel(folder, "out/godot/sky/box.dds"), ==, 0x0a0a0aff);
    g_autoptr(MsImage) day = test_load(folder, "out/godot/sky/day.dds");
    g_assert_true(day->shape.faces == 6 && day->shape.width == 16);
    assert_repeatable(folder, outcome, "out/godot/sky/day.dds");
    assert_repeatable(folder, outcome, "out/godot/sky/box.dds");
}

static void test_watching(void)
{
    static const char *const ways[] = {
        "art --pack-as orm", "--pack art/rock_ao.png art/rock_gloss.png:invert art/rock_metallic.png"};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *folder = new_material(),
                        *words = g_strconcat(ways[i], " -o out -f rgba8 --watch", NULL);
        GSubprocess *process = start_convert(folder, words, NULL);
        AWAIT(test_exists(folder, "out/rock_orm.dds"));
        save_grey(folder, "art/rock_gloss.png", 0xfe);
        AWAIT(first_texel(folder, "out/rock_orm.dds") == 0xe00110ff);
        test_interrupt(process);
        g_assert_cmpint(finish_convert(process, NULL), ==, 130);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/packing/channels", test_channels);
    g_test_add_func("/packing/packs-are-data", test_packs_are_data);
    g_test_add_func("/packing/sizes-and-depths", test_sizes_and_depths);
    g_test_add_func("/packing/notices-and-refusals", test_notices_and_refusals);
    g_test_add_func("/packing/library", test_library);
    g_test_add_func("/packing/rules", test_rules);
    g_test_add_func("/packing/watching", test_watching);
    return g_test_run();
}
