#include "tests/unit/prepare/common.h"

#include <math.h>

static guint32 vector(double x, double y, double z)
{
    return (guint32)lround(x * 127.5 + 127.5) << 24 | (guint32)lround(y * 127.5 + 127.5) << 16 |
           (guint32)lround(z * 127.5 + 127.5) << 8 | 255;
}

static guint32 bumps(int x, int y)
{
    double dx = 0.6 * sin(x * 0.4), dy = 0.6 * sin(y * 0.3);
    return vector(dx, dy, sqrt(1 - dx * dx - dy * dy));
}

static guint32 bumps_without_z(int x, int y)
{
    return bumps(x, y) & 0xffff00ff;
}

static guint32 bumps_on_green(int x, int y)
{
    return x < 28 ? 0x01fe00ff : bumps(x, y);
}

static guint32 slopes(int x, int y)
{
    return bumps(x, y) | 0xff00;
}

static guint32 bumps_with_gloss(int x, int y)
{
    return bumps(x, y) - (guint32)x;
}

static guint32 sphere(int x, int y)
{
    double z = y / 31.5 - 1, ring = sqrt(1 - z * z);
    return vector(ring * cos(x * G_PI / 32), ring * sin(x * G_PI / 32), z);
}

/* A billboard's normals point every way, and filtering has shortened a few. */
static guint32 billboard(int x, int y)
{
    return x % 14 == 0 ? vector(0.2, 0.1, 0.4) : sphere(x, y);
}

static guint32 greys(int x, int y)
{
    return (guint32)(x + 2 * y) * 0x01010100 | 255;
}

static guint32 bricks(int x, int y)
{
    return 0x962814ff + (guint32)(x + y / 2) * 0x01010100;
}

static guint32 sprite(int x, int y)
{
    return hypot(x - 32, y - 32) < 20 ? bricks(x, y) : 0;
}

static guint32 smoke(int x, int y)
{
    return 0xe0e0e000 | (guint32)MAX(200 - 8 * hypot(x - 32, y - 32), 0);
}

static guint32 masked_checker(int x, int y)
{
    return ((x / 8 + y / 8) % 2 ? 0xffffff00 : 0) | (x < 30 ? 255 : 0);
}

static guint32 white(int x, int y)
{
    return 0xffffffff;
}

static guint32 sky(int x, int y)
{
    return 0x8787faff;
}

static guint32 fading_sky(int x, int y)
{
    return 0x7878faff + (guint32)(y / 2) * 0x01010000;
}

static guint32 level(int x, int y)
{
    return 0x8080ffff;
}

static guint32 near_greys(int x, int y)
{
    return greys(x, y) + (guint32)(x % 3) * 0x100;
}

/* Occlusion, roughness, and metal or not. */
static guint32 packed(int x, int y)
{
    return (guint32)(255 - x) << 24 | (guint32)(60 + 2 * y) << 16 | ((x / 16 + y / 16) % 2 ? 0xffff : 0xff);
}

static guint32 without_red(int x, int y)
{
    return packed(x, y) & 0xffffff;
}

static guint32 bricks_with_mask(int x, int y)
{
    return bricks(x, y) - (guint32)(3 * x);
}

static guint32 grey_sprite(int x, int y)
{
    return hypot(x - 32, y - 32) < 20 ? greys(x, y) : 0;
}

