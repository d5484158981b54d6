#include "tests/support/files.h"

#include "core/picture/read.h"
#include "core/texture/save.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>

static char *path_for_writing(const char *folder, const char *name)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777);
    return path;
}

void test_save(MsImage *image, const char *folder, const char *name)
{
    g_autofree char *path = path_for_writing(folder, name);
    g_autoptr(GError) error = NULL;
    ms_image_save(image, path, NULL, test_cpu(), &error);
    g_assert_no_error(error);
}

MsImage *test_load(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    MsImage *image = ms_image_read(path, NULL, NULL, &error);
    g_assert_no_error(error);
    return image;
}

void test_write(const char *folder, const char *name, gconstpointer data, gssize size)
{
    g_autofree char *path = path_for_writing(folder, name);
    FILE *file = g_fopen(path, "wb");
    gsize count = size < 0 ? strlen(data) : (gsize)size;
    g_assert_true(file && (count == 0 || fwrite(data, count, 1, file) == 1) && fclose(file) == 0);
}

GBytes *test_read(const char *folder, const char *name)
{
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    GBytes *bytes = g_file_load_bytes(file, NULL, NULL, &error);
    /* Windows turns such a reader away during the moment in which a file is renamed. */
    for (int tries = 0; tries < 100 && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
         tries++) {
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
        g_clear_error(&error);
        bytes = g_file_load_bytes(file, NULL, NULL, &error);
    }
    g_assert_no_error(error);
    return bytes;
}

gboolean test_exists(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

void test_assert_same_file(const char *folder, const char *a, const char *b)
{
    g_autoptr(GBytes) first = test_read(folder, a);
    g_autoptr(GBytes) second = test_read(folder, b);
    if (!g_bytes_equal(first, second))
        g_error("%s and %s differ", a, b);
}

int test_count_entries(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (dir && g_dir_read_name(dir))
        count++;
    return count;
}
