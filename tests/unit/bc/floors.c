#include "core/picture/read.h"
#include "tests/unit/bc/blocks.h"

typedef struct {
    const char *format, *folder;
    double floors[MS_QUALITY_COUNT]; /* mean PSNR in dB */
} Floors;

static const Floors rows[] = {
    {"bc1", "kodak", {36.10, 36.54, 36.58}},
    {"bc1", "color", {39.8, 40.75, 40.85}},
    {"ycocg", "kodak", {42.3, 43.3, 43.45}},
    {"ycocg", "color", {44.5, 45.5, 45.6}},
};

static void test_floors(gconstpointer data)
{
    const Floors *row = data;
    g_autofree char *folder = g_build_filename("corpus", row->folder, NULL);
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    double means[MS_QUALITY_COUNT] = {0};
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(MsImage) image = ms_image_read(paths->pdata[i], NULL, NULL, NULL);
        g_assert_nonnull(image);
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) decoded = round_trip(image, row->format, quality, NULL);
            means[quality] += test_psnr(image, decoded, MS_RGB) / paths->len;
        }
    }
    for (MsQuality quality = 0; paths->len && quality < MS_QUALITY_COUNT; quality++)
        g_assert_cmpfloat(means[quality], >=, row->floors[quality]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strdup_printf("/bc/floors/%s/%s", rows[i].format, rows[i].folder);
        g_test_add_data_func(path, &rows[i], test_floors);
    }
    return g_test_run();
}
