#include "app/cli/batch.h"

#include "app/cli/batch_table.h"
#include "app/cli/commands.h"
#include "app/cli/frames.h"
#include "app/cli/origin.h"
#include "app/cli/print.h"
#include "core/base/file.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/batch/watch.h"
#include "core/picture/read.h"
#include "core/preset/home.h"

#define NAME_IN_BAR 24

static char **budgets, **download_budgets;
static char *preset_path, *min_psnr, *list_path, *base, *report_path;
static gboolean dry_run, watching;
static int memory_mib;

const GOptionEntry cli_batch_options[] = {
    {"preset", 0, 0, G_OPTION_ARG_FILENAME, &preset_path,
     N_("Take targets and rules from this file, in place of the folder’s library.mipsmith"), N_("FILE")},
    {"budget", 0, 0, G_OPTION_ARG_STRING_ARRAY, &budgets,
     N_("Fit each target into so much GPU memory; mobile=32 is for one, and may be repeated"), "MIB"},
    {"download-budget", 0, 0, G_OPTION_ARG_STRING_ARRAY, &download_budgets,
     N_("Likewise for the size after Zstandard"), "MIB"},
    {"min-psnr", 0, 0, G_OPTION_ARG_STRING, &min_psnr,
     N_("Give each texture the smallest format that reaches this"), N_("DB")},
    {"files-from", 0, 0, G_OPTION_ARG_FILENAME, &list_path,
     N_("Read inputs from a file or -, one a line or with NUL between them"), N_("LIST")},
    {"base", 0, 0, G_OPTION_ARG_FILENAME, &base, N_("Mirror the inputs’ paths from this folder"),
     N_("FOLDER")},
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &dry_run, N_("Show the plan, and write nothing")},
    {"watch", 0, 0, G_OPTION_ARG_NONE, &watching, N_("Go on converting files as they are saved")},
    {"report", 0, 0, G_OPTION_ARG_FILENAME, &report_path,
     N_("Write a page with the totals, and the worst textures enlarged"), "PAGE.html"},
    {"memory", 0, 0, G_OPTION_ARG_INT, &memory_mib, N_("Memory for pictures in flight (a quarter of all)"),
     "MIB"},
    {0},
};

typedef struct {
    CliSession *session;
    MsBatchParams plan;
    MsBatchRun run;
    MsBatch *batch;
    gboolean stale; /* while watching: something has changed since the plan */
} Library;

static gboolean names_a_folder(const char *output)
{
    g_autofree char *last = g_path_get_basename(output);
    return (*output && G_IS_DIR_SEPARATOR(output[strlen(output) - 1])) || ms_is_folder(output) ||
           !strchr(last, '.');
}

static gboolean has_batch_options(void)
{
    return budgets || download_budgets || preset_path || min_psnr || list_path || base || report_path ||
           dry_run || watching || memory_mib;
}

/* A texture's file can follow the rules of one target. */
static gboolean suits_one_file(const CliSession *session, const char *output)
{
    return !ms_targets_are_several(session->targets) && ms_container_for_path(output) &&
           !cli_wants_frames(session, output);
}

gboolean cli_wants_batch(const CliSession *session, const char *output)
{
    if (has_batch_options() || (session->targets && !suits_one_file(session, output)))
        return TRUE;
    if (session->file_count == 0 || cli_wants_frames(session, output))
        return FALSE;
    return names_a_folder(output) ||
           (!cli_gathers() && (session->file_count > 1 || ms_is_folder(session->files[0])));
}

