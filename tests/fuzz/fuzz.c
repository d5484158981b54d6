#include "tests/fuzz/fuzz.h"

#include <sanitizer/asan_interface.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static const char *seed_folder;

/* A few bytes may ask for any size within the limits. Refusing the memory keeps runs quick, and
 * exercises what readers do without it. */
const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1:max_allocation_size_mb=32";
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    seed_folder = g_getenv("MIPSMITH_FUZZ_SEEDS");
    if (seed_folder)
        fuzz_make_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(GBytes) input = g_bytes_new_static(data, size);
    fuzz_read(input);
    return 0;
}

void fuzz_add_seed(GBytes *seed)
{
    static int count;
    g_autofree char *path = g_strdup_printf("%s/seed-%d", seed_folder, count++);
    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(seed, NULL), (gssize)g_bytes_get_size(seed),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_bytes_unref(seed);
}

static void check_line(const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_assert_null(strchr(text, '\n'));
}

void fuzz_check_outcome(MsImage *image, GError *error)
{
    g_assert_true(!image != !error);
    if (error) {
        check_line(error->message);
        g_error_free(error);
        return;
    }
    for (guint i = 0; i < image->facts->len; i++)
        check_line(((const MsFact *)image->facts->pdata[i])->value);
    for (guint i = 0; i < image->findings->len; i++)
        check_line(g_array_index(image->findings, MsNotice, i).text);
    for (int level = 0; level < image->shape.levels; level++) {
        for (int slice = 0; slice < ms_shape_slices(&image->shape, level); slice++) {
            const MsPlane *plane = ms_image_plane(image, level, slice);
            gsize row_size = (gsize)plane->width * (gsize)plane->texel_size;
            g_assert_cmpuint(row_size * plane->height, ==, ms_shape_plane_size(&image->shape, level));
            g_assert_null(
                __asan_region_is_poisoned(plane->data, plane->pitch * (plane->height - 1) + row_size));
        }
    }
    ms_image_unref(image);
}
