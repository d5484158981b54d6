/* "convert" into a folder: the plan, the targets and the reports. */
#include "tests/cli/batch_common.h"

static void test_mirrors_the_tree(void)
{
    g_autofree char *folder = new_library(4, 24);
    test_write(folder, "art/notes.txt", "not a picture", -1);
    paint(folder, "art/.hidden/a.png", 8, 8, 0);
    paint(folder, "neighbour.png", 8, 8, 0);
#ifdef G_OS_UNIX
    g_assert_cmpint(
        test_shell(folder, "ln -s .. art/sub/loop && ln -s .. art/up && ln -s 0.png art/0.png~", NULL), ==,
        0);
#endif

    g_autoptr(CliOutcome) plan = convert_batch(folder, "art -o art/out --dry-run", 0);
    g_assert_false(test_exists(folder, "art/out"));
    g_autoptr(CliOutcome) done = convert_batch(folder, "art -o art/out", 0);
    g_assert_cmpint(total(plan, "planned"), ==, 4);
    g_assert_cmpint(total(plan, "memory_bytes"), ==, total(done, "memory_bytes"));
    g_assert_cmpstr(text_in(plan, "art/out/sub/1.dds", "role"), ==, "color");
    g_assert_cmpint(count_files(folder, "art/out"), ==, 4 + 1);
    test_cli_ok(folder, "convert", "art/sub/1.png", "-o", "alone.dds", NULL);
    test_assert_same_file(folder, "alone.dds", "art/out/sub/1.dds");

    /* Outputs never come back as inputs, of this batch or another. */
    g_assert_cmpint(convert_and_count(folder, "art -o art/out", 0, "unchanged"), ==, 4);
    g_assert_cmpint(convert_and_count(folder, "art -o art/second", 0, "written"), ==, 4);
    g_assert_cmpint(convert_and_count(folder, "art -o art", 0, "written"), ==, 4);
    g_assert_cmpint(convert_and_count(folder, "art -o art", 0, "unchanged"), ==, 4);
    g_assert_cmpint(convert_and_count(folder, "art/out -o repacked --container ktx2", 0, "written"), ==, 4);
}

#ifdef G_OS_WIN32
#define TWO_LINES "two lines"
#else
#define TWO_LINES "two\nlines"
#endif

static void test_names_of_outputs(void)
{
    g_autofree char *folder = new_library(2, 8);
    paint(folder, "more/0.png", 8, 8, 9);
    const char *cases[][2] = {
        {"art/sub/1.png -o a/", "a/1.dds"},
        {"art/sub/1.png -o b --base art", "b/sub/1.dds"},
        {"art more -o c", "c/more/0.dds"},
        {"art/0.png art/0.png -o d -f etc1", "d/0.ktx"},
        {"--files-from lines -o e", "e/art/sub/1.dds"},
        {"--files-from nuls -o f --base art", "f/" TWO_LINES ".dds"},
    };
    paint(folder, "art/" TWO_LINES ".png", 8, 8, 1);
    test_write(folder, "lines",
               "\xEF\xBB\xBF"
               "art/sub/1.png \r\n\r\n  \r\nlines\r\nart/sub\r\n",
               -1);
    static const char nuls[] = "art/" TWO_LINES ".png\0art/0.png";
    test_write(folder, "nuls", nuls, sizeof nuls);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        cli_outcome_free(convert_batch(folder, cases[i][0], 0));
        g_assert_true(test_exists(folder, cases[i][1]));
    }
}

static void test_clashes_and_bad_files(void)
{
    g_autofree char *folder = new_library(1, 8);
    const char *clashing[] = {"art/Rock.png", "art/rock.tga", "art/\xC3\x84/a.png", "art/a\xCC\x88/a.png"};
    for (gsize i = 0; i < G_N_ELEMENTS(clashing); i++)
        paint(folder, clashing[i], 8, 8, 1);
    test_write(folder, "art/broken.png", "\x89PNG", -1);
    g_autoptr(CliOutcome) outcome = convert_batch(folder, "art -o out", 1);
    g_assert_cmpint(total(outcome, "clash"), ==, 4);
    g_assert_cmpstr(text_in(outcome, "out/broken.dds", "state"), ==, "failed");
    g_assert_true(g_str_has_prefix(outcome->err, "mipsmith-cli: art/Rock.png: it and rock.tga"));
    g_assert_true(test_exists(folder, "out/0.dds"));
    g_assert_cmpint(count_files(folder, "out"), ==, 1 + 1);
}

