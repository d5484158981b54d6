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
        {sphere, NULL, MS_ROLE_NORMAL, MS_RGB},
        {greys, "wall_normal.png", MS_ROLE_DATA, MS_RED},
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
    g_assert_cmpint(analyse(source, NULL, RECIPE()).needed, ==, MS_RED);
    g_assert_cmpint(analyse(source, "ash_diffuse.png", RECIPE()).needed, ==, MS_RGB);
    source->channels = MS_RGB;
    g_autoptr(MsImage) floats = with_samples(source, MS_SAMPLE_F32);
    MsAnalysis height = analyse(floats, "hills_height.exr", RECIPE());
    g_assert_true(height.role == MS_ROLE_DATA && !height.hdr && height.fine_height);
    source->space = MS_SPACE_LINEAR;
    g_assert_cmpint(analyse(source, NULL, RECIPE()).role, ==, MS_ROLE_DATA);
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
    g_test_add_func("/roles/one-texel-counts", test_one_texel_counts);
    g_test_add_func("/roles/while-loading", test_while_loading);
    return g_test_run();
}
