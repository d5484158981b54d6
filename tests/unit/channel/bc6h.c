/* BC6H. */
#include "tests/support/mesa.h"
#include "tests/support/support.h"

#include <math.h>

/* Random bits reach every mode, the reserved ones too. */
static void test_decodes_as_mesa(gconstpointer name)
{
    g_autoptr(MsImage) blocks = test_noise(name, 510, 255, 1);
    g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) ours = test_decode(*context, blocks);
        test_assert_same(ours, theirs);
    }
}

static gboolean is_signed(const char *name)
{
    return ms_format_find(name)->flags & MS_FORMAT_SIGNED;
}

static MsImage *round_trip(MsImage *plain, const char *name, MsQuality quality)
{
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, name, quality, NULL);
    return test_decode(test_cpu(), blocks);
}

/* In stops. */
static double log_rmse(const MsImage *a, const MsImage *b)
{
    double sum = 0, count = 3.0 * a->shape.width * a->shape.height;
    for (int y = 0; y < a->shape.height; y++) {
        for (int i = 0; i < 3 * a->shape.width; i++) {
            double ratio = (test_sample(a, 0, i / 3, y, i % 3) + 0x1p-10) /
                           (test_sample(b, 0, i / 3, y, i % 3) + 0x1p-10);
            sum += log2(ratio) * log2(ratio);
        }
    }
    return sqrt(sum / count);
}

/* Relative to the largest sample of each block in the first image, whose sides are multiples of 4. */
static double relative_rmse(const MsImage *a, const MsImage *b)
{
    int columns = a->shape.width / 4, blocks = columns * (a->shape.height / 4);
    double sum = 0;
    for (int block = 0; block < blocks; block++) {
        double squares = 0, largest = 0;
        for (int i = 0; i < 48; i++) {
            int x = block % columns * 4 + i % 4, y = block / columns * 4 + i / 4 % 4;
            double value = test_sample(a, 0, x, y, i / 16), miss = value - test_sample(b, 0, x, y, i / 16);
            squares += miss * miss;
            largest = MAX(largest, fabs(value));
        }
        sum += squares / (48 * largest * largest);
    }
    return sqrt(sum / blocks);
}

/* A row of blocks, each of one colour: three neighbours from `values`. */
static MsImage *swatches(const float *values, int count)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 4 * count, 1}, NULL);
    float *samples = (float *)ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < 16 * count; i++)
        samples[i] = i % 4 == 3 ? 1 : values[(i / 16 + i % 4) % count];
    return image;
}

static void assert_becomes(const char *name, const float *given, const float *expected, int count)
{
    g_autoptr(MsImage) plain = swatches(given, count);
    g_autoptr(MsImage) wanted = swatches(expected, count);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(plain, name, quality);
        test_assert_same(decoded, wanted);
    }
}

static void test_every_half_float_is_exact(gconstpointer name)
{
    for (int exponent = 0; exponent < 31; exponent++) {
        float values[1024];
        for (int i = 0; i < 1024; i++)
            values[i] = ldexpf((float)(exponent ? 1024 + i : i), MAX(exponent, 1) - 25);
        assert_becomes(name, values, values, 1024);
        if (is_signed(name)) {
            for (int i = 0; i < 1024; i++)
                values[i] = 0 - values[i];
            assert_becomes(name, values, values, 1024);
        }
    }
}

static void test_values_out_of_range(void)
{
    const float given[] = {-1, NAN, -NAN, INFINITY, -INFINITY, 1e30f, 65520, 1e-40f, -0.f, 1e-9f, 2};
    const float expected[] = {0, 0, 0, 65504, 0, 65504, 65504, 0, 0, 0, 2};
    const float with_sign[] = {-1, 0, 0, 65504, -65504, 65504, 65504, 0, 0, 0, 2};
    assert_becomes("bc6h", given, expected, G_N_ELEMENTS(given));
    assert_becomes("bc6hs", given, with_sign, G_N_ELEMENTS(given));
}

static void test_levels_rise(void)
{
    g_autoptr(MsImage) plain = test_artwork(MS_SAMPLE_F32, 130, 97, FALSE);
    double before = 0.6;
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(plain, "bc6h", quality);
        double error = log_rmse(plain, decoded);
        g_assert_cmpfloat(error, <, before);
        before = error;
    }
}

/* Two crossing gradients, of random strength in each channel, call for every mode. */
static MsImage *crossing_gradients(int size)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), size, size}, NULL);
    float *samples = (float *)ms_image_plane(image, 0, 0)->data;
    for (int block = 0; block < size * size / 16; block++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(block);
        double stops = exp2(g_rand_double_range(random, -9, 3.9));
        for (int c = 0; c < 4; c++) {
            double slopes[] = {g_rand_double_range(random, -1, 1), g_rand_double_range(random, -1, 1)};
            for (int i = 0; i < 16; i++) {
                int x = block % (size / 4) * 4 + i % 4, y = block / (size / 4) * 4 + i / 4;
                double rise = slopes[block % 2 && i >= 8] * (i % 4) / 3;
                samples[4 * (y * size + x) + c] = (float)(1.5 * exp2(stops * rise));
            }
        }
    }
    return image;
}

