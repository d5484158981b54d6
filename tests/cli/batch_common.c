#include "tests/cli/batch_common.h"

char *nth_name(const char *before, int index, const char *after)
{
    return g_strdup_printf("%s%s%d%s", before, index % 2 ? "sub/" : "", index, after);
}

void paint(const char *folder, const char *name, int width, int height, guint32 seed)
{
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, width, height, FALSE);
    guint8 *texels = ms_image_plane(art, 0, 0)->data;
    for (int i = 0; i < 4 * width; i++)
        texels[i] = i % 4 == 3 ? 255 : (guint8)(seed * 37 + (guint)i * 5);
    test_save(art, folder, name);
}

char *new_library(int count, int side)
{
    char *folder = test_folder();
    for (int i = 0; i < count; i++) {
        g_autofree char *name = nth_name("art/", i, ".png");
        paint(folder, name, side, side, (guint32)i);
    }
    return folder;
}

GSubprocess *start_convert(const char *folder, const char *words, GSpawnChildSetupFunc set_up)
{
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, test_cli_path(), "convert", "--device=cpu", NULL);
    g_strv_builder_addv(builder, (const char **)split);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, folder);
#ifdef G_OS_UNIX
    g_subprocess_launcher_set_child_setup(launcher, set_up, NULL, NULL);
#endif
    g_autoptr(GError) error = NULL;
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, &error);
    g_assert_no_error(error);
    return process;
}

static int collect(GSubprocess *process, char **out, char **err)
{
    g_assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, out, err, NULL));
    int status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process) : -1;
    g_object_unref(process);
    return status;
}

int finish_convert(GSubprocess *process, char **err)
{
    g_autofree char *out = NULL, *unwanted = NULL;
    return collect(process, &out, err ? err : &unwanted);
}

CliOutcome *convert_batch(const char *folder, const char *words, int status)
{
    g_autofree char *all = g_strconcat(words, " --json", NULL);
    CliOutcome *outcome = g_new0(CliOutcome, 1);
    outcome->status = collect(start_convert(folder, all, NULL), &outcome->out, &outcome->err);
    return cli_outcome_demand(outcome, status);
}

gint64 total(CliOutcome *outcome, const char *state)
{
    return json_object_get_int_member(json_object_get_object_member(cli_outcome_json(outcome), "totals"),
                                      state);
}

gint64 convert_and_count(const char *folder, const char *words, int status, const char *state)
{
    g_autoptr(CliOutcome) outcome = convert_batch(folder, words, status);
    return total(outcome, state);
}

JsonObject *row_for(CliOutcome *outcome, const char *output)
{
    JsonArray *files = json_object_get_array_member(cli_outcome_json(outcome), "files");
    for (guint i = 0; i < json_array_get_length(files); i++)
        if (g_str_equal(json_object_get_string_member(json_array_get_object_element(files, i), "output"),
                        output))
            return json_array_get_object_element(files, i);
    g_error("no row for %s in %s", output, outcome->out);
}

const char *text_in(CliOutcome *outcome, const char *output, const char *key)
{
    return json_object_get_string_member(row_for(outcome, output), key);
}

int count_files(const char *folder, const char *name)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    int count = 0;
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GDir) dir = g_dir_open(paths->pdata[i], 0, NULL);
        count += g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR);
        for (const char *entry = NULL; dir && (entry = g_dir_read_name(dir));)
            g_ptr_array_add(paths, g_build_filename(paths->pdata[i], entry, NULL));
    }
    return count;
}

gboolean same_content(const char *folder, const char *a, const char *b)
{
    g_autoptr(GBytes) first = test_read(folder, a), second = test_read(folder, b);
    return g_bytes_equal(first, second);
}
