#include "core/prepare/sky.h"
#include "core/texture/cube_sheet.h"
#include "core/texture/origin.h"
#include "tests/unit/prepare/sphere.h"

#include <math.h>

static void directions(Direction d, float rgba[4])
{
    memcpy(rgba, (float[]){(float)(1 + d.x), (float)(1 + d.y), (float)(1 + d.z), 1}, 4 * sizeof(float));
}

static void uniform(Direction d, float rgba[4])
{
    memcpy(rgba, (float[]){0.25f, 3, 700, 1}, 4 * sizeof(float));
}

/* A sun near a corner of the cube, a red lamp right beside a blue one, a window, and a dark ground. */
static void harsh(Direction d, float rgba[4])
{
    gboolean sun = cosine_between(d, (Direction){0.6, 0.48, 0.64}) > 0.9996;
    gboolean red = cosine_between(d, (Direction){-0.8, 0.6, 0}) > 0.9995;
    gboolean blue = cosine_between(d, (Direction){-0.7984, 0.5988, 0.0632}) > 0.9995;
    float ground = d.y < 0 ? 0.02f : 1, window = d.z < -0.9 && fabs(d.x) < 0.2 ? 40 : 0;
    float white = window + (sun ? 60000.f : 0);
    memcpy(rgba,
           (float[]){0.3f * ground + white + (red ? 5000.f : 0), 0.5f * ground + white,
                     ground + white + (blue ? 5000.f : 0), 1},
           4 * sizeof(float));
}

/* As `convert --cubemap` does it. */
static MsImage *cubemap_of(MsImage *picture, const MsPreparing *recipe)
{
    g_autoptr(MsOrigin) origin = ms_origin_parse(MS_GATHER_CUBEMAP, (char *[]){"sky.exr", NULL}, NULL);
    g_autoptr(MsImage) source = ms_origin_gather(origin, &picture, recipe, test_cpu(), NULL);
    return prepare(source, recipe);
}

/* Every texel, those at the poles and on the panorama's own seam too, is far nearer to its own direction than
 * to a neighbour's. */
static void test_known_directions(void)
{
    g_autoptr(MsImage) panorama = paint_panorama(256, directions);
    static const int asked[] = {0, 16, 37, 101};
    for (gsize i = 0; i < G_N_ELEMENTS(asked); i++) {
        g_autoptr(MsImage) cubemap = cubemap_of(panorama, RECIPE(.max_size = asked[i], .no_mips = TRUE));
        int side = asked[i] ? asked[i] : 64;
        g_assert_true(cubemap->shape.width == side && cubemap->shape.faces == 6);
        for (int n = 0; n < 6 * side * side; n++) {
            int face = n / side / side, x = n % side, y = n / side % side;
            const float *texel = float_texel(cubemap, 0, face, x, y);
            Direction wanted = cube_direction(face, x, y, side);
            g_assert_cmpfloat(
                hypot(hypot(texel[0] - 1 - wanted.x, texel[1] - 1 - wanted.y), texel[2] - 1 - wanted.z), <,
                0.5 / side);
            g_assert_cmpfloat(texel[3], ==, 1);
        }
    }
}

/* Columns of black and white are finer than any texel near a pole, or than any texel of a small cubemap. */
static void test_no_aliasing(void)
{
    g_autoptr(MsImage) panorama = paint_panorama(256, uniform);
    for (int i = 0; i < 256 * 128; i++)
        float_texel(panorama, 0, 0, i % 256, i / 256)[0] = (float)(i % 2);
    g_autoptr(MsImage) large = cubemap_of(panorama, RECIPE(.max_size = 129, .no_mips = TRUE));
    for (int i = 0; i < 2 * 9 * 9; i++)
        g_assert_cmpfloat_with_epsilon(float_texel(large, 0, 2 + i / 81, 60 + i % 9, 60 + i / 9 % 9)[0], 0.5,
                                       0.05);
    g_autoptr(MsImage) small = cubemap_of(panorama, RECIPE(.max_size = 8, .no_mips = TRUE));
    for (int i = 0; i < 6 * 8 * 8; i++)
        g_assert_cmpfloat_with_epsilon(float_texel(small, 0, i / 64, i % 8, i / 8 % 8)[0], 0.5, 0.06);
}

