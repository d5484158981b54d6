#include "core/base/output.h"
#include "core/recipe/command.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#ifdef G_OS_UNIX
#include <sys/resource.h>
#include <sys/stat.h>
#endif

static void test_recipe_round_trips(void)
{
    const char *values[] = {
        "etc2a", "best",       "normal",        "ktx2", "perceptual", "35",   "true",      "true", "3",
        "true",  "true",       "kaiser",        "wrap", "0.3",        "true", "ag01",      "gb",   "true",
        "512",   "power-of-2", "multiple-of-4", "true", "true",       "true", "pixel-art", "-3"};
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    for (int i = 0; ms_recipe_key(i); i++) {
        MsRecipe before = recipe;
        g_assert_cmpint(i, <, G_N_ELEMENTS(values));
        g_assert_false(ms_recipe_set(&recipe, ms_recipe_key(i)->name, "nonsense", NULL));
        g_assert_true(ms_recipe_equal(&recipe, &before));
        g_assert_true(ms_recipe_set(&recipe, ms_recipe_key(i)->name, values[i], NULL));
        g_autofree char *value = ms_recipe_get(&recipe, ms_recipe_key(i)->name);
        g_assert_cmpstr(value, ==, values[i]);
        g_assert_false(ms_recipe_equal(&recipe, &before));
        /* Each setting belongs to one part. */
        g_assert_cmpint(
            !ms_preparing_equal(&recipe.prepare, &before.prepare) +
                !ms_encoding_equal(&recipe.encode, &before.encode) +
                !ms_recipe_equal(&(MsRecipe){.write = recipe.write}, &(MsRecipe){.write = before.write}) +
                (memcmp(&recipe.choose, &before.choose, sizeof recipe.choose) != 0),
            ==, 1);
    }
}

static void test_command_is_quoted(void)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode.format = ms_format_find("bc1");
    recipe.prepare.flip_y = TRUE;
    g_autofree char *command =
        ms_command_for(NULL, (char *[]){"-it's $(x) `y`.png", NULL}, "a b.dds", &recipe, NULL);
#ifdef G_OS_WIN32
    g_assert_cmpstr(command, ==,
                    "mipsmith-cli convert './-it''s $(x) `y`.png' -o \"a b.dds\" -f bc1 --flip-y");
#else
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    const char *expected[] = {"mipsmith-cli", "convert", "./-it's $(x) `y`.png", "-o", "a b.dds", "-f", "bc1",
                              "--flip-y",     NULL};
    g_assert_cmpstrv(words, expected);
#endif
}

#ifdef G_OS_UNIX
static void test_failed_write_keeps_the_old_file(void)
{
    g_autofree char *folder = test_folder();
    g_autofree char *path = g_build_filename(folder, "x", NULL);
    test_write(folder, "x", "old", -1);
    chmod(path, 0640);
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    g_ptr_array_add(chunks, g_bytes_new_take(g_malloc0(2 << 20), 2 << 20));

    struct rlimit usual, small;
    getrlimit(RLIMIT_FSIZE, &usual);
    small = (struct rlimit){1 << 20, usual.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    gboolean written = ms_write_file(path, chunks, NULL, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(written);
    g_autoptr(GBytes) kept = test_read(folder, "x");
    g_assert_cmpuint(g_bytes_get_size(kept), ==, 3);
    g_assert_cmpint(test_count_entries(folder), ==, 1);

    struct stat status;
    g_assert_true(ms_write_file(path, chunks, NULL, NULL) && stat(path, &status) == 0);
    g_assert_cmpint(status.st_size, ==, 2 << 20);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
    g_assert_cmpint(test_count_entries(folder), ==, 1);
}
#endif

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recipe/round-trips", test_recipe_round_trips);
    g_test_add_func("/recipe/command-is-quoted", test_command_is_quoted);
#ifdef G_OS_UNIX
    g_test_add_func("/output/failed-write-keeps-the-old-file", test_failed_write_keeps_the_old_file);
#endif
    return g_test_run();
}
