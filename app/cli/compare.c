/* The command "compare". */
#include "core/texture/compare.h"
#include "app/cli/commands.h"
#include "app/cli/print.h"
#include "core/measure/heatmap.h"
#include "core/picture/read.h"
#include "core/picture/write.h"
#include "core/texture/save.h"

static char *heatmap_path;
static gboolean overwrite;
static MsCompareParams params = {.worst = 5, .map = MS_MAP_COUNT};
static double gain = 1;

static gboolean set_region(const char *option, const char *value, gpointer unused, GError **error)
{
    g_auto(GStrv) words = g_strsplit(value, ",", -1);
    int *fields[] = {&params.region.x, &params.region.y, &params.region.width, &params.region.height};
    for (guint i = 0; i < 4; i++) {
        gint64 number = 0;
        if (g_strv_length(words) != 4 ||
            !g_ascii_string_to_signed(g_strstrip(words[i]), 10, i / 2, MS_MAX_SIDE, &number, NULL))
            return ms_fail(error, MS_ERROR_USAGE, _("--region takes X,Y,WIDTH,HEIGHT in texels, not “%s”"),
                           value);
        *fields[i] = (int)number;
    }
    return TRUE;
}

static gboolean set_map(const char *option, const char *value, gpointer unused, GError **error)
{
    for (params.map = 0; params.map < MS_MAP_COUNT; params.map++)
        if (g_ascii_strcasecmp(value, ms_map_scale(params.map)->name) == 0)
            return TRUE;
    return ms_fail(error, MS_ERROR_USAGE, _("--map takes error, ssim, block, angle, log or pitch, not “%s”"),
                   value);
}

static const GOptionEntry options[] = {
    {"heatmap", 0, 0, G_OPTION_ARG_FILENAME, &heatmap_path, N_("Write a picture of where they differ"),
     "X.png"},
    {"map", 0, 0, G_OPTION_ARG_CALLBACK, set_map,
     N_("What it shows: error, ssim, block, angle, log or pitch"), N_("KIND")},
    {"gain", 0, 0, G_OPTION_ARG_DOUBLE, &gain, N_("Divide its scale by this"), "N"},
    {"overwrite", 0, 0, G_OPTION_ARG_NONE, &overwrite, N_("Replace the heatmap if it exists")},
    {"region", 0, 0, G_OPTION_ARG_CALLBACK, set_region, N_("Measure only this rectangle"), "X,Y,W,H"},
    {"pitch", 0, 0, G_OPTION_ARG_DOUBLE, &params.pitch,
     N_("Look for breaks in a pattern that repeats every D texels"), "D"},
    {"worst", 0, 0, G_OPTION_ARG_INT, &params.worst, N_("How many of the worst blocks to list (5)"), "N"},
    {"role", 0, 0, G_OPTION_ARG_CALLBACK, cli_set_recipe, N_("auto, color, cutout, normal or data"), "ROLE"},
    {"alpha-cutoff", 0, 0, G_OPTION_ARG_CALLBACK, cli_set_recipe, N_("The alpha test’s threshold (0.5)"),
     "0..1"},
    {0},
};

static void print_cells(const char *label, const GArray *cells)
{
    for (guint i = 0; cells && i < cells->len; i++) {
        const MsMapCell *cell = &g_array_index(cells, MsMapCell, i);
        cli_print_field(i ? "" : label, _("%.2f at %d, %d"), cell->value, cell->x, cell->y);
    }
    if (cells && cells->len == 0)
        cli_print_field(label, "%s", _("none"));
}

static void print_text(const MsComparison *comparison)
{
    const char *const channels[] = {_("PSNR of red"), _("PSNR of green"), _("PSNR of blue"),
                                    _("PSNR of alpha")};
    const MsMetrics *metrics = &comparison->metrics;
    g_autofree char *score = ms_psnr_text(metrics->score), *psnr = ms_psnr_text(metrics->psnr);
    cli_print_field(_("Score"), "%s", score);
    cli_print_field(isnan(metrics->log_rmse) ? "PSNR" : _("Multi-exposure PSNR"), "%s", psnr);
    g_autofree char *visible = ms_psnr_text(comparison->visible_psnr);
    if (!isnan(comparison->visible_psnr))
        cli_print_field(_("PSNR of what shows"), _("%s, leaving out fully clear texels"), visible);
    for (int c = 0; c < 4; c++) {
        g_autofree char *text = ms_psnr_text(metrics->channel_psnr[c]);
        if (!isnan(metrics->channel_psnr[c]))
            cli_print_field(channels[c], "%s", text);
    }
    if (!isnan(metrics->ssim))
        cli_print_field("SSIM", "%.5f", metrics->ssim);
    if (!isnan(metrics->log_rmse))
        cli_print_field(_("Log RMSE"), _("%.4f stops"), metrics->log_rmse);
    cli_print_field(_("Largest error"), _("%.4g of 255"), metrics->max_error);
    if (!isnan(metrics->angle_mean))
        cli_print_field(_("Angle"), _("%.3f° mean, %.2f° at the 99th percentile, %.2f° at most"),
                        metrics->angle_mean, metrics->angle_p99, metrics->angle_max);
    print_cells(_("Worst blocks (RMS)"), comparison->worst_blocks);
    print_cells(_("Pitch check of A"), comparison->pitch_peaks[0]);
    print_cells(_("Pitch check of B"), comparison->pitch_peaks[1]);
    for (int side = 0; side < 2; side++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint level = 0; comparison->coverage[side] && level < comparison->coverage[side]->len; level++)
            g_string_append_printf(text, "%s%.1f%%", level ? " " : "",
                                   100 * g_array_index(comparison->coverage[side], double, level));
        if (text->len)
            cli_print_field(side ? _("Coverage of B by level") : _("Coverage of A by level"), "%s",
                            text->str);
    }
}

