#include "core/basis/block.h"
#include "core/texture/download.h"
#include "tests/support/made.h"
#include "tests/unit/container/textures.h"

static MsImage *encode(MsImage *picture, const char *format, MsQuality quality, int rdo)
{
    EncodeParams params = MS_ENCODE_PARAMS_DEFAULT;
    params.rdo = rdo;
    return test_encode(test_cpu(), picture, format, quality, &params);
}

static guint64 size_of(const MsImage *blocks)
{
    g_autoptr(GByteArray) file = test_serialize("ktx2", blocks, NULL);
    g_assert_cmpuint(ms_download_size(blocks, &(MsWriting){0}, test_cpu(), NULL), ==, file->len);
    return file->len;
}

static double psnr_of(const MsImage *picture, MsImage *blocks)
{
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
    return test_psnr(picture, decoded, blocks->channels);
}

static guint8 *texel_at(const MsImage *picture, int x, int y)
{
    return ms_plane_row(ms_image_plane(picture, 0, 0), y) + 4 * x;
}

/* It is tall enough for two strips. */
static void test_devices(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 131, 510, TRUE);
    EncodeParams params = {{3, 6, 1}, .alpha_weighted = TRUE, .rdo = 20};
    test_assert_devices_agree(picture, "etc1s-alpha", MS_QUALITY_NORMAL, &params);
}

static void test_size_falls(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 192, 128, FALSE);
    guint64 last_size = G_MAXUINT64;
    double last_psnr = G_MAXDOUBLE;
    for (int rdo = 0; rdo <= 100; rdo += 25) {
        g_autoptr(MsImage) blocks = encode(picture, "etc1s", MS_QUALITY_NORMAL, rdo);
        g_assert_cmpuint(size_of(blocks), <, last_size);
        g_assert_cmpfloat(psnr_of(picture, blocks), <, last_psnr);
        last_size = size_of(blocks);
        last_psnr = psnr_of(picture, blocks);
        g_test_message("%d: %.2f dB in %d bytes", rdo, last_psnr, (int)last_size);
    }
}

static void test_gradient_stays_smooth(void)
{
    g_autoptr(MsImage) picture = test_solid(256, 128, 255);
    for (int i = 0; i < 256 * 128; i++)
        memset(texel_at(picture, i % 256, i / 256), 40 + (2 * (i % 256) + i / 256) / 4, 3);
    for (int rdo = 0; rdo <= 50; rdo += 50) {
        g_autoptr(MsImage) blocks = encode(picture, "etc1s", MS_QUALITY_NORMAL, rdo);
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
        g_test_message("%.2f dB, %g at most", psnr_of(picture, blocks),
                       test_max_difference(picture, decoded, MS_RGB));
        g_assert_cmpfloat(test_max_difference(picture, decoded, MS_RGB), <=, rdo ? 5 : 3);
        g_assert_cmpfloat(psnr_of(picture, blocks), >, rdo ? 46 : 49.5);
    }
}

/* One block in five is made solid, among others whose selectors it could have for next to nothing. */
static void test_solid_blocks_stay_solid(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 192, 128, TRUE);
    for (int i = 0; i < 192 * 128; i++)
        if (i % 192 / 4 % 5 == 0)
            memmove(texel_at(picture, i % 192, i / 192), texel_at(picture, i % 192 & ~3, i / 192 & ~3), 4);
    g_autoptr(MsImage) blocks = encode(picture, "etc1s-alpha", MS_QUALITY_NORMAL, 100);
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
    for (int i = 0; i < 192 * 128; i++)
        if (i % 192 / 4 % 5 == 0)
            g_assert_cmpmem(texel_at(decoded, i % 192, i / 192), 4,
                            texel_at(decoded, i % 192 & ~3, i / 192 & ~3), 4);
}

