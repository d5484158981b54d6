/* The parts of the window that need no display. */
#include "tests/support/support.h"
#include "ui/common/text.h"
#include "ui/model/camera.h"
#include "ui/model/outcome.h"
#include "ui/paint/pyramid.h"

static void test_cache_budget(void)
{
    GQueue cache = G_QUEUE_INIT;
    const guint64 blocks = 64 * 64 / 2, texels = 64 * 64 * 4;
    MsOutcome *outcomes[4];
    for (int i = 3; i >= 0; i--) {
        g_autoptr(MsImage) file = test_noise("bc1", 64, 64, 1);
        MsOutcome outcome = {MS_RECIPE_DEFAULT, .candidate = ms_candidate_of_file(file, &(MsAnalysis){0}),
                             .decoded = test_solid(64, 64, 0)};
        outcome.recipe.prepare.max_size = 100 + i;
        ms_outcomes_add(&cache, outcomes[i] = g_memdup2(&outcome, sizeof outcome));
    }
    ms_outcomes_trim(&cache, 1, 3 * blocks + texels);
    g_assert_true(outcomes[1]->decoded && !outcomes[2]->decoded && ms_outcome_blocks(outcomes[3]));
    ms_outcomes_touch(&cache, outcomes[3]);
    ms_outcomes_touch(&cache, outcomes[0]);
    ms_outcomes_trim(&cache, 1, blocks);
    g_assert_true(outcomes[0]->decoded && ms_outcome_blocks(outcomes[3]) && !ms_outcome_blocks(outcomes[1]) &&
                  !outcomes[1]->decoded);
    g_assert_true(ms_outcomes_find(&cache, &outcomes[2]->recipe, &outcomes[2]->original) == outcomes[2]);
    g_queue_clear_full(&cache, (GDestroyNotify)ms_outcome_free);
}

static void test_camera(void)
{
    MsCamera camera = {0};
    ms_camera_set_sheet(&camera, 2000, 1000, 1);
    ms_camera_set_pane(&camera, 500, 400);
    g_assert_cmpfloat(camera.zoom, ==, 0.25);
    ms_camera_zoom_about(&camera, 8, 100, 150);
    double x = 400, y = 300;
    ms_camera_to_pixels(&camera, &x, &y);
    g_assert_true(x == 100 && y == 150);

    /* The same spot stays under the pointer when a setting halves the picture. */
    ms_camera_set_sheet(&camera, 1000, 500, 1);
    ms_camera_to_sheet(&camera, &x, &y);
    g_assert_true(x == 200 && y == 150);
    ms_camera_zoom_about(&camera, 0.01, 0, 0);
    g_assert_true(camera.zoom == 0.5 && !camera.moved);
}

static void test_pyramid_follows_rows(void)
{
    g_autoptr(MsImage) noise = test_noise("rgba16", 131, 67, 2);
    MsPlane *plane = ms_image_plane(noise, 0, 0);
    ms_plane_publish(plane, 21);
    g_autoptr(MsPyramid) pyramid = ms_pyramid_new(plane);
    ms_pyramid_build(pyramid);
    MsPlane *halved = ms_pyramid_plane(pyramid, ms_pyramid_step_for(pyramid, 0.4));
    g_assert_cmpint(ms_plane_rows(halved), ==, 10);
    ms_plane_publish(plane, 67);
    ms_pyramid_build(pyramid);
    g_assert_cmpint(ms_plane_rows(halved), ==, 34);
    for (int i = 0; i < 66 * 34; i++) {
        double sum = 0;
        for (int part = 0; part < 4; part++)
            sum += test_sample(noise, 0, MIN(i % 66 * 2 + part % 2, 130), MIN(i / 66 * 2 + part / 2, 66), 2);
        float rgba[4];
        ms_texel_read(halved, i % 66, i / 66, rgba);
        g_assert_cmpfloat_with_epsilon(rgba[2] * 65535, sum / 4, 0.6);
    }
}

static void test_a_sentence_keeps_a_files_name(void)
{
    const char *const cases[][2] = {{"it has no mips.", "It has no mips."},
                                    {"failed.", "Failed."},
                                    {"rock.png: it is empty", "rock.png: it is empty"},
                                    {"art/my rock.png: it is empty", "art/my rock.png: it is empty"},
                                    {"", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sentence = ms_sentence(cases[i][0]);
        g_assert_cmpstr(sentence, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/cache-budget", test_cache_budget);
    g_test_add_func("/model/camera", test_camera);
    g_test_add_func("/model/pyramid-follows-rows", test_pyramid_follows_rows);
    g_test_add_func("/model/a-sentence-keeps-a-files-name", test_a_sentence_keeps_a_files_name);
    return g_test_run();
}
