/* GKeyFile cannot tell a key's line, refuses a BOM and merges repeated groups, so the lines are read here. */
#include "core/preset/preset.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/text.h"

#define VERSION 1
#define MOST_BYTES (4 << 20)
#define MOST_DB 100
#define BOM "\xEF\xBB\xBF"

char *ms_fold_name(const char *name)
{
    if (g_str_is_ascii(name) || !g_utf8_validate(name, -1, NULL))
        return g_ascii_strdown(name, -1);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT_COMPOSE);
}

/* Names and patterns are matched in this form, which starts with a slash. */
static char *matchable(const char *start, const char *text, const char *end)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = ms_fold_name(valid);
    return g_strdelimit(g_strconcat(start, folded, end, NULL), "\\", '/');
}

static GPatternSpec *compile(const char *pattern)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(pattern), "\\", '/');
    const char *text = slashed + (g_str_has_prefix(slashed, "./") ? 1 : 0);
    const char *start = text[0] == '/' || text[0] == '*' ? "" : strchr(text, '/') ? "/" : "*/";
    GString *whole = g_string_new(NULL);
    g_autofree char *folded = matchable(start, text, g_str_has_suffix(text, "/") ? "*" : "");
    /* As in other tools, this stands for any number of folders, or none. */
    g_string_replace(g_string_assign(whole, folded), "/**/", "/*", 0);
    GPatternSpec *matcher = g_pattern_spec_new(whole->str);
    g_string_free(whole, TRUE);
    return matcher;
}

static void rule_free(gpointer data)
{
    MsRule *rule = data;
    g_free(rule->pattern);
    g_ptr_array_unref(rule->settings);
    g_clear_pointer(&rule->matcher, g_pattern_spec_free);
    g_free(rule);
}

MsRule *ms_preset_add_rule(MsPreset *preset, const char *pattern)
{
    MsRule *rule = g_new0(MsRule, 1);
    rule->pattern = g_strdup(pattern);
    rule->settings = g_ptr_array_new_with_free_func(g_free);
    rule->matcher = pattern ? compile(pattern) : NULL;
    g_ptr_array_add(preset->rules, rule);
    return rule;
}

static MsTargets bit_of(const MsTarget *target)
{
    return target ? 1u << (target - ms_targets) : 0;
}

MsRule *ms_preset_file_rule(MsPreset *preset, const char *name, const MsTarget *target, gboolean create)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *pattern = g_strdelimit(g_strconcat("/", valid, NULL), "*\r\n", '?');
    for (guint i = preset->rules->len; i-- > 0;) {
        MsRule *rule = preset->rules->pdata[i];
        if (rule->targets == bit_of(target) && g_strcmp0(rule->pattern, pattern) == 0)
            return rule;
    }
    MsRule *rule = create ? ms_preset_add_rule(preset, pattern) : NULL;
    if (rule)
        rule->targets = bit_of(target);
    return rule;
}

MsPreset *ms_preset_new(void)
{
    MsPreset *preset = g_new0(MsPreset, 1);
    preset->rules = g_ptr_array_new_with_free_func(rule_free);
    ms_preset_add_rule(preset, NULL);
    return preset;
}

MsPreset *ms_preset_copy(const MsPreset *preset)
{
    MsPreset *copy = ms_preset_new();
    copy->targets = preset->targets;
    for (guint i = 0; i < preset->rules->len; i++) {
        const MsRule *rule = preset->rules->pdata[i];
        MsRule *twin = i == 0 ? copy->rules->pdata[0] : ms_preset_add_rule(copy, rule->pattern);
        twin->targets = rule->targets;
        for (guint s = 0; s < rule->settings->len; s++)
            g_ptr_array_add(twin->settings, g_strdup(rule->settings->pdata[s]));
    }
    return copy;
}

void ms_preset_free(MsPreset *preset)
{
    g_ptr_array_unref(preset->rules);
    g_free(preset);
}

static gboolean parse_decibels(const char *value, double *decibels, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup(value), ",", '.');
    char *end = NULL;
    *decibels = g_ascii_strtod(text, &end);
    gboolean whole = end != text && (!*end || g_ascii_strcasecmp(g_strchug(end), "dB") == 0);
    return (whole && *decibels >= 0 && *decibels <= MOST_DB) ||
           ms_fail(error, MS_ERROR_USAGE, _("%s cannot be “%s”; it takes: %s"), "min-psnr", value,
                   _("decibels from 0 to 100"));
}