/* Beside soft alpha, which shares their codebooks. */
static void test_stencils_stay_exact(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 128, 128, TRUE);
    g_autoptr(GRand) random = test_random("stencils");
    for (int i = 0; i < 128 * 64; i++)
        texel_at(picture, i % 128, i / 128)[3] = i % 128 < 32 || g_rand_boolean(random) ? 255 : 0;
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) blocks = encode(picture, "etc1s-alpha", quality, 100);
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
        for (int i = 0; i < 128 * 64; i++)
            g_assert_cmpint(texel_at(decoded, i % 128, i / 128)[3], ==,
                            texel_at(picture, i % 128, i / 128)[3]);
        /* Loaders differ in the channel that they take alpha from. */
        const guint32 *words = (const guint32 *)ms_image_plane(blocks, 0, 0)->data;
        for (int i = 0; i < 32 * 32; i++)
            g_assert_true(etc1s_is_grey(ms_etc1s_endpoint_in(words[4 * i + 2])));
    }
}

/* Every block is exact in ETC1S, and like no other. */
static void test_more_than_the_codebooks_hold(void)
{
    g_autoptr(MsImage) exact = test_noise("etc1s", 640, 512, 3);
    guint32 *words = (guint32 *)ms_image_plane(exact, 0, 0)->data;
    for (int i = 0; i < 160 * 128; i++)
        words[2 * i] = ms_etc1s_head(ms_etc1s_endpoint_in(words[2 * i]) & ~4u);
    g_autoptr(MsImage) picture = test_decode(test_cpu(), exact);
    g_autoptr(MsImage) blocks = encode(picture, "etc1s", MS_QUALITY_NORMAL, 0);
    g_test_message("%.2f dB in %d bytes", psnr_of(picture, blocks), (int)size_of(blocks));
    g_assert_cmpfloat(psnr_of(picture, blocks), >, 29.5);
}

static void test_copied_as_etc1(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 32, 16, FALSE);
    g_autoptr(MsImage) blocks = encode(picture, "etc1s", MS_QUALITY_FAST, 0);
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode.format = ms_format_find("etc1");
    g_autoptr(Made) made = test_convert(test_cpu(), (MsSource){blocks}, recipe, NULL);
    g_assert_true(made->encoded->shape.format == recipe.encode.format);
    g_assert_true(ms_image_plane(made->encoded, 0, 0) == ms_image_plane(blocks, 0, 0));
}

typedef struct {
    GCancellable *cancellable;
    double last, cancel_at;
    int reports;
} Watcher;

static void watch(double fraction, gpointer data)
{
    Watcher *watcher = data;
    g_assert_cmpfloat(fraction, >=, watcher->last);
    watcher->reports += fraction > watcher->last;
    watcher->last = fraction;
    if (fraction > watcher->cancel_at)
        g_cancellable_cancel(watcher->cancellable);
}

static void test_progress_and_cancel(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 64, 64, TRUE);
    for (int tenths = 0; tenths <= 10; tenths++) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        Watcher watcher = {cancellable, .cancel_at = tenths < 10 ? tenths * 0.08 : 1};
        g_autoptr(MsRun) run =
            ms_run_new(&(MsContext){test_cpu()->devices, cancellable, NULL, watch, &watcher});
        g_autoptr(GError) error = NULL;
        g_autoptr(MsImage) blocks =
            ms_run_result(run,
                          ms_encode(run, picture, ms_format_find("etc1s-alpha"), MS_QUALITY_NORMAL,
                                    &MS_ENCODE_PARAMS_DEFAULT, NULL),
                          &error);
        if (tenths < 10)
            g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        else
            g_assert_true(blocks && watcher.last == 1 && watcher.reports > 3);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/etc1s/devices", test_devices);
    g_test_add_func("/etc1s/size-falls", test_size_falls);
    g_test_add_func("/etc1s/gradient-stays-smooth", test_gradient_stays_smooth);
    g_test_add_func("/etc1s/solid-blocks-stay-solid", test_solid_blocks_stay_solid);
    g_test_add_func("/etc1s/stencils-stay-exact", test_stencils_stay_exact);
    g_test_add_func("/etc1s/more-than-the-codebooks-hold", test_more_than_the_codebooks_hold);
    g_test_add_func("/etc1s/copied-as-etc1", test_copied_as_etc1);
    g_test_add_func("/etc1s/progress-and-cancel", test_progress_and_cancel);
    return g_test_run();
}
