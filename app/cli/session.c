#include "app/cli/session.h"

#include "app/cli/print.h"
#include "core/base/path.h"
#include "core/base/system.h"
#include "core/base/text.h"

CliStatus cli_report(CliSession *session, const char *file, const GError *error)
{
    cli_clear_progress();
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return CLI_INTERRUPTED;
    g_clear_error(&session->error);
    g_autofree char *text = ms_with_way_out(error->message, ms_error_kind(error), cli_ways_out);
    session->error = g_error_new_literal(error->domain, error->code, text);
    if (file)
        g_prefix_error(&session->error, "%s: ", file);
    g_autofree char *line = ms_printable(session->error->message);
    fprintf(stderr, "mipsmith-cli: %s\n", line);
    gboolean is_usage = g_error_matches(error, MS_ERROR, MS_ERROR_USAGE) || error->domain == G_OPTION_ERROR;
    return is_usage ? CLI_USAGE : CLI_FAILED;
}

CliStatus cli_usage(CliSession *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GError) error = g_error_new_valist(MS_ERROR, MS_ERROR_USAGE, format, arguments);
    va_end(arguments);
    return cli_report(session, NULL, error);
}

gboolean cli_set_recipe(const char *option, const char *value, gpointer data, GError **error)
{
    CliSession *session = data;
    const MsRecipeKey *key = NULL;
    for (int i = 0; (key = ms_recipe_key(i)); i++)
        if (option[1] == '-' ? g_str_equal(option + 2, key->name) : option[1] == key->letter)
            break;
    g_return_val_if_fail(key, FALSE);
    g_ptr_array_add(session->settings, g_strdup(key->name));
    g_ptr_array_add(session->settings, g_strdup(value ? value : "true"));
    return ms_recipe_set(&session->recipe, key->name, value ? value : "true", error);
}

MsRequest cli_request(const CliSession *session, const MsTarget *target, gboolean picks)
{
    MsRequest request = (picks ? ms_request_to_pick : ms_request_for)(&session->recipe, target);
    /* A recipe cannot tell “--invert none” from no word on it. */
    request.invert_is_set = g_ptr_array_find_with_equal_func(session->settings, "invert", g_str_equal, NULL);
    return request;
}

static gboolean set_part(const char *option, const char *value, gpointer data, GError **error)
{
    CliSession *session = data;
    session->part_is_set = TRUE;
    return ms_part_set(&session->part, option + 2, value, error);
}

static gboolean add_targets(const char *option, const char *value, gpointer data, GError **error)
{
    return ms_targets_parse(value, &((CliSession *)data)->targets, error);
}

static void add_recipe_options(GOptionGroup *group)
{
    const MsRecipeKey *key = NULL;
    for (int i = 0; (key = ms_recipe_key(i)); i++) {
        GOptionEntry entries[2] = {{key->name, key->letter, key->value_name ? 0 : G_OPTION_FLAG_NO_ARG,
                                    G_OPTION_ARG_CALLBACK, cli_set_recipe, key->help, key->value_name}};
        g_option_group_add_entries(group, entries);
    }
}

