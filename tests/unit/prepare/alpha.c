#include "tests/unit/prepare/common.h"

#include <math.h>

static guint32 dot(int x, int y)
{
    return x >= 21 && x < 26 && y >= 30 && y < 33 ? 0x000000ff : 0xffffff00;
}

static void test_no_halo(void)
{
    static const MsRole roles[] = {MS_ROLE_AUTO, MS_ROLE_COLOR, MS_ROLE_CUTOUT};
    for (int i = 0; i < 12; i++) {
        g_autoptr(MsImage) source = paint(64, i & 1 ? 64 : 57, dot);
        g_autoptr(MsImage) mips = prepare(source, RECIPE(.role = roles[i / 4], .filter = i >> 1 & 1));
        gboolean keeps_top = roles[i / 4] == MS_ROLE_COLOR;
        g_assert_true(keeps_top == (ms_image_plane(mips, 0, 0) == ms_image_plane(source, 0, 0)));
        for (int level = keeps_top; level < mips->shape.levels; level++) {
            const MsPlane *plane = ms_image_plane(mips, level, 0);
            for (int t = 0; t < plane->width * plane->height; t++)
                g_assert_cmphex(colour_at(mips, level, t % plane->width, t / plane->width) >> 8, ==, 0);
        }
        g_assert_cmpfloat(test_max_difference(mips, source, MS_ALPHA), ==, 0);
    }
}

static guint32 two_shapes(int x, int y)
{
    return x < 4 ? 0xff0000ff : x >= 60 ? 0x0000ffff : 0xffffff00;
}

static void test_bleeds_nearest(void)
{
    g_autoptr(MsImage) source = paint(64, 16, two_shapes);
    g_autoptr(MsImage) bled = prepare(source, RECIPE(.role = MS_ROLE_CUTOUT, .no_mips = TRUE));
    g_assert_cmpint(bled->shape.levels, ==, 1);
    g_assert_cmphex(colour_at(bled, 0, 3, 8), ==, 0xff0000ff);
    g_assert_cmphex(colour_at(bled, 0, 4, 8), ==, 0xff000000);
    g_assert_cmphex(colour_at(bled, 0, 9, 8), ==, 0xff000000);
    g_assert_cmphex(colour_at(bled, 0, 55, 8), ==, 0x0000ff00);
}

static guint32 strong_and_faint(int x, int y)
{
    return x & 1 ? 0xff0000ff : 0x00ff0055;
}

static void test_weighted_by_alpha(void)
{
    g_autoptr(MsImage) source = paint(8, 8, strong_and_faint);
    g_autoptr(MsImage) colour = prepare(source, RECIPE(.role = MS_ROLE_COLOR));
    /* Three quarters and one quarter of full light. */
    g_assert_cmphex(colour_at(colour, 1, 0, 0), ==, 0xe18900aa);
    g_autoptr(MsImage) data = prepare(source, RECIPE(.role = MS_ROLE_DATA));
    g_assert_cmphex(colour_at(data, 1, 0, 0), ==, 0x808000aa);
}

static guint32 ruled_strands(int x, int y)
{
    return x % 4 == 0 ? 0x20a020ff : 0;
}

static guint32 slanted_strands(int x, int y)
{
    return (x + y) % 8 < 2 ? 0x20a020ff : 0;
}

static guint32 wavy_strands(int x, int y)
{
    return sin(x * 1.1 + 3 * sin(y * 0.05 + x * 0.02)) > 0.707 ? 0x20a020ff : 0;
}

static void test_coverage(void)
{
    guint32 (*const kinds[])(int, int) = {ruled_strands, slanted_strands, wavy_strands};
    for (int i = 0; i < 3 * 3 * 4; i++) {
        g_autoptr(MsImage) strands = paint(i & 1 ? 256 : 300, 256, kinds[i / 12]);
        g_autoptr(MsImage) source = with_samples(strands, (MsSample)(i / 4 % 3));
        MsPreparing recipe = {
            .role = MS_ROLE_CUTOUT, .filter = i >> 1 & 1, .alpha_cutoff = i % 3 ? 0.5 : 0.8};
        recipe.max_size = i % 5 ? 0 : 100;
        g_autoptr(MsImage) mips = prepare(source, &recipe);
        for (int level = 0; mips->shape.height >> level >= 16; level++)
            g_assert_cmpfloat_with_epsilon(coverage_of(mips, level, recipe.alpha_cutoff), 0.25, 0.02);
    }
}

static guint32 disc(int x, int y)
{
    return hypot(x - 60, y - 64) < 50 ? 0x808080ff : 0;
}

static void test_solid_stays_opaque(void)
{
    g_autoptr(MsImage) source = paint(128, 128, disc);
    g_autoptr(MsImage) mips = prepare(source, &(MsPreparing){.role = MS_ROLE_CUTOUT, .alpha_cutoff = 0.1});
    for (int level = 1; level <= 4; level++) {
        g_assert_cmphex(colour_at(mips, level, 60 >> level, 64 >> level), ==, 0x808080ff);
        g_assert_cmphex(colour_at(mips, level, 127 >> level, 0), ==, 0x80808000);
    }
}

static guint32 albedo(int x, int y)
{
    return (guint32)(60 + x) << 24 | (guint32)(40 + y) << 16 | 0x30ff;
}

static guint32 albedo_with_mask(int x, int y)
{
    return (x / 16 + y / 16) % 3 ? albedo(x, y) : albedo(x, y) & ~0xffu;
}

static void test_mask_keeps_colour(void)
{
    g_autoptr(MsImage) masked = paint(64, 64, albedo_with_mask);
    g_autoptr(MsImage) opaque = paint(64, 64, albedo);
    g_autoptr(MsImage) mips = prepare(masked, RECIPE());
    g_autoptr(MsImage) expected = prepare(opaque, RECIPE());
    for (int level = 0; level < mips->shape.levels; level++) {
        g_autoptr(MsImage) ours = ms_image_view(mips, level, 0);
        g_autoptr(MsImage) theirs = ms_image_view(expected, level, 0);
        g_assert_cmpfloat(test_max_difference(ours, theirs, MS_RGB), ==, 0);
    }
    g_assert_true(analyse(masked, NULL, RECIPE(.role = MS_ROLE_COLOR)).alpha_is_opacity);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/alpha/no-halo", test_no_halo);
    g_test_add_func("/alpha/bleeds-nearest", test_bleeds_nearest);
    g_test_add_func("/alpha/weighted", test_weighted_by_alpha);
    g_test_add_func("/alpha/coverage", test_coverage);
    g_test_add_func("/alpha/solid-stays-opaque", test_solid_stays_opaque);
    g_test_add_func("/alpha/mask-keeps-colour", test_mask_keeps_colour);
    return g_test_run();
}
