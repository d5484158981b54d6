/* What the tool advises: rank, --pick, and the diagnosis in info. */
#include "core/target/target.h"
#include "core/texture/diagnosis.h"
#include "tests/cli/batch_common.h"

static CliOutcome *run_json(const char *folder, const char *line, int status)
{
    g_autofree char *whole = g_strconcat(line, " --json", NULL);
    g_auto(GStrv) words = g_strsplit(whole, " ", -1);
    return cli_outcome_demand(test_cli_words(folder, words), status);
}

static JsonObject *recommended_of(JsonObject *verdict)
{
    JsonArray *candidates = json_object_get_array_member(verdict, "candidates");
    for (guint i = 0; i < json_array_get_length(candidates); i++)
        if (json_object_get_boolean_member(json_array_get_object_element(candidates, i), "recommended"))
            return json_array_get_object_element(candidates, i);
    g_assert_not_reached();
}

/* Gives the format, on which rank, a batch and a single file have agreed. */
static const char *agreed_pick(const char *folder, const char *file, const char *options)
{
    g_autofree char *ranking = g_strdup_printf("rank %s -q fast %s", file, options);
    g_autoptr(CliOutcome) ranked = run_json(folder, ranking, 0);
    JsonObject *shipped = recommended_of(cli_outcome_json(ranked));
    const char *format = json_object_get_string_member(cli_outcome_json(ranked), "recommended");
    const char *container = json_object_get_string_member(shipped, "container");
    g_assert_cmpstr(json_object_get_string_member(shipped, "format"), ==, format);

    g_autofree char *batching = g_strdup_printf("%s -o out/ --overwrite --pick -q fast %s", file, options);
    g_autofree char *output = g_strdup_printf("out/a.%s", container),
                    *alone = g_strdup_printf("one.%s", container);
    g_autoptr(CliOutcome) batch = convert_batch(folder, batching, 0);
    JsonObject *row = row_for(batch, output);
    g_assert_cmpstr(json_object_get_string_member(row, "format"), ==, format);
    g_assert_true(json_node_equal(json_object_get_member(row, "psnr_needed_db"),
                                  json_object_get_member(shipped, "score_db")));
    g_assert_cmpint(json_object_get_int_member(row, "memory_bytes"), ==,
                    json_object_get_int_member(shipped, "memory_bytes"));

    g_autofree char *single = g_strdup_printf("convert %s -o %s --pick -q fast %s", file, alone, options);
    cli_outcome_free(run_json(folder, single, 0));
    test_assert_same_file(folder, alone, output);
    g_autoptr(GBytes) written = test_read(folder, alone);
    if (strstr(options, "--zstd"))
        g_assert_cmpint(json_object_get_int_member(shipped, "download_bytes"), ==, g_bytes_get_size(written));
    return g_intern_string(format);
}

static void test_one_answer(void)
{
    g_autofree char *folder = test_folder();
    paint(folder, "a.png", 64, 48, 1);
    for (const MsTarget *target = ms_targets; target->name; target++) {
        g_autofree char *option = g_strconcat("-t ", target->name, NULL);
        agreed_pick(folder, "a.png", option);
    }
    g_assert_cmpstr(agreed_pick(folder, "a.png", "--bar -20"), ==, "bc1");
    g_assert_cmpstr(agreed_pick(folder, "a.png", "--bar 20"), ==, "bc7");
    g_assert_cmpstr(agreed_pick(folder, "a.png", "--kind lookup"), ==, "rgba8");
    agreed_pick(folder, "a.png", "-t mobile-astc --zstd --max-size 32");
    agreed_pick(folder, "a.png", "-t desktop --rdo 60");

    test_cli_ok(folder, "convert", "a.png", "-o", "a.dds", "-f", "bc3", NULL);
    g_assert_cmpstr(agreed_pick(folder, "a.dds", "-t desktop"), ==, "bc3");
}

static void test_rank_lists(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 32, 32, TRUE);
    test_save(art, folder, "a.png");
    g_autoptr(CliOutcome) both = run_json(folder, "rank a.png", 0);
    JsonArray *targets = json_object_get_array_member(cli_outcome_json(both), "targets");
    g_assert_cmpuint(json_array_get_length(targets), ==, 2);
    g_assert_cmpstr(json_object_get_string_member(json_array_get_object_element(targets, 1), "target"), ==,
                    "mobile");
    JsonArray *candidates = json_object_get_array_member(cli_outcome_json(both), "candidates");
    gint64 widths = 0;
    for (guint i = 0; i < json_array_get_length(candidates); i++)
        widths |= json_object_get_int_member(json_array_get_object_element(candidates, i), "width");
    g_assert_cmpint(widths, ==, 32 + 16 + 8);

    g_autoptr(CliOutcome) text =
        cli_outcome_demand(test_cli(folder, "rank", "a.png", "-t", "desktop", NULL), 0);
    g_assert_nonnull(strstr(text->out, "* bc7"));
    cli_assert_refused(test_cli(folder, "rank", "a.png", "-t", "android-etc1", NULL), 1, "it has alpha");
    cli_assert_refused(test_cli(folder, "rank", "a.png", "-f", "bc1", NULL), 2, "--format");
    cli_assert_refused(test_cli(folder, "rank", "a.png", "-f", "bc9", NULL), 2, "“mipsmith-cli formats”");
    cli_assert_refused(test_cli(folder, "rank", "a.png", "--bar", "21", NULL), 2, "-20 to 20");
}

