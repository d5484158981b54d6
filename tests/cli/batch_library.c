/* That nothing is replaced or passed over in silence. */
#include "core/base/digest.h"
#include "core/base/file.h"
#include "core/batch/record.h"
#include "core/picture/read.h"
#include "tests/cli/batch_common.h"

static void shell(const char *folder, const char *line)
{
    g_autofree char *strict = g_strconcat("set -e; ", line, NULL);
    g_assert_cmpint(test_shell(folder, strict, NULL), ==, 0);
}

/* NULL if it was not passed over. */
static const char *reason_for(CliOutcome *outcome, const char *path)
{
    JsonArray *files = json_object_get_array_member(cli_outcome_json(outcome), "passed_over");
    for (guint i = 0; i < json_array_get_length(files); i++)
        if (g_str_equal(json_object_get_string_member(json_array_get_object_element(files, i), "input"),
                        path))
            return json_object_get_string_member(json_array_get_object_element(files, i), "reason");
    return NULL;
}

static void assert_needs_overwrite(const char *folder, const char *words, const char *file, const char *why)
{
    g_autoptr(GBytes) before = test_read(folder, file);
    g_autofree char *err = NULL, *insisting = g_strconcat(words, " --overwrite", NULL);
    g_assert_cmpint(finish_convert(start_convert(folder, words, NULL), &err), ==, 1);
    g_assert_nonnull(strstr(err, why));
    g_autoptr(GBytes) kept = test_read(folder, file);
    g_assert_true(g_bytes_equal(before, kept));
    g_assert_cmpint(finish_convert(start_convert(folder, insisting, NULL), NULL), ==, 0);
    g_autoptr(GBytes) replaced = test_read(folder, file);
    g_assert_false(g_bytes_equal(before, replaced));
}

static void test_foreign_and_read_only(void)
{
    g_autofree char *folder = new_library(2, 8);
    const char *names[] = {"a.dds", "a.ktx", "a.ktx2", "a.pkm", "a.astc"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *first = g_strconcat("art/0.png -o ", names[i], NULL),
                        *second = g_strconcat("art/sub/1.png -o ", names[i], NULL);
        g_autofree char *disown =
            g_strconcat("LC_ALL=C sed -i 's/MIPSMITH/SOMEBODY/; s/Mipsmith /Somebody /' ", names[i], NULL);
        g_autofree char *lock = g_strconcat("chmod a-w ", names[i], NULL);
        cli_outcome_free(convert_batch(folder, second, 0));
        cli_outcome_free(convert_batch(folder, first, 0));
        shell(folder, disown);
        if (i < 3)
            assert_needs_overwrite(folder, second, names[i], "did not write it; add --overwrite");
        cli_outcome_free(convert_batch(folder, second, 0));
        shell(folder, lock);
        assert_needs_overwrite(folder, first, names[i], "read-only; add --overwrite");
    }

    cli_outcome_free(convert_batch(folder, "art -o out", 0));
    shell(folder, "chmod a-w out/0.dds");
    g_assert_cmpint(convert_and_count(folder, "art -o out", 0, "unchanged"), ==, 2);
    assert_needs_overwrite(folder, "art -o out -f bc1", "out/0.dds", "read-only; add --overwrite");

    shell(folder, "{ printf 'YUV4MPEG2 W4 H4 F1:1 Ip C444\\nFRAME\\n'; head -c 48 /dev/zero; } >clip.y4m; "
                  "echo theirs >f0.dds; cp f0.dds f1.dds");
    g_autofree char *err = NULL;
    g_assert_cmpint(finish_convert(start_convert(folder, "clip.y4m -o f%d.dds", NULL), &err), ==, 1);
    g_assert_nonnull(strstr(err, "did not write it"));
    test_assert_same_file(folder, "f0.dds", "f1.dds");
}

static void test_two_libraries(void)
{
    g_autofree char *folder = test_folder();
    paint(folder, "P/rock.png", 8, 8, 1);
    paint(folder, "Q/rock.png", 8, 8, 2);
    cli_outcome_free(convert_batch(folder, "P -o out", 0));
    g_assert_cmpint(convert_and_count(folder, "Q -o out --dry-run", 1, "clash"), ==, 1);
    assert_needs_overwrite(folder, "Q -o out", "out/rock.dds",
                           "P/rock.png, which still exists; add --overwrite");

    /* The record follows a library that is renamed, and a project that moves. */
    shell(folder, "mv Q R");
    g_assert_cmpint(convert_and_count(folder, "R -o out", 0, "unchanged"), ==, 1);
    shell(folder, "mkdir moved; mv P R out moved");
    g_assert_cmpint(convert_and_count(folder, "moved/P -o moved/out", 1, "clash"), ==, 1);
    shell(folder, "rm -r moved/R");
    g_assert_cmpint(convert_and_count(folder, "moved/P -o moved/out", 0, "written"), ==, 1);
}

