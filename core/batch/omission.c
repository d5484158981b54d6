#include "core/batch/omission.h"

#include "core/base/error.h"
#include "core/base/text.h"

static const struct {
    const char *name, *label;
} reasons[MS_OMISSION_REASONS] = {
    [MS_OMITTED_BY_PRESET] = {"skipped", N_("Skipped by the preset")},
    [MS_OMITTED_NO_PICTURE] = {"not_a_picture", N_("Not a picture that Mipsmith reads")},
    [MS_OMITTED_BROKEN_LINK] = {"broken_link", N_("A link that leads nowhere")},
    [MS_OMITTED_LOOP] = {"link_loop", N_("A link that leads upward or in a circle")},
    [MS_OMITTED_IN_OUTPUT] = {"in_output", N_("A texture that is already in the output folder")},
    [MS_OMITTED_BACKUP] = {"backup", N_("A backup or an unfinished file")},
    [MS_OMITTED_HIDDEN] = {"hidden", N_("Hidden")},
    [MS_OMITTED_OWN_OUTPUT] = {"own_output", N_("Mipsmith’s own output")},
    [MS_OMITTED_GATHERED] = {"part", N_("Part of a packed texture or a cubemap")},
};

const char *ms_omission_name(MsOmissionReason reason)
{
    return reasons[reason].name;
}

static void clear(gpointer omission)
{
    g_free(((MsOmission *)omission)->path);
}

GArray *ms_omissions_new(void)
{
    GArray *omissions = g_array_new(FALSE, FALSE, sizeof(MsOmission));
    g_array_set_clear_func(omissions, clear);
    return omissions;
}

void ms_omit(GArray *omissions, const char *path, MsOmissionReason reason)
{
    MsOmission omission = {g_strdup(path), reason};
    g_array_append_val(omissions, omission);
}

static int compare(gconstpointer a, gconstpointer b)
{
    const MsOmission *first = a, *second = b;
    return first->reason != second->reason ? (int)first->reason - (int)second->reason
                                           : strcmp(first->path, second->path);
}

void ms_omissions_sort(GArray *omissions)
{
    g_array_sort(omissions, compare);
    for (guint i = omissions->len; i-- > 1;)
        if (compare(&g_array_index(omissions, MsOmission, i), &g_array_index(omissions, MsOmission, i - 1)) ==
            0)
            g_array_remove_index(omissions, i);
}

GStrv ms_omissions_lines(const GArray *omissions, guint most)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (guint start = 0, count = 0; start < omissions->len; start += count) {
        const MsOmission *group = &g_array_index(omissions, MsOmission, start);
        for (count = 1; start + count < omissions->len && group[count].reason == group->reason;)
            count++;
        g_autoptr(GString) line = g_string_new(NULL);
        g_string_printf(line, "%s (%u)", _(reasons[group->reason].label), count);
        for (guint i = 0; i < MIN(count, most); i++) {
            g_autofree char *path = ms_printable(group[i].path);
            g_string_append_printf(line, "%s %s", i ? "," : ":", path);
        }
        g_strv_builder_add(lines, g_string_append(line, count > most ? ", …" : "")->str);
    }
    return g_strv_builder_end(lines);
}
