/* ETC1S's size and quality on real pictures. */
#include "core/picture/read.h"
#include "tests/unit/container/textures.h"

typedef struct {
    const char *folder;
    int stride; /* every so many pictures */
    struct {
        double psnr, bits; /* means, at --rdo 0 and 50 */
    } floors[2];
} Floors;

static const Floors rows[] = {
    {"kodak", 6, {{33.57, 2.015}, {32.39, 1.375}}},
    {"color", 4, {{36.46, 1.33}, {34.96, 0.46}}},
    {"alpha", 2, {{34.54, 0.985}, {33.79, 0.63}}},
};

static void test_floors(gconstpointer data)
{
    const Floors *row = data;
    g_autofree char *folder = g_build_filename("corpus", row->folder, NULL);
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    const char *format = g_str_equal(row->folder, "alpha") ? "etc1s-alpha" : "etc1s";
    for (int level = 0; paths->len && level < 2; level++) {
        double psnr = 0, bits = 0, count = 0;
        EncodeParams params = MS_ENCODE_PARAMS_DEFAULT;
        params.rdo = 50 * level;
        for (guint i = 0; i < paths->len; i += (guint)row->stride, count++) {
            g_autoptr(MsImage) picture = ms_image_read(paths->pdata[i], NULL, NULL, NULL);
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, format, MS_QUALITY_NORMAL, &params);
            g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
            g_autoptr(GByteArray) file = test_serialize("ktx2", blocks, NULL);
            psnr += test_psnr(picture, decoded, blocks->channels);
            bits += 8.0 * file->len / picture->shape.width / picture->shape.height;
        }
        g_test_message("%.3f dB at %.3f bits", psnr / count, bits / count);
        g_assert_cmpfloat(psnr / count, >=, row->floors[level].psnr);
        g_assert_cmpfloat(bits / count, <=, row->floors[level].bits);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strconcat("/etc1s/floors/", rows[i].folder, NULL);
        g_test_add_data_func(path, &rows[i], test_floors);
    }
    return g_test_run();
}
