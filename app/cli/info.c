/* The command "info". */
#include "app/cli/commands.h"
#include "app/cli/print.h"
#include "core/base/text.h"
#include "core/picture/read.h"
#include "core/prepare/kind.h"
#include "core/texture/diagnosis.h"

static const char *const space_names[] = {[MS_SPACE_SRGB] = "srgb", [MS_SPACE_LINEAR] = "linear"};

static void print_text(const char *path, const MsImage *image, const MsAnalysis *analysis)
{
    g_autofree char *name = ms_printable(path);
    g_autofree char *shape = cli_shape_text(&image->shape);
    MsShape stored = ms_image_stored_shape(image);
    g_autofree char *memory = ms_size_text(ms_shape_size(&stored));
    printf("%s: %s, %s, %s\n", name, image->type, stored.format->label, shape);
    cli_print_field(_("Memory"), "%s", memory);
    for (guint i = 0; i < image->facts->len; i++) {
        const MsFact *fact = image->facts->pdata[i];
        cli_print_field(fact->label, "%s", fact->value);
    }
    if (analysis->reason) {
        MsKindGuess kind = ms_guess_kind(image, path, analysis);
        cli_print_field(_("Role"), "%s (%s)", ms_role_name(analysis->role), analysis->reason);
        cli_print_field(_("Kind"), "%s (%s)", ms_kind_name(kind.kind), kind.reason);
    }
    if (analysis->doubt)
        cli_print_field(_("Note"), "%s", analysis->doubt);
    g_autoptr(GPtrArray) problems = ms_notices_texts(image->findings, MS_NEEDS_ATTENTION, cli_ways_out);
    for (guint i = 0; i < problems->len; i++)
        cli_print_field(_("Problem"), "%s", (const char *)problems->pdata[i]);
}

static void add_json(JsonBuilder *json, const char *path, const MsImage *image, const MsAnalysis *analysis)
{
    ms_json_text(json, "type", image->type);
    MsShape stored = ms_image_stored_shape(image);
    ms_json_shape(json, &stored);
    ms_json_text(json, "color_space", space_names[image->space]);
    ms_json_boolean(json, "bottom_up", image->bottom_up);
    ms_json_boolean(json, "premultiplied", image->premultiplied);
    if (analysis->reason) {
        MsKindGuess kind = ms_guess_kind(image, path, analysis);
        ms_json_text(json, "kind", ms_kind_name(kind.kind));
        ms_json_text(json, "kind_reason", kind.reason);
        ms_json_text(json, "role", ms_role_name(analysis->role));
        ms_json_text(json, "role_reason", analysis->reason);
    }
    if (analysis->doubt)
        ms_json_text(json, "role_doubt", analysis->doubt);
    json_builder_begin_array(json_builder_set_member_name(json, "facts"));
    for (guint i = 0; i < image->facts->len; i++) {
        const MsFact *fact = image->facts->pdata[i];
        json_builder_begin_object(json);
        ms_json_text(json, "key", fact->key);
        ms_json_text(json, "label", fact->label);
        ms_json_text(json, "value", fact->value);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    g_autoptr(GPtrArray) problems = ms_notices_texts(image->findings, MS_NEEDS_ATTENTION, cli_ways_out);
    ms_json_texts(json, "problems", problems);
}

/* As the option that mends it; or NULL. */
static char *mend_of(const MsFault *fault)
{
    if (!fault->key)
        return NULL;
    return g_str_equal(fault->value, "true") ? g_strconcat("--", fault->key, NULL)
                                             : g_strconcat("--", fault->key, " ", fault->value, NULL);
}

static void print_faults(const GArray *faults)
{
    for (guint i = 0; i < faults->len; i++) {
        const MsFault *fault = &g_array_index(faults, MsFault, i);
        g_autofree char *mend = mend_of(fault);
        cli_print_field(_("Fault"), "%s", fault->text);
        cli_print_field("", _("cost: %s"), fault->cost);
        if (mend)
            cli_print_field("", _("mend: convert it with %s"), mend);
    }
}

static void add_faults(JsonBuilder *json, const GArray *faults)
{
    json_builder_begin_array(json_builder_set_member_name(json, "diagnosis"));
    for (guint i = 0; i < faults->len; i++) {
        const MsFault *fault = &g_array_index(faults, MsFault, i);
        g_autofree char *mend = mend_of(fault);
        ms_json_text(json_builder_begin_object(json), "fault", ms_fault_name(fault->kind));
        ms_json_text(json, "target", fault->target ? fault->target->name : NULL);
        ms_json_text(json, "text", fault->text);
        ms_json_text(json, "cost", fault->cost);
        ms_json_integer(json, "wasted_bytes", (gint64)fault->wasted);
        ms_json_text(json, "mend", mend);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static CliStatus describe(CliSession *session, const char *path, const MsContext *context)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) whole =
        ms_image_load(path, &(MsReading){session->part.name, .sketches = TRUE}, &error);
    g_autoptr(MsImage) image = whole ? ms_image_part(whole, session->part, &error) : NULL;
    MsAnalysis analysis = {0};
    if (image && !ms_container_of(image))
        analysis = ms_analyse(image, path, &MS_RECIPE_DEFAULT.prepare, ms_devices_pool(context->devices));
    g_autoptr(GArray) faults =
        image ? ms_diagnose(&(MsSource){image, path}, session->targets, context, &error) : NULL;
    if (session->json) {
        ms_json_text(json_builder_begin_object(session->json), "file", path);
        if (image)
            add_json(session->json, path, image, &analysis);
        if (faults)
            add_faults(session->json, faults);
        else
            ms_json_text(session->json, "error", error->message);
        json_builder_end_object(session->json);
    } else if (image) {
        print_text(path, image, &analysis);
        if (faults)
            print_faults(faults);
    }
    return faults ? CLI_DONE : cli_report(session, path, error);
}

static CliStatus run(CliSession *session)
{
    if (session->file_count == 0)
        return cli_usage(session, _("name at least one file"));
    g_autoptr(MsDevices) cpu = ms_devices_new(&(MsDevicesParams){"cpu"}, NULL);
    CliStatus status = CLI_DONE;
    if (session->json)
        json_builder_begin_array(json_builder_set_member_name(session->json, "files"));
    for (char **path = session->files; *path; path++)
        if (describe(session, *path, &(MsContext){cpu}) != CLI_DONE)
            status = CLI_FAILED;
    if (session->json)
        json_builder_end_array(session->json);
    return status;
}

const CliCommand cli_info = {"info", "FILE…", N_("Tell what files hold, and what is wrong with them"),
                             CLI_TAKES_PART_NAME | CLI_TAKES_TARGETS, .run = run};
