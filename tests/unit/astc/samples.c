/* Files by other encoders decode as Mesa has them, and the mean PSNR of each level is at least that of
 * astcenc 5.6 at fast, medium and thorough. */
#include "core/picture/read.h"
#include "tests/support/mesa.h"
#include "tests/support/support.h"

static void test_files(void)
{
    int count = 0;
    for (const char *const *folder =
             (const char *[]){"formats/astc", "formats/dds", "formats/ktx", "formats/ktx2", NULL};
         *folder; folder++) {
        g_autoptr(GPtrArray) paths = test_sample_files(*folder);
        if (paths->len == 0)
            return;
        for (guint i = 0; i < paths->len; i++) {
            g_autofree char *name = g_path_get_basename(paths->pdata[i]);
            g_autoptr(MsImage) image =
                g_str_has_suffix(name, ".png") ? NULL : ms_image_read(paths->pdata[i], NULL, NULL, NULL);
            if (!image || image->shape.format->family != MS_FAMILY_ASTC ||
                image->shape.format->sample != MS_SAMPLE_U8)
                continue;
            g_test_message("%s", name);
            g_autoptr(MsImage) ours = test_decode(test_cpu(), image);
            g_autoptr(MsImage) mesa = test_mesa_decode(image);
            g_assert_cmpfloat(test_max_difference(ours, mesa, MS_RGBA), ==, 0);
            count++;
        }
    }
    g_assert_cmpint(count, >, 25);
}

static const struct {
    const char *folder;
    MsChannels channels;
} corpora[] = {
    {"corpus/kodak", MS_RGB}, {"corpus/color", MS_RGB}, {"corpus/alpha", MS_RGBA}, {"corpus/normal", MS_RG}};

typedef struct {
    const char *format;
    MsQuality quality;
    double floors[G_N_ELEMENTS(corpora)];
} Row;

static double psnr_of(const char *path, const Row *row, MsChannels channels, gboolean by_mesa)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) file = ms_image_read(path, NULL, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(MsImage) plain = test_encode(test_cpu(), file, "rgba8", MS_QUALITY_FAST, NULL);
    MsPlane *plane = ms_image_plane(plain, 0, 0);
    for (gsize i = 0; channels == MS_RG && i < ms_plane_size(plane); i += 4)
        memcpy(plane->data + i + 2, (guint8[]){0, 255}, 2);
    plain->space = MS_SPACE_LINEAR;
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, row->format, row->quality, NULL);
    g_autoptr(MsImage) decoded = by_mesa ? test_mesa_decode(blocks) : test_decode(test_cpu(), blocks);
    return test_psnr(plain, decoded, channels);
}

static void test_floors(gconstpointer data)
{
    const Row *row = data;
    if (row->quality == MS_QUALITY_BEST && !g_test_slow()) {
        g_test_skip("the best level takes minutes; run with -m slow");
        return;
    }
    for (gsize c = 0; c < G_N_ELEMENTS(corpora); c++) {
        g_autoptr(GPtrArray) paths = test_sample_files(corpora[c].folder);
        if (paths->len == 0)
            return;
        double sum = 0;
        /* Mesa takes longer than the encoder, and our decoder is held equal to it. */
        for (guint i = 0; i < paths->len; i++)
            sum += psnr_of(paths->pdata[i], row, corpora[c].channels, i == 0 || g_test_slow());
        g_test_message("%s: %.3f dB", corpora[c].folder, sum / paths->len);
        g_assert_cmpfloat(sum / paths->len, >=, row->floors[c]);
    }
}

int main(int argc, char **argv)
{
    static const Row rows[] = {
        {"astc4x4", MS_QUALITY_FAST, {44.57, 49.86, 48.13, 47.86}},
        {"astc5x5", MS_QUALITY_FAST, {40.69, 44.44, 42.76, 44.71}},
        {"astc6x6", MS_QUALITY_FAST, {37.65, 41.46, 39.69, 42.54}},
        {"astc8x8", MS_QUALITY_FAST, {33.68, 37.59, 34.86, 39.18}},
        {"astc4x4", MS_QUALITY_NORMAL, {45.25, 50.97, 49.41, 49.17}},
        {"astc5x5", MS_QUALITY_NORMAL, {41.33, 45.88, 44.32, 45.55}},
        {"astc6x6", MS_QUALITY_NORMAL, {38.22, 42.60, 41.03, 43.16}},
        {"astc8x8", MS_QUALITY_NORMAL, {34.41, 38.69, 36.54, 39.57}},
        {"astc12x12", MS_QUALITY_NORMAL, {30.45, 34.22, 31.51, 33.15}},
        {"astc4x4", MS_QUALITY_BEST, {45.50, 51.57, 50.29, 49.46}},
        {"astc5x5", MS_QUALITY_BEST, {41.51, 46.96, 45.14, 45.76}},
        {"astc6x6", MS_QUALITY_BEST, {38.46, 43.71, 42.20, 43.34}},
        {"astc8x8", MS_QUALITY_BEST, {34.64, 39.34, 37.91, 39.74}},
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/astc/files", test_files);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path =
            g_strdup_printf("/astc/floors/%s/%s", ms_quality_name(rows[i].quality), rows[i].format);
        g_test_add_data_func(path, &rows[i], test_floors);
    }
    return g_test_run();
}
