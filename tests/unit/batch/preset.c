#include "core/preset/override.h"
#include "tests/support/support.h"

static const char clean[] = "# Mipsmith preset\nversion = 1\ntarget = desktop, mobile\nquality = best\n"
                            "min-psnr = 38.5\n\n[ui/*]\ntarget = mobile\nno-mips = true\n";

static MsPreset *parse(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return ms_preset_parse(bytes, error);
}

static void test_as_people_save_it(void)
{
    const char *const variants[] = {
        clean,
        "\xEF\xBB\xBFversion = 1\r\ntarget = desktop, mobile\r\nquality = best\r\nmin-psnr = "
        "38.5\r\n[ui/*]\r\n"
        "target = mobile\r\nno-mips = true",
        "; caf\xE9\rTarget=Mobile,\xC2\xA0"
        "DESKTOP\r\t Quality \t=\xC2\xA0\"Best\" # slow\rMIN_PSNR = 38.5\r [ ui/* ] "
        "# menus\r"
        "target=mobile\rNo-Mips = TRUE \r\r",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(MsPreset) preset = parse(variants[i], &error);
        g_assert_no_error(error);
        g_autoptr(MsPreset) copy = ms_preset_copy(preset);
        g_autofree char *text = ms_preset_text(copy);
        g_autoptr(GRegex) comments = g_regex_new("(?<=\n)[#;].*\n", G_REGEX_RAW, 0, NULL);
        g_autofree char *bare = g_regex_replace_literal(comments, text, -1, 0, "", 0, NULL);
        g_assert_cmpstr(bare, ==, clean);
    }
}

static void test_comments_are_written_back(void)
{
    g_autoptr(MsPreset) preset = parse(
        "# Ask Art first.\nbudget = 1,5 MiB # tight\n\n; Menus\n[ui/]\nprotect = true\n# The end", NULL);
    g_autofree char *text = ms_preset_text(preset);
    g_assert_cmpstr(text, ==,
                    "# Mipsmith preset\nversion = 1\n# Ask Art first.\n# tight\nbudget = 1,5 mib\n\n"
                    "; Menus\n# The end\n[ui/]\nprotect = true\n");
    g_autoptr(MsPreset) again = parse(text, NULL);
    g_autofree char *same = ms_preset_text(again);
    g_assert_cmpstr(same, ==, text);
    g_assert_cmpuint(ms_preset_settings(again, NULL, "a.png").budget.memory, ==, 3 << 19);
}

static void test_faults_name_their_line(void)
{
    const char *const cases[][2] = {
        {"\r\n\r\nqualty = best", "line 3: there is no setting"},
        {"[a]\nformat = bc9", "line 2: format cannot be “bc9”"},
        {"target = unreal", "line 1: target cannot be"},
        {"min-psnr = nan", "line 1: min-psnr cannot be"},
        {"version = 2\nnew-key = 1", "line 1: version 2 is of a newer"},
        {"\n[open", "line 2: a rule starts"},
        {"budget = 1,024", "line 1: budget cannot be"},
        {"download-budget = 0", "line 1: download-budget cannot be"},
        {"[ui/]\nbudget = 4", "line 2: budget is for all files"},
        {"target =", "line 1: target has no value"},
        {"quality best", "line 1: a setting is written"},
        {"role = data\nrole = color", "line 2: role was set"},
        {"[caf\xE9]", "line 1: a preset is text in UTF-8"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(cases[i][0], &error));
        if (!g_str_has_prefix(error->message, cases[i][1]))
            g_error("expected “%s”, not: %s", cases[i][1], error->message);
    }
}

static gboolean matches(const char *pattern, const char *name)
{
    g_autoptr(MsPreset) preset = ms_preset_new();
    ms_rule_set(ms_preset_add_rule(preset, pattern), "skip", "true", NULL);
    return ms_preset_settings(preset, NULL, name).skip;
}

static void test_brackets_in_headings(void)
{
    const char *const cases[][2] = {{"[ui/] # as [hud/]", "ui/"},
                                    {"[/a[1] #2.png]", "/a[1] #2.png"},
                                    {"[/a].png]", "/a].png"},
                                    {"[/[a.png] ; b", "/[a.png"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsPreset) preset = parse(cases[i][0], NULL);
        g_assert_cmpstr(((const MsRule *)preset->rules->pdata[1])->pattern, ==, cases[i][1]);
    }
}

