/* A locale that writes one half as "0,5" changes what people read, and nothing that programs read. */
#include "core/preset/preset.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#include <locale.h>

/* A Latin-1 locale takes a tenth of the time to compile. */
#define COMMA_LOCALE "de_DE.ISO-8859-1"

static char *folder;

static void use_locale(const char *name)
{
    g_setenv("LC_ALL", name, TRUE);
    g_assert_nonnull(setlocale(LC_NUMERIC, name));
}

static void make_comma_locale(void)
{
    g_autofree char *path = g_build_filename(folder, COMMA_LOCALE, NULL);
    const char *argv[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", path, NULL};
    int status = -1;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL);
    g_assert_cmpint(status, ==, 0);
    g_setenv("LOCPATH", folder, TRUE);
    /* Messages stay English, so that whole documents can be compared. */
    g_setenv("LANGUAGE", "C", TRUE);
}

static void test_recipe_values(void)
{
    use_locale(COMMA_LOCALE);
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    for (const char *const *text = (const char *[]){"0.25", "0,25", NULL}; *text; text++) {
        MsRecipe recipe = MS_RECIPE_DEFAULT;
        g_assert_true(ms_recipe_set(&recipe, "alpha-cutoff", *text, NULL));
        g_assert_cmpfloat(recipe.prepare.alpha_cutoff, ==, 0.25);
        g_autofree char *value = ms_recipe_get(&recipe, "alpha-cutoff");
        g_assert_cmpstr(value, ==, "0.25");
    }
}

static void test_presets(void)
{
    use_locale(COMMA_LOCALE);
    g_autoptr(MsPreset) preset = ms_preset_new();
    g_assert_true(ms_rule_set(preset->rules->pdata[0], "min-psnr", "38.5", NULL));
    g_assert_true(ms_rule_set(preset->rules->pdata[0], "alpha-cutoff", "0.25", NULL));
    g_autofree char *text = ms_preset_text(preset);
    g_assert_true(strstr(text, "38.5") && strstr(text, "0.25"));

    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(MsPreset) read = ms_preset_parse(bytes, NULL);
    MsFileSettings settings = ms_preset_settings(read, NULL, "art.png");
    g_assert_cmpfloat(settings.request.min_psnr, ==, 38.5);
    g_assert_cmpfloat(settings.request.recipe.prepare.alpha_cutoff, ==, 0.25);
}

static char *reports_in(const char *locale)
{
    use_locale(locale);
    CliOutcome *outcomes[] = {
        test_cli(folder, "convert", "art.png", "-f", "bc3", "--alpha-cutoff", "0.3", "-o", "a.dds", "--json",
                 NULL),
        test_cli(folder, "compare", "art.png", "a.dds", "--pitch", "6.5", "--gain", "1.5", "--json", NULL),
        test_cli(folder, "info", "a.dds", "--json", NULL),
        test_cli(folder, "formats", "--json", NULL),
    };
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        cli_outcome_json(cli_outcome_demand(outcomes[i], 0));
        g_string_append(text, outcomes[i]->out);
        cli_outcome_free(outcomes[i]);
    }
    return g_string_free(text, FALSE);
}

static void test_json(void)
{
    g_autofree char *plain = reports_in("C");
    g_autofree char *comma = reports_in(COMMA_LOCALE);
    g_assert_cmpstr(comma, ==, plain);
    g_autoptr(CliOutcome) for_people = test_cli(folder, "formats", NULL);
    g_assert_nonnull(strstr(for_people->out, "4,00"));
}

static void test_opencl(void)
{
    if (test_skip_without_opencl())
        return;
    use_locale("C");
    test_cli_ok(folder, "convert", "art.png", "-f", "bc1", "-q", "fast", "--no-mips", "--device", "cpu", "-o",
                "cpu.dds", NULL);
    use_locale(COMMA_LOCALE);
    /* An empty cache, so that the kernels are compiled in this locale. */
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
    test_cli_ok(folder, "convert", "art.png", "-f", "bc1", "-q", "fast", "--no-mips", "--device",
                test_opencl_device(), "-o", "cl.dds", NULL);
    test_assert_same_file(folder, "cpu.dds", "cl.dds");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = test_folder();
    make_comma_locale();
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 64, 40, TRUE);
    test_save(art, folder, "art.png");
    g_test_add_func("/locale/recipe-values", test_recipe_values);
    g_test_add_func("/locale/presets", test_presets);
    g_test_add_func("/locale/json", test_json);
    g_test_add_func("/locale/opencl", test_opencl);
    return g_test_run();
}
