#include "core/base/windows/calls.h"

#define LONG_LOCAL "//?/"
#define LONG_SHARE "//?/UNC/"

char *ms_path_with_slashes(char *path)
{
    return g_strdelimit(path, "\\", '/');
}

/* Puts the usual form in place of the long one, whose question mark is no wildcard. */
static char *in_usual_form(const char *path)
{
    g_autofree char *slashed = ms_path_with_slashes(g_strdup(path));
    if (g_str_has_prefix(slashed, LONG_SHARE))
        return g_strconcat("//", slashed + strlen(LONG_SHARE), NULL);
    gboolean has_drive = g_str_has_prefix(slashed, LONG_LOCAL) && strchr(slashed, ':');
    return g_strdup(slashed + (has_drive ? strlen(LONG_LOCAL) : 0));
}

static char *from_system(const wchar_t *wide)
{
    g_autofree char *text = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    return text ? in_usual_form(text) : NULL;
}

char *ms_absolute_path(const char *path, const char *folder)
{
    g_autofree char *joined =
        folder && !g_path_is_absolute(path) ? ms_path_join(folder, path) : in_usual_form(path);
    /* Only the system knows where "D:art" or "/art" is. */
    g_autofree wchar_t *wide = g_utf8_to_utf16(*joined ? joined : ".", -1, NULL, NULL, NULL);
    DWORD room = wide ? GetFullPathNameW(wide, 0, NULL, NULL) : 0;
    g_autofree wchar_t *full = g_new0(wchar_t, room + 1);
    if (!room || !GetFullPathNameW(wide, room, full, NULL))
        return ms_path_with_slashes(g_canonicalize_filename(joined, NULL));
    g_autofree char *whole = from_system(full);
    return g_str_has_prefix(whole, "//./") ? g_steal_pointer(&whole)
                                           : ms_path_with_slashes(g_canonicalize_filename(whole, NULL));
}

wchar_t *ms_windows_path(const char *path)
{
    g_autofree char *whole = ms_absolute_path(path, NULL);
    gboolean is_share = g_str_has_prefix(whole, "//");
    gboolean is_device = g_str_has_prefix(whole, "//./") || g_str_has_prefix(whole, LONG_LOCAL);
    g_autofree char *text =
        is_device ? g_strdup(whole)
                  : g_strconcat(is_share ? LONG_SHARE : LONG_LOCAL, whole + (is_share ? 2 : 0), NULL);
    wchar_t *wide = *path ? g_utf8_to_utf16(g_strdelimit(text, "/", '\\'), -1, NULL, NULL, NULL) : NULL;
    return wide ? wide : g_new0(wchar_t, 1);
}

char *ms_windows_path_of(HANDLE file)
{
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    g_autofree wchar_t *wide = g_new0(wchar_t, room + 1);
    return room && GetFinalPathNameByHandleW(file, wide, room + 1, 0) ? from_system(wide) : NULL;
}

char *ms_real_path(const char *path)
{
    HANDLE file = ms_windows_open(path, 0, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char *real = ms_windows_path_of(file);
    CloseHandle(file);
    /* Some RAM disks and cloud drives cannot tell. */
    return real ? real : ms_absolute_path(path, NULL);
}

guint32 ms_os_next_in_name(const char **at)
{
    gunichar character = g_utf8_get_char_validated(*at, -1);
    if (!character || !g_unichar_validate(character))
        return (guint8) * (*at)++;
    *at = g_utf8_next_char(*at);
    return character == '\\' ? '/' : g_unichar_toupper(character);
}

static char *in_capitals(const char *name)
{
    GString *capitals = g_string_new(NULL);
    while (*name)
        g_string_append_unichar(capitals, ms_os_next_in_name(&name));
    return g_string_free(capitals, FALSE);
}

/* As in a POSIX shell: in order, and without names that start with a dot. The system's own matching would
 * take *.tif for rock.tiff, by its short name. */
static void add_matches(GPtrArray *found, const char *path, gsize literal)
{
    const char *wildcard = strpbrk(path + literal, "*?");
    if (!wildcard) {
        if (ms_file_exists(path))
            g_ptr_array_add(found, g_strdup(path));
        return;
    }
    const char *start = wildcard, *end = wildcard + strcspn(wildcard, "/");
    while (start > path && !strchr("/:", start[-1]))
        start--;
    g_autofree char *folder = g_strndup(path, (gsize)(start - path)),
                    *part = g_strndup(start, (gsize)(end - start));
    g_autofree char *pattern = in_capitals(part);
    g_autoptr(GPtrArray) names = ms_list_folder(*folder ? folder : ".", NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *capitals = in_capitals(name), *match = g_strconcat(folder, name, end, NULL);
        if ((*name != '.' || *part == '.') && g_pattern_match_simple(pattern, capitals))
            add_matches(found, match, strlen(folder) + strlen(name));
    }
}

GStrv ms_expand_wildcards(GStrv paths)
{
    g_auto(GStrv) given = paths;
    GPtrArray *found = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (; *paths; paths++) {
        g_autofree char *path = in_usual_form(*paths);
        guint before = found->len;
        add_matches(found, path, 0);
        if (found->len == before)
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    return (GStrv)g_ptr_array_free(found, FALSE);
}

char *ms_shell_quote(const char *word)
{
    /* Double quotes serve the Command Prompt too, but both shells act on these within them. */
    if (!g_regex_match_simple("[$`%!\"“”„]", word, 0, 0))
        return g_strconcat("\"", word, "\"", NULL);
    g_autoptr(GRegex) quotes = g_regex_new("['‘’‚‛]", 0, 0, NULL);
    g_autofree char *doubled = g_regex_replace(quotes, word, -1, 0, "\\0\\0", 0, NULL);
    return g_strconcat("'", doubled, "'", NULL);
}
