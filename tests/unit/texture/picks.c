/* Real textures get the formats that an artist would ship them in. */
#include "core/texture/choice.h"
#include "core/texture/source.h"
#include "tests/support/support.h"

static void test_picks(void)
{
    static const char *const targets[] = {"desktop", "mobile-astc"};
    static const struct {
        const char *file, *formats[G_N_ELEMENTS(targets)];
    } cases[] = {
        {"alpha/ui_buttons.png", {"bc7", "astc4x4"}},
        {"alpha/pixelart_street.png", {"bc7", "astc4x4"}},
        {"color/pixelart_city.png", {"bc7", "astc4x4"}},
        {"color/wood_albedo.png", {"bc1", "astc6x6"}},
        {"color/sky_space_gradient.png", {"bc7", "astc6x6"}},
        {"normal/helmet_metal_normal.png", {"bc5", "eac-rg"}},
        {"normal/scifi_decal_normal.png", {"bc5", "eac-rg"}},
        {"normal/shapes_normal.png", {"bc5", "eac-rg"}},
        {"normal/water_normal.png", {"bc5", "eac-rg"}},
        {"mask/shapes_ao.png", {"bc4", "astc6x6"}},
        {"mask/helmet_metal_orm.png", {"bc7", "astc4x4"}},
        {"hdr/beach_1k.hdr", {"bc6h", "astc6x6-hdr"}},
    };
    g_autofree char *corpus = test_sample_path("corpus");
    for (gsize i = 0; corpus && i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_build_filename(corpus, cases[i].file, NULL);
        g_autoptr(MsImage) image = ms_source_open(path, MS_PART_ALL, test_cpu(), NULL);
        MsRecipe recipe = MS_RECIPE_DEFAULT;
        recipe.prepare.no_mips = TRUE;
        g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){image, path}, &recipe.prepare);
        for (gsize t = 0; t < G_N_ELEMENTS(targets); t++) {
            MsTargets bit = 0;
            ms_targets_parse(targets[t], &bit, NULL);
            MsRequest request = ms_request_to_pick(&recipe, &ms_targets[g_bit_nth_lsf(bit, -1)]);
            g_autoptr(MsChoice) choice = ms_choose(prepared, &request, test_cpu(), NULL);
            g_test_message("%s for %s", cases[i].file, targets[t]);
            g_assert_cmpstr(choice->texture->shape.format->name, ==, cases[i].formats[t]);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/picks/corpus", test_picks);
    return g_test_run();
}
