/* Quality floors on real textures, and EAC files that another program wrote. */
#include "core/measure/measure.h"
#include "core/picture/read.h"
#include "tests/support/support.h"

typedef struct {
    const char *format, *folder;
    double floors[MS_QUALITY_COUNT]; /* mean dB; multi-exposure for HDR */
} Floors;

/* A picture that comes out exact would swamp the mean. */
#define MOST_DB 60

static MsImage *read_image(const char *path)
{
    g_autoptr(GError) error = NULL;
    MsImage *image = ms_image_read(path, NULL, NULL, &error);
    g_assert_no_error(error);
    return image;
}

static double psnr_at(MsImage *plain, const char *format, MsQuality quality)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, format, quality, NULL);
    MsMetrics metrics;
    ms_measure(test_cpu(), plain, blocks, 0, &(MsMeasureParams){blocks->channels}, &metrics, &error);
    g_assert_no_error(error);
    return MIN(metrics.psnr, MOST_DB);
}

static void test_floors(gconstpointer data)
{
    const Floors *row = data;
    g_autofree char *folder = g_build_filename("corpus", row->folder, NULL);
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    if (g_test_failed())
        return;
    double means[MS_QUALITY_COUNT] = {0};
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(MsImage) plain = read_image(paths->pdata[i]);
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++)
            means[quality] += psnr_at(plain, row->format, quality) / paths->len;
    }
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_test_message("%s: %.3f dB", ms_quality_name(quality), means[quality]);
        g_assert_cmpfloat(means[quality], >=, row->floors[quality]);
    }
}

static void test_eac_matches_expected_pictures(void)
{
    static const char *const kinds[] = {"R11", "RG11", "SIGNED_R11", "SIGNED_RG11"};
    g_autofree char *stem = test_sample_path("formats/ktx/conftestimage");
    for (gsize i = 0; stem && i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *path = g_strdup_printf("%s_%s_EAC.ktx", stem, kinds[i]);
        g_autofree char *expected_path = g_strdup_printf("%s_%s_EAC.expected.png", stem, kinds[i]);
        g_autoptr(MsImage) blocks = read_image(path);
        g_autoptr(MsImage) expected = read_image(expected_path);
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
        test_assert_same(decoded, expected);
    }
}

int main(int argc, char **argv)
{
    static const Floors rows[] = {
        {"bc4", "kodak", {43.85, 45.0, 45.2}},   {"bc4", "color", {48.55, 49.8, 49.95}},
        {"eac-r", "kodak", {44.35, 45.1, 45.4}}, {"eac-r", "color", {49.3, 50.15, 50.55}},
        {"bc6h", "hdr", {47.35, 49.1, 49.45}},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strdup_printf("/%s/floors/%s", rows[i].format, rows[i].folder);
        g_test_add_data_func(path, &rows[i], test_floors);
    }
    g_test_add_func("/eac/matches-expected-pictures", test_eac_matches_expected_pictures);
    return g_test_run();
}