static gboolean apply(MsFileSettings *settings, const char *key, const char *value, GError **error)
{
    if (g_str_equal(key, "min-psnr"))
        return parse_decibels(value, &settings->request.min_psnr, error);
    if (g_str_equal(key, "skip")) {
        settings->skip = g_ascii_strcasecmp(value, "true") == 0;
        return settings->skip || g_ascii_strcasecmp(value, "false") == 0 ||
               ms_fail(error, MS_ERROR_USAGE, _("%s cannot be “%s”; it takes: %s"), key, value,
                       "true, false");
    }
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
    guint i = index_of(rule, key);
    return i < rule->settings->len ? rule->settings->pdata[i + 1] : NULL;
}

gboolean ms_rule_set(MsRule *rule, const char *key, const char *value, GError **error)
{
    if (value && !apply(&(MsFileSettings){{MS_RECIPE_DEFAULT}}, key, value, error))
        return FALSE;
    guint i = index_of(rule, key);
    if (i < rule->settings->len)
        g_ptr_array_remove_range(rule->settings, i, 2);
    if (value) {
        g_ptr_array_insert(rule->settings, (int)i, g_ascii_strdown(value, -1));
        g_ptr_array_insert(rule->settings, (int)i, g_strdup(key));
    }
    return TRUE;
}