static gboolean parse(CliSession *session, const CliCommand *command, int argc, char **argv, GError **error)
{
    /* A script that asks for JSON gets it even if its options do not parse. */
    gboolean json = g_strv_contains((const char *const *)argv, "--json");
    if (json)
        session->json = json_builder_begin_object(json_builder_new());
    const GOptionEntry common[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print one JSON document and nothing else")},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &session->files},
        {0},
    };
    const GOptionEntry device[] = {
        {"device", 0, 0, G_OPTION_ARG_STRING, &session->device, N_("auto, cpu, gpu, an id or part of a name"),
         N_("DEVICE")},
        {"threads", 0, 0, G_OPTION_ARG_INT, &session->threads, N_("How many CPU threads to use (all cores)"),
         "N"},
        {"timings", 0, 0, G_OPTION_ARG_NONE, &session->timings, N_("Show what each step took")},
        {0},
    };
    const GOptionEntry part[] = {
        {"level", 0, 0, G_OPTION_ARG_CALLBACK, set_part, N_("Take this mip level of the input, from 0"), "N"},
        {"face", 0, 0, G_OPTION_ARG_CALLBACK, set_part,
         N_("Take one face of a cubemap: 0 to 5, or +x, -x and so on"), N_("FACE")},
        {"layer", 0, 0, G_OPTION_ARG_CALLBACK, set_part, N_("Take one layer of an array or a volume, from 0"),
         "N"},
        {0},
    };
    const GOptionEntry part_name[] = {
        {"part", 0, 0, G_OPTION_ARG_CALLBACK, set_part, N_("Take this part or layer of an EXR"), N_("NAME")},
        {0},
    };
    const GOptionEntry targets[] = {
        {"target", 't', 0, G_OPTION_ARG_CALLBACK, add_targets,
         N_("desktop, mobile, mobile-astc, android-etc1, godot, unity, threejs, bevy, raylib or gltf; may be "
            "repeated"),
         N_("TARGET")},
        {0},
    };
    GOptionGroup *group = g_option_group_new("", "", "", session, NULL);
    g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
    for (const GOptionEntry *const *own = command->options; own && *own; own++)
        g_option_group_add_entries(group, *own);
    if (command->takes & CLI_TAKES_TARGETS)
        g_option_group_add_entries(group, targets);
    if (command->takes & CLI_TAKES_RECIPE)
        add_recipe_options(group);
    if (command->takes & CLI_TAKES_PART)
        g_option_group_add_entries(group, part);
    if (command->takes & (CLI_TAKES_PART | CLI_TAKES_PART_NAME))
        g_option_group_add_entries(group, part_name);
    if (command->takes & CLI_TAKES_DEVICE)
        g_option_group_add_entries(group, device);
    g_option_group_add_entries(group, common);

    g_autofree char *usage_name = g_strconcat("mipsmith-cli ", command->name, NULL);
    g_set_prgname(usage_name);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_main_group(context, group);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    session->files = ms_expand_wildcards(session->files ? session->files : g_new0(char *, 1));
    session->file_count = g_strv_length(session->files);
    return (session->threads >= 0 && session->threads <= MS_MOST_THREADS) ||
           ms_fail(error, MS_ERROR_USAGE, _("--threads takes 1 to %d, or 0 for all cores"), MS_MOST_THREADS);
}

static void show_progress(double fraction, gpointer session)
{
    ms_devices_note_progress(((CliSession *)session)->context.devices, fraction);
    cli_show_status(fraction, "");
}

gboolean cli_start_devices(CliSession *session)
{
    session->context.cancellable = g_cancellable_new();
    ms_cancel_on_interrupt(session->context.cancellable, CLI_INTERRUPTED);

    g_autoptr(GError) error = NULL;
    session->context.timeline = ms_timeline_new();
    session->context.progress = show_progress;
    session->context.user_data = session;
    session->context.devices = ms_devices_new(
        &(MsDevicesParams){session->device, session->threads, .fall_back = !session->times_device}, &error);
    if (error)
        cli_report(session, NULL, error);
    return !error;
}

void cli_tell_of_devices(CliSession *session)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    if (session->context.devices)
        ms_devices_take_notices(session->context.devices, notices);
    if (notices->len > 0)
        cli_print_notices("mipsmith-cli", notices);
}

static void print_document(CliSession *session)
{
    if (session->error)
        ms_json_text(session->json, "error", session->error->message);
    if (session->timings && session->context.timeline)
        ms_json_timeline(session->json, session->context.timeline);
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(session->json));
    g_autofree char *text = json_to_string(root, TRUE);
    puts(text);
}

static void clear(CliSession *session)
{
    g_strfreev(session->files);
    g_free(session->device);
    g_ptr_array_unref(session->settings);
    g_clear_pointer(&session->context.devices, ms_devices_unref);
    g_clear_pointer(&session->context.timeline, ms_timeline_unref);
    g_clear_object(&session->context.cancellable);
    g_clear_object(&session->json);
    g_clear_error(&session->error);
}

CliStatus cli_run(const CliCommand *command, int argc, char **argv)
{
    CliSession session = {
        .part = MS_PART_ALL, .recipe = MS_RECIPE_DEFAULT, .settings = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GError) error = NULL;
    CliStatus status = parse(&session, command, argc, argv, &error) ? command->run(&session)
                                                                    : cli_report(&session, NULL, error);
    cli_clear_progress();
    cli_tell_of_devices(&session);
    if (session.json)
        print_document(&session);
    else if (session.timings && session.context.timeline && status == CLI_DONE)
        cli_print_timeline(stdout, session.context.timeline);
    if (fflush(stdout) != 0 && status == CLI_DONE)
        status = CLI_FAILED;
    /* Giving a GPU's memory back piece by piece takes longer than many a job. */
    MsDevices *devices = session.context.devices;
    if (devices && (ms_devices_busy(devices) || ms_devices_have_gpu(devices)))
        ms_program_end((int)status);
    clear(&session);
    return status;
}
