#include "core/report/shares.h"

#include "core/base/error.h"
#include "core/base/text.h"

static void share_free(gpointer data)
{
    MsShare *share = data;
    g_free(share->folder);
    g_ptr_array_unref(share->folders);
    g_ptr_array_unref(share->rows);
    g_free(share);
}

/* `known` has them by target and folder. A new one joins its siblings. */
static MsShare *share_for(GHashTable *known, const MsItem *item, gsize length, GPtrArray *siblings)
{
    g_autofree char *key =
        g_strdup_printf("%s %.*s", item->target ? item->target->name : "", (int)length, item->input->name);
    MsShare *share = g_hash_table_lookup(known, key);
    if (share)
        return share;
    share = g_new(MsShare, 1);
    *share = (MsShare){item->target, g_strndup(item->input->name, length), .budget = item->settings.budget,
                       .folders = g_ptr_array_new(), .rows = g_ptr_array_new()};
    share->name = share->folder;
    g_hash_table_insert(known, g_steal_pointer(&key), share);
    g_ptr_array_add(siblings, share);
    return share;
}

static void add_row(GHashTable *known, GPtrArray *targets, const MsReportRow *row)
{
    const char *name = row->item->input->name;
    MsShare *share = share_for(known, row->item, 0, targets);
    ms_totals_add(&share->totals, row->status);
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        share = share_for(known, row->item, (gsize)(slash + 1 - name), share->folders);
        ms_totals_add(&share->totals, row->status);
    }
    g_ptr_array_add(share->rows, (gpointer)row);
}

static int smallest_first(gconstpointer first, gconstpointer second)
{
    const MsShare *a = *(MsShare *const *)first, *b = *(MsShare *const *)second;
    return a->totals.memory != b->totals.memory ? (a->totals.memory > b->totals.memory ? 1 : -1)
                                                : strcmp(b->folder, a->folder);
}

static int last_target_first(gconstpointer first, gconstpointer second)
{
    return (int)((*(MsShare *const *)second)->target - (*(MsShare *const *)first)->target);
}

static MsShare *past_lone_folders(MsShare *share)
{
    while (share->rows->len == 0 && share->folders->len == 1) {
        MsShare *within = share->folders->pdata[0];
        share_free(share);
        share = within;
    }
    return share;
}

GPtrArray *ms_shares_new(const GArray *rows)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++)
        add_row(known, stack, &g_array_index(rows, MsReportRow, i));
    g_ptr_array_sort(stack, last_target_first);
    GPtrArray *shares = g_ptr_array_new_with_free_func(share_free);
    while (stack->len > 0) {
        MsShare *share = g_ptr_array_remove_index(stack, stack->len - 1);
        g_ptr_array_add(shares, share);
        if (share->depth == 0)
            share->whole = MAX(share->budget.memory ? share->budget.memory : share->totals.memory, 1);
        g_ptr_array_sort(share->folders, smallest_first);
        for (guint i = 0; i < share->folders->len; i++) {
            MsShare *within = share->folders->pdata[i] = past_lone_folders(share->folders->pdata[i]);
            within->depth = share->depth + 1;
            within->whole = share->whole;
            within->name = within->folder + strlen(share->folder);
            g_ptr_array_add(stack, within);
        }
    }
    return shares;
}

char *ms_share_label(const MsShare *share)
{
    return share->depth > 0 ? ms_printable(share->name)
                            : g_strdup(share->target ? _(share->target->label) : _("All textures"));
}

char *ms_share_budget_text(const MsShare *share)
{
    if (!share->budget.memory && !share->budget.download)
        return NULL;
    const struct {
        guint64 used, budget;
        const char *words;
    } lines[] = {
        {share->totals.memory, share->budget.memory, _("%s of GPU memory, from a budget of %s")},
        {share->totals.download, share->budget.download, _("%s to download, from a budget of %s")},
    };
    g_autofree char *label = ms_share_label(share);
    GString *text = g_string_append(g_string_new(label), ": ");
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *used = ms_size_text(lines[i].used), *budget = ms_size_text(lines[i].budget);
        g_autofree char *line = g_strdup_printf(lines[i].words, used, budget);
        if (lines[i].budget > 0)
            g_string_append_printf(text, "%s; ", line);
    }
    g_string_append_printf(text, _("%u shrunk, %u below the bar"), share->totals.shrunk,
                           share->totals.below_bar);
    return g_string_free(text, FALSE);
}

const char *ms_share_heading(MsShareCell kind)
{
    static const char *const headings[MS_SHARE_CELLS] = {N_("Textures"),     N_("Memory"),  N_("Share"),
                                                         N_("Download"),     N_("On Disk"), N_("Shrunk"),
                                                         N_("Below the Bar")};
    return _(headings[kind]);
}

char *ms_share_cell(const MsShare *share, MsShareCell kind)
{
    const MsTotals *totals = &share->totals;
    const guint64 figures[MS_SHARE_CELLS] = {totals->textures,
                                             totals->memory,
                                             totals->memory,
                                             totals->download_is_partial ? 0 : totals->download,
                                             totals->download_is_partial ? 0 : totals->disk,
                                             totals->shrunk,
                                             totals->below_bar};
    if (figures[kind] == 0)
        return g_strdup("");
    if (kind == MS_SHARE_PART)
        return g_strdup_printf("%.1f%%", 100 * (double)figures[kind] / (double)share->whole);
    return kind >= MS_SHARE_MEMORY && kind <= MS_SHARE_DISK
               ? ms_size_text(figures[kind])
               : g_strdup_printf("%" G_GUINT64_FORMAT, figures[kind]);
}

char *ms_tile_text(const MsTile *tile)
{
    if (!tile->row) {
        g_autofree char *name =
            tile->share->depth > 0 ? ms_printable(tile->share->folder) : ms_share_label(tile->share);
        g_autofree char *memory = ms_share_cell(tile->share, MS_SHARE_MEMORY);
        return g_strjoin("\n", name, memory, NULL);
    }
    g_autofree char *name = ms_report_cell(tile->row, MS_CELL_FILE),
                    *format = ms_report_label(tile->row, MS_CELL_FORMAT);
    g_autofree char *size = ms_report_cell(tile->row, MS_CELL_SIZE),
                    *memory = ms_report_cell(tile->row, MS_CELL_MEMORY);
    g_autofree char *verdict = ms_report_verdict(tile->row->status);
    return g_strchomp(g_strdup_printf("%s\n%s, %s, %s\n%s", name, format, size, memory, verdict));
}
