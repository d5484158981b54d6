/* Kinds, bars and the verdict. */
#include "core/texture/download.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

#define SIDE 64

typedef guint32 (*Painter)(int x, int y, guint32 noise);

static guint32 grey(int level)
{
    return 0xff000000u | 0x010101u * (guint32)CLAMP(level, 0, 255);
}

static guint32 rock(int x, int y, guint32 noise)
{
    return 0xff304050u + 0x010101u * (noise & 63) + (noise >> 8 & 0x070707);
}

static guint32 rock_on_canvas(int x, int y, guint32 noise)
{
    return x >= 8 && x < 48 && y >= 8 && y < 48 ? rock(x, y, noise) : grey(0);
}

static guint32 gradient(int x, int y, guint32 noise)
{
    return 0xff800000u | (guint32)(x + 40) << 8 | (guint32)(y / 2 + 20);
}

/* Rings with soft edges, as a glyph's bowls have. */
static guint32 glyphs(int x, int y, guint32 noise)
{
    double radius = hypot(x % 21 - 10.3, y % 19 - 9.6);
    return grey((int)(255 * (fabs(radius - 6) - 1)));
}

static guint32 sprite(int x, int y, guint32 noise)
{
    static const guint32 palette[] = {0xff2030e0, 0xff30c040, 0xffd05010, 0xff10e0f0, 0xff101010};
    return palette[(x / 3 * 7 + y / 2 * (x / 5)) % 5];
}

static guint32 big_sprite(int x, int y, guint32 noise)
{
    return sprite(x / 8 * 3, y / 8 * 2, noise);
}

static guint32 normals(int x, int y, guint32 noise)
{
    double u = 0.3 * sin(x / 9.0), v = 0.3 * cos(y / 7.0);
    return 0xff000000u | (guint32)lround(127.5 + 127.5 * u) | (guint32)lround(127.5 + 127.5 * v) << 8 |
           (guint32)lround(127.5 + 127.5 * sqrt(1 - u * u - v * v)) << 16;
}

/* As a baker leaves them where the detailed mesh overhangs. */
static guint32 overhangs(int x, int y, guint32 noise)
{
    return normals(x, y, noise) ^ (x < 4 ? 0xff0000u : 0);
}

static guint32 leaf(int x, int y, guint32 noise)
{
    return (rock(x, y, noise) & 0xffffff) | (guint32)CLAMP(100 * (24 - hypot(x - 32, y - 32)), 0, 255) << 24;
}

static MsImage *painted(Painter painter)
{
    MsImage *image = test_noise("rgba8", SIDE, SIDE, 1);
    guint32 *texels = (guint32 *)ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < SIDE * SIDE; i++)
        texels[i] = painter(i % SIDE, i / SIDE, texels[i]);
    return image;
}

static MsRequest request_for(const char *target, const char *key, const char *value)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode.quality = MS_QUALITY_FAST;
    MsTargets bit = 0;
    g_assert_true(ms_targets_parse(target, &bit, NULL) && (!key || ms_recipe_set(&recipe, key, value, NULL)));
    return ms_request_to_pick(&recipe, &ms_targets[g_bit_nth_lsf(bit, -1)]);
}

static MsRanking *plan(Painter painter, const char *name, MsRequest request)
{
    g_autoptr(MsImage) image = painted(painter);
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){image, name}, &request.recipe.prepare);
    return ms_ranking_new(prepared, &request, 2, test_cpu(), NULL);
}

static void test_kinds(void)
{
    static const struct {
        Painter painter;
        const char *name, *kind;
    } cases[] = {
        {rock, "a.png", "surface"},
        {rock_on_canvas, "a.png", "surface"},
        {gradient, "a.png", "smooth"},
        {glyphs, "a.png", "lettering"},
        {sprite, "a.png", "pixel-art"},
        {big_sprite, "a.png", "pixel-art"},
        {rock, "T_UI_Frame.png", "lettering"},
        {rock, "heroPixelArt.png", "pixel-art"},
        {gradient, "warm_lut.png", "lookup"},
        {rock, "ui/fruit_texture.png", "surface"},
        {glyphs, "button_BaseColor.png", "surface"},
        {normals, "button_normal.png", "surface"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsRanking) ranking =
            plan(cases[i].painter, cases[i].name, request_for("desktop", NULL, NULL));
        g_assert_cmpstr(ms_kind_name(ranking->bar.kind), ==, cases[i].kind);
        g_assert_cmpint(ranking->bar.crisp, ==, ranking->bar.kind >= MS_KIND_LETTERING);
    }
    g_autoptr(MsRanking) usual = plan(sprite, "a.png", request_for("desktop", NULL, NULL));
    g_autoptr(MsRanking) lowered = plan(sprite, "a.png", request_for("desktop", "bar", "-7"));
    g_autoptr(MsRanking) corrected = plan(sprite, "a.png", request_for("desktop", "kind", "surface"));
    g_assert_cmpfloat(lowered->bar.score, ==, usual->bar.score - 7);
    g_assert_true(!corrected->bar.crisp && corrected->bar.score < usual->bar.score - 10);
}

