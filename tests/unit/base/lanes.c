#include "tests/support/support.h"

#include <math.h>

static void test_operations_agree(void)
{
    g_autoptr(MsImage) bits = test_noise("rgba16", 1001, 37, 1);
    g_autoptr(MsImage) first = NULL;
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) answers = test_noise("rgba32f", 1001, 37, 2);
        g_autoptr(MsRun) run = ms_run_new(*context);
        ms_run_add(
            run, &(MsPass){"lane_check", {{ms_image_plane(bits, 0, 0)}}, {{ms_image_plane(answers, 0, 0)}}});
        ms_run_keep_image(run, answers);
        g_assert_true(ms_run_finish(run, NULL));
        if (first)
            test_assert_same(answers, first);
        else
            first = g_steal_pointer(&answers);
    }
}

static void test_samples_round(void)
{
    g_autoptr(MsImage) wide = test_noise("rgba16", 256, 256, 3);
    for (int i = 0; i < 65536; i++)
        ((guint16 *)ms_image_plane(wide, 0, 0)->data)[4 * i] = (guint16)i;
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) narrow = test_encode(*context, wide, "rgba8", MS_QUALITY_FAST, NULL);
        for (int i = 0; i < 65536; i++)
            g_assert_cmpfloat(test_sample(narrow, 0, i % 256, i / 256, 0), ==, round(i / 257.0));
    }
}

static void test_every_width_is_whole(void)
{
    for (int width = 1; width <= 70; width += 3) {
        g_autoptr(MsImage) narrow = test_noise("rgba8", width, 3, 4);
        for (const MsContext *const *context = test_every_device(); *context; context++) {
            g_autoptr(MsImage) floats = test_encode(*context, narrow, "rgba32f", MS_QUALITY_FAST, NULL);
            g_autoptr(MsImage) wide = test_encode(*context, floats, "rgba16", MS_QUALITY_FAST, NULL);
            g_assert_cmpfloat(test_max_difference(wide, narrow, MS_RGBA), <, 1e-9);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lanes/operations-agree", test_operations_agree);
    g_test_add_func("/lanes/samples-round", test_samples_round);
    g_test_add_func("/lanes/every-width-is-whole", test_every_width_is_whole);
    return g_test_run();
}
