/* The command "convert", with one output file. */
#include "app/cli/batch.h"
#include "app/cli/commands.h"
#include "app/cli/frames.h"
#include "app/cli/origin.h"
#include "app/cli/print.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/texture/export.h"
#include "core/texture/save.h"

static char *output;
static gboolean overwrite;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
     N_("A file, whose extension picks its type, or a folder"), N_("OUT")},
    {"overwrite", 0, 0, G_OPTION_ARG_NONE, &overwrite,
     N_("Replace files that Mipsmith may not have written")},
    {0},
};

static void print_written(const char *input, const MsShape *shape, const char *kind)
{
    g_autofree char *from = ms_printable(input);
    g_autofree char *to = ms_printable(output);
    g_autofree char *size = cli_shape_text(shape);
    cli_clear_progress();
    printf("%s → %s: %s%s%s", from, to, kind, *kind ? ", " : "", size);
}

static void print_candidate(const char *input, const MsCandidate *candidate, gboolean packed)
{
    const MsMetrics *metrics = &candidate->metrics;
    g_autofree char *memory = ms_size_text(ms_shape_size(&candidate->shape));
    g_autofree char *score = ms_psnr_text(metrics->score);
    print_written(input, &candidate->shape, candidate->shape.format->label);
    if (candidate->copied) {
        printf(", %s, %s\n", memory, _("blocks copied"));
        return;
    }
    printf(", %s, %s", memory, score);
    g_autofree char *angle = g_strdup_printf(_("%.2f° mean error"), metrics->angle_mean);
    g_autofree char *role =
        g_strdup_printf(_("role %s: %s"), ms_role_name(candidate->analysis.role), candidate->analysis.reason);
    if (!isnan(metrics->angle_mean))
        printf(", %s", angle);
    printf("\n  %s\n", role);
    for (int c = 0; packed && c < 4; c++) {
        g_autofree char *psnr = ms_psnr_text(metrics->channel_psnr[c]);
        if ((candidate->analysis.needed & candidate->shape.format->channels) >> c & 1)
            printf("%s%c %s", c ? ", " : "  ", "RGBA"[c], psnr);
    }
    fputs(packed ? "\n" : "", stdout);
}

static void add_json(JsonBuilder *json, const MsExport *export, const MsCandidate *candidate)
{
    ms_json_shape(json, candidate ? &candidate->shape : &export->image->shape);
    if (candidate)
        ms_json_boolean(json, "copied", candidate->copied);
    if (!candidate || candidate->copied)
        return;
    ms_json_text(json, "quality", ms_quality_name(candidate->encoding.quality));
    ms_json_text(json, "role", ms_role_name(candidate->analysis.role));
    ms_json_text(json, "role_reason", candidate->analysis.reason);
    ms_json_metrics(json, &candidate->metrics);
}

static void print_export(CliSession *session, const char *input, const MsExport *export)
{
    const MsCandidate *candidate = export->choice ? export->choice->candidate : NULL;
    g_autoptr(GPtrArray) notices = ms_notices_texts(export->notices, MS_FOR_INFORMATION, cli_ways_out);
    ms_devices_take_notices(session->context.devices, notices);
    gboolean picked = candidate && export->choice->ranking && export->choice->request.recipe.choose.pick &&
                      !session->recipe.encode.format;
    g_autofree char *reason = picked ? ms_ranking_reason(export->choice->ranking) : NULL;
    if (session->json) {
        add_json(session->json, export, candidate);
        if (reason)
            ms_json_text(session->json, "reason", reason);
        ms_json_texts(session->json, "notices", notices);
    } else if (candidate) {
        print_candidate(input, candidate, export->choice->prepared->source.image->packed);
        if (reason)
            printf("  %s\n", reason);
    } else {
        print_written(input, &export->image->shape, "");
        putchar('\n');
    }
    fflush(stdout);
    cli_print_notices(input, notices);
}

static CliStatus convert_one(CliSession *session)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsOrigin) origin = cli_origin(session, &error);
    if (!origin)
        return cli_report(session, NULL, error);
    /* A pack may leave out a file that was named, and a word such as `map.png:r` is no path. */
    if (!ms_writing_aim(&session->recipe.write, output, &error) ||
        !ms_may_write(output, origin->paths, overwrite, &error) ||
        !ms_may_write(output, session->files, overwrite, &error))
        return cli_report(session, output, error);
    if (!cli_start_devices(session))
        return CLI_FAILED;
    const char *input = origin->name;
    if (session->json) {
        ms_json_text(session->json, "input", origin->gathering == MS_GATHER_PACK ? input : origin->paths[0]);
        ms_json_text(session->json, "output", output);
    }
    const MsContext *context = &session->context;

    g_autoptr(MsImage) image = cli_open_origin(session, origin, &error);
    if (!image)
        return cli_report(session, NULL, error);

    const MsTarget *target = ms_targets_next(session->targets, NULL);
    MsRequest request = target ? cli_request(session, target, FALSE) : (MsRequest){session->recipe};
    g_autoptr(MsExport) export = ms_export_new(&(MsSource){image, input}, &request, output, context, &error);
    if (!export)
        return cli_report(session, input, error);

    if (!ms_image_save(export->image, output, &export->options, context, &error))
        return cli_report(session, output, error);
    print_export(session, input, export);
    return CLI_DONE;
}

static CliStatus run(CliSession *session)
{
    if (output && ms_file_status(output, NULL).kind == MS_FILE_SPECIAL)
        return cli_usage(session, _("%s is neither an ordinary file nor a folder; choose another output"),
                         output);
    if (output && cli_wants_batch(session, output))
        return cli_convert_batch(session, output, overwrite);
    if (session->file_count == 0 || !output)
        return cli_usage(session, _("name the input, and the output with -o"));
    if (cli_wants_frames(session, output))
        return cli_convert_frames(session, output, overwrite);
    return convert_one(session);
}

const CliCommand cli_convert = {
    "convert",
    "INPUT… -o OUT",
    N_("Compress, decode or repack pictures and textures"),
    CLI_TAKES_DEVICE | CLI_TAKES_RECIPE | CLI_TAKES_PART | CLI_TAKES_TARGETS,
    (const GOptionEntry *const[]){options, cli_origin_options, cli_batch_options, cli_frame_options, NULL},
    run};