/* Each fault's name, with the memory that it wastes after it if there is any. */
static char *diagnosis_of(const char *folder, const char *file, const char *options)
{
    g_autofree char *line = g_strstrip(g_strdup_printf("info %s %s", file, options));
    g_autoptr(CliOutcome) outcome = run_json(folder, line, 0);
    JsonArray *files = json_object_get_array_member(cli_outcome_json(outcome), "files");
    JsonArray *faults = json_object_get_array_member(json_array_get_object_element(files, 0), "diagnosis");
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(faults); i++) {
        JsonObject *fault = json_array_get_object_element(faults, i);
        int wasted = (int)json_object_get_int_member(fault, "wasted_bytes");
        g_string_append_printf(names, "%s%s", i ? " " : "", json_object_get_string_member(fault, "fault"));
        if (wasted)
            g_string_append_printf(names, " %d", wasted);
        g_assert_cmpstr(json_object_get_string_member(fault, "cost"), !=, "");
    }
    return g_string_free(names, FALSE);
}

static void test_diagnosis(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) flat = test_solid(32, 32, 0x8080ffff), tall = test_solid(4096, 1028, 0x336699ff);
    ms_plane_row(ms_image_plane(tall, 0, 0), 1027)[3] = 0;
    test_save(flat, folder, "normal.png");
    test_save(tall, folder, "tall.tga");
    paint(folder, "art.png", 32, 32, 1);
    paint(folder, "odd.png", 30, 32, 1);
    static const struct {
        const char *making, *file, *targets, *faults;
    } cases[] = {
        {"art.png", "a.dds", "-t desktop,godot", ""},
        {"normal.png", "a_normal.dds", "", ""},
        {"normal.png -f bc7 --role color", "a_normal.dds", "", "srgb-data"},
        {"art.png --role color", "a_orm.ktx2", "", "srgb-data"},
        {"art.png --no-mips", "a.dds", "", "no-mips"},
        {"art.png --no-mips -f bc1", "a.dds", "-t raylib", ""},
        {"art.png --no-mips -f rgba8", "a.dds", "", "no-mips uncompressed 3072"},
        {"art.png --no-mips -f rgba8", "a.ktx", "-t mobile", "no-mips uncompressed 3584"},
        {"art.png --no-mips -f bc3", "a.dds", "", "no-mips unused-alpha 512"},
        {"tall.tga --no-mips -f bc3 -q fast", "a.dds", "", "no-mips"},
        {"odd.png", "a.dds", "", "sides"},
        {"odd.png", "a.ktx", "", ""},
        {"odd.png", "a.dds", "-t unity,mobile", "target sides"},
        {"art.png -f bc1 --dx10", "a.dds", "-t threejs", "target"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *making = g_strdup_printf("convert %s -o %s", cases[i].making, cases[i].file);
        cli_outcome_free(run_json(folder, making, 0));
        g_autofree char *faults = diagnosis_of(folder, cases[i].file, cases[i].targets);
        g_test_message("%s", making);
        g_assert_cmpstr(faults, ==, cases[i].faults);
    }
}

static void test_rank_of_blocks_that_are_only_read(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) blocks = test_noise("eac-rs", 16, 16, 1);
    test_save(blocks, folder, "a.ktx");
    g_autoptr(CliOutcome) ranked = run_json(folder, "rank a.ktx -t mobile", 0);
    g_assert_cmpstr(json_object_get_string_member(cli_outcome_json(ranked), "recommended"), ==, "eac-rs");
}

/* As a large supercompressed KTX2 is read. Its first rows cannot tell that alpha is never used. */
static void test_diagnosis_of_a_sketch(void)
{
    g_autoptr(MsImage) flat = test_solid(64, 16, 0x8080ffff);
    MsImage *rows = test_encode(test_cpu(), flat, "bc3", MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) image = ms_image_new_for_sketch((MsShape){rows->shape.format, 64, 64, 7}, rows);
    image->type = "KTX2";
    image->space = MS_SPACE_SRGB;
    g_autoptr(GArray) faults = ms_diagnose(&(MsSource){image, "a_normal.ktx2"}, 0, test_cpu(), NULL);
    g_assert_cmpuint(faults->len, ==, 1);
    g_assert_cmpstr(g_array_index(faults, MsFault, 0).value, ==, "normal");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/advice/one-answer", test_one_answer);
    g_test_add_func("/advice/rank-lists", test_rank_lists);
    g_test_add_func("/advice/diagnosis", test_diagnosis);
    g_test_add_func("/advice/rank-of-blocks-that-are-only-read", test_rank_of_blocks_that_are_only_read);
    g_test_add_func("/advice/diagnosis-of-a-sketch", test_diagnosis_of_a_sketch);
    return g_test_run();
}