MsFileSettings ms_preset_settings(const MsPreset *preset, const MsTarget *target, const char *name)
{
    MsFileSettings settings = {{ms_target_recipe(target), target}, .key = bit_of(target)};
    g_autofree char *subject = matchable("/", name, "");
    for (guint i = 0; i < preset->rules->len; i++) {
        const MsRule *rule = preset->rules->pdata[i];
        if ((rule->targets && !(rule->targets & bit_of(target))) ||
            (rule->matcher && !g_pattern_spec_match_string(rule->matcher, subject)))
            continue;
        settings.key = ms_digest(settings.key, &(guint64){i}, sizeof(guint64));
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
    g_autoptr(GPtrArray) idle = g_ptr_array_new();
    for (guint i = 0; i < preset->rules->len; i++) {
        MsRule *rule = preset->rules->pdata[i];
        if (rule->matcher && rule->settings->len > 0)
            g_ptr_array_add(idle, rule);
    }
    for (guint n = 0; n < names->len && idle->len > 0; n++) {
        g_autofree char *subject = matchable("/", names->pdata[n], "");
        for (guint i = idle->len; i-- > 0;)
            if (g_pattern_spec_match_string(((MsRule *)idle->pdata[i])->matcher, subject))
                g_ptr_array_remove_index(idle, i);
    }
    for (guint i = 0; i < idle->len; i++)
        g_ptr_array_add(notices, describe_idle_rule(idle->pdata[i]));
}

static gboolean is_blank(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || g_unichar_iszerowidth(character);
}

/* In place. Text pasted from a page or a chat brings spaces that ASCII does not know. */
static char *trim(char *text)
{
    while (*text && is_blank(text))
        text = g_utf8_next_char(text);
    for (char *end = strchr(text, 0); end > text && is_blank(g_utf8_prev_char(end));)
        *(end = g_utf8_prev_char(end)) = 0;
    return text;
}

static char *unquote(char *text)
{
    gsize length = strlen(text);
    if (length < 2 || !strchr("\"'", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = 0;
    return trim(text + 1);
}

static gboolean check_version(const char *value, GError **error)
{
    guint64 version = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 1, G_MAXUINT, &version, NULL))
        return ms_fail(error, MS_ERROR_USAGE, _("%s cannot be “%s”; it takes: %s"), "version", value,
                       G_STRINGIFY(VERSION));
    return version <= VERSION ||
           ms_fail(error, MS_ERROR_USAGE, _("version %s is of a newer Mipsmith; update this one"), value);
}

static gboolean parse_heading(MsPreset *preset, char *line, GError **error)
{
    char *end = strrchr(line, ']');
    char *rest = end ? trim(end + 1) : NULL;
    if (end)
        *end = 0;
    const char *pattern = unquote(trim(line + 1));
    if (!end || !*pattern || (*rest && !strchr("#;", *rest)))
        return ms_fail(error, MS_ERROR_USAGE, _("a rule starts with a pattern in brackets, such as [ui/*]"));
    ms_preset_add_rule(preset, pattern);
    return TRUE;
}

static gboolean parse_line(MsPreset *preset, char *line, GError **error)
{
    if (!*line || strchr("#;", *line))
        return TRUE;
    if (*line == '[')
        return parse_heading(preset, line, error);
    line[strcspn(line, "#")] = 0;
    char *equals = strchr(line, '=');
    if (!equals)
        return ms_fail(error, MS_ERROR_USAGE, _("a setting is written as key = value"));
    *equals = 0;
    g_autofree char *key = g_strdelimit(g_ascii_strdown(trim(line), -1), "_", '-');
    g_autofree char *plain = g_utf8_normalize(equals + 1, -1, G_NORMALIZE_ALL_COMPOSE);
    const char *value = unquote(trim(plain));
    if (!*value)
        return ms_fail(error, MS_ERROR_USAGE, _("%s has no value; give it one, or remove the line"), key);
    gboolean at_top = preset->rules->len == 1;
    MsRule *rule = preset->rules->pdata[preset->rules->len - 1];
    if (g_str_equal(key, "version"))
        return check_version(value, error);
    if (g_str_equal(key, "target"))
        return ms_targets_parse(value, at_top ? &preset->targets : &rule->targets, error);
    const char *before = ms_rule_get(rule, key);
    if (before && g_ascii_strcasecmp(before, value) != 0)
        return ms_fail(error, MS_ERROR_USAGE, _("%s was set to “%s” above; keep one of the two"), key,
                       before);
    return ms_rule_set(rule, key, value, error);
}

MsPreset *ms_preset_parse(GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size > 0 && memchr(data, 0, size)) {
        ms_fail(error, MS_ERROR_USAGE, _("a preset is text in UTF-8, and this is not; save it as UTF-8"));
        return NULL;
    }
    g_autoptr(MsPreset) preset = ms_preset_new();
    g_autofree char *text = g_strndup(size ? data : "", size);
    char *line = text + (g_str_has_prefix(text, BOM) ? strlen(BOM) : 0);
    for (int number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
        *end = 0;
        g_autoptr(GError) fault = NULL;
        if (g_utf8_validate(line, -1, NULL))
            parse_line(preset, trim(line), &fault);
        else if (!strchr("#;", *g_strchug(line)))
            ms_fail(&fault, MS_ERROR_USAGE,
                    _("a preset is text in UTF-8, and this is not; save it as UTF-8"));
        if (fault) {
            g_autofree char *message = ms_printable(fault->message);
            ms_fail(error, MS_ERROR_USAGE, _("line %d: %s"), number, message);
            return NULL;
        }
        line = next;
    }
    return g_steal_pointer(&preset);
}

MsPreset *ms_preset_load(const char *path, GError **error)
{
    if (ms_file_status(path, NULL).size > MOST_BYTES) {
        ms_fail(error, MS_ERROR_USAGE, _("is too large to be a preset"));
        return NULL;
    }
    g_autoptr(GBytes) bytes = ms_load_file(path, &(MsFingerprint){0}, NULL, error);
    return bytes ? ms_preset_parse(bytes, error) : NULL;
}

char *ms_preset_text(const MsPreset *preset)
{
    GString *text = g_string_new("# Mipsmith preset\nversion = " G_STRINGIFY(VERSION) "\n");
    for (guint i = 0; i < preset->rules->len; i++) {
        const MsRule *rule = preset->rules->pdata[i];
        if (i > 0 && rule->settings->len == 0)
            continue;
        if (i > 0)
            g_string_append_printf(text, "\n[%s]\n", rule->pattern ? rule->pattern : "*");
        g_autofree char *targets = ms_targets_text(i == 0 ? preset->targets : rule->targets);
        if (*targets)
            g_string_append_printf(text, "target = %s\n", targets);
        for (guint s = 0; s < rule->settings->len; s += 2)
            g_string_append_printf(text, "%s = %s\n", (const char *)rule->settings->pdata[s],
                                   (const char *)rule->settings->pdata[s + 1]);
    }
    return g_string_free(text, FALSE);
}
