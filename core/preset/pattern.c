#include "core/preset/pattern.h"

char *ms_fold_name(const char *name)
{
    if (g_str_is_ascii(name) || !g_utf8_validate(name, -1, NULL))
        return g_ascii_strdown(name, -1);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT_COMPOSE);
}

static char *matchable(const char *start, const char *text, const char *end)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = ms_fold_name(valid);
    return g_strdelimit(g_strconcat(start, folded, end, NULL), "\\", '/');
}

char *ms_pattern_subject(const char *name)
{
    return matchable("/", name, "");
}

/* It starts with a slash if it counts from the top of the library, and else with a star. */
static char *anchor(const char *pattern)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(pattern), "\\", '/');
    const char *text = slashed + (g_str_has_prefix(slashed, "./") ? 1 : 0);
    return g_strconcat(text[0] == '/' || text[0] == '*' ? "" : strchr(text, '/') ? "/" : "*/", text, NULL);
}

char *ms_pattern_glob(const char *pattern)
{
    g_autofree char *anchored = anchor(pattern);
    g_autofree char *folded = matchable("", anchored, g_str_has_suffix(anchored, "/") ? "*" : "");
    GString *glob = g_string_new(folded);
    /* As in other tools, this stands for any number of folders, or none. */
    g_string_replace(glob, "/**/", "/*", 0);
    return g_string_free(glob, FALSE);
}

char *ms_pattern_for(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_strdelimit(g_strconcat("/", valid, NULL), "*\r\n", '?');
}

gboolean ms_pattern_names_a_file(const char *pattern)
{
    return pattern && pattern[0] == '/' && !strchr(pattern, '*') && !g_str_has_suffix(pattern, "/");
}

char *ms_pattern_move(const char *pattern, const char *from, const char *to)
{
    g_autofree char *anchored = anchor(pattern);
    g_autofree char *before = *from ? ms_pattern_for(from) : g_strdup("");
    g_autofree char *after = *to ? ms_pattern_for(to) : g_strdup("");
    return g_str_has_prefix(anchored, before) && anchored[strlen(before)] == '/'
               ? g_strconcat(after, anchored + strlen(before), NULL)
               : g_strdup(pattern);
}
