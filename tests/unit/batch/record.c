#include "core/batch/record.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

static const char *const names[] = {"a.dds", "tab\there\n\xFF.dds", "sub/c.dds"};

static void add(MsRecord *record, const char *name, guint64 digest, guint64 stamp)
{
    g_assert_true(ms_record_add(record, name, &(MsEntry){{digest, stamp}, {7, 8}, 9, "some\tfigures"}, NULL));
}

/* As a run that starts now would find it. */
static gboolean is_known(const char *folder, const char *name, guint64 digest)
{
    g_autoptr(MsRecord) record = ms_record_new(folder);
    g_auto(MsEntry) entry = {0};
    ms_record_catch_up(record);
    if (!ms_record_find(record, name, (MsFingerprint){digest}, &entry))
        return FALSE;
    g_assert_true(entry.source.digest == 7 && entry.source.stamp == 8 && entry.recipe == 9);
    g_assert_cmpstr(entry.figures, ==, "some\tfigures");
    return TRUE;
}

static GBytes *sound_record(const char *folder)
{
    g_autoptr(MsRecord) record = ms_record_new(folder);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        add(record, names[i], i + 1, 0);
    return test_read(folder, MS_RECORD_NAME);
}

static void test_cut_anywhere(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(GBytes) whole = sound_record(folder);
    const char *text = g_bytes_get_data(whole, NULL);
    for (gsize size = 0, ends = 0; size < g_bytes_get_size(whole); ends += text[size++] == '\n') {
        test_write(folder, MS_RECORD_NAME, text, (gssize)size);
        g_autoptr(MsRecord) record = ms_record_new(folder);
        add(record, "next.dds", 4, 0);
        g_assert_true(is_known(folder, "next.dds", 4));
        for (gsize i = 0; i + 1 < ends; i++)
            g_assert_true(is_known(folder, names[i], i + 1));
    }
}

static void test_damaged_anywhere(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(GBytes) whole = sound_record(folder);
    gsize size = g_bytes_get_size(whole);
    for (gsize at = strlen("mipsmith-record 1\n"); at < size; at++) {
        g_autofree char *text = g_memdup2(g_bytes_get_data(whole, NULL), size);
        int lines_hit = text[at] == '\n' ? 2 : 1, known = 0;
        text[at] ^= 1;
        test_write(folder, MS_RECORD_NAME, text, (gssize)size);
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
            known += is_known(folder, names[i], i + 1);
        g_assert_cmpint(known, >=, (int)G_N_ELEMENTS(names) - lines_hit);
    }
}

/* Writes that never land must not push out the file that is there, nor tidying lose another run's lines. */
static void test_stays_small_and_true(void)
{
    g_autofree char *folder = test_folder();
    g_autoptr(MsRecord) one = ms_record_new(folder), other = ms_record_new(folder);
    add(one, "a.dds", 1, 11);
    for (guint64 digest = 2; digest < 100; digest++) {
        g_autofree char *name = g_strdup_printf("%d.dds", (int)(digest % 3));
        add(other, name, digest, digest);
        add(one, "a.dds", digest, 0);
        ms_record_tidy(digest % 2 ? one : other);
        g_assert_true(is_known(folder, name, digest) && is_known(folder, "a.dds", digest));
    }
    g_autoptr(GBytes) file = test_read(folder, MS_RECORD_NAME);
    g_assert_true(is_known(folder, "a.dds", 1));
    g_assert_cmpuint(g_bytes_get_size(file), <, 4000);
    g_assert_null(ms_record_trouble(one));
    g_assert_null(ms_record_trouble(other));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/record/cut-anywhere", test_cut_anywhere);
    g_test_add_func("/record/damaged-anywhere", test_damaged_anywhere);
    g_test_add_func("/record/stays-small-and-true", test_stays_small_and_true);
    return g_test_run();
}