/* `scores` are formats, each with its score, in the order in which the verdict must ask for them. */
static void check_verdict(MsRanking *ranking, const char *scores, const char *shipped, MsVerdictKind kind)
{
    g_auto(GStrv) words = g_strsplit(scores, " ", -1);
    for (char **word = words; *word; word += 2) {
        MsVerdict verdict = ms_ranking_verdict(ranking);
        g_assert_cmpint(verdict.kind, ==, MS_VERDICT_PENDING);
        g_assert_cmpstr(verdict.contender->shape.format->name, ==, word[0]);
        verdict.contender->score = g_ascii_strtod(word[1], NULL);
    }
    for (guint i = 0; i <= ranking->contenders->len; i++) {
        MsVerdict verdict = ms_ranking_verdict(ranking);
        g_assert_cmpstr(verdict.contender->shape.format->name, ==, shipped);
        g_assert_true(verdict.kind == kind && verdict.contender->shape.width == SIDE);
        if (i < ranking->contenders->len && isnan(ms_ranking_at(ranking, i)->score))
            ms_ranking_at(ranking, i)->score = 99;
    }
    g_autofree char *reason = ms_ranking_reason(ranking);
    g_assert_nonnull(strstr(reason, ms_format_find(shipped)->label));
}

static void test_verdicts(void)
{
    static const struct {
        Painter painter;
        const char *name, *target, *scores, *shipped;
        MsVerdictKind kind;
    } cases[] = {
        {rock, "a.png", "desktop", "bc1 38", "bc1", MS_VERDICT_REACHES},
        {rock, "a.png", "desktop", "bc1 37.99 bc7 45", "bc7", MS_VERDICT_REACHES},
        {rock, "a.png", "desktop", "bc1 20 bc7 25", "bc7", MS_VERDICT_FALLS_SHORT},
        {rock, "a.png", "desktop", "bc1 24.5 bc7 25", "bc1", MS_VERDICT_FALLS_SHORT},
        {rock, "a.png", "mobile", "etc2 30", "etc2", MS_VERDICT_FALLS_SHORT},
        {rock, "a.png", "android-etc1", "etc1 30", "etc1", MS_VERDICT_FALLS_SHORT},
        {rock, "a.png", "mobile-astc", "astc8x8 30 astc6x6 39", "astc6x6", MS_VERDICT_REACHES},
        {rock, "a_orm.png", "desktop", "bc7 50", "bc7", MS_VERDICT_REACHES},
        {rock, "a_orm.png", "raylib", "bc1 30", "bc1", MS_VERDICT_FALLS_SHORT},
        {normals, "a.png", "desktop", "bc5 50", "bc5", MS_VERDICT_REACHES},
        {normals, "a.png", "mobile-astc", "eac-rg 40", "eac-rg", MS_VERDICT_FALLS_SHORT},
        {glyphs, "a_ao.png", "desktop", "bc4 35", "bc4", MS_VERDICT_FALLS_SHORT},
        {leaf, "leaf.png", "desktop", "bc7 30", "bc7", MS_VERDICT_FALLS_SHORT},
        {leaf, "leaf.png", "raylib", "bc3 30", "bc3", MS_VERDICT_FALLS_SHORT},
        {rock, "a.png", "gltf", "etc1s 38", "etc1s", MS_VERDICT_REACHES},
        {leaf, "leaf.png", "gltf", "etc1s-alpha 30 uastc 40", "uastc", MS_VERDICT_REACHES},
        {rock, "a_orm.png", "gltf", "uastc 50", "uastc", MS_VERDICT_REACHES},
        {normals, "a.png", "gltf", "uastc 40", "uastc", MS_VERDICT_FALLS_SHORT},
        {sprite, "a.png", "desktop", "bc1 40 bc7 47", "bc7", MS_VERDICT_FALLS_SHORT},
        {sprite, "a.png", "mobile", "etc2 30 rgba8 inf", "rgba8", MS_VERDICT_UNCOMPRESSED},
        {sprite, "a.png", "mobile", "etc2 30 rgba8 31", "etc2", MS_VERDICT_FALLS_SHORT},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsRanking) ranking =
            plan(cases[i].painter, cases[i].name, request_for(cases[i].target, NULL, NULL));
        check_verdict(ranking, cases[i].scores, cases[i].shipped, cases[i].kind);
    }
}

static void test_reasons_name_what_a_smaller_format_loses(void)
{
    static const struct {
        Painter painter;
        const char *role, *target, *objection;
    } cases[] = {
        {leaf, "cutout", "desktop", "soft edges"},
        {leaf, "cutout", "mobile", "soft edges"},
        {normals, "normal", "desktop", "highlights"},
        {overhangs, "normal", "desktop", "three channels"},
        {overhangs, "normal", "mobile", "three channels"},
        {rock, "data", "desktop", "leak"},
        {rock, "color", "desktop", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsRanking) ranking =
            plan(cases[i].painter, "a.png", request_for(cases[i].target, "role", cases[i].role));
        for (int score = 20; score < 100; score += 70) {
            for (guint k = 0; k < ranking->contenders->len; k++)
                ms_ranking_at(ranking, k)->score = score;
            g_autofree char *reason = ms_ranking_reason(ranking);
            const char *second = strstr(reason, ". ");
            g_test_message("%s", reason);
            g_assert_true(cases[i].objection ? second && strstr(second, cases[i].objection) : !second);
        }
    }
}

