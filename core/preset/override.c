#include "core/preset/override.h"

static MsRule *file_rule(const MsPreset *preset, const char *name, const MsTarget *target)
{
    g_autofree char *pattern = ms_pattern_for(name);
    return ms_preset_find_rule(preset, pattern, target);
}

const char *ms_override_get(const MsPreset *preset, const char *name, const MsTarget *target, const char *key)
{
    const char *own = ms_rule_get(file_rule(preset, name, target), key);
    return own ? own : ms_rule_get(file_rule(preset, name, NULL), key);
}

static gboolean is_for_one_target(const MsPreset *preset, const char *key)
{
    static const char *const of_the_picture[] = {"role", "kind", "edges", "alpha-cutoff", "swizzle", NULL};
    return g_str_equal(key, "format") ||
           (ms_targets_are_several(preset->targets) && !g_strv_contains(of_the_picture, key));
}

void ms_override_set(MsPreset *preset, const char *name, const MsTarget *target, const char *key,
                     const char *value)
{
    g_autofree char *pattern = ms_pattern_for(name);
    MsRule *own = file_rule(preset, name, target), *shared = file_rule(preset, name, NULL);
    if (own)
        ms_rule_set(own, key, NULL, NULL);
    /* The other targets keep what they had through the shared rule. */
    const char *before = target && is_for_one_target(preset, key) ? ms_rule_get(shared, key) : NULL;
    for (const MsTarget *other = ms_targets; before && other->name; other++)
        if (other != target && ms_targets_have(preset->targets, other) &&
            !ms_rule_get(file_rule(preset, name, other), key))
            ms_rule_set(ms_preset_rule(preset, pattern, other), key, before, NULL);
    if (shared)
        ms_rule_set(shared, key, NULL, NULL);
    if (value)
        ms_rule_set(ms_preset_rule(preset, pattern, is_for_one_target(preset, key) ? target : NULL), key,
                    value, NULL);
}

void ms_override_size(MsPreset *preset, const char *name, const MsTarget *target, const char *side)
{
    ms_override_set(preset, name, target, "max-size", side);
    ms_override_set(preset, name, target, "shrink", side ? "false" : NULL);
}

void ms_override_recipe(MsPreset *preset, const char *name, const MsTarget *target, const MsRecipe *has,
                        const MsRecipe *wanted)
{
    for (int i = 0; ms_recipe_key(i); i++) {
        const char *key = ms_recipe_key(i)->name;
        g_autofree char *before = ms_recipe_get(has, key), *after = ms_recipe_get(wanted, key);
        if (g_str_equal(key, "max-size"))
            ms_override_size(preset, name, target, after);
        else if (g_str_equal(key, "format") || !g_str_equal(before, after))
            ms_override_set(preset, name, target, key, after);
    }
}

void ms_override_clear(MsPreset *preset, const char *name, const MsTarget *target)
{
    const MsRule *rules[] = {file_rule(preset, name, target), file_rule(preset, name, NULL)};
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        while (rules[i] && rules[i]->settings->len > 0) {
            g_autofree char *key = g_strdup(rules[i]->settings->pdata[0]);
            ms_override_set(preset, name, target, key, NULL);
        }
    }
}

gboolean ms_override_budget(MsPreset *preset, const MsTarget *target, gboolean download, const char *mib,
                            GError **error)
{
    const char *key = download ? "download-budget" : "budget";
    MsRule *own = target ? ms_preset_rule(preset, "*", target) : preset->rules->pdata[0];
    if (!ms_rule_set(own, key, mib, error))
        return FALSE;
    guint64 wanted = 0;
    MsBudget budget = ms_preset_settings(preset, target, "").budget;
    if (mib)
        ms_budget_parse(key, mib, &wanted, NULL);
    if (wanted == (download ? budget.download : budget.memory))
        return TRUE;
    /* Another rule has its say, so a later one is needed. */
    MsRule *last = ms_preset_add_rule(preset, "*");
    last->targets = own->targets;
    return ms_rule_set(own, key, NULL, NULL) && ms_rule_set(last, key, mib ? mib : "none", NULL);
}
