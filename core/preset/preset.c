#include "core/preset/preset.h"

#include "core/base/digest.h"
#include "core/recipe/value.h"

#define MOST_DB 100
#define MIB (1 << 20)
#define MOST_MIB 1e9

static void rule_free(gpointer data)
{
    MsRule *rule = data;
    g_free(rule->pattern);
    g_ptr_array_unref(rule->settings);
    g_string_free(rule->comments, TRUE);
    g_clear_pointer(&rule->matcher, g_pattern_spec_free);
    g_free(rule);
}

MsRule *ms_preset_add_rule(MsPreset *preset, const char *pattern)
{
    MsRule *rule = g_new(MsRule, 1);
    *rule = (MsRule){g_strdup(pattern), 0, g_ptr_array_new_with_free_func(g_free), g_string_new(NULL),
                     preset->rules->len};
    g_ptr_array_add(preset->rules, rule);
    g_autofree char *glob = ms_pattern_glob(pattern ? pattern : "*");
    GPtrArray *kin = preset->with_wildcards;
    if (strpbrk(glob, "*?"))
        rule->matcher = g_pattern_spec_new(glob);
    else if (!(kin = g_hash_table_lookup(preset->by_subject, glob)))
        g_hash_table_insert(preset->by_subject, g_steal_pointer(&glob), kin = g_ptr_array_new());
    g_ptr_array_add(kin, rule);
    return rule;
}

MsRule *ms_preset_find_rule(const MsPreset *preset, const char *pattern, const MsTarget *target)
{
    g_autofree char *glob = ms_pattern_glob(pattern);
    const GPtrArray *kin =
        strpbrk(glob, "*?") ? preset->with_wildcards : g_hash_table_lookup(preset->by_subject, glob);
    for (guint i = kin ? kin->len : 0; i-- > 0;) {
        MsRule *rule = kin->pdata[i];
        if (rule->targets == ms_target_bit(target) && g_strcmp0(rule->pattern, pattern) == 0)
            return rule;
    }
    return NULL;
}

MsRule *ms_preset_rule(MsPreset *preset, const char *pattern, const MsTarget *target)
{
    MsRule *rule = ms_preset_find_rule(preset, pattern, target);
    if (!rule)
        (rule = ms_preset_add_rule(preset, pattern))->targets = ms_target_bit(target);
    return rule;
}

MsPreset *ms_preset_new(void)
{
    MsPreset *preset = g_new(MsPreset, 1);
    *preset =
        (MsPreset){0, g_ptr_array_new_with_free_func(rule_free), g_ptr_array_new(),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    ms_preset_add_rule(preset, NULL);
    return preset;
}

MsPreset *ms_preset_moved(const MsPreset *preset, const char *from, const char *to)
{
    MsPreset *copy = ms_preset_new();
    copy->targets = preset->targets;
    for (guint i = 0; i < preset->rules->len; i++) {
        const MsRule *rule = preset->rules->pdata[i];
        g_autofree char *pattern = rule->pattern && !g_str_equal(from, to)
                                       ? ms_pattern_move(rule->pattern, from, to)
                                       : g_strdup(rule->pattern);
        MsRule *twin = i == 0 ? copy->rules->pdata[0] : ms_preset_add_rule(copy, pattern);
        twin->targets = rule->targets;
        g_string_assign(twin->comments, rule->comments->str);
        for (guint s = 0; s < rule->settings->len; s++)
            g_ptr_array_add(twin->settings, g_strdup(rule->settings->pdata[s]));
    }
    return copy;
}

MsPreset *ms_preset_copy(const MsPreset *preset)
{
    return ms_preset_moved(preset, "", "");
}

void ms_preset_free(MsPreset *preset)
{
    g_hash_table_unref(preset->by_subject);
    g_ptr_array_unref(preset->with_wildcards);
    g_ptr_array_unref(preset->rules);
    g_free(preset);
}

static gboolean parse_decibels(const char *value, double *decibels, GError **error)
{
    *decibels = ms_parse_figure(value, "dB");
    return (*decibels >= 0 && *decibels <= MOST_DB) ||
           ms_refuse_value("min-psnr", value, _("decibels from 0 to 100"), error);
}

gboolean ms_budget_parse(const char *key, const char *value, guint64 *bytes, GError **error)
{
    double mib = ms_parse_figure(value, "MiB");
    /* Nobody can tell whether 1,024 is about one or about a thousand. */
    const char *comma = strchr(value, ',');
    gboolean sound = mib * MIB >= 1 && mib <= MOST_MIB &&
                     !(comma && value[0] != '0' && strspn(comma + 1, G_CSET_DIGITS) == 3);
    *bytes = sound ? (guint64)(mib * MIB) : 0;
    return sound || g_ascii_strcasecmp(value, "none") == 0 ||
           ms_refuse_value(key, value, _("a number of MiB above 0, such as 1024 or 1.5, or none"), error);
}

char *ms_budget_text(guint64 bytes)
{
    double mib = (double)bytes / MIB, steps = mib >= 100 ? 10 : mib >= 1 ? 100 : 1e4;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(number, sizeof number, "%.12g", ceil(mib * steps) / steps));
}

