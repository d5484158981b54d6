/* Running a batch again, and that nothing is lost when a run goes wrong. */
#include "core/batch/record.h"
#include "tests/cli/batch_common.h"

#include <glib/gstdio.h>

#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#endif

#define RECORD "out/" MS_RECORD_NAME
#define MANY 40

/* Every output that exists is whole: it is that of one of the two folders. Returns how many exist. */
static int assert_whole(const char *folder, int count, const char *either, const char *other)
{
    int present = 0;
    for (int i = 0; i < count; i++) {
        g_autofree char *output = nth_name("out/", i, ".dds");
        g_autofree char *first = nth_name(either, i, ".dds"), *second = nth_name(other, i, ".dds");
        if (!test_exists(folder, output))
            continue;
        g_assert_true(same_content(folder, output, first) || same_content(folder, output, second));
        present++;
    }
    return present;
}

static char *library_with_references(int count, int side)
{
    char *folder = new_library(count, side);
    cli_outcome_free(convert_batch(folder, "art -o bc1 -f bc1", 0));
    cli_outcome_free(convert_batch(folder, "art -o bc3 -f bc3", 0));
    return folder;
}

static void test_skips_only_the_unchanged(void)
{
    g_autofree char *folder = new_library(3, 16);
    paint(folder, "art/rock.ppm", 16, 16, 1);
    g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    g_autoptr(CliOutcome) first = convert_batch(folder, "art -o out", 0),
                          second = convert_batch(folder, "art -o out", 0);
    g_assert_cmpint(total(second, "unchanged"), ==, 4);
    g_assert_cmpfloat(json_object_get_double_member(row_for(second, "out/0.dds"), "psnr_db"), ==,
                      json_object_get_double_member(row_for(first, "out/0.dds"), "psnr_db"));

    /* New content in the same inode, of the same size and with the old date. */
    const char *edit =
        "cp -p art/rock.ppm old && { head -c -12 old; printf 'other texels'; } >art/rock.ppm && "
        "touch -r old art/rock.ppm";
    g_assert_cmpint(test_shell(folder, edit, NULL), ==, 0);
    g_assert_cmpint(convert_and_count(folder, "art -o out", 0, "written"), ==, 1);

    g_assert_cmpint(test_shell(folder, "touch art/rock.ppm", NULL), ==, 0);
    g_assert_cmpint(convert_and_count(folder, "art -o out", 0, "written"), ==, 0);
    g_autofree char *output = g_build_filename(folder, "out/0.dds", NULL);
    g_unlink(output);
    g_assert_cmpint(convert_and_count(folder, "art -o out", 0, "written"), ==, 1);
    g_assert_cmpint(convert_and_count(folder, "art -o out -q fast", 0, "written"), ==, 4);
}

static void test_keeps_the_work_of_others(void)
{
    g_autofree char *folder = library_with_references(3, 16);
    test_write(folder, "theirs", "made by hand", -1);
    test_write(folder, "out/0.dds", "made by hand", -1);
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc1 --dry-run", 1, "kept"), ==, 1);
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc1", 1, "written"), ==, 2);
    test_write(folder, "out/2.dds", "made by hand", -1);
    g_autoptr(CliOutcome) outcome = convert_batch(folder, "art -o out -f bc3", 1);
    g_assert_nonnull(strstr(outcome->err, "out/2.dds was changed after Mipsmith wrote it; add --overwrite"));
    test_assert_same_file(folder, "theirs", "out/0.dds");
    test_assert_same_file(folder, "theirs", "out/2.dds");
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc3 --overwrite", 0, "written"), ==, 2);
    g_assert_cmpint(assert_whole(folder, 3, "bc3/", "bc3/"), ==, 3);

    test_cli_ok(folder, "convert", "art/0.png", "-o", "art/0.dds", "-f", "bc1", NULL);
    cli_outcome_free(convert_batch(folder, "art -o art -f bc3 --overwrite", 1));
    cli_outcome_free(convert_batch(folder, "art/0.dds -o art -f bc3 --overwrite", 1));
    test_assert_same_file(folder, "art/0.dds", "bc1/0.dds");
}