static void test_patterns(void)
{
    const char *const cases[][3] = {
        /* The pattern, a name that it takes and one that it leaves. */
        {"*_n.png", "a/b/Rock_N.PNG", "rock_n.png.tga"},
        {"logo.png", "ui/logo.png", "ui/big_logo.png"},
        {"/logo.png", "logo.png", "ui/logo.png"},
        {"ui/", "UI/deep/a.png", "game/ui/a.png"},
        {"ui\\*.png", "ui/a.png", "gui/a.png"},
        {"**/ui/*", "ui/a.png", "gui/a.png"},
        {"ui/**/*.png", "ui/a.png", "ui/a.tga"},
        {"\xC3\x84?[1].png", "a\xCC\x88x[1].png", "ax[1].png"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(matches(cases[i][0], cases[i][1]));
        g_assert_false(matches(cases[i][0], cases[i][2]));
    }
}

static void test_rules_for_targets_and_files(void)
{
    static const char odd[] = "ui/]a #1*\n\xFF.png";
    const MsTarget *desktop = &ms_targets[0], *mobile = &ms_targets[1];
    g_autoptr(MsPreset) edited = parse(clean, NULL);
    ms_override_set(edited, odd, desktop, "quality", "fast");
    g_autofree char *text = ms_preset_text(edited);
    g_autoptr(MsPreset) preset = parse(text, NULL);
    g_assert_cmpstr(ms_override_get(preset, odd, desktop, "quality"), ==, "fast");
    MsRequest one = ms_preset_settings(preset, desktop, odd).request,
              other = ms_preset_settings(preset, mobile, odd).request;
    g_assert_true(one.recipe.encode.quality == MS_QUALITY_FAST && !one.recipe.prepare.no_mips &&
                  one.min_psnr == 38.5);
    g_assert_true(other.recipe.encode.quality == MS_QUALITY_BEST && other.recipe.prepare.no_mips);
    g_assert_cmpstr(other.recipe.write.container->name, ==, "ktx");
}

static void test_overrides(void)
{
    const MsTarget *desktop = &ms_targets[0], *mobile = &ms_targets[1];
    g_autoptr(MsPreset) preset =
        parse("target = mobile\n[ui/]\nno-mips = true\n[*_n.png]\nrole = normal", NULL);
    ms_override_size(preset, "ui/A.png", mobile, "256");
    ms_override_set(preset, "ui/A.png", mobile, "format", "etc1");
    preset->targets |= 1;
    MsFileSettings settings = ms_preset_settings(preset, desktop, "ui/a.png");
    g_assert_true(settings.overridden && !settings.may_shrink && !settings.request.recipe.encode.format);
    g_assert_false(ms_preset_settings(preset, desktop, "ui/b.png").overridden);

    ms_override_clear(preset, "ui/A.png", mobile);
    g_assert_false(ms_preset_settings(preset, mobile, "ui/a.png").overridden);
    g_autoptr(MsPreset) moved = ms_preset_moved(preset, "", "art"), back = ms_preset_moved(moved, "art", "");
    MsPreparing within = ms_preset_settings(moved, desktop, "art/ui/a.png").request.recipe.prepare;
    g_assert_true(within.max_size == 256 && within.no_mips);
    g_assert_cmpint(ms_preset_settings(moved, desktop, "more/a_n.png").request.recipe.prepare.role, ==,
                    MS_ROLE_NORMAL);
    g_assert_cmpstr(ms_override_get(back, "ui/A.png", desktop, "max-size"), ==, "256");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/preset/as-people-save-it", test_as_people_save_it);
    g_test_add_func("/preset/faults-name-their-line", test_faults_name_their_line);
    g_test_add_func("/preset/patterns", test_patterns);
    g_test_add_func("/preset/rules-for-targets-and-files", test_rules_for_targets_and_files);
    g_test_add_func("/preset/comments-are-written-back", test_comments_are_written_back);
    g_test_add_func("/preset/overrides", test_overrides);
    g_test_add_func("/preset/brackets-in-headings", test_brackets_in_headings);
    return g_test_run();
}
