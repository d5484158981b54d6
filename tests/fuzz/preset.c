/* Any bytes as a preset. One that is taken must apply, and must read back the same once saved. */
#include "core/preset/preset.h"
#include "tests/fuzz/fuzz.h"

void fuzz_read(GBytes *input)
{
    GError *error = NULL;
    g_autoptr(MsPreset) preset = ms_preset_parse(input, &error);
    if (!preset) {
        fuzz_check_outcome(NULL, error);
        return;
    }
    g_autofree char *text = ms_preset_text(preset);
    g_autoptr(GBytes) saved = g_bytes_new_static(text, strlen(text));
    g_autoptr(MsPreset) again = ms_preset_parse(saved, NULL);
    g_assert_nonnull(again);
    MsFileSettings first = ms_preset_settings(preset, ms_targets, "ui/a_n.png");
    MsFileSettings second = ms_preset_settings(again, ms_targets, "ui/a_n.png");
    g_assert_true(ms_recipe_equal(&first.request.recipe, &second.request.recipe) &&
                  first.request.min_psnr == second.request.min_psnr && first.skip == second.skip &&
                  preset->targets == again->targets);
}

void fuzz_make_seeds(void)
{
    GString *text =
        g_string_new("\xEF\xBB\xBFversion = 1\r\ntarget = desktop, unity # two\nmin-psnr = 38,5 dB\n"
                     "[ui/**/*_n.png]\ntarget = desktop\nskip = \"false\"\n");
    const MsRecipeKey *key = NULL;
    for (int i = 0; (key = ms_recipe_key(i)); i++) {
        g_autofree char *value = ms_recipe_get(&MS_RECIPE_DEFAULT, key->name);
        g_string_append_printf(text, "%s = %s\n", key->name, value);
    }
    fuzz_add_seed(g_string_free_to_bytes(text));
}
