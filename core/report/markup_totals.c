#include "core/base/error.h"
#include "core/base/text.h"
#include "core/report/markup.h"

/* The picture is laid out in these pixels, and stretched to the page's width. */
#define MAP_WIDTH 1200
#define MAP_HEIGHT 300
#define MAP_HEADING 18
/* Deeper folders are behind a click when there are more. */
#define MOST_OPEN_FOLDERS 12

static void append_figure(GString *page, const char *label, guint64 bytes, guint64 budget)
{
    g_autofree char *size = ms_size_text(bytes), *most = ms_size_text(budget);
    g_autofree char *share = g_strdup_printf(
        _("%.1f%% of a budget of %s"), floor(1000.0 * (double)bytes / (double)MAX(budget, 1)) / 10, most);
    if (bytes == 0)
        return;
    ms_markup(page, "<div><span class=\"dim\">%s</span><b>%s</b>", label, size);
    if (budget > 0)
        ms_markup(page,
                  "<progress value=\"%" G_GUINT64_FORMAT "\" max=\"%" G_GUINT64_FORMAT
                  "\"></progress><span class=\"%s\">%s</span>",
                  bytes, budget, bytes > budget ? "problem" : "dim", share);
    g_string_append(page, "</div>\n");
}

static void append_figures(GString *page, const MsShare *target)
{
    const MsTotals *totals = &target->totals;
    g_string_append(page, "<div class=\"figures\">\n");
    append_figure(page, _("GPU memory"), totals->memory, target->budget.memory);
    append_figure(page, _("Download"), totals->download_is_partial ? 0 : totals->download,
                  target->budget.download);
    append_figure(page, _("On disk"), totals->download_is_partial ? 0 : totals->disk, 0);
    const struct {
        const char *label;
        guint count;
    } counts[] = {{_("Textures"), totals->textures},
                  {_("Shrunk"), totals->shrunk},
                  {_("Below their bar"), totals->below_bar}};
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        ms_markup(page, "<div><span class=\"dim\">%s</span><b>%u</b></div>\n", counts[i].label,
                  counts[i].count);
    g_string_append(page, "</div>\n");
}

static void append_map(GString *page, const MsShare *target)
{
    g_autoptr(GArray) tiles = ms_share_tiles(&target, 1, (MsBox){0, 0, MAP_WIDTH, MAP_HEIGHT}, MAP_HEADING);
    ms_markup(page, "<div class=\"map\" role=\"img\" aria-label=\"%s\">\n", _("Where the memory goes"));
    for (guint i = 0; i < tiles->len; i++) {
        const MsTile *tile = &g_array_index(tiles, MsTile, i);
        g_autofree char *words = ms_tile_text(tile), *label = tile->row ? NULL : ms_share_label(tile->share);
        if (tile->row || tile->headed)
            ms_markup(page,
                      "<div class=\"%s\" title=\"%s\" style=\"--x:%ld;--y:%ld;--w:%ld;--h:%ld\">%s</div>\n",
                      tile->row ? ms_markup_grade(tile->row) : "folder", words,
                      lround(1e5 * tile->box.x / MAP_WIDTH), lround(1e5 * tile->box.y / MAP_HEIGHT),
                      lround(1e5 * tile->box.width / MAP_WIDTH), lround(1e5 * tile->box.height / MAP_HEIGHT),
                      label ? label : "");
    }
    ms_markup(page, "</div>\n<p class=\"legend dim\">%s", _("Each texture is as large as its memory."));
    ms_markup(page, " <i class=\"good\"></i>%s <i class=\"short\"></i>%s <i class=\"poor\"></i>%s</p>\n",
              ms_grade_label(MS_GRADE_GOOD), ms_grade_label(MS_GRADE_SHORT), ms_grade_label(MS_GRADE_POOR));
}

static void append_folder(GString *page, const MsShare *folder, const MsShare *target)
{
    g_autofree char *label = ms_share_label(folder), *path = ms_printable(folder->folder);
    ms_markup(page,
              "<tr><td class=\"name\" style=\"padding-left:%dem\"><a href=\"#files\" data-folder=\"%s\" "
              "data-target=\"%s\"><bdi>%s</bdi></a></td>",
              folder->depth, path, target->target ? target->target->name : "", label);
    for (MsShareCell kind = 0; kind < MS_SHARE_CELLS; kind++) {
        g_autofree char *text = ms_share_cell(folder, kind);
        ms_markup(page, "<td class=\"figure\">%s</td>", text);
    }
    g_string_append(page, "</tr>\n");
}

static void append_folders(GString *page, const MsShare *const *shares, guint count, int deepest)
{
    ms_markup(page, "<table class=\"folders\">\n<tr><th>%s</th>", _("Folder"));
    for (MsShareCell kind = 0; kind < MS_SHARE_CELLS; kind++)
        ms_markup(page, "<th class=\"figure\">%s</th>", ms_share_heading(kind));
    g_string_append(page, "</tr>\n");
    for (guint i = 1; i < count; i++)
        if (shares[i]->depth <= deepest)
            append_folder(page, shares[i], shares[0]);
    g_string_append(page, "</table>\n");
}

/* The first share is the whole target's. */
static void append_target(GString *page, const MsShare *const *shares, guint count)
{
    g_autofree char *label = ms_share_label(shares[0]);
    ms_markup(page, "<section class=\"target\">\n<h2>%s</h2>\n", label);
    append_figures(page, shares[0]);
    append_map(page, shares[0]);
    guint outermost = 0;
    for (guint i = 1; i < count; i++)
        outermost += shares[i]->depth == 1;
    gboolean folds = count - 1 > MAX(outermost, MOST_OPEN_FOLDERS);
    if (count > 1)
        append_folders(page, shares, count, folds ? 1 : G_MAXINT);
    if (folds) {
        ms_markup(page, "<details>\n<summary>%s</summary>\n", _("Every folder"));
        append_folders(page, shares, count, G_MAXINT);
        g_string_append(page, "</details>\n");
    }
    g_string_append(page, "</section>\n");
}

void ms_markup_totals(GString *page, const GArray *rows)
{
    g_autoptr(GPtrArray) all = ms_shares_new(rows);
    const MsShare *const *shares = (const MsShare *const *)all->pdata;
    for (guint start = 0, end = 1; start < all->len; start = end++) {
        while (end < all->len && shares[end]->depth > 0)
            end++;
        append_target(page, shares + start, end - start);
    }
}