static void test_writes_every_mode(gconstpointer name)
{
    g_autoptr(MsImage) plain = crossing_gradients(256);
    /* One channel of each block is negative, or in the last column only half of it. */
    for (int i = 0; i < 256 * 256 && is_signed(name); i++) {
        int column = i % 256 / 4, row = i / 256 % 4;
        ((float *)ms_image_plane(plain, 0, 0)->data)[4 * i + column % 3] *= column == 63 && row < 2 ? 1 : -1;
    }
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, name, MS_QUALITY_NORMAL, NULL);
    const MsPlane *plane = ms_image_plane(blocks, 0, 0);
    guint32 codes = 0;
    for (gsize i = 0; i < ms_plane_size(plane); i += 16)
        codes |= 1U << (plane->data[i] & (plane->data[i] & 2 ? 31 : 1));
    g_assert_cmphex(codes, ==, 0x4444cccf);
    /* A misplaced bit would throw some texel far off. */
    g_autoptr(MsImage) decoded = test_mesa_decode(blocks);
    if (is_signed(name))
        g_assert_cmpfloat(relative_rmse(plain, decoded), <, 0.04);
    else
        g_assert_cmpfloat(log_rmse(plain, decoded), <, 0.06);
}

/* Smooth vectors whose red and green pass through zero, at up to `swing`, while blue stays near 1. */
static MsImage *vectors(int width, int height, double swing)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), width, height}, NULL);
    float *texel = (float *)ms_image_plane(image, 0, 0)->data;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, texel += 4) {
            texel[0] = (float)(swing * sin(0.11 * x + 0.05 * y));
            texel[1] = (float)(swing * cos(0.04 * x - 0.13 * y));
            texel[2] = (float)(1 + 0.2 * sin(0.07 * (x + y)));
            texel[3] = 1;
        }
    }
    return image;
}

static void test_vectors_through_zero(void)
{
    static const struct {
        double swing, rmse, worst;
    } cases[] = {{1, 0.06, 0.45}, {0.01, 0.0025, 0.035}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) plain = vectors(128, 96, cases[i].swing);
        double before = cases[i].rmse;
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, "bc6hs", quality, NULL);
            g_autoptr(MsImage) decoded = test_mesa_decode(blocks);
            double error = relative_rmse(plain, decoded),
                   worst = test_max_difference(plain, decoded, MS_RGB) / 255;
            g_test_message("%.4f, and at worst %.4f", error, worst);
            g_assert_cmpfloat(error, <, before);
            g_assert_cmpfloat(worst, <, cases[i].worst);
            before = error;
        }
    }
}

static void test_devices_agree(gconstpointer name)
{
    g_autoptr(MsImage) artwork = test_artwork(MS_SAMPLE_F32, 133, 26, FALSE);
    g_autoptr(MsImage) gradients = crossing_gradients(64);
    g_autoptr(MsImage) through_zero = vectors(67, 30, 1);
    g_autoptr(MsImage) any_bits = test_noise(ms_format_plain(MS_SAMPLE_F32)->name, 67, 30, 2);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        test_assert_devices_agree(artwork, name, quality, NULL);
        test_assert_devices_agree(gradients, name, quality, NULL);
        test_assert_devices_agree(through_zero, name, quality, NULL);
        test_assert_devices_agree(any_bits, name, quality, NULL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/bc6h/decodes-as-mesa", "bc6h", test_decodes_as_mesa);
    g_test_add_data_func("/bc6hs/decodes-as-mesa", "bc6hs", test_decodes_as_mesa);
    g_test_add_data_func("/bc6h/every-half-float-is-exact", "bc6h", test_every_half_float_is_exact);
    g_test_add_data_func("/bc6hs/every-half-float-is-exact", "bc6hs", test_every_half_float_is_exact);
    g_test_add_func("/bc6h/values-out-of-range", test_values_out_of_range);
    g_test_add_func("/bc6h/levels-rise", test_levels_rise);
    g_test_add_data_func("/bc6h/writes-every-mode", "bc6h", test_writes_every_mode);
    g_test_add_data_func("/bc6hs/writes-every-mode", "bc6hs", test_writes_every_mode);
    g_test_add_data_func("/bc6h/devices-agree", "bc6h", test_devices_agree);
    g_test_add_data_func("/bc6hs/devices-agree", "bc6hs", test_devices_agree);
    g_test_add_func("/bc6hs/vectors-through-zero", test_vectors_through_zero);
    return g_test_run();
}