static void test_targets(void)
{
    g_autofree char *folder = new_library(1, 32);
    g_autoptr(MsImage) normal = test_solid(32, 32, 0x8080ffff),
                       glass = test_artwork(MS_SAMPLE_U8, 32, 32, TRUE);
    test_save(normal, folder, "art/n_normal.png");
    test_save(glass, folder, "art/glass.png");
    g_autoptr(CliOutcome) outcome = convert_batch(
        folder, "art -o out -q fast -t desktop,mobile,android-etc1,godot -t unity,threejs,bevy,raylib", 1);
    const char *expected[][2] = {
        {"out/desktop/0.dds", "bc7"},       {"out/desktop/n_normal.dds", "bc5"},
        {"out/mobile/0.ktx", "etc2"},       {"out/mobile/glass.ktx", "etc2a"},
        {"out/android-etc1/0.pkm", "etc1"}, {"out/android-etc1/n_normal.pkm", "etc1"},
        {"out/godot/glass.dds", "bc7"},     {"out/threejs/n_normal.ktx2", "bc5"},
        {"out/bevy/0.ktx2", "bc7"},         {"out/raylib/0.dds", "bc1"},
        {"out/raylib/glass.dds", "bc3"},    {"out/raylib/n_normal.dds", "bc1"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autoptr(MsImage) texture = test_load(folder, expected[i][0]);
        g_assert_cmpstr(texture->shape.format->name, ==, expected[i][1]);
        g_assert_cmpint(texture->shape.levels, ==,
                        strstr(expected[i][0], "raylib") || strstr(expected[i][0], "pkm") ? 1 : 6);
    }
    g_assert_cmpint(total(outcome, "failed"), ==, 1);
    g_assert_nonnull(strstr(text_in(outcome, "out/android-etc1/glass.pkm", "error"), "alpha"));
    test_cli_ok(folder, "convert", "art/0.png", "-o", "flipped.dds", "-q", "fast", "--flip-y", NULL);
    test_assert_same_file(folder, "flipped.dds", "out/unity/0.dds");
    test_cli_ok(folder, "convert", "art/glass.png", "-o", "glass.ktx", "-q", "fast", NULL);
    test_assert_same_file(folder, "glass.ktx", "out/mobile/glass.ktx");

    g_autoptr(CliOutcome) once =
        convert_batch(folder, "art/0.png -o timed -q fast -t desktop,mobile --timings", 0);
    JsonArray *steps = json_object_get_array_member(cli_outcome_json(once), "timeline");
    JsonObject *reading = json_array_get_object_element(steps, 0);
    g_assert_cmpstr(json_object_get_string_member(reading, "step"), ==, "read");
    g_assert_cmpint(json_object_get_int_member(reading, "bytes"), ==,
                    json_object_get_int_member(row_for(once, "timed/mobile/0.ktx"), "input_bytes"));
}

static void test_min_psnr(void)
{
    g_autofree char *folder = new_library(1, 64);
    g_autoptr(CliOutcome) small = convert_batch(folder, "art -o out -f bc1", 0);
    double reached = json_object_get_double_member(row_for(small, "out/0.dds"), "psnr_needed_db");
    const struct {
        double wanted;
        const char *format;
        int short_of_it;
    } cases[] = {{reached - 0.01, "bc1", 0}, {reached + 0.01, "bc7", 0}, {99, "bc7", 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strdup_printf("art -o out -t desktop --min-psnr %.3f", cases[i].wanted);
        g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 0);
        g_autoptr(MsImage) texture = test_load(folder, "out/0.dds");
        g_assert_cmpstr(texture->shape.format->name, ==, cases[i].format);
        g_assert_cmpint(total(outcome, "below_min_psnr"), ==, cases[i].short_of_it);
        g_assert_cmpint(strstr(outcome->out, "no format reaches") != NULL, ==, cases[i].short_of_it);
    }
}

static void test_preset(void)
{
    g_autofree char *folder = new_library(3, 16);
    test_write(folder, "p", "target = raylib\nformat = bc3\n[sub/]\nno-mips = false\n[2.*]\nskip = true\n",
               -1);
    g_autoptr(CliOutcome) plain = convert_batch(folder, "art -o out --preset p", 0);
    g_assert_cmpint(total(plain, "written"), ==, 2);
    g_assert_cmpstr(text_in(plain, "out/0.dds", "format"), ==, "bc3");
    g_assert_cmpint(json_object_get_int_member(row_for(plain, "out/sub/1.dds"), "levels"), ==, 5);
    g_autoptr(CliOutcome) overruled =
        convert_batch(folder, "art -o out --preset p -t bevy -f bc1 --no-mips", 0);
    g_assert_cmpstr(text_in(overruled, "out/sub/1.ktx2", "format"), ==, "bc1");
    g_assert_cmpint(json_object_get_int_member(row_for(overruled, "out/sub/1.ktx2"), "levels"), ==, 1);
    test_write(folder, "p", "\n\nqualty = best\n", -1);
    g_autoptr(CliOutcome) wrong = convert_batch(folder, "art -o out --preset p", 2);
    g_assert_nonnull(strstr(wrong->err, "p: line 3: there is no setting “qualty”"));
}

static void test_misuse(void)
{
    g_autofree char *folder = new_library(1, 8);
    const char *cases[] = {"art -o out.dds",
                           "art/0.png -o a.dds -t unity,godot",
                           "art -o out -t unreal",
                           "art -o out --level 1",
                           "art -o out --min-psnr high",
                           "art -o out --report art/0.png",
                           "art -o out --watch --dry-run",
                           "--files-from missing -o out"};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        cli_outcome_free(convert_batch(folder, cases[i], 2));
    g_assert_cmpint(convert_and_count(folder, "missing -o out", 1, "failed"), ==, 1);
    g_assert_cmpint(count_files(folder, "."), ==, 1);
}

static void test_names_stay_text(void)
{
    if (test_skip_on_windows("no file can have such a name"))
        return;
    static const char name[] = "<b onload='x'>&amp; \"$(touch oops)\" \033[31m";
    g_autofree char *folder = test_folder();
    g_autofree char *source = g_strconcat("art/", name, ".png", NULL),
                    *output = g_strconcat("out/", name, ".dds", NULL);
    g_autoptr(MsImage) flat = test_solid(16, 16, 0x204060ff);
    test_save(flat, folder, "art/0 flat \xff.png");
    paint(folder, source, 300, 200, 1);
    g_autoptr(CliOutcome) table = test_cli(folder, "convert", "art", "-o", "out", "-f", "bc1", NULL);
    g_assert_null(strchr(cli_outcome_demand(table, 0)->out, '\033'));
    g_assert_true(strstr(table->out, "\\x1b[31m") < strstr(table->out, "0 flat"));

    g_autoptr(CliOutcome) outcome = convert_batch(folder, "art -o out -f bc1 --report page.html", 0);
    g_autoptr(GBytes) bytes = test_read(folder, "page.html");
    g_assert_true(g_utf8_validate(g_bytes_get_data(bytes, NULL), -1, NULL));
    g_assert_null(strstr(g_bytes_get_data(bytes, NULL), "<b onload"));
    g_assert_nonnull(strstr(g_bytes_get_data(bytes, NULL), "&lt;b onload"));

    g_autoptr(GBytes) expected = test_read(folder, output);
    test_write(folder, output, "", 0);
    g_autofree char *line =
        g_strconcat("\"${cli%/*}\"/", text_in(outcome, output, "command"), " >/dev/null", NULL);
    g_assert_cmpint(test_shell(folder, line, NULL), ==, 0);
    g_autoptr(GBytes) again = test_read(folder, output);
    g_assert_true(g_bytes_equal(again, expected));
    g_assert_false(test_exists(folder, "oops"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/batch/mirrors-the-tree", test_mirrors_the_tree);
    g_test_add_func("/batch/names-of-outputs", test_names_of_outputs);
    g_test_add_func("/batch/clashes-and-bad-files", test_clashes_and_bad_files);
    g_test_add_func("/batch/targets", test_targets);
    g_test_add_func("/batch/min-psnr", test_min_psnr);
    g_test_add_func("/batch/preset", test_preset);
    g_test_add_func("/batch/misuse", test_misuse);
    g_test_add_func("/batch/names-stay-text", test_names_stay_text);
    return g_test_run();
}
