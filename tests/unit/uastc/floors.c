/* The mean PSNR of each level, over every eighth row of blocks. */
#include "core/picture/read.h"
#include "tests/support/support.h"

#define STRIDE 8

typedef struct {
    const char *folder;
    MsChannels channels;
    double floors[MS_QUALITY_COUNT];
} Corpus;

static MsImage *some_rows(const MsImage *plain)
{
    const MsPlane *from = ms_image_plane(plain, 0, 0);
    MsImage *rows = test_solid(from->width, from->height / (4 * STRIDE) * 4, 0);
    for (int y = 0; y < rows->shape.height; y++)
        memcpy(ms_plane_row(ms_image_plane(rows, 0, 0), y), ms_plane_row(from, y / 4 * 4 * STRIDE + y % 4),
               4 * (gsize)from->width);
    return rows;
}

static void test_floors(gconstpointer data)
{
    const Corpus *corpus = data;
    g_autoptr(GPtrArray) paths = test_sample_files(corpus->folder);
    double sums[MS_QUALITY_COUNT] = {0};
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(MsImage) plain = ms_image_read(paths->pdata[i], NULL, NULL, NULL), rows = some_rows(plain);
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), rows, "uastc", quality, NULL);
            g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
            sums[quality] += test_psnr(rows, decoded, corpus->channels);
        }
    }
    for (MsQuality quality = 0; paths->len && quality < MS_QUALITY_COUNT; quality++) {
        g_test_message("%s: %.3f dB", ms_quality_name(quality), sums[quality] / paths->len);
        g_assert_cmpfloat(sums[quality] / paths->len, >=, corpus->floors[quality]);
    }
}

int main(int argc, char **argv)
{
    static const Corpus kodak = {"corpus/kodak", MS_RGB, {43.9, 44.15, 44.45}};
    static const Corpus color = {"corpus/color", MS_RGB, {48.52, 48.9, 49.45}};
    static const Corpus alpha = {"corpus/alpha", MS_RGBA, {46.63, 47.25, 47.8}};
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/uastc/floors/kodak", &kodak, test_floors);
    g_test_add_data_func("/uastc/floors/color", &color, test_floors);
    g_test_add_data_func("/uastc/floors/alpha", &alpha, test_floors);
    return g_test_run();
}
