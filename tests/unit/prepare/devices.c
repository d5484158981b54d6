#include "tests/unit/prepare/common.h"

static const MsPreparing recipes[] = {
    {.role = MS_ROLE_COLOR},
    {.role = MS_ROLE_COLOR, .premultiply = TRUE, .filter = MS_FILTER_KAISER, .pad = MS_FIT_POWER_OF_TWO},
    {.role = MS_ROLE_CUTOUT, .alpha_cutoff = 0.5, .flip_y = TRUE},
    {.role = MS_ROLE_CUTOUT, .alpha_cutoff = 0.3, .filter = MS_FILTER_KAISER, .edges = MS_EDGES_WRAP},
    {.role = MS_ROLE_NORMAL, .invert = MS_GREEN, .resize = MS_FIT_POWER_OF_TWO},
    {.role = MS_ROLE_NORMAL, .swizzle = "ag01", .max_size = 11},
    {.role = MS_ROLE_DATA, .resize = MS_FIT_POWER_OF_TWO, .edges = MS_EDGES_WRAP},
};

/* Stands in for a reader: each time that the run reports progress, three more rows arrive. */
typedef struct {
    const MsPlane *from;
    MsPlane *to;
} Feed;

static void feed_rows(double fraction, gpointer data)
{
    const Feed *feed = data;
    int first = ms_plane_rows(feed->to), end = MIN(first + 3, feed->to->height);
    memcpy(ms_plane_row(feed->to, first), ms_plane_row(feed->from, first),
           (gsize)(end - first) * feed->to->pitch);
    ms_plane_publish(feed->to, end);
}

static gboolean do_nothing(const MsPass *pass, const Launch *tile, GError **error)
{
    return TRUE;
}

static void assert_prepares_alike(const MsContext *device, MsImage *source, const MsPreparing *recipe,
                                  gboolean slowly)
{
    g_autoptr(MsImage) expected = prepare(source, recipe);
    MsAnalysis analysis = analyse(source, NULL, recipe);
    g_autoptr(MsImage) arriving = ms_image_new(source->shape, NULL);
    Feed feed = {ms_image_plane(source, 0, 0), ms_image_plane(arriving, 0, 0)};
    MsContext context = {device->devices, .progress = slowly ? feed_rows : NULL, .user_data = &feed};
    g_autoptr(MsRun) run = ms_run_new(&context);
    if (slowly) {
        memset(feed.to->data, 0x3d, ms_plane_size(feed.to));
        ms_plane_publish(feed.to, 1);
        memcpy(feed.to->data, feed.from->data, feed.to->pitch);
        /* A pass that can always advance keeps the reports coming. */
        g_autoptr(MsPlane) pace = ms_plane_new(1, feed.to->height, 4);
        ms_run_add(run, &(MsPass){"pace", {{feed.to}}, {{pace}}, .host = do_nothing});
    }
    g_autoptr(MsImage) prepared =
        finish(run, ms_prepare(run, slowly ? arriving : source, recipe, &analysis, NULL));
    test_assert_same(prepared, expected);
}

static void test_devices_agree(void)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    g_ptr_array_add(sources, test_artwork(MS_SAMPLE_U8, 140, 52, FALSE));
    g_ptr_array_add(sources, test_artwork(MS_SAMPLE_U8, 140, 52, TRUE));
    for (MsSample sample = MS_SAMPLE_U8; sample <= MS_SAMPLE_F32; sample++) {
        g_ptr_array_add(sources, test_artwork(sample, 101, 43, TRUE));
        g_ptr_array_add(sources, test_noise(ms_format_plain(sample)->name, 36, 20, sample));
    }
    MsImage *as_exr = test_noise("rgba32f", 36, 20, 7);
    as_exr->associated = TRUE;
    g_ptr_array_add(sources, as_exr);
    for (const MsContext *const *device = test_every_device(); *device; device++)
        for (guint i = 0; i < sources->len; i++)
            for (gsize r = 0; r < G_N_ELEMENTS(recipes); r++)
                assert_prepares_alike(*device, sources->pdata[i], &recipes[r], FALSE);
}

static void test_unpack_agrees(void)
{
    for (MsSample sample = MS_SAMPLE_U8; sample <= MS_SAMPLE_F32; sample++) {
        g_autoptr(MsImage) source = test_noise(ms_format_plain(sample)->name, 50, 30, 5);
        source->premultiplied = source->bottom_up = TRUE;
        source->space = MS_SPACE_SRGB;
        g_autoptr(MsImage) first = NULL;
        for (const MsContext *const *device = test_every_device(); *device; device++) {
            g_autoptr(MsRun) run = ms_run_new(*device);
            g_autoptr(MsImage) plain = finish(run, ms_unpack(run, source, NULL));
            first = first ? first : ms_image_ref(plain);
            test_assert_same(plain, first);
        }
    }
}

/* With no room for whole planes, each band gets only the rows that its pass declared. */
static void test_bands(void)
{
    for (const MsContext *const *device = test_every_device(); *device; device++) {
        g_autoptr(MsGpu) gpu = ms_devices_claim_gpu((*device)->devices);
        if (gpu)
            gpu->info.max_buffer = 0;
        for (gsize i = 0; i < 2 * G_N_ELEMENTS(recipes); i++) {
            g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 44, i % 2 ? 108 : 119, TRUE);
            assert_prepares_alike(*device, source, &recipes[i / 2], TRUE);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/devices/prepare", test_devices_agree);
    g_test_add_func("/devices/unpack", test_unpack_agrees);
    g_test_add_func("/devices/bands", test_bands);
    return g_test_run();
}