static void add_cells(JsonBuilder *json, const char *key, const GArray *cells)
{
    if (!cells)
        return;
    json_builder_begin_array(json_builder_set_member_name(json, key));
    for (guint i = 0; i < cells->len; i++) {
        const MsMapCell *cell = &g_array_index(cells, MsMapCell, i);
        json_builder_begin_object(json);
        ms_json_integer(json, "x", cell->x);
        ms_json_integer(json, "y", cell->y);
        ms_json_number(json, "value", cell->value);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_json(JsonBuilder *json, const MsComparison *comparison, const GPtrArray *notices)
{
    ms_json_metrics(json, &comparison->metrics);
    if (!isnan(comparison->visible_psnr))
        ms_json_number(json, "psnr_visible_db", comparison->visible_psnr);
    ms_json_texts(json, "notices", notices);
    add_cells(json, "worst_blocks", comparison->worst_blocks);
    add_cells(json, "pitch_peaks_a", comparison->pitch_peaks[0]);
    add_cells(json, "pitch_peaks_b", comparison->pitch_peaks[1]);
    for (int side = 0; side < 2 && comparison->coverage[side]; side++) {
        json_builder_begin_array(json_builder_set_member_name(json, side ? "coverage_b" : "coverage_a"));
        for (guint level = 0; level < comparison->coverage[side]->len; level++)
            json_builder_add_double_value(json, g_array_index(comparison->coverage[side], double, level));
        json_builder_end_array(json);
    }
}

static CliStatus check_usage(CliSession *session)
{
    if (session->file_count != 2 && !(session->file_count == 1 && params.pitch > 0))
        return cli_usage(session, _("name two files, or one with --pitch"));
    if (!(gain > 0 && gain <= 1e6) || params.worst < 0 || params.worst > 1000000 || !(params.pitch >= 0))
        return cli_usage(session, _("--gain, --worst and --pitch take numbers above 0, up to a million"));
    if (params.map == MS_MAP_PITCH && params.pitch == 0)
        return cli_usage(session, _("the pitch map needs --pitch"));
    if (heatmap_path && !ms_picture_type_for_path(heatmap_path))
        return cli_usage(session, _("the heatmap’s name must end in .png, .tga or .ppm"));
    g_autoptr(GError) error = NULL;
    if (heatmap_path && !ms_may_write(heatmap_path, session->files, overwrite, &error))
        return cli_report(session, heatmap_path, error);
    return CLI_DONE;
}

static CliStatus run(CliSession *session)
{
    CliStatus status = check_usage(session);
    if (status != CLI_DONE || !cli_start_devices(session))
        return status != CLI_DONE ? status : CLI_FAILED;
    const MsContext *context = &session->context;
    const char *paths[2] = {session->files[0], session->files[session->file_count - 1]};
    g_autoptr(GError) error = NULL;
    MsReading reading = {session->part.name, .streams = TRUE, .timeline = context->timeline,
                         .cancellable = context->cancellable};
    g_autoptr(MsImage) a = ms_image_load(paths[0], &reading, &error);
    if (!a)
        return cli_report(session, paths[0], error);
    reading.streams = FALSE;
    g_autoptr(MsImage) b =
        session->file_count == 1 ? ms_image_ref(a) : ms_image_load(paths[1], &reading, &error);
    if (!b || !ms_image_wait(a, context->cancellable, &error))
        return cli_report(session, paths[b ? 0 : 1], error);

    params.name = paths[0];
    params.role = session->recipe.prepare.role;
    params.alpha_cutoff = session->recipe.prepare.alpha_cutoff;
    params.part = session->part;
    params.keep_map = heatmap_path != NULL;
    g_autoptr(MsComparison) comparison = ms_compare(a, b, &params, context, &error);
    if (!comparison) {
        g_autofree char *both = g_strdup_printf(_("%s and %s"), paths[0], paths[1]);
        return cli_report(session, both, error);
    }
    g_autoptr(MsImage) heatmap = heatmap_path ? ms_heatmap_render(comparison->map, gain, &error) : NULL;
    if (error || (heatmap && !ms_image_save(heatmap, heatmap_path, NULL, context, &error)))
        return cli_report(session, heatmap_path, error);
    cli_clear_progress();
    g_autoptr(GPtrArray) notices = ms_notices_texts(comparison->notices, MS_FOR_INFORMATION, cli_ways_out);
    if (session->json)
        add_json(session->json, comparison, notices);
    else if (session->file_count == 1)
        print_cells(_("Pitch check"), comparison->pitch_peaks[0]);
    else
        print_text(comparison);
    fflush(stdout);
    cli_print_notices(paths[0], notices);
    return CLI_DONE;
}

const CliCommand cli_compare = {"compare",
                                "A B",
                                N_("Measure how far B is from A"),
                                CLI_TAKES_DEVICE | CLI_TAKES_PART,
                                (const GOptionEntry *const[]){options, NULL},
                                run};