static void test_guesses(void)
{
    static const struct {
        guint32 (*colour)(int, int);
        const char *name;
        MsRole role;
        MsChannels needed;
    } cases[] = {
        {greys, "wall_rough_bc4.png", MS_ROLE_DATA, MS_RED},
        {greys, "wall_height_3D.png", MS_ROLE_DATA, MS_RED},
        {bricks, "wall_orm_BC7.png", MS_ROLE_DATA, MS_RGB},
        {bumps, NULL, MS_ROLE_NORMAL, MS_RG},
        {bumps, "Wall_N.tga", MS_ROLE_NORMAL, MS_RG},
        {bumps, "wall_albedo.png", MS_ROLE_COLOR, MS_RGB},
        {bumps_without_z, "wallNormal.png", MS_ROLE_NORMAL, MS_RG},
        {bumps_with_gloss, "wall_normal.png", MS_ROLE_NORMAL, MS_RGBA},
        {slopes, "wall_nor_gl_4k.png", MS_ROLE_NORMAL, MS_RGB},
        {sphere, "head_normal.png", MS_ROLE_NORMAL, MS_RGB},
        {billboard, "tree_normal.png", MS_ROLE_NORMAL, MS_RGB},
        {bumps_on_green, NULL, MS_ROLE_NORMAL, MS_RG},
        {without_red, "coin_roughnes.png", MS_ROLE_DATA, MS_RGB},
        {sky, "sky_smooth.png", MS_ROLE_COLOR, MS_RGB},
        {greys, "ChairFabricOcclusion.png", MS_ROLE_DATA, MS_RGB},
        {greys, "Chair_AmbientOcclusion.png", MS_ROLE_DATA, MS_RED},
        {sphere, NULL, MS_ROLE_NORMAL, MS_RGB},
        {greys, "wall_normal.png", MS_ROLE_DATA, MS_RGB},
        {greys, "WALL_AO.PNG", MS_ROLE_DATA, MS_RED},
        {greys, "wall-rough-2k.jpg", MS_ROLE_DATA, MS_RED},
        {greys, "wall.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "sky_n.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "button_normal.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "wall_ORM.png", MS_ROLE_DATA, MS_RGB},
        {bricks, "MatOcclusionRoughMetal.png", MS_ROLE_DATA, MS_RGB},
        {bricks, "metal_door.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "rusty_metal.png", MS_ROLE_COLOR, MS_RGB},
        {slopes, "wall_arm_1k.png", MS_ROLE_DATA, MS_RGB},
        {bricks, "robot_arm.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "metallic_paint_BaseColor.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "roughness/storm.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "\xff\xfe.", MS_ROLE_COLOR, MS_RGB},
        {white, "crate_ORM.png", MS_ROLE_DATA, MS_RGB},
        {white, "crate_metal_roughness.png", MS_ROLE_DATA, MS_RGB},
        {greys, "crate_metallicRoughness.png", MS_ROLE_DATA, MS_RGB},
        {greys, "rusty_metal_rough_4k.png", MS_ROLE_DATA, MS_RED},
        {greys, "brickroughnessmap.png", MS_ROLE_DATA, MS_RED},
        {greys, "T_Rock_R.png", MS_ROLE_DATA, MS_RED},
        {greys, "T_Rock_H.png", MS_ROLE_DATA, MS_RED},
        {greys, "wall_2m.png", MS_ROLE_COLOR, MS_RGB},
        {greys, "road.png", MS_ROLE_COLOR, MS_RGB},
        {greys, "robot_arm.png", MS_ROLE_COLOR, MS_RGB},
        {greys, "emissive_mask.png", MS_ROLE_DATA, MS_RGB},
        {grey_sprite, "Hand_R.png", MS_ROLE_CUTOUT, MS_RGBA},
        {grey_sprite, "button_normal.png", MS_ROLE_CUTOUT, MS_RGBA},
        {near_greys, "sand_metal.jpg", MS_ROLE_DATA, MS_RGB},
        {sky, "sky_blue.png", MS_ROLE_COLOR, MS_RGB},
        {fading_sky, NULL, MS_ROLE_COLOR, MS_RGB},
        {level, NULL, MS_ROLE_NORMAL, MS_RG},
        {bricks, "car_metallic_red.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "stone_rough.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "paint_gloss.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "Menu_HERO.png", MS_ROLE_COLOR, MS_RGB},
        {bricks, "LUT_Neutral.png", MS_ROLE_DATA, MS_RGB},
        {bricks, "color_lut.png", MS_ROLE_DATA, MS_RGB},
        {bricks_with_mask, "hero_AlbedoSmoothness.png", MS_ROLE_COLOR, MS_RGBA},
        {bricks_with_mask, "hero_BaseColor_Opacity.png", MS_ROLE_COLOR, MS_RGBA},
        {bricks_with_mask, "hero_albedo_roughness.png", MS_ROLE_COLOR, MS_RGBA},
        {bricks_with_mask, "hero_diffuse_ao.png", MS_ROLE_COLOR, MS_RGBA},
        {bumps_with_gloss, "hero_normal_gloss.png", MS_ROLE_NORMAL, MS_RGBA},
        {packed, "rock_MR.png", MS_ROLE_DATA, MS_RGB},
        {packed, "T_Rock_M.png", MS_ROLE_DATA, MS_RGB},
        {packed, "T_Rock_ORD.png", MS_ROLE_DATA, MS_RGB},
        {packed, "rock_rmo.png", MS_ROLE_DATA, MS_RGB},
        {packed, "RockAORMTexture.png", MS_ROLE_DATA, MS_RGB},
        {packed, "rock_packed.png", MS_ROLE_DATA, MS_RGB},
        {packed, "panel_color_orm.png", MS_ROLE_DATA, MS_RGB},
        {greys, "eye_mask.png", MS_ROLE_DATA, MS_RGB},
        {without_red, "Image_12.png", MS_ROLE_DATA, MS_RGB},
        {without_red, "neon_12.png", MS_ROLE_COLOR, MS_RGB},
        {greys, "vase_thickness.png", MS_ROLE_DATA, MS_RGB},
        {white, "lamp_occlusionroughnessmetal.png", MS_ROLE_DATA, MS_RGB},
        {packed, "rock.png", MS_ROLE_COLOR, MS_RGB},
        {bumps, "rock_metal.png", MS_ROLE_NORMAL, MS_RGB},
        {sprite, NULL, MS_ROLE_CUTOUT, MS_RGBA},
        {masked_checker, NULL, MS_ROLE_COLOR, MS_RGBA},
        {smoke, NULL, MS_ROLE_COLOR, MS_RGBA},
    };
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) bytes = paint(64, 64, cases[i / 2].colour);
        g_autoptr(MsImage) source = with_samples(bytes, i % 2 ? MS_SAMPLE_U16 : MS_SAMPLE_U8);
        MsAnalysis analysis = analyse(source, cases[i / 2].name, RECIPE());
        g_test_message("case %zu: %s", i / 2, analysis.reason);
        g_assert_cmpint(analysis.role, ==, cases[i / 2].role);
        g_assert_cmpint(analysis.needed, ==, cases[i / 2].needed);
    }
}

static void test_file_kinds(void)
{
    g_autoptr(MsImage) source = paint(64, 64, greys);
    source->channels = MS_RED;
    g_assert_cmpint(analyse(source, NULL, RECIPE()).role, ==, MS_ROLE_COLOR);
    g_assert_cmpint(analyse(source, "ash_orm.png", RECIPE()).needed, ==, MS_RGB);
    source->type = "DDS";
    g_assert_cmpint(analyse(source, NULL, RECIPE()).needed, ==, MS_RED);
    g_assert_cmpint(analyse(source, "ash_diffuse.png", RECIPE()).needed, ==, MS_RGB);
    source->channels = MS_RGB;
    g_autoptr(MsImage) floats = with_samples(source, MS_SAMPLE_F32);
    MsAnalysis height = analyse(floats, "hills_height.exr", RECIPE());
    g_assert_true(height.role == MS_ROLE_DATA && !height.hdr && height.fine_height);
    source->space = MS_SPACE_LINEAR;
    g_assert_cmpint(analyse(source, NULL, RECIPE()).role, ==, MS_ROLE_DATA);
}

static void test_doubts(void)
{
    g_autoptr(MsImage) normals = paint(64, 64, bumps);
    g_autoptr(MsImage) picture = paint(64, 64, bricks_with_mask);
    g_assert_nonnull(strstr(analyse(normals, "rock_metal.png", RECIPE()).doubt, "metal"));
    g_assert_nonnull(analyse(normals, "rock_albedo.png", RECIPE()).doubt);
    g_assert_nonnull(analyse(picture, "stone_rough.png", RECIPE()).doubt);
    g_assert_null(analyse(normals, "rock_metal.png", RECIPE(.role = MS_ROLE_DATA)).doubt);
    g_assert_null(analyse(normals, "rock_normal.png", RECIPE()).doubt);
    g_assert_null(analyse(picture, "car_metallic_red.png", RECIPE()).doubt);
    g_assert_true(analyse(picture, "hero_albedo.png", RECIPE(.role = MS_ROLE_COLOR)).alpha_is_opacity);
    g_assert_false(analyse(picture, "hero_albedo_ao.png", RECIPE()).alpha_is_opacity);
}

static void test_green(void)
{
    g_autoptr(MsImage) source = paint(64, 64, bumps);
    g_assert_cmpint(analyse(source, "wall_Normal_DirectX.png", RECIPE()).green, ==, MS_GREEN_DOWN);
    g_assert_cmpint(analyse(source, "wall_NormalDX.png", RECIPE()).green, ==, MS_GREEN_DOWN);
    g_assert_cmpint(analyse(source, "wall_nor_gl_2k.png", RECIPE()).green, ==, MS_GREEN_UP);
    g_assert_cmpint(analyse(source, "wall_Normal_OpenGL.png", RECIPE()).green, ==, MS_GREEN_UP);
    g_assert_cmpint(analyse(source, "direct_light_normal.png", RECIPE()).green, ==, MS_GREEN_UNKNOWN);
    g_assert_cmpint(analyse(source, "wall_nor_dx.png", RECIPE(.invert = MS_GREEN)).green, ==, MS_GREEN_UP);
}

static void test_heights(void)
{
    g_autoptr(MsImage) bytes = paint(64, 64, greys);
    g_autoptr(MsImage) deep = with_samples(bytes, MS_SAMPLE_U16);
    g_assert_false(analyse(bytes, "hill_height.png", RECIPE()).fine_height);
    g_assert_false(analyse(deep, "hill_roughness.png", RECIPE()).fine_height);
    g_assert_true(analyse(deep, "hill_height.png", RECIPE()).fine_height);
    g_assert_true(analyse(deep, "hill_Displacement_4k.png", RECIPE(.role = MS_ROLE_DATA)).fine_height);
    deep->channels = MS_RED;
    g_assert_true(analyse(deep, "terrain.png", RECIPE()).fine_height);
}

/* The bumps as floats from -1 to 1. */
static MsImage *signed_bumps(void)
{
    g_autoptr(MsImage) bytes = paint(64, 64, bumps);
    MsImage *floats = with_samples(bytes, MS_SAMPLE_F32);
    float *values = (float *)ms_image_plane(floats, 0, 0)->data;
    for (int i = 0; i < 4 * 64 * 64; i++)
        values[i] = 2 * values[i] - 1;
    return floats;
}

static void test_signed_normals(void)
{
    g_autoptr(MsImage) source = signed_bumps();
    const char *const names[] = {"rock_normal.exr", NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        MsAnalysis analysis = analyse(source, names[i], RECIPE());
        g_assert_true(analysis.role == MS_ROLE_NORMAL && analysis.needed == MS_RG);
        g_assert_false(analysis.hdr || analysis.is_signed || analysis.negative);
    }
    g_autoptr(MsImage) prepared = prepare(source, RECIPE());
    for (int c = 0; c < 3; c++)
        g_assert_cmpfloat_with_epsilon(test_sample(prepared, 0, 12, 15, c),
                                       (bumps(12, 15) >> (24 - 8 * c) & 255) / 255.0, 1e-6);
}

static void test_signed_data(void)
{
    g_autoptr(MsImage) source = signed_bumps();
    MsAnalysis analysis = analyse(source, "ear_vector_displacement.exr", RECIPE());
    g_assert_true(analysis.role == MS_ROLE_DATA && analysis.is_signed && analysis.hdr && !analysis.negative);
    g_autoptr(MsImage) mips = prepare(source, RECIPE(.role = MS_ROLE_DATA, .invert = MS_GREEN));
    for (int c = 0; c < 2; c++) {
        double mean = 0;
        for (int i = 0; i < 4; i++)
            mean += test_sample(source, 0, 12 + i % 2, 4 + i / 2, c) / 4;
        g_assert_cmpfloat(c ? -mean : mean, <, -0.4);
        g_assert_cmpfloat_with_epsilon(test_sample(mips, 1, 6, 2, c), c ? -mean : mean, 1e-6);
    }
}

static void test_overshoot(void)
{
    g_autoptr(MsImage) bytes = paint(64, 64, greys);
    g_autoptr(MsImage) source = with_samples(bytes, MS_SAMPLE_F32);
    const float ends[] = {-0.004f, -0.004f, -0.004f, 1, 1.02f, 1.02f, 1.02f, 1};
    memcpy(ms_image_plane(source, 0, 0)->data, ends, sizeof ends);
    MsAnalysis rough = analyse(source, "floor_rough.exr", RECIPE());
    g_assert_true(!rough.hdr && !rough.is_signed && rough.needed == MS_RED && rough.negative == 1);
    g_assert_true(analyse(source, "floor_height.exr", RECIPE()).is_signed);
    g_assert_true(analyse(source, "motion.exr", RECIPE(.role = MS_ROLE_DATA)).is_signed);
}

static void test_one_texel_counts(void)
{
    for (MsSample sample = MS_SAMPLE_U8; sample <= MS_SAMPLE_F32; sample++) {
        g_autoptr(MsImage) bytes = test_solid(1031, 700, 0x404040ff);
        guint8 *last = ms_plane_row(ms_image_plane(bytes, 0, 0), 699) + (gsize)4 * 1030;
        const guint8 changes[][3] = {
            {2, 0x41, MS_ALPHA_OPAQUE}, {3, 0, MS_ALPHA_BINARY}, {3, 254, MS_ALPHA_SOFT}};
        for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
            last[changes[i][0]] = changes[i][1];
            g_autoptr(MsImage) source = with_samples(bytes, sample);
            MsAnalysis analysis = analyse(source, NULL, RECIPE(.role = MS_ROLE_DATA));
            g_assert_cmpint(analysis.alpha, ==, changes[i][2]);
            g_assert_cmpint(analysis.needed, ==, i == 0 ? MS_RGB : MS_RGBA);
        }
    }
}

static void test_while_loading(void)
{
    g_autoptr(MsImage) source = paint(512, 512, bumps);
    MsPlane *plane = ms_image_plane(source, 0, 0);
    MsAnalysis whole = analyse(source, NULL, RECIPE());
    memset(ms_plane_row(plane, 64), 0x55, ms_plane_size(plane) - 64 * plane->pitch);
    ms_plane_publish(plane, 64);
    MsAnalysis early = analyse(source, NULL, RECIPE());
    g_assert_true(early.partial && !whole.partial);
    g_assert_true(ms_analysis_equal(&early, &whole));
    ms_plane_publish(plane, 0);
    g_assert_cmpint(analyse(source, NULL, RECIPE()).role, ==, MS_ROLE_COLOR);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/roles/guesses", test_guesses);
    g_test_add_func("/roles/file-kinds", test_file_kinds);
    g_test_add_func("/roles/doubts", test_doubts);
    g_test_add_func("/roles/green", test_green);
    g_test_add_func("/roles/heights", test_heights);
    g_test_add_func("/roles/signed-normals", test_signed_normals);
    g_test_add_func("/roles/signed-data", test_signed_data);
    g_test_add_func("/roles/overshoot", test_overshoot);
    g_test_add_func("/roles/one-texel-counts", test_one_texel_counts);
    g_test_add_func("/roles/while-loading", test_while_loading);
    return g_test_run();
}