/* NULL if the options go together. */
static const char *find_misuse(const CliSession *session, const char *output)
{
    if (!*output || (session->file_count == 0 && !list_path))
        return _("name the input, and the output with -o");
    if (g_str_equal(output, "-") || cli_has_frame_options() ||
        (!names_a_folder(output) && cli_wants_frames(session, output)))
        return _("frames take no target, and none of the options for a library");
    if (!names_a_folder(output) && ms_has_image_suffix(output))
        return has_batch_options() || session->targets
                   ? _("these options need a folder as the output; end its name with /")
                   : _("several inputs need a folder as the output, or --pack, --cubemap or --array");
    if (session->part_is_set)
        return _("a part of a texture needs a file as the output, such as out.dds");
    if (watching && (dry_run || session->json))
        return _("--watch does not go with --dry-run or --json");
    if (report_path && !g_regex_match_simple("\\.html?$", report_path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return _("the report’s name must end in .html");
    if (base && !ms_is_folder(base))
        return _("--base takes a folder that exists");
    return memory_mib < 0 ? _("--memory takes a number of MiB") : NULL;
}

/* Each is a figure, or targets and a figure with an equals sign between them. */
static gboolean add_budgets(MsPreset *preset, const char *key, char **values, GError **error)
{
    for (; values && *values; values++) {
        const char *equals = strchr(*values, '=');
        g_autofree char *names = g_strndup(*values, equals ? (gsize)(equals - *values) : 0);
        MsRule *rule = ms_preset_add_rule(preset, NULL);
        if (!ms_targets_parse(names, &rule->targets, error) ||
            !ms_rule_set(rule, key, equals ? equals + 1 : *values, error))
            return FALSE;
        if (rule->targets & ~preset->targets)
            return ms_fail(
                error, MS_ERROR_USAGE,
                _("there is a budget for %s, which is not among the targets; add it with --target"), names);
    }
    return TRUE;
}

/* The options come last, so that they win over the preset. */
static gboolean add_options(MsPreset *preset, const CliSession *session, GError **error)
{
    const GPtrArray *settings = session->settings;
    MsRule *rule = ms_preset_add_rule(preset, NULL);
    for (guint i = 0; i < settings->len; i += 2)
        ms_rule_set(rule, settings->pdata[i], settings->pdata[i + 1], NULL);
    if (session->targets)
        preset->targets = session->targets;
    return ms_rule_set(rule, "min-psnr", min_psnr, error) && add_budgets(preset, "budget", budgets, error) &&
           add_budgets(preset, "download-budget", download_budgets, error);
}

static GStrv read_list(GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GInputStream) stream = ms_stream_open(list_path, &failure);
    g_autoptr(GString) text = g_string_new(NULL);
    char buffer[BUFSIZ];
    for (gssize got = 0;
         stream && (got = g_input_stream_read(stream, buffer, sizeof buffer, NULL, &failure)) > 0;)
        g_string_append_len(text, buffer, got);
    gboolean read = !failure || ms_fail(error, MS_ERROR_USAGE, "%s", failure->message);
    if (read && (g_str_has_prefix(text->str, "\xFF\xFE") || g_str_has_prefix(text->str, "\xFE\xFF")))
        read = ms_fail(error, MS_ERROR_USAGE, _("the list is in UTF-16; save it as UTF-8"));
    if (!read)
        return NULL;

    if (strlen(text->str) == text->len)
        g_strdelimit(text->str, "\r\n", 0);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    const char *name = text->str + (g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? 3 : 0);
    for (; name < text->str + text->len; name += strlen(name) + 1) {
        /* Spaces around a name are a slip, unless a file has them. */
        g_autofree char *own = g_strdup(name);
        if (ms_file_status(own, NULL).kind == MS_FILE_NONE)
            g_strstrip(own);
        if (*own)
            g_strv_builder_add(names, own);
    }
    return g_strv_builder_end(names);
}

static void show_progress(const MsItem *item, gpointer data)
{
    const Library *library = data;
    MsBatchProgress all = ms_batch_progress(library->batch);
    g_autofree char *left = ms_time_left_text(all.seconds_left);
    g_autofree char *file = g_path_get_basename(item->input->name);
    g_autofree char *name = ms_printable(file);
    *g_utf8_offset_to_pointer(name, MIN(g_utf8_strlen(name, -1), NAME_IN_BAR)) = 0;
    const char *phase = all.phase == MS_PHASE_RANKING    ? _("ranking")
                        : all.phase == MS_PHASE_WEIGHING ? _("weighing")
                                                         : "";
    g_autofree char *words =
        g_strdup_printf("%s%s%u/%u %s%s%s %.0f%%", phase, *phase ? " " : "", all.done, all.count, left,
                        *left ? ", " : "", name, 100 * MAX(ms_batch_item_progress(library->batch, item), 0));
    cli_show_status(all.fraction, words);
}

/* A source that cannot be read fails for each target in the same words. */
static gboolean repeats_problem(MsBatch *batch, const MsItem *item, const MsItemStatus *status)
{
    const MsItem *before = item->index > 0 ? ms_batch_items(batch)->pdata[item->index - 1] : NULL;
    g_autoptr(MsItemStatus) told =
        before && before->input == item->input ? ms_batch_status(batch, before) : NULL;
    return told && g_strcmp0(told->problem, status->problem) == 0;
}

static void tell_news(const MsItem *item, gpointer data)
{
    const Library *library = data;
    g_autoptr(MsItemStatus) status = ms_batch_status(library->batch, item);
    cli_tell_of_devices(library->session);
    if (!repeats_problem(library->batch, item, status))
        cli_print_problem(&(MsReportRow){item, status});
    if (library->run.news_only && status->state == MS_ITEM_WRITTEN)
        cli_print_row(&(MsReportRow){item, status});
}

/* The problems that the plan itself has, as a set of lines; those that `told` lacks are printed. */
static GHashTable *tell_plan_problems(MsBatch *batch, GHashTable *told)
{
    GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GPtrArray *items = ms_batch_items(batch);
    for (guint i = 0; i < items->len; i++) {
        const MsItem *item = items->pdata[i];
        g_autoptr(MsItemStatus) status = ms_batch_status(batch, item);
        char *line = item->hopeless ? g_strconcat(item->input->path, status->problem, NULL) : NULL;
        if (line && g_hash_table_add(lines, line) && !(told && g_hash_table_contains(told, line)))
            cli_print_problem(&(MsReportRow){item, status});
    }
    return lines;
}

static gboolean is_over_budget(MsBatch *batch)
{
    g_autoptr(GArray) shortfalls = ms_batch_shortfalls(batch);
    return shortfalls->len > 0;
}

static CliStatus convert_once(Library *library, GHashTable **told)
{
    CliSession *session = library->session;
    g_autoptr(GError) error = NULL;
    library->plan.earlier = library->batch;
    MsBatch *batch = ms_batch_new(&library->plan, session->context.cancellable, &error);
    if (!batch)
        return cli_report(session, NULL, error);
    g_clear_pointer(&library->batch, ms_batch_unref);
    library->batch = batch;
    g_autoptr(GHashTable) told_before = *told;
    *told = tell_plan_problems(batch, told_before);

    MsContext context = {session->context.devices, session->context.cancellable,
                         session->timings ? session->context.timeline : NULL, .user_data = library};
    if (ms_batch_run(batch, &library->run, &context, &error))
        return CLI_DONE;
    return cli_report(session, is_over_budget(batch) ? NULL : library->plan.output, error);
}

static gboolean may_write_report(gboolean overwrite, GError **error)
{
    return !report_path || overwrite || ms_report_may_replace(report_path, error);
}

static CliStatus write_report(Library *library)
{
    g_autoptr(GError) error = NULL;
    return !report_path || (may_write_report(library->run.overwrite, &error) &&
                            ms_report_html(library->batch, report_path, cli_ways_out,
                                           &library->session->context, &error))
               ? CLI_DONE
               : cli_report(library->session, report_path, error);
}

static CliStatus sum_up(Library *library, CliStatus status)
{
    CliSession *session = library->session;
    if (session->json)
        ms_report_json(session->json, library->batch, cli_ways_out);
    else if (!is_over_budget(library->batch))
        cli_print_batch(library->batch, dry_run);
    if (ms_batch_notice(library->batch))
        cli_print_notice(library->plan.output, ms_batch_notice(library->batch));
    if (preset_path)
        cli_print_notices(preset_path, ms_batch_preset_notices(library->batch));
    if (status == CLI_DONE)
        status = write_report(library);

    MsTotals totals = {0};
    g_autoptr(GArray) rows = ms_report_rows(library->batch, &totals);
    if (status != CLI_DONE || rows->len > 0 || list_path || watching)
        return status == CLI_DONE && ms_totals_problems(&totals) > 0 ? CLI_FAILED : status;
    g_autoptr(GError) error = g_error_new_literal(
        MS_ERROR, MS_ERROR_REFUSED, _("there is no picture to convert; check the folder’s name"));
    return cli_report(session, session->files[0], error);
}

static void mark_stale(gpointer library)
{
    ((Library *)library)->stale = TRUE;
}

/* Ends only with Ctrl-C. */
static CliStatus keep_watching(Library *library, GHashTable **told)
{
    GCancellable *cancellable = library->session->context.cancellable;
    g_autoptr(MsWatch) watch = ms_watch_new(mark_stale, library);
    g_signal_connect_swapped(cancellable, "cancelled", G_CALLBACK(g_main_context_wakeup), NULL);
    library->run.news_only = TRUE;
    ms_watch_follow(watch, library->batch);
    fputs(_("Watching for changes; Ctrl-C ends it.\n"), stderr);
    while (!g_cancellable_is_cancelled(cancellable)) {
        g_main_context_iteration(NULL, TRUE);
        if (!library->stale)
            continue;
        library->stale = FALSE;
        if (convert_once(library, told) == CLI_DONE && ms_batch_progress(library->batch).count > 0)
            write_report(library);
        cli_clear_progress();
        ms_watch_follow(watch, library->batch);
    }
    return CLI_INTERRUPTED;
}

CliStatus cli_convert_batch(CliSession *session, const char *output, gboolean overwrite)
{
    const char *misuse = find_misuse(session, output);
    if (misuse)
        return cli_usage(session, "%s", misuse);
    g_autoptr(GError) error = NULL;
    g_autofree char *own = preset_path || list_path ? NULL : ms_preset_within(session->files);
    if (own && ms_file_exists(own))
        preset_path = g_steal_pointer(&own);
    g_autoptr(MsPreset) preset = preset_path ? ms_preset_load(preset_path, &error) : ms_preset_new();
    if (!preset || !add_options(preset, session, &error))
        return cli_report(session, preset ? NULL : preset_path, error);
    g_auto(GStrv) listed = list_path ? read_list(&error) : NULL;
    if (error)
        return cli_report(session, list_path, error);
    g_autoptr(MsOrigin) origin = cli_library_origin(session, list_path != NULL, preset, &error);
    if (error)
        return cli_report(session, NULL, error);
    if (!may_write_report(overwrite, &error))
        return cli_report(session, report_path, error);
    if (!cli_start_devices(session))
        return CLI_FAILED;
    /* A file past the limit on sizes then fails alone. */
    ms_survive_file_size_limit();

    Library library = {session,
                       {origin ? NULL : session->files, listed, base, output, preset, .origin = origin},
                       {dry_run, overwrite, .memory = (guint64)memory_mib << 20,
                        .progressed = ms_is_terminal(stderr) ? show_progress : NULL, .settled = tell_news}};
    g_autoptr(GHashTable) told = NULL;
    CliStatus status = convert_once(&library, &told);
    gboolean ran = status == CLI_DONE;
    if (library.batch)
        status = sum_up(&library, status);
    if (watching && ran)
        status = keep_watching(&library, &told);
    g_clear_pointer(&library.batch, ms_batch_unref);
    return status;
}
