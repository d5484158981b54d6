/* The quality of ETC on real pictures. */
#include "core/picture/read.h"
#include "tests/unit/etc/art.h"

typedef struct {
    const char *format, *folder;
    MsChannels channels;
    double floors[MS_QUALITY_COUNT]; /* mean PSNR in dB */
} Floors;

/* No ETC1 encoder can pass 37.523 dB on Kodak. */
static const Floors rows[] = {
    {"etc1", "kodak", MS_RGB, {36.45, 37.42, 37.503}}, {"etc1", "color", MS_RGB, {36.4, 37.7, 37.8}},
    {"etc2", "kodak", MS_RGB, {36.8, 37.69, 37.78}},   {"etc2", "color", MS_RGB, {38.3, 39.45, 39.7}},
    {"etc2a", "alpha", MS_RGBA, {39.65, 41.25, 41.5}},
};

static MsImage *read_sample(const char *path)
{
    MsImage *image = ms_image_read(path, NULL, NULL, NULL);
    g_assert_nonnull(image);
    return image;
}

static void test_floors(gconstpointer data)
{
    const Floors *row = data;
    g_autofree char *folder = g_build_filename("corpus", row->folder, NULL);
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    for (MsQuality quality = 0; paths->len && quality < MS_QUALITY_COUNT; quality++) {
        double sum = 0;
        for (guint i = 0; i < paths->len; i++) {
            g_autoptr(MsImage) image = read_sample(paths->pdata[i]);
            sum += psnr_of(image, row->format, quality, NULL, row->channels);
        }
        g_test_message("%s: %.3f dB", ms_quality_name(quality), sum / paths->len);
        g_assert_cmpfloat(sum / paths->len, >=, row->floors[quality]);
    }
}

/* ETCPACK's slow perceptual mode gives 35.50 dB. */
static void test_elina(void)
{
    g_autofree char *path = test_sample_path("formats/pnm/elina.ppm");
    if (!path)
        return;
    g_autoptr(MsImage) image = read_sample(path);
    double psnr = psnr_of(image, "etc1", MS_QUALITY_BEST, NULL, MS_RGB);
    g_test_message("%.3f dB", psnr);
    g_assert_cmpfloat(psnr, >, 35.50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/etc1/elina", test_elina);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strdup_printf("/%s/floors/%s", rows[i].format, rows[i].folder);
        g_test_add_data_func(path, &rows[i], test_floors);
    }
    return g_test_run();
}
