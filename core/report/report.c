#include "core/report/report.h"

#include "core/base/error.h"

void ms_totals_add(MsTotals *totals, const MsItemStatus *status)
{
    totals->states[status->state]++;
    totals->overwritable += status->cause == MS_NOTICE_WOULD_REPLACE;
    if (status->problem || !status->shape.format)
        return;
    MsShape plain = status->shape;
    plain.format = ms_format_plain(MS_SAMPLE_U8);
    if (status->budgeted) {
        plain.width = status->full_size.width;
        plain.height = status->full_size.height;
        plain.levels = status->full_size.levels;
    }
    totals->textures++;
    totals->memory += ms_shape_size(&status->shape);
    totals->download += status->download;
    totals->disk += status->file_size;
    totals->shrunk += status->option.halvings > 0;
    totals->below_bar += ms_item_status_grade(status) > MS_GRADE_GOOD;
    /* A GPU would hold HDR as half floats. */
    totals->uncompressed += ms_shape_size(&plain) * (status->shape.format->sample == MS_SAMPLE_F32 ? 2 : 1);
    totals->falling_short += status->falls_short;
    totals->at_most |= status->at_most;
    totals->download_is_partial |= status->download == 0;
}

guint ms_totals_problems(const MsTotals *totals)
{
    return totals->states[MS_ITEM_KEPT] + totals->states[MS_ITEM_CLASH] + totals->states[MS_ITEM_FAILED];
}

static void add_item(GString *text, const char *separator, char *item)
{
    g_string_append_printf(text, "%s%s", text->len ? separator : "", item);
    g_free(item);
}

char *ms_totals_text(const MsTotals *totals)
{
    const struct {
        guint count;
        const char *format;
    } counts[] = {
        {totals->states[MS_ITEM_WAITING], _("%u waiting")},
        {totals->states[MS_ITEM_PLANNED], _("%u to convert")},
        {totals->states[MS_ITEM_WRITTEN], _("%u written")},
        {totals->states[MS_ITEM_UNCHANGED], _("%u unchanged")},
        {totals->states[MS_ITEM_KEPT], _("%u not replaced")},
        {totals->states[MS_ITEM_CLASH], _("%u in name clashes")},
        {totals->states[MS_ITEM_FAILED], _("%u failed")},
        {totals->falling_short, _("%u below the score asked for")},
        {totals->omitted, _("%u passed over")},
    };
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i].count > 0)
            add_item(text, ", ", g_strdup_printf(counts[i].format, counts[i].count));
    g_autofree char *memory = ms_size_text(totals->memory),
                    *uncompressed = ms_size_text(totals->uncompressed),
                    *download = ms_size_text(totals->download);
    if (totals->memory > 0)
        add_item(text, "; ",
                 g_strdup_printf(totals->at_most ? _("at most %s of GPU memory in place of %s")
                                                 : _("%s of GPU memory in place of %s"),
                                 memory, uncompressed));
    if (totals->download > 0 && !totals->download_is_partial)
        add_item(text, "; ", g_strdup_printf(_("%s to download"), download));
    return g_string_free(text, FALSE);
}

char *ms_time_left_text(double seconds)
{
    if (seconds < 0)
        return g_strdup("");
    if (seconds < 90)
        return g_strdup_printf(_("about %.0f s left"), ceil(seconds));
    return seconds < 90 * 60 ? g_strdup_printf(_("about %.0f min left"), seconds / 60)
                             : g_strdup_printf(_("about %.1f h left"), seconds / 3600);
}

static int worst_first(gconstpointer a, gconstpointer b)
{
    double first = ms_report_sort_key(a, MS_CELL_STATE), second = ms_report_sort_key(b, MS_CELL_STATE);
    return (first > second) - (first < second);
}

static void clear_row(gpointer row)
{
    ms_item_status_unref(((MsReportRow *)row)->status);
}

GArray *ms_report_rows(MsBatch *batch, MsTotals *totals)
{
    const GPtrArray *items = ms_batch_items(batch);
    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(MsReportRow), items->len);
    g_array_set_clear_func(rows, clear_row);
    for (guint i = 0; i < items->len; i++) {
        MsReportRow row = {items->pdata[i], ms_batch_status(batch, items->pdata[i])};
        ms_totals_add(totals, row.status);
        if (row.status->state == MS_ITEM_SKIPPED)
            ms_item_status_unref(row.status);
        else
            g_array_append_val(rows, row);
    }
    totals->omitted += ms_batch_omissions(batch)->len;
    g_array_sort(rows, worst_first);
    return rows;
}

const MsDestination *ms_report_output(const MsReportRow *row)
{
    return ms_item_output(row->item, row->status);
}

char *ms_report_command(const MsReportRow *row)
{
    MsRecipe recipe = ms_report_recipe(row);
    const MsOrigin *input = row->item->input->origin;
    const char *output = ms_report_output(row)->path;
    /* A rule's limit only shrinks a panorama's faces, where the option would enlarge them too. */
    if (input->gathering == MS_GATHER_CUBEMAP && !recipe.prepare.resize && !recipe.prepare.pad)
        recipe.prepare.max_size = MIN(recipe.prepare.max_size, row->status->shape.width);
    if (!(row->status->refitted || recipe.choose.pick) || !row->item->target)
        return ms_origin_command(input, output, &recipe, NULL);
    g_autofree char *parent = g_path_get_dirname(output), *folder = g_strconcat(parent, "/", NULL);
    return ms_origin_command(input, folder, &recipe, row->item->target->name);
}

MsRecipe ms_report_recipe(const MsReportRow *row)
{
    const MsRequest *request = &row->item->settings.request;
    MsRecipe recipe =
        row->status->budgeted ? ms_option_request(&row->status->option, request).recipe : request->recipe;
    const MsFormat *format = row->status->shape.format;
    recipe.write.container = ms_report_output(row)->container;
    recipe.prepare.invert |= row->status->green_inverted ? MS_GREEN : 0;
    if (row->status->resized)
        recipe.prepare.resize = MS_FIT_FOUR;
    if (format && format->flags & MS_FORMAT_READ_ONLY) {
        recipe.encode.format = NULL;
    } else if (format && !(row->status->at_most && recipe.choose.pick)) {
        recipe.choose = MS_RECIPE_DEFAULT.choose;
        recipe.encode.format = format;
        recipe.prepare.flip_y = row->status->flipped;
    }
    return recipe;
}

gboolean ms_report_could_take(const MsReportRow *row, const MsFormat *format)
{
    const MsRequest *request = &row->item->settings.request;
    MsTextureFile file = {request->recipe.write, row->status->shape, ms_role_space(row->status->role)};
    if (!file.shape.format)
        file.shape = (MsShape){format, 4, 4, 1, 1, 1, 1};
    if (!request->container_is_set)
        file.writing.container = ms_target_container(request->target, format);
    file.shape.format = format;
    return ms_container_holds(file.writing.container, format) &&
           ms_target_fit(request->target, &file, !request->container_is_set, MS_ROLE_AUTO, NULL, NULL);
}
