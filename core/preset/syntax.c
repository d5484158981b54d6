/* A preset as a file. GKeyFile cannot tell a key's line, refuses a BOM and merges repeated groups, so the
 * lines are read here. */
#include "core/base/file.h"
#include "core/base/output.h"
#include "core/base/text.h"
#include "core/preset/preset.h"
#include "core/recipe/value.h"

#define VERSION 1
#define MOST_BYTES (4 << 20)
#define BOM "\xEF\xBB\xBF"
#define TITLE "# Mipsmith preset"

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
        return ms_refuse_value("version", value, G_STRINGIFY(VERSION), error);
    return version <= VERSION ||
           ms_fail(error, MS_ERROR_USAGE, _("version %s is of a newer Mipsmith; update this one"), value);
}

static void keep_comment(GString *comments, const char *comment)
{
    if (*comment && !g_str_equal(comment, TITLE))
        g_string_append_printf(comments, "%s\n", comment);
}

/* A name may hold brackets, and so may a comment behind the heading. NULL if it has no end. */
static char *heading_end(char *line)
{
    int depth = 0;
    for (char *at = line; *at; at++) {
        depth += (*at == '[') - (*at == ']');
        if (*at == ']' && depth == 0 && strchr("#;", at[1 + strspn(at + 1, " \t")]))
            return at;
    }
    return strrchr(line, ']');
}

static gboolean parse_heading(MsPreset *preset, char *line, GString *comments, GError **error)
{
    char *end = heading_end(line);
    char *rest = end ? trim(end + 1) : NULL;
    if (end)
        *end = 0;
    const char *pattern = unquote(trim(line + 1));
    if (!end || !*pattern || (*rest && !strchr("#;", *rest)))
        return ms_fail(error, MS_ERROR_USAGE, _("a rule starts with a pattern in brackets, such as [ui/*]"));
    keep_comment(comments, rest);
    ms_preset_add_rule(preset, pattern);
    return TRUE;
}

static gboolean parse_setting(MsPreset *preset, char *line, GString *comments, GError **error)
{
    char *comment = line + strcspn(line, "#");
    keep_comment(comments, comment);
    *comment = 0;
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

static void give_comments(MsPreset *preset, GString *comments)
{
    g_string_append(((MsRule *)preset->rules->pdata[preset->rules->len - 1])->comments, comments->str);
    g_string_truncate(comments, 0);
}

/* `comments` are those that wait for a heading or a setting to belong to. */
static gboolean parse_line(MsPreset *preset, char *line, GString *comments, GError **error)
{
    gboolean valid = g_utf8_validate(line, -1, NULL);
    line = valid ? trim(line) : g_strchug(line);
    if (!*line || strchr("#;", *line)) {
        keep_comment(comments, line);
        return TRUE;
    }
    if (!valid)
        return ms_fail(error, MS_ERROR_USAGE,
                       _("a preset is text in UTF-8, and this is not; save it as UTF-8"));
    gboolean parsed = (*line == '[' ? parse_heading : parse_setting)(preset, line, comments, error);
    give_comments(preset, comments);
    return parsed;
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
    g_autoptr(GString) comments = g_string_new(NULL);
    for (int number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
        *end = 0;
        g_autoptr(GError) fault = NULL;
        if (!parse_line(preset, line, comments, &fault)) {
            g_autofree char *message = ms_printable(fault->message);
            ms_fail_as(error, MS_ERROR_USAGE, ms_error_kind(fault), _("line %d: %s"), number, message);
            return NULL;
        }
        line = next;
    }
    give_comments(preset, comments);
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
    GString *text = g_string_new(TITLE "\nversion = " G_STRINGIFY(VERSION) "\n");
    for (guint i = 0; i < preset->rules->len; i++) {
        const MsRule *rule = preset->rules->pdata[i];
        if (i > 0 && rule->settings->len == 0 && rule->comments->len == 0)
            continue;
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", rule->comments->str);
        if (i > 0)
            g_string_append_printf(text, "[%s]\n", rule->pattern ? rule->pattern : "*");
        g_autofree char *targets = ms_targets_text(i == 0 ? preset->targets : rule->targets);
        if (*targets)
            g_string_append_printf(text, "target = %s\n", targets);
        for (guint s = 0; s < rule->settings->len; s += 2)
            g_string_append_printf(text, "%s = %s\n", (const char *)rule->settings->pdata[s],
                                   (const char *)rule->settings->pdata[s + 1]);
    }
    return g_string_free(text, FALSE);
}

gboolean ms_preset_save(const MsPreset *preset, const char *path, GError **error)
{
    char *text = ms_preset_text(preset);
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    g_ptr_array_add(chunks, g_bytes_new_take(text, strlen(text)));
    return ms_write_file(path, chunks, NULL, error);
}
