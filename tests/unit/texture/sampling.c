/* What a shader gets from a candidate, and the light that a picture gives. */
#include "core/texture/sampling.h"

#include "tests/support/support.h"

static MsSampling sampling_of(const char *name, const char *format)
{
    g_autoptr(MsImage) image = test_solid(8, 8, strstr(name, "normal") ? 0x8080FFFF : 0xC08020FF);
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode.format = ms_format_find(format);
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){image, name}, &recipe.prepare);
    g_autoptr(MsDraft) draft = ms_draft_new(prepared, &recipe.encode, test_cpu(), NULL);
    g_assert_true(ms_draft_measure(draft, FALSE, NULL));
    g_autoptr(MsCandidate) candidate = ms_draft_finish(draft, NULL);
    return ms_candidate_sampling(candidate);
}

static void test_encoded(void)
{
    static const struct {
        const char *name, *format;
        MsSampling sampling;
    } cases[] = {
        {"a_albedo.png", "bc1", {TRUE, MS_RGB}},    {"a_albedo.png", "etc1", {TRUE, MS_RGB}},
        {"a_albedo.png", "uastc", {TRUE, MS_RGBA}}, {"a_albedo.png", "bc4", {FALSE, MS_RED}},
        {"a_orm.png", "bc7", {FALSE, MS_RGBA}},     {"a_orm.png", "eac-rg", {FALSE, MS_RG}},
        {"a_normal.png", "bc5", {FALSE, MS_RG}},    {"a_normal.png", "bc1", {FALSE, MS_RGB}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        MsSampling sampling = sampling_of(cases[i].name, cases[i].format);
        g_assert_cmpint(sampling.srgb, ==, cases[i].sampling.srgb);
        g_assert_cmpint(sampling.channels, ==, cases[i].sampling.channels);
    }
}

static gboolean is_srgb(MsSpace tag, MsRole role)
{
    g_autoptr(MsImage) blocks = test_noise("bc1", 8, 8, 1);
    blocks->space = tag;
    g_autoptr(MsCandidate) candidate = ms_candidate_of_file(blocks, &(MsAnalysis){role});
    return ms_candidate_sampling(candidate).srgb;
}

static void test_tag_outranks_role(void)
{
    g_assert_true(is_srgb(MS_SPACE_SRGB, MS_ROLE_NORMAL));
    g_assert_false(is_srgb(MS_SPACE_LINEAR, MS_ROLE_COLOR));
    g_assert_true(is_srgb(MS_SPACE_UNKNOWN, MS_ROLE_COLOR));
    g_assert_false(is_srgb(MS_SPACE_UNKNOWN, MS_ROLE_DATA));
}

/* A panorama, a cross, and a picture that is neither. */
static void test_any_picture_lights(void)
{
    static const int sides[][2] = {{32, 16}, {32, 24}, {13, 7}};
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autoptr(MsImage) image = test_solid(sides[i][0], sides[i][1], 0x6080A0FF);
        g_autoptr(MsPrepared) light = ms_sky_light(&(MsSource){image, "any.png"}, test_cpu(), NULL);
        g_assert_cmpint(light->picture->shape.faces, ==, 6);
        g_assert_true(ms_prepared_sampling(light).srgb);
        g_assert_cmpfloat_with_epsilon(test_sample(light->picture, light->picture->shape.levels - 1, 0, 0, 1),
                                       0x80, 1.1);
    }
}

static void test_skies_among_maps(void)
{
    g_autoptr(MsImage) wide = test_artwork(MS_SAMPLE_F32, 32, 16, FALSE),
                       square = test_artwork(MS_SAMPLE_F32, 16, 16, FALSE), bytes = test_solid(32, 16, 0xFF);
    g_assert_true(ms_is_flat_sky(&(MsSource){wide, "venice_sunset_1k.hdr"}));
    g_assert_true(ms_is_sky(&(MsSource){square, "probe.hdr"}));
    g_assert_false(ms_is_sky(&(MsSource){wide, "rock_nor_gl_1k.exr"}));
    g_assert_false(ms_is_sky(&(MsSource){square, "rock_emissive.exr"}));
    g_assert_false(ms_is_sky(&(MsSource){wide, "rock_albedo.exr"}));
    g_assert_false(ms_is_sky(&(MsSource){bytes, "banner.png"}));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sampling/encoded", test_encoded);
    g_test_add_func("/sampling/tag-outranks-role", test_tag_outranks_role);
    g_test_add_func("/sampling/any-picture-lights", test_any_picture_lights);
    g_test_add_func("/sampling/skies-among-maps", test_skies_among_maps);
    return g_test_run();
}