static void test_lost_record(void)
{
    g_autofree char *folder = library_with_references(4, 16);
    g_autofree char *record = g_build_filename(folder, RECORD, NULL);
    cli_outcome_free(convert_batch(folder, "art -o out -f bc1", 0));
    g_unlink(record);
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc3", 1, "kept"), ==, 4);
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc1", 0, "written"), ==, 4);
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc1", 0, "unchanged"), ==, 4);

    test_write(folder, RECORD, "\0\xff junk", 7);
    g_autoptr(CliOutcome) damaged = convert_batch(folder, "art -o out -f bc1", 0),
                          mended = convert_batch(folder, "art -o out -f bc1", 0);
    g_assert_nonnull(strstr(damaged->err, "damaged"));
    g_assert_cmpstr(mended->err, ==, "");
    g_assert_cmpint(total(mended, "unchanged"), ==, 4);

    test_write(folder, RECORD, "mipsmith-record 2\nfrom the future\n", -1);
    test_write(folder, "future", "mipsmith-record 2\nfrom the future\n", -1);
    g_autoptr(CliOutcome) newer = convert_batch(folder, "art -o out -f bc1", 0);
    g_assert_nonnull(strstr(newer->err, "newer"));
    test_assert_same_file(folder, RECORD, "future");
    g_assert_cmpint(assert_whole(folder, 4, "bc1/", "bc1/"), ==, 4);
}

static guint64 stamp(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return ms_file_status(path, NULL).stamp;
}

/* Each round asks for bytes that no file has yet, so an output that was not known as ours would be kept. */
static void test_killed_at_random(void)
{
    g_autofree char *folder = new_library(MANY, 48);
    int killed = 0;
    for (int round = 0; round < 24; round++) {
        g_autofree char *words = g_strdup_printf("art -o out -f bc1 --max-size %d", 24 + round);
        g_autofree char *awaited = nth_name("out/", g_test_rand_int_range(0, MANY / 2), ".dds"), *err = NULL;
        guint64 before = stamp(folder, awaited);
        GSubprocess *process = start_convert(folder, words, NULL);
        AWAIT(stamp(folder, awaited) != before);
        g_usleep((gulong)g_test_rand_int_range(0, 1000));
        g_subprocess_force_exit(process);
        killed += finish_convert(process, &err) != 0;
        g_assert_null(strstr(err, "--overwrite"));
        g_autoptr(CliOutcome) readable = convert_batch(folder, "out -o nowhere --dry-run", 0);
        g_assert_cmpint(total(readable, "planned"), >, 0);
    }
    g_assert_cmpint(killed, >, 0);
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc1 --max-size 47", 0, "unchanged"), >, 0);
    test_write(folder, "out/.mipsmith-0123456789abcdef.tmp", "left by a killed run", -1);
    cli_outcome_free(convert_batch(folder, "art -o bc3 -f bc3", 0));
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc3", 0, "written"), ==, MANY);
    g_assert_cmpint(assert_whole(folder, MANY, "bc3/", "bc3/"), ==, MANY);
    g_assert_cmpint(count_files(folder, "out"), ==, MANY + 1);
}

static void test_ctrl_c(void)
{
    g_autofree char *folder = new_library(MANY, 256);
    GSubprocess *process = start_convert(folder, "art -o out -f bc7 -q best --threads 2", NULL);
    AWAIT(test_exists(folder, "out/0.dds"));
    test_interrupt(process);
    g_assert_cmpint(finish_convert(process, NULL), ==, 130);
    g_autoptr(CliOutcome) plan = convert_batch(folder, "art -o out -f bc7 -q best --dry-run", 0);
    g_assert_cmpint(total(plan, "planned"), >, 0);
    g_assert_cmpint(total(plan, "unchanged") + 1, ==, count_files(folder, "out"));
}

static void test_two_runs_at_once(void)
{
    g_autofree char *folder = library_with_references(MANY, 32);
    for (int round = 0; round < 4; round++) {
        GSubprocess *first = start_convert(folder, "art -o out -f bc1", NULL);
        GSubprocess *second = start_convert(folder, "art -o out -f bc3", NULL);
        g_assert_cmpint(finish_convert(first, NULL), ==, 0);
        g_assert_cmpint(finish_convert(second, NULL), ==, 0);
        g_assert_cmpint(assert_whole(folder, MANY, "bc1/", "bc3/"), ==, MANY);
    }
    g_autoptr(CliOutcome) last = convert_batch(folder, "art -o out -f bc1", 0);
    g_assert_cmpstr(last->err, ==, "");
    g_assert_cmpint(assert_whole(folder, MANY, "bc1/", "bc1/"), ==, MANY);
    g_assert_cmpint(count_files(folder, "out"), ==, MANY + 1);
}

