/* What an earlier release stored still opens, and the commands in its manual still answer as they did. */
#include "tests/cli/batch_common.h"

static void copy_folder(const char *from, const char *to)
{
    g_autoptr(GDir) entries = g_dir_open(from, 0, NULL);
    g_assert_nonnull(entries);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(from, name, NULL), *inner = g_build_filename(to, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            copy_folder(path, inner);
            continue;
        }
        g_autoptr(GBytes) bytes = test_read(from, name);
        test_write(to, name, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
}

static char *copy_of_release(void)
{
    g_autofree char *from = g_build_filename(g_getenv("MIPSMITH_SOURCE_DIR"), "tests/released/0.1.0", NULL);
    char *folder = test_folder();
    copy_folder(from, folder);
    return folder;
}

/* Of a row in a list whose order is no promise; NULL in a list of another kind. */
static const char *name_of_row(JsonNode *row)
{
    static const char *const keys[] = {"output", "file", "key"};
    for (gsize i = 0; JSON_NODE_HOLDS_OBJECT(row) && i < G_N_ELEMENTS(keys); i++)
        if (json_object_has_member(json_node_get_object(row), keys[i]))
            return json_object_get_string_member(json_node_get_object(row), keys[i]);
    return NULL;
}

static JsonNode *find_row(JsonArray *rows, const char *name)
{
    for (guint i = 0; i < json_array_get_length(rows); i++)
        if (g_strcmp0(name_of_row(json_array_get_element(rows, i)), name) == 0)
            return json_array_get_element(rows, i);
    return NULL;
}

static void assert_value_holds(const char *key, JsonNode *then, JsonNode *now)
{
    /* Sentences may be reworded, and the sizes of packed files change with their packer. */
    static const char *const may_change[] = {"error", "label", "role_reason", "output_bytes", NULL};
    GType type = json_node_get_value_type(then);
    g_assert_cmpstr(g_type_name(json_node_get_value_type(now)), ==, g_type_name(type));
    /* psnr_needed_db has become the score, as the changelog says. */
    if (g_str_has_suffix(key, "_db") && !g_str_equal(key, "psnr_needed_db")) {
        g_assert_cmpfloat(json_node_get_double(now), >, json_node_get_double(then) - 0.2);
    } else if (type != G_TYPE_DOUBLE && !g_strv_contains(may_change, key)) {
        g_autofree char *old = json_to_string(then, FALSE), *new = json_to_string(now, FALSE);
        g_assert_cmpstr(new, ==, old);
    }
}

/* Today's answer may have more members, and no fewer. */
static void assert_holds(const char *key, JsonNode *then, JsonNode *now)
{
    if (!now || json_node_get_node_type(now) != json_node_get_node_type(then))
        g_error("“%s” is missing, or of another type", key);
    if (JSON_NODE_HOLDS_VALUE(then))
        assert_value_holds(key, then, now);
    if (JSON_NODE_HOLDS_OBJECT(then)) {
        JsonObjectIter members;
        const char *name;
        JsonNode *member;
        json_object_iter_init(&members, json_node_get_object(then));
        while (json_object_iter_next(&members, &name, &member))
            assert_holds(name, member, json_object_get_member(json_node_get_object(now), name));
    }
    for (guint i = 0; JSON_NODE_HOLDS_ARRAY(then) && i < json_array_get_length(json_node_get_array(then));
         i++) {
        JsonNode *row = json_array_get_element(json_node_get_array(then), i);
        if (name_of_row(row))
            assert_holds(name_of_row(row), row, find_row(json_node_get_array(now), name_of_row(row)));
        else
            g_assert_cmpuint(json_array_get_length(json_node_get_array(now)), >, i);
    }
}

static void replay(const char *folder, const char *transcript)
{
    g_autoptr(GBytes) bytes = test_read(folder, transcript);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_assert_nonnull(lines[0]);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 3);
        g_autofree char *command = g_strconcat(fields[0], " --json", NULL);
        g_test_message("%s", command);
        g_auto(GStrv) words = g_strsplit(command, " ", -1);
        g_autoptr(CliOutcome) outcome =
            cli_outcome_demand(test_cli_words(folder, words), (int)g_ascii_strtoll(fields[1], NULL, 10));
        g_autoptr(JsonNode) then = json_from_string(fields[2], NULL);
        cli_outcome_json(outcome);
        assert_holds(command, then, outcome->json);
    }
}

static void test_transcript(gconstpointer name)
{
    g_autofree char *folder = copy_of_release();
    replay(folder, name);
}

static void test_textures(void)
{
    g_autofree char *folder = copy_of_release(), *decoded = g_build_filename(folder, "decoded", NULL);
    replay(folder, "textures.txt");
    g_autoptr(GDir) entries = g_dir_open(decoded, 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autoptr(MsImage) then = test_load(decoded, name), now = test_load(folder, name);
        /* That release rounded ASTC as no GPU does. */
        g_assert_cmpfloat(test_max_difference(then, now, MS_RGBA), <=, strstr(name, ".astc") ? 1 : 0);

        g_autofree char *texture = g_strdup_printf("textures/%.*s", (int)strlen(name) - 4, name);
        g_test_message("%s is known as ours, and is replaced", texture);
        test_cli_ok(folder, "convert", "rock.png", "-q", "fast", "-o", texture, NULL);
    }
}

/* Outputs of another build are made again. Only the record lets them be replaced once a source changes, and
 * tells which of them has been edited. */
static void test_record(void)
{
    const char *words = "art -o out --preset textures.mipsmith --report out.html";
    g_autofree char *folder = copy_of_release();
    paint(folder, "art/wall.png", 24, 24, 1);
    g_autoptr(GBytes) other = test_read(folder, "textures/bc7.dds");
    test_write(folder, "out/desktop/wall_detail.dds", g_bytes_get_data(other, NULL),
               (gssize)g_bytes_get_size(other));
    g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 1);
    g_assert_cmpstr(text_in(outcome, "out/desktop/wall.dds", "state"), ==, "written");
    g_assert_cmpstr(text_in(outcome, "out/mobile/wall.ktx", "state"), ==, "written");
    g_assert_cmpstr(text_in(outcome, "out/desktop/wall_detail.dds", "state"), ==, "kept");
    g_assert_cmpint(total(outcome, "written") + total(outcome, "unchanged"), ==, 7);
    g_assert_cmpint(convert_and_count(folder, words, 1, "unchanged"), ==, 7);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/released/manual", "manual.txt", test_transcript);
    g_test_add_data_func("/released/presets", "presets.txt", test_transcript);
    g_test_add_func("/released/textures", test_textures);
    g_test_add_func("/released/record", test_record);
    return g_test_run();
}
