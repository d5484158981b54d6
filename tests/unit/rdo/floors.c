/* One point of each kernel's curve, on two photographs. */
#include "core/picture/read.h"
#include "tests/unit/rdo/sizes.h"

typedef struct {
    const char *format;
    int strength;
    double least_psnr, most_bits; /* means */
} Floor;

static const Floor floors[] = {
    {"bc1", 45, 37.46, 1.71},  {"bc4", 30, 43.63, 2.05},   {"bc7", 30, 43.22, 3.77},
    {"etc2", 45, 38.75, 2.33}, {"uastc", 30, 42.50, 4.03}, {"astc6x6", 35, 39.90, 2.37},
};

static void test_floor(gconstpointer data)
{
    static const char *const names[] = {"corpus/kodak/kodim07.png", "corpus/kodak/kodim23.png"};
    const Floor *row = data;
    double psnr = 0, bits = 0;
    for (int i = 0; i < 2; i++) {
        g_autofree char *path = test_sample_path(names[i]);
        if (!path)
            return;
        g_autoptr(MsImage) picture = ms_image_read(path, NULL, NULL, NULL);
        g_autoptr(MsImage) blocks = encode_at(test_cpu(), picture, row->format, row->strength);
        psnr += psnr_of(picture, blocks) / 2;
        bits += zstd_bits(blocks) / 2;
    }
    g_test_message("%.3f dB at %.3f bits", psnr, bits);
    g_assert_cmpfloat(psnr, >=, row->least_psnr);
    g_assert_cmpfloat(bits, <=, row->most_bits);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(floors); i++) {
        g_autofree char *path = g_strconcat("/rdo/floors/", floors[i].format, NULL);
        g_test_add_data_func(path, &floors[i], test_floor);
    }
    return g_test_run();
}