static void test_sun_keeps_its_light(void)
{
    static const int places[][2] = {{0, 64}, {255, 63}, {160, 39}, {128, 64}, {77, 20}, {200, 120}, {31, 90}};
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(MsImage) panorama = paint_panorama(256, uniform);
        double flux = 4 * G_PI * 0.25;
        for (int n = 0; n < 9; n++) {
            int y = places[i][1] + n / 3;
            float_texel(panorama, 0, 0, (places[i][0] + n % 3) % 256, y)[0] += 50000;
            flux += 50000 * 2 * G_PI / 256 * (cos(y * G_PI / 128) - cos((y + 1) * G_PI / 128));
        }
        g_autoptr(MsImage) cubemap = cubemap_of(panorama, RECIPE(.no_mips = TRUE));
        g_assert_cmpfloat_with_epsilon(cube_flux(cubemap, 0, 0) / flux, 1, 0.02);
    }
}

static void test_bytes_average_as_light(void)
{
    g_autoptr(MsImage) panorama = test_solid(128, 64, 0x000000ff);
    for (int i = 0; i < 128 * 64; i += 2)
        memset(ms_image_plane(panorama, 0, 0)->data + 4 * i, 255, 4);
    g_autoptr(MsImage) cubemap = ms_project_panorama(&(MsSource){panorama, "sky.png"}, 1, test_cpu(), NULL);
    g_assert_cmpfloat_with_epsilon(test_sample(cubemap, 0, 0, 0, 0), 188, 2);
}

static void test_uniform_stays_uniform(void)
{
    g_autoptr(MsImage) panorama = paint_panorama(96, uniform);
    static const int sides[] = {1, 2, 7, 24, 40};
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autoptr(MsImage) sky = cubemap_of(panorama, RECIPE(.max_size = sides[i], .prefilter = TRUE));
        g_assert_cmpint(sky->shape.levels, ==, ms_full_levels(sides[i], sides[i]));
        for (guint p = 0; p < sky->planes->len; p++) {
            const MsPlane *plane = sky->planes->pdata[p];
            for (int n = 0; n < 4 * plane->width * plane->height; n++)
                g_assert_cmpfloat_with_epsilon(((float *)plane->data)[n] /
                                                   float_texel(panorama, 0, 0, 0, 0)[n % 4],
                                               1, n % 4 == 3 ? 1e-9 : 1e-4);
        }
    }
    g_autoptr(MsImage) bytes = test_solid(64, 32, 0x3380c8ff);
    g_autoptr(MsImage) sky = cubemap_of(bytes, RECIPE(.prefilter = TRUE));
    assert_flat(sky, bytes);
}

/* Light just crosses into a black half, and so lies at the very edge of those cells. */
static void black_ground(Direction d, float rgba[4])
{
    harsh(d, rgba);
    for (int c = 0; c < 3; c++)
        rgba[c] *= d.y > -0.02 ? 1.f : 0.f;
}

static void test_against_brute_force(void)
{
    static const struct {
        SkyFunc sky;
        int side, levels;
    } cases[] = {{harsh, 64}, {harsh, 50}, {harsh, 128, 5}, {harsh, 32, 2}, {black_ground, 64}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) sky = paint_cubemap(cases[i].side, cases[i].sky);
        g_autoptr(MsImage) made = prepare(sky, RECIPE(.prefilter = TRUE, .levels = cases[i].levels));
        g_autoptr(MsImage) top = ms_image_level(made, 0);
        test_assert_same(top, sky);
        for (int level = 1; level < made->shape.levels; level++) {
            double error = prefilter_error(made, level,
                                           g_test_slow()                              ? 2000
                                           : ms_level_side(cases[i].side, level) <= 8 ? 384
                                                                                      : 60);
            g_test_message("side %d, level %d: %.2f%%", cases[i].side, level, 100 * error);
            g_assert_cmpfloat(error, <, 0.02);
        }
    }
}

/* Green is hidden below the horizon, and red shows above it. */
static void half_clear(Direction d, float rgba[4])
{
    memcpy(rgba, d.y > 0 ? (float[]){1, 0, 0, 1} : (float[]){0, 1, 0, 0}, 4 * sizeof(float));
}

static void test_alpha(void)
{
    g_autoptr(MsImage) sky = paint_cubemap(16, half_clear);
    g_autoptr(MsImage) made = prepare(sky, RECIPE(.role = MS_ROLE_COLOR, .prefilter = TRUE));
    const float *level_ahead = float_texel(made, 4, 4, 0, 0);
    g_assert_cmpfloat_with_epsilon(level_ahead[3], 0.5, 0.005);
    g_assert_cmpfloat_with_epsilon(level_ahead[0], 1, 0.005);
    g_assert_cmpfloat(level_ahead[1], ==, 0);
    g_assert_cmpfloat_with_epsilon(float_texel(made, 4, 2, 0, 0)[3], 1, 1e-4);
}

