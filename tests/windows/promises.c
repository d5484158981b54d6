/* What the tool promises, where Windows differs: in its paths, wildcards and sharing of files. */
#include "core/base/file.h"
#include "tests/cli/batch_common.h"

#include <windows.h>

static wchar_t *wide_path(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
}

static void test_an_input_by_any_name(void)
{
    g_autofree char *folder = test_folder();
    paint(folder, "Größe/a long name.png", 8, 8, 0);
    paint(folder, "copy.png", 8, 8, 0);
    g_autofree wchar_t *input = wide_path(folder, "Größe/a long name.png"),
                       *link = wide_path(folder, "link.png");
    g_assert_true(CreateHardLinkW(link, input, NULL));
    wchar_t brief[MAX_PATH];
    g_assert_true(GetShortPathNameW(input, brief, MAX_PATH));
    g_autofree char *shortened = g_utf16_to_utf8(brief, -1, NULL, NULL, NULL);
    g_autofree char *whole = g_strconcat(folder, "\\Größe\\a long name.png", NULL);
    g_autofree char *extended = g_strconcat("\\\\?\\", whole, NULL);
    const char *names[] = {"GRÖßE\\A LONG NAME.PNG",
                           "Größe\\..\\Größe/a long name.png",
                           "link.png",
                           shortened,
                           whole,

                           extended};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        cli_assert_refused(test_cli(folder, "convert", "Größe/a long name.png", "-o", names[i], "--flip-y",
                                    "--overwrite", NULL),
                           1, "is an input");
    test_assert_same_file(folder, "Größe/a long name.png", "copy.png");
}

static void test_long_and_foreign_names(void)
{
    g_autofree char *folder = test_folder(), *part = g_strnfill(100, 'x');
    paint(folder, "art/石 🪨 Ωμέγα.png", 8, 8, 0);
    g_autofree char *deep = g_strjoin("\\", folder, part, part, "Überlänge", part, "", NULL);
    test_cli_ok(folder, "convert", "art", "-o", deep, "-f", "rgba8", "--no-mips", NULL);
    g_autofree char *texture = g_strconcat(deep, "石 🪨 Ωμέγα.dds", NULL);
    g_assert_true(ms_is_ordinary_file(texture));
    g_autoptr(CliOutcome) again =
        test_cli(folder, "convert", "art", "-o", deep, "-f", "rgba8", "--no-mips", NULL);
    g_assert_nonnull(strstr(again->out, "1 unchanged"));
    g_autoptr(CliOutcome) info = cli_outcome_demand(test_cli(folder, "info", texture, NULL), 0);
    g_assert_nonnull(strstr(info->out, "石 🪨 Ωμέγα.dds"));
    g_assert_cmpint(test_shell(folder, "rm -r xxx*", NULL), ==, 0);
}

static void test_letter_case_does_not_count(void)
{
    g_autofree char *folder = new_library(2, 8);
    g_assert_cmpint(convert_and_count(folder, "art -o art\\out -f bc1", 0, "written"), ==, 2);
    g_assert_cmpint(convert_and_count(folder, "ART\\ -o Art/OUT -f bc1", 0, "unchanged"), ==, 2);
    g_assert_cmpint(test_shell(folder, "mv art/sub art/SUB", NULL), ==, 0);
    g_assert_cmpint(convert_and_count(folder, "art -o art/out -f bc3", 0, "written"), ==, 2);
    g_assert_cmpint(count_files(folder, "art/out"), ==, 2 + 1);
}

static void test_wildcards(void)
{
    g_autofree char *folder = new_library(4, 8);
    paint(folder, "art/.hidden.png", 8, 8, 0);
    paint(folder, "art/other.tga", 8, 8, 0);
    g_assert_cmpint(convert_and_count(folder, "art\\*.PNG -o a -f bc1", 0, "written"), ==, 2);
    g_assert_cmpint(convert_and_count(folder, "a?t/*/?.png art/*.tga -o b -f bc1", 0, "written"), ==, 3);
    cli_assert_refused(test_cli(folder, "info", "art/*.exr", NULL), 1, "art/*.exr");
}

static void test_output_is_open_elsewhere(void)
{
    g_autofree char *folder = new_library(1, 8);
    cli_outcome_free(convert_batch(folder, "art/0.png -o a.dds -f bc1", 0));
    cli_outcome_free(convert_batch(folder, "art/0.png -o b.dds -f bc1", 0));
    g_autofree wchar_t *path = wide_path(folder, "a.dds");
    HANDLE held = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    CliOutcome *outcome = test_cli(folder, "convert", "art/0.png", "-o", "a.dds", "-f", "bc3", NULL);
    g_assert_true(CloseHandle(held));
    cli_assert_refused(outcome, 1, "another program has it open");
    test_assert_same_file(folder, "a.dds", "b.dds");
    g_assert_cmpint(count_files(folder, "."), ==, 3);
}

/* Tab completes a folder with a backslash before the closing quote. */
static void test_completed_folder(void)
{
    g_autofree char *folder = test_folder();
    paint(folder, "my art/a.png", 8, 8, 0);
    g_autofree char *line =
        g_strdup_printf("\"%s\" convert \"my art\\\" -o \"my out\\\" -f bc1", test_cli_path());
    PROCESS_INFORMATION started;
    g_assert_true(CreateProcessA(NULL, line, NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, folder,
                                 &(STARTUPINFOA){sizeof(STARTUPINFOA)}, &started));
    WaitForSingleObject(started.hProcess, INFINITE);
    g_assert_true(test_exists(folder, "my out/a.dds"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/windows/an-input-by-any-name", test_an_input_by_any_name);
    g_test_add_func("/windows/long-and-foreign-names", test_long_and_foreign_names);
    g_test_add_func("/windows/letter-case-does-not-count", test_letter_case_does_not_count);
    g_test_add_func("/windows/wildcards", test_wildcards);
    g_test_add_func("/windows/output-is-open-elsewhere", test_output_is_open_elsewhere);
    g_test_add_func("/windows/completed-folder", test_completed_folder);
    return g_test_run();
}
