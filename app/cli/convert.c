/* The command "convert", with one output file. */
#include "app/cli/commands.h"
#include "app/cli/frames.h"
#include "app/cli/print.h"
#include "app/cli/source.h"
#include "app/cli/target.h"
#include "core/base/text.h"
#include "core/job/save.h"
#include "core/picture/write.h"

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

static void print_result(const char *input, const MsResult *result)
{
    const MsMetrics *metrics = &result->metrics;
    g_autofree char *memory =
        g_format_size_full(ms_shape_size(&result->encoded->shape), G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *psnr = cli_psnr_text(metrics->psnr);
    g_autofree char *alpha = cli_psnr_text(metrics->channel_psnr[3]);
    print_written(input, &result->encoded->shape, result->recipe.format->label);
    if (result->copied) {
        printf(_(", %s, blocks copied\n"), memory);
        return;
    }
    printf(", %s, %s", memory, psnr);
    if (result->analysis.needed & result->recipe.format->channels & MS_ALPHA)
        printf(_(", alpha %s"), alpha);
    if (!isnan(metrics->angle_mean))
        printf(_(", %.2f° mean error"), metrics->angle_mean);
    printf(_("\n  role %s: %s\n"), ms_role_name(result->analysis.role), result->analysis.reason);
}

static CliStatus write_texture(CliSession *session, MsJob *job, const char *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsResult) result = ms_job_run(job, &session->context, &error);
    if (!result)
        return cli_report(session, input, error);
    if (!ms_image_save(job->keep_decoded ? result->decoded : result->encoded, output, &job->recipe.file,
                       &session->context, &error))
        return cli_report(session, output, error);
    if (session->json)
        ms_json_result(session->json, result);
    else
        print_result(input, result);
    fflush(stdout);
    cli_print_notices(input, result->notices);
    return CLI_DONE;
}

static CliStatus write_picture(CliSession *session, const MsJob *job, const char *input,
                               const MsPictureType *type)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) picture = ms_job_picture(job, &session->context, &error);
    if (!picture)
        return cli_report(session, input, error);
    if (!ms_image_save(picture, output, NULL, &session->context, &error))
        return cli_report(session, output, error);
    g_autoptr(GPtrArray) notices = ms_picture_notices(job->source, picture, type, &session->context);
    if (session->json) {
        ms_json_shape(session->json, &picture->shape);
        ms_json_texts(session->json, "notices", notices);
    } else {
        print_written(input, &picture->shape, "");
        putchar('\n');
    }
    fflush(stdout);
    cli_print_notices(input, notices);
    return CLI_DONE;
}

static CliStatus convert_one(CliSession *session, const MsContainer *container, const MsPictureType *type)
{
    g_autoptr(GError) error = NULL;
    if (container && session->recipe.container && session->recipe.container != container)
        return cli_usage(session, _("--container says %s, but the output’s name says %s"),
                         session->recipe.container->name, container->name);
    if (!cli_may_write(output, session->files, overwrite, &error))
        return cli_report(session, output, error);
    if (!cli_start_devices(session))
        return CLI_FAILED;
    const char *input = session->files[0];
    if (session->json) {
        ms_json_text(session->json, "input", input);
        ms_json_text(session->json, "output", output);
    }
    CliStatus status = CLI_DONE;
    g_autoptr(MsImage) source = cli_open_source(session, &status);
    if (!source)
        return status;

    MsJob job = {source, input, session->recipe};
    job.recipe.container = container;
    if (container)
        return write_texture(session, &job, input);
    if (ms_shape_slices(&source->shape, 0) > 1) {
        ms_fail(&error, MS_ERROR_REFUSED,
                _("has %d faces or layers, and a picture holds one; choose it with --face and --layer"),
                ms_shape_slices(&source->shape, 0));
        return cli_report(session, input, error);
    }
    /* A format with a picture's name asks to see what that format does. */
    job.keep_decoded = job.recipe.no_mips = TRUE;
    return job.recipe.format ? write_texture(session, &job, input)
                             : write_picture(session, &job, input, type);
}

static CliStatus run(CliSession *session)
{
    if (session->file_count == 0 || !output)
        return cli_usage(session, _("name the input, and the output with -o"));
    if (cli_wants_frames(session, output))
        return cli_convert_frames(session, output, overwrite);
    const MsContainer *container = ms_container_for_path(output);
    const MsPictureType *type = ms_picture_type_for_path(output);
    if (!container && !type)
        return cli_usage(session,
                         _("%s: the output’s name must end in .dds, .ktx, .ktx2, .pkm, .astc, .png, .tga, "
                           ".ppm or .exr, or in / for a folder"),
                         output);
    if (session->file_count > 1 && !cli_assembles())
        return cli_usage(session, _("several inputs need a folder as the output, or --cubemap or --array"));
    return convert_one(session, container, type);
}

const CliCommand cli_convert = {
    "convert",
    "INPUT… -o OUT",
    N_("Compress, decode or repack pictures and textures"),
    CLI_TAKES_DEVICE | CLI_TAKES_RECIPE | CLI_TAKES_PART,
    (const GOptionEntry *const[]){options, cli_source_options, cli_frame_options, NULL},
    run};