static void test_fine_heights_are_not_traded_for_size(void)
{
    g_autoptr(MsImage) heights = test_artwork(MS_SAMPLE_U16, SIDE, SIDE, FALSE);
    for (int picks = 0; picks < 2; picks++) {
        MsRequest request = request_for("desktop", "swizzle", "rrr1");
        request.recipe.choose.pick = picks;
        request.min_psnr = picks ? 0 : 10;
        g_autoptr(MsPrepared) prepared =
            ms_prepared_new(&(MsSource){heights, "isle_heightmap.png"}, &request.recipe.prepare);
        g_autoptr(MsChoice) choice = ms_choose(prepared, &request, test_cpu(), NULL);
        g_assert_cmpstr(choice->texture->shape.format->name, ==, "r16");
    }
}

/* What is measured in advance, with or without mips, is what converting then gives. */
static void test_figures_come_true(void)
{
    g_autoptr(MsImage) image = test_artwork(MS_SAMPLE_U8, 72, 40, TRUE);
    MsRequest request = request_for("bevy", "zstd", "true");
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){image}, &request.recipe.prepare);
    g_autoptr(MsRanking) whole = ms_ranking_new(prepared, &request, 2, test_cpu(), NULL),
                         tops = ms_ranking_new(prepared, &request, 2, test_cpu(), NULL);
    g_assert_true(ms_ranking_measure(whole, prepared, TRUE, test_cpu(), NULL) &&
                  ms_ranking_measure(tops, prepared, FALSE, test_cpu(), NULL));
    g_assert_cmpint(ms_ranking_at(whole, whole->contenders->len - 1)->halvings, ==, 2);
    for (guint i = 0; i < whole->contenders->len; i++) {
        const MsContender *contender = ms_ranking_at(whole, i);
        g_autoptr(Made) made = test_convert(test_cpu(), (MsSource){image}, contender->recipe, NULL);
        g_assert_cmpfloat(contender->score, ==, made->metrics.score);
        g_assert_cmpfloat(contender->score, ==, ms_ranking_at(tops, i)->score);
        g_assert_cmpuint(ms_shape_size(&contender->shape), ==, ms_shape_size(&made->encoded->shape));
        g_assert_cmpuint(contender->download, ==,
                         ms_download_size(made->encoded, &contender->recipe.write, test_cpu(), NULL));
        g_assert_cmpint((contender->shape.width | contender->shape.height) % 4, ==, 0);
    }
}

static void test_download_size(void)
{
    g_autoptr(MsImage) noise = test_noise("bc1", 256, 256, 1), solid = test_solid(256, 256, 0x336699ff);
    g_assert_cmpfloat_with_epsilon(ms_download_size(noise, &(MsWriting){0}, test_cpu(), NULL),
                                   ms_shape_size(&noise->shape), 32);
    g_assert_cmpuint(ms_download_size(solid, &(MsWriting){0}, test_cpu(), NULL), <, 100);
}

/* Noise that comes again a mebibyte later costs nothing, across the cuts between pieces too. */
static void test_download_sees_far_repeats(void)
{
    enum { PERIOD = 1 << 20 };
    g_autoptr(MsImage) blocks = test_noise("bc7", 2048, 2560, 1);
    const MsPlane *plane = ms_image_plane(blocks, 0, 0);
    for (gsize at = 0; at < ms_plane_size(plane); at++)
        plane->data[at] = at >= PERIOD ? plane->data[at - PERIOD] : at < PERIOD / 16 ? plane->data[at] : 0;
    g_autoptr(MsDevices) alone = ms_devices_new(&(MsDevicesParams){"cpu", .threads = 1}, NULL);
    guint64 size = ms_download_size(blocks, &(MsWriting){0}, test_cpu(), NULL);
    g_assert_cmpuint(size, ==, ms_download_size(blocks, &(MsWriting){0}, &(MsContext){alone}, NULL));
    g_assert_cmpuint(size, >, PERIOD / 16);
    g_assert_cmpuint(size, <, PERIOD / 15);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ranking/kinds", test_kinds);
    g_test_add_func("/ranking/verdicts", test_verdicts);
    g_test_add_func("/ranking/reasons-name-what-a-smaller-format-loses",
                    test_reasons_name_what_a_smaller_format_loses);
    g_test_add_func("/ranking/fine-heights-are-not-traded-for-size",
                    test_fine_heights_are_not_traded_for_size);
    g_test_add_func("/ranking/figures-come-true", test_figures_come_true);
    g_test_add_func("/ranking/download-size", test_download_size);
    g_test_add_func("/ranking/download-sees-far-repeats", test_download_sees_far_repeats);
    return g_test_run();
}