static void test_layers_stay_apart(void)
{
    g_autoptr(MsImage) first = paint_cubemap(8, directions);
    g_autoptr(MsImage) second = paint_cubemap(8, uniform);
    g_autoptr(MsOrigin) origin = ms_origin_parse(MS_GATHER_ARRAY, (char *[]){"a", "b", NULL}, NULL);
    g_autoptr(MsImage) both = ms_origin_gather(origin, (MsImage *[]){first, second}, NULL, test_cpu(), NULL);
    g_autoptr(MsImage) made = prepare(both, RECIPE(.prefilter = TRUE));
    /* At roughness 1 the weight is the cosine, under which a direction's mean is two thirds of the normal. */
    g_assert_cmpfloat_with_epsilon(float_texel(made, 3, 0, 0, 0)[0], 1 + 2.0 / 3, 0.005);
    g_assert_cmpfloat_with_epsilon(float_texel(made, 3, 6, 0, 0)[0], 0.25, 1e-4);
}

static void test_devices_agree(void)
{
    g_autoptr(MsImage) floats = test_noise("rgba32f", 70, 35, 1);
    g_autoptr(MsImage) bytes = test_artwork(MS_SAMPLE_U8, 70, 35, TRUE);
    MsImage *panoramas[] = {floats, bytes};
    for (gsize i = 0; i < G_N_ELEMENTS(panoramas); i++) {
        g_autoptr(MsImage) expected = NULL;
        for (const MsContext *const *context = test_every_device(); *context; context++) {
            g_autoptr(MsImage) top =
                ms_project_panorama(&(MsSource){panoramas[i]}, i ? 37 : 19, *context, NULL);
            g_autoptr(MsRun) run = ms_run_new(*context);
            g_autoptr(MsImage) found =
                finish(run, ms_prefilter(run, top, 5, i ? MEANS_SRGB | MEANS_OPACITY : MEANS_SIGNED, i > 0));
            if (!expected)
                expected = ms_image_ref(found);
            test_assert_same(found, expected);
        }
    }
}

static MsImage *vertical_cross(const MsImage *cubemap, gboolean turned)
{
    static const int cells[6][2] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}};
    int side = cubemap->shape.width;
    MsImage *cross = ms_image_new((MsShape){cubemap->shape.format, 3 * side, 4 * side}, NULL);
    for (int n = 0; n < 6 * side * side; n++) {
        int face = n / side / side,
            i = face == 5 && turned ? side * side - 1 - n % (side * side) : n % (side * side);
        memcpy(float_texel(cross, 0, 0, cells[face][0] * side + i % side, cells[face][1] * side + i / side),
               float_texel(cubemap, 0, face, n % side, n / side % side), 4 * sizeof(float));
    }
    return cross;
}

/* Its ground is the brighter, and its grain hides the seams from any one texel. */
static void grainy_snow(Direction d, float rgba[4])
{
    for (int c = 0; c < 4; c++)
        rgba[c] = (float)(0.3 - 0.1 * d.y + 0.28 * sin(1e5 * (c + 1) * (d.x + 3 * d.y + 7 * d.z)));
}

/* Both ways, its seams are as bad. */
static void lit_behind(Direction d, float rgba[4])
{
    for (int c = 0; c < 4; c++)
        rgba[c] = d.y > 0 && -d.z > fmax(fabs(d.x), d.y) ? 1 : 0;
}

static void test_vertical_crosses(void)
{
    static const struct {
        SkyFunc sky;
        int side;
    } cases[] = {{directions, 2}, {directions, 16}, {harsh, 16}, {grainy_snow, 128}, {lit_behind, 2}};
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) cubemap = paint_cubemap(cases[i / 2].side, cases[i / 2].sky);
        g_autoptr(MsImage) cross = vertical_cross(cubemap, i % 2);
        g_autoptr(MsImage) cut = ms_cut_sheet(cross, NULL);
        test_assert_same(cut, cubemap);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sky/known-directions", test_known_directions);
    g_test_add_func("/sky/no-aliasing", test_no_aliasing);
    g_test_add_func("/sky/sun-keeps-its-light", test_sun_keeps_its_light);
    g_test_add_func("/sky/bytes-average-as-light", test_bytes_average_as_light);
    g_test_add_func("/sky/uniform-stays-uniform", test_uniform_stays_uniform);
    g_test_add_func("/sky/against-brute-force", test_against_brute_force);
    g_test_add_func("/sky/alpha", test_alpha);
    g_test_add_func("/sky/layers-stay-apart", test_layers_stay_apart);
    g_test_add_func("/sky/vertical-crosses", test_vertical_crosses);
    g_test_add_func("/sky/devices-agree", test_devices_agree);
    return g_test_run();
}