#ifdef __linux__
static rlim_t room;

static void fill_disk(gpointer unused)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, room});
}

/* First the outputs do not fit, and then not even the record's next line. */
static void test_full_disk(void)
{
    g_autofree char *folder = library_with_references(3, 128);
    cli_outcome_free(convert_batch(folder, "art -o out -f bc1", 0));
    for (int round = 0; round < 2; round++) {
        g_autoptr(GBytes) record = test_read(folder, RECORD);
        g_autofree char *err = NULL;
        room = round == 0 ? 15000 : g_bytes_get_size(record) + 20;
        g_assert_cmpint(finish_convert(start_convert(folder, "art -o out -f bc3", fill_disk), &err), ==, 1);
        g_assert_nonnull(strstr(err, round == 0 ? "out/2.dds: cannot be written" : "cannot be noted"));
        g_assert_cmpint(assert_whole(folder, 3, "bc1/", "bc1/"), ==, 3);
        g_assert_cmpint(count_files(folder, "out"), ==, 3 + 1);
    }
    g_autoptr(CliOutcome) later = convert_batch(folder, "art -o out -f bc3", 0);
    g_assert_cmpstr(later->err, ==, "");
    g_assert_cmpint(assert_whole(folder, 3, "bc3/", "bc3/"), ==, 3);
}

/* Makes permissions bind root too; for others it fails, and they bind anyway. */
static void lose_privilege(gpointer unused)
{
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
}

static void test_read_only_folder(void)
{
    g_autofree char *folder = library_with_references(3, 16);
    cli_outcome_free(convert_batch(folder, "art -o out -f bc1", 0));
    const char *const names[] = {"out", "out/sub"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *locked = g_build_filename(folder, names[i], NULL), *err = NULL;
        g_chmod(locked, 0555);
        int unchanged = finish_convert(start_convert(folder, "art -o out -f bc1", lose_privilege), NULL);
        int changed = finish_convert(start_convert(folder, "art -o out -f bc3", lose_privilege), &err);
        g_chmod(locked, 0755);
        g_assert_cmpint(unchanged, ==, 0);
        g_assert_cmpint(changed, ==, 1);
        g_assert_nonnull(strstr(err, "Permission denied"));
        test_assert_same_file(folder, "out/sub/1.dds", "bc1/sub/1.dds");
        test_assert_same_file(folder, "out/2.dds", i == 0 ? "bc1/2.dds" : "bc3/2.dds");
    }
    g_assert_cmpint(convert_and_count(folder, "art -o out -f bc3", 0, "written"), ==, 1);
}
#endif

static void test_watch(void)
{
    g_autofree char *folder = library_with_references(3, 16), *err = NULL;
    test_write(folder, "art/broken.png", "\x89PNG", -1);
    GSubprocess *process = start_convert(folder, "art -o art/out -f bc1 --watch", NULL);
    AWAIT(test_exists(folder, "art/out/0.dds") && test_exists(folder, "art/out/2.dds"));
    paint(folder, "art/0.png", 16, 16, 2);
    AWAIT(same_content(folder, "art/out/0.dds", "bc1/2.dds"));
    paint(folder, "art/new/deep/a.png", 16, 16, 0);
    AWAIT(test_exists(folder, "art/out/new/deep/a.dds"));
    paint(folder, "art/broken.png", 16, 16, 0);
    AWAIT(test_exists(folder, "art/out/broken.dds"));
    test_interrupt(process);
    g_assert_cmpint(finish_convert(process, &err), ==, 130);
    g_assert_nonnull(strstr(err, "broken.png"));
    test_assert_same_file(folder, "art/out/broken.dds", "bc1/0.dds");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/batch/skips-only-the-unchanged", test_skips_only_the_unchanged);
    g_test_add_func("/batch/keeps-the-work-of-others", test_keeps_the_work_of_others);
    g_test_add_func("/batch/lost-record", test_lost_record);
    g_test_add_func("/batch/killed-at-random", test_killed_at_random);
    g_test_add_func("/batch/ctrl-c", test_ctrl_c);
    g_test_add_func("/batch/two-runs-at-once", test_two_runs_at_once);
#ifdef __linux__
    g_test_add_func("/batch/full-disk", test_full_disk);
    g_test_add_func("/batch/read-only-folder", test_read_only_folder);
#endif
    g_test_add_func("/batch/watch", test_watch);
    return g_test_run();
}