/* As the first release wrote it: with no source's path, and for another build. */
static void write_first_record(const char *folder, const char *output, const char *name)
{
    g_autofree char *file = g_build_filename(folder, output, name, NULL),
                    *record = g_build_filename(output, MS_RECORD_NAME, NULL);
    MsFingerprint print = {0};
    g_assert_true(ms_fingerprint_file(file, &print, NULL));
    g_autofree char *body =
        g_strdup_printf("%016" G_GINT64_MODIFIER "x\t%016x\t%016x\t%016x\t%016x\t%s\t"
                        "color\tbc7\t8\t8\t4\t1\t1\t1\t0\t0\t260\t40\t40\t0.1\twhy\ta notice",
                        print.digest, 0, 1, 0, 2, name);
    g_autofree char *text = g_strdup_printf("mipsmith-record 1\n%016" G_GINT64_MODIFIER "x\t%s\n",
                                            ms_digest(0, body, strlen(body)), body);
    test_write(folder, record, text, -1);
}

static void test_own_outputs(void)
{
    g_autofree char *folder = new_library(2, 8);
    cli_outcome_free(convert_batch(folder, "art -o art", 0));
    g_autoptr(CliOutcome) second = convert_batch(folder, "art -o second", 0);
    g_assert_cmpint(total(second, "written"), ==, 2);
    g_assert_cmpstr(reason_for(second, "art/sub/1.dds"), ==, "own_output");
    g_assert_cmpint(convert_and_count(folder, "art/sub -o third", 0, "written"), ==, 1);

    shell(folder, "rm -r art/sub");
    write_first_record(folder, "art", "0.dds");
    g_assert_cmpint(convert_and_count(folder, "art -o fourth", 0, "written"), ==, 1);
    g_autoptr(CliOutcome) upgraded = convert_batch(folder, "art -o art -f bc1", 0);
    g_assert_cmpstr(upgraded->err, ==, "");
    g_assert_cmpint(total(upgraded, "written"), ==, 1);
}

static void test_every_file_is_counted(void)
{
    if (test_skip_on_windows("Wine has no symbolic links"))
        return;
    g_autofree char *folder = new_library(2, 8);
    paint(folder, "art/textures/inside.png", 8, 8, 5);
    test_write(folder, "p", "[unused.*]\nskip = true\n[sub]\nno-mips = true\n[*.{png,tga}]\nno-mips = true\n",
               -1);
    shell(folder,
          "cd art; mkdir .git a b; for f in .git/x notes.txt textures/theirs.dds; do echo text >$f; done; "
          "cp 0.png unused.png; cp 0.png 0.png~; ln -s sub again; ln -s .. up; ln -s gone dead; "
          "ln -s ../b a/b; ln -s ../a b/a; : >empty.hdr; "
          "printf 'version https://git-lfs.github.com/spec/v1\\nsize 9\\n' >sky.pfm");
    static const char words[] = "art -o art/textures --preset p --report page.html";
    g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 1);
    const char *reasons[][2] = {
        {"art/.git", "hidden"},
        {"art/notes.txt", "not_a_picture"},
        {"art/textures/theirs.dds", "in_output"},
        {"art/unused.png", "skipped"},
        {"art/0.png~", "backup"},
        {"art/up", "link_loop"},
        {"art/dead", "broken_link"},
        {"art/a/b/a", "link_loop"},
        {"art/b/a/b", "link_loop"},
    };
    g_autoptr(GBytes) report = test_read(folder, "page.html");
    const char *page = g_bytes_get_data(report, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(reasons); i++) {
        g_assert_cmpstr(reason_for(outcome, reasons[i][0]), ==, reasons[i][1]);
        g_assert_nonnull(strstr(page, reasons[i][0]));
    }
    g_assert_cmpint(total(outcome, "passed_over"), ==, G_N_ELEMENTS(reasons));
    g_assert_cmpint(total(outcome, "written"), ==, 4);
    test_assert_same_file(folder, "art/textures/again/1.dds", "art/textures/sub/1.dds");
    g_assert_true(test_exists(folder, "art/textures/textures/inside.dds"));
    g_assert_nonnull(strstr(text_in(outcome, "art/textures/empty.dds", "error"), "empty"));
    g_assert_nonnull(strstr(text_in(outcome, "art/textures/sky.dds", "error"), "Git LFS"));
    g_assert_true(strstr(outcome->err, "[sub] matches no file; for a folder, write [sub/]") &&
                  strstr(page, "[sub/]"));
    g_assert_true(strstr(outcome->err, "[*.{png,tga}] matches no file") &&
                  !strstr(outcome->err, "[unused.*]"));

    g_autoptr(CliOutcome) table =
        test_cli(folder, "convert", "art", "-o", "art/textures", "--preset=p", "--device=cpu", NULL);
    g_assert_nonnull(strstr(table->out, "4 unchanged, 2 failed, 14 passed over"));
    g_assert_nonnull(strstr(table->out, "Not a picture that Mipsmith reads (1): art/notes.txt\n"));
}