static gboolean apply(MsFileSettings *settings, const char *key, const char *value, GError **error)
{
    if (g_str_equal(key, "min-psnr"))
        return parse_decibels(value, &settings->request.min_psnr, error);
    if (g_str_equal(key, "budget"))
        return ms_budget_parse(key, value, &settings->budget.memory, error);
    if (g_str_equal(key, "download-budget"))
        return ms_budget_parse(key, value, &settings->budget.download, error);
    if (g_str_equal(key, "skip"))
        return ms_parse_switch(key, value, &settings->skip, error);
    if (g_str_equal(key, "pack-as"))
        return ms_channel_layouts_parse(value, &settings->pack_as, error);
    if (g_str_equal(key, "cubemap"))
        return ms_parse_switch(key, value, &settings->cubemap, error);
    if (g_str_equal(key, "protect"))
        return ms_parse_switch(key, value, &settings->protect, error);
    if (g_str_equal(key, "shrink"))
        return ms_parse_switch(key, value, &settings->may_shrink, error);
    settings->strength_is_set |= g_str_equal(key, "rdo");
    settings->request.flip_is_set |= g_str_equal(key, "flip-y");
    settings->request.invert_is_set |= g_str_equal(key, "invert");
    return ms_recipe_set(&settings->request.recipe, key, value, error);
}

static guint index_of(const MsRule *rule, const char *key)
{
    guint i = 0;
    while (i < rule->settings->len && !g_str_equal(rule->settings->pdata[i], key))
        i += 2;
    return i;
}

const char *ms_rule_get(const MsRule *rule, const char *key)
{
    guint i = rule ? index_of(rule, key) : 0;
    return rule && i < rule->settings->len ? rule->settings->pdata[i + 1] : NULL;
}

gboolean ms_rule_set(MsRule *rule, const char *key, const char *value, GError **error)
{
    if (value && !apply(&(MsFileSettings){{MS_RECIPE_DEFAULT}}, key, value, error))
        return FALSE;
    if (value && g_str_has_suffix(key, "budget") && rule->pattern && !g_str_equal(rule->pattern, "*"))
        return ms_fail(error, MS_ERROR_USAGE,
                       _("%s is for all files; put it above the first rule, or under [*]"), key);
    guint i = index_of(rule, key);
    if (i < rule->settings->len)
        g_ptr_array_remove_range(rule->settings, i, 2);
    if (value) {
        g_ptr_array_insert(rule->settings, (int)i, g_ascii_strdown(value, -1));
        g_ptr_array_insert(rule->settings, (int)i, g_strdup(key));
    }
    return TRUE;
}

static int by_index(gconstpointer a, gconstpointer b)
{
    return (int)(*(MsRule *const *)a)->index - (int)(*(MsRule *const *)b)->index;
}

/* Whatever their targets, in order. */
static GPtrArray *rules_matching(const MsPreset *preset, const char *name)
{
    g_autofree char *subject = ms_pattern_subject(name);
    GPtrArray *own = g_hash_table_lookup(preset->by_subject, subject);
    GPtrArray *rules = own ? g_ptr_array_copy(own, NULL, NULL) : g_ptr_array_new();
    for (guint i = 0; i < preset->with_wildcards->len; i++) {
        MsRule *rule = preset->with_wildcards->pdata[i];
        if (g_pattern_spec_match_string(rule->matcher, subject))
            g_ptr_array_add(rules, rule);
    }
    g_ptr_array_sort(rules, by_index);
    return rules;
}

MsFileSettings ms_preset_settings(const MsPreset *preset, const MsTarget *target, const char *name)
{
    MsFileSettings settings = {
        {ms_target_recipe(target), target}, .may_shrink = TRUE, .key = ms_target_bit(target)};
    g_autoptr(GPtrArray) rules = rules_matching(preset, name);
    for (guint i = 0; i < rules->len; i++) {
        const MsRule *rule = rules->pdata[i];
        if (rule->settings->len == 0 || (rule->targets && !ms_targets_have(rule->targets, target)))
            continue;
        settings.key = ms_digest(settings.key, &(guint64){rule->index + 1}, sizeof(guint64));
        settings.overridden |= ms_pattern_names_a_file(rule->pattern);
        for (guint s = 0; s < rule->settings->len; s += 2)
            apply(&settings, rule->settings->pdata[s], rule->settings->pdata[s + 1], NULL);
    }
    settings.request.container_is_set = settings.request.recipe.write.container != NULL;
    if (!settings.request.container_is_set)
        settings.request.recipe.write.container =
            ms_target_container(target, settings.request.recipe.encode.format);
    return settings;
}

static char *describe_idle_rule(const MsRule *rule)
{
    if (strpbrk(rule->pattern, "{[|"))
        return g_strdup_printf(
            _("the rule [%s] matches no file; a pattern knows only * and ?, so write a rule for each choice"),
            rule->pattern);
    if (!strpbrk(rule->pattern, ".*?") && !g_str_has_suffix(rule->pattern, "/"))
        return g_strdup_printf(_("the rule [%s] matches no file; for a folder, write [%s/]"), rule->pattern,
                               rule->pattern);
    return g_strdup_printf(_("the rule [%s] matches no file"), rule->pattern);
}

void ms_preset_tell_idle_rules(const MsPreset *preset, const GPtrArray *names, GPtrArray *notices)
{
    g_autofree gboolean *matched = g_new0(gboolean, preset->rules->len);
    for (guint n = 0; n < names->len && preset->rules->len > 1; n++) {
        g_autoptr(GPtrArray) rules = rules_matching(preset, names->pdata[n]);
        for (guint i = 0; i < rules->len; i++)
            matched[((const MsRule *)rules->pdata[i])->index] = TRUE;
    }
    for (guint i = 0; i < preset->rules->len; i++) {
        const MsRule *rule = preset->rules->pdata[i];
        if (!matched[i] && rule->pattern && rule->settings->len > 0)
            g_ptr_array_add(notices, describe_idle_rule(rule));
    }
}
