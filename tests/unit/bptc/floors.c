/* The mean PSNR of each level, which must not fall below that of the best comparable encoder. */
#include "core/picture/read.h"
#include "tests/support/support.h"

typedef struct {
    const char *folder;
    MsChannels channels;
    double floors[MS_QUALITY_COUNT];
} Corpus;

static void test_floors(gconstpointer data)
{
    const Corpus *corpus = data;
    g_autoptr(GPtrArray) paths = test_sample_files(corpus->folder);
    double sums[MS_QUALITY_COUNT] = {0};
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(MsImage) plain = ms_image_read(paths->pdata[i], NULL, NULL, &error);
        g_assert_no_error(error);
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, "bc7", quality, NULL);
            g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
            sums[quality] += test_psnr(plain, decoded, corpus->channels);
        }
    }
    for (MsQuality quality = 0; paths->len && quality < MS_QUALITY_COUNT; quality++) {
        g_test_message("%s: %.3f dB", ms_quality_name(quality), sums[quality] / paths->len);
        g_assert_cmpfloat(sums[quality] / paths->len, >=, corpus->floors[quality]);
    }
}

int main(int argc, char **argv)
{
    static const Corpus kodak = {"corpus/kodak", MS_RGB, {43.90, 45.35, 46.02}};
    static const Corpus color = {"corpus/color", MS_RGB, {48.2, 50.1, 51.8}};
    static const Corpus alpha = {"corpus/alpha", MS_RGBA, {45.86, 47.26, 48.68}};
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/bc7/floors/kodak", &kodak, test_floors);
    g_test_add_data_func("/bc7/floors/color", &color, test_floors);
    g_test_add_data_func("/bc7/floors/alpha", &alpha, test_floors);
    return g_test_run();
}