static void test_only_our_report_is_replaced(void)
{
    g_autofree char *folder = new_library(1, 8);
    test_write(folder, "index.html", "<!DOCTYPE html>\n<html>\n<head>\n<title>Mine</title>", -1);
    assert_needs_overwrite(folder, "art -o out --dry-run --report index.html", "index.html", "not a report");
    cli_outcome_free(convert_batch(folder, "art -o out --report index.html", 0));
    shell(folder, "chmod a-w index.html");
    assert_needs_overwrite(folder, "art -o out --report index.html", "index.html", "read-only");
}

static void test_watch_follows_replaced_folders(void)
{
    g_autofree char *folder = test_folder();
    paint(folder, "in/x/y/b.png", 8, 8, 0);
    GSubprocess *process = start_convert(folder, "in -o out -f bc1 --watch", NULL);
    AWAIT(test_exists(folder, "out/x/y/b.dds"));
    const char *replacements[] = {"cp -r in/x copy; rm -r in/x; mv copy in/x", "mv in/x old; cp -r old in/x",
                                  "rm -r in/x; cp -r old in/x", "mv in/x in/z; cp -r in/z in/x",
                                  "cp -r in copy; mv in gone; mv copy in"};
    for (gsize i = 0; i < G_N_ELEMENTS(replacements); i++) {
        /* Each change must find the watcher at rest, or an earlier one's walk would see it. */
        g_usleep(700 * G_TIME_SPAN_MILLISECOND);
        shell(folder, replacements[i]);
        paint(folder, "next.png", 8, 8, (guint32)i + 1);
        cli_outcome_free(convert_batch(folder, "next.png -o next.dds -f bc1", 0));
        g_usleep(900 * G_TIME_SPAN_MILLISECOND);
        shell(folder, "cat next.png >in/x/y/b.png");
        AWAIT(same_content(folder, "out/x/y/b.dds", "next.dds"));
    }
    test_interrupt(process);
    g_assert_cmpint(finish_convert(process, NULL), ==, 130);
}

/* The memory limit rests on this figure, so it must not go by the file's size. */
static void test_foresees_a_textures_texels(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsImage) flat = test_solid(240, 240, 0x204060ff);
    test_save(flat, folder, "flat.png");
    const char *cases[][2] = {{"a.ktx2", "bc1"}, {"b.ktx2", "rgba8"}, {"c.astc", "astc12x12"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_cli_ok(folder, "convert", "flat.png", "-o", cases[i][0], "-f", cases[i][1], "--no-mips",
                    "--device=cpu", "--zstd", NULL);
        g_autoptr(GBytes) file = test_read(folder, cases[i][0]);
        g_assert_cmpuint(ms_image_foresee_size(file), >=, 240 * 240 * 4);
        g_assert_cmpuint(ms_image_foresee_size(file), <=, 240 * 240 * 5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/foreign-and-read-only", test_foreign_and_read_only);
    g_test_add_func("/library/two-libraries", test_two_libraries);
    g_test_add_func("/library/own-outputs", test_own_outputs);
    g_test_add_func("/library/every-file-is-counted", test_every_file_is_counted);
    g_test_add_func("/library/only-our-report-is-replaced", test_only_our_report_is_replaced);
    g_test_add_func("/library/watch-follows-replaced-folders", test_watch_follows_replaced_folders);
    g_test_add_func("/library/foresees-a-textures-texels", test_foresees_a_textures_texels);
    return g_test_run();
}
