#include "tests/unit/prepare/common.h"

MsImage *paint(int width, int height, guint32 (*colour)(int x, int y))
{
    MsImage *image = test_solid(width, height, 0);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            ((guint32 *)ms_plane_row(ms_image_plane(image, 0, 0), y))[x] = GUINT32_TO_BE(colour(x, y));
    return image;
}

guint32 colour_at(const MsImage *image, int level, int x, int y)
{
    return GUINT32_FROM_BE(((const guint32 *)ms_plane_row(ms_image_plane(image, level, 0), y))[x]);
}

MsImage *with_samples(MsImage *plain, MsSample sample)
{
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    return finish(run, ms_convert_samples(run, plain, sample, NULL));
}

MsAnalysis analyse(const MsImage *plain, const char *name, const MsPreparing *recipe)
{
    return ms_analyse(plain, name, recipe, ms_devices_pool(test_cpu()->devices));
}

MsImage *finish(MsRun *run, MsImage *image)
{
    g_autoptr(GError) error = NULL;
    g_assert_nonnull(image);
    ms_run_keep_image(run, image);
    ms_run_finish(run, &error);
    g_assert_no_error(error);
    return image;
}

MsImage *prepare(MsImage *plain, const MsPreparing *recipe)
{
    MsAnalysis analysis = analyse(plain, NULL, recipe);
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    return finish(run, ms_prepare(run, plain, recipe, &analysis, NULL));
}

void assert_flat(const MsImage *image, const MsImage *like)
{
    for (guint i = 0; i < image->planes->len; i++) {
        const MsPlane *plane = image->planes->pdata[i];
        gsize size = (gsize)plane->texel_size;
        for (gsize offset = 0; offset < ms_plane_size(plane); offset += size)
            g_assert_cmpmem(plane->data + offset, size, ms_image_plane(like, 0, 0)->data, size);
    }
}

double coverage_of(const MsImage *image, int level, double cutoff)
{
    static const double full[] = {[MS_SAMPLE_U8] = 255, [MS_SAMPLE_U16] = 65535, [MS_SAMPLE_F32] = 1};
    const MsPlane *plane = ms_image_plane(image, level, 0);
    int passing = 0;
    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++)
            passing += test_sample(image, level, x, y, 3) >= cutoff * full[image->shape.format->sample];
    return (double)passing / (plane->width * plane->height);
}
