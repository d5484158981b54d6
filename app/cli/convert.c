/* The command "convert", with one output file. */
#include "app/cli/batch.h"
#include "app/cli/commands.h"
#include "app/cli/frames.h"
#include "app/cli/print.h"
#include "app/cli/source.h"
#include "core/base/text.h"
#include "core/job/save.h"
#include "core/job/target.h"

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

static void print_content(CliSession *session, const char *input, const MsContent *content)
{
    ms_devices_take_notices(session->context.devices, content->notices);
    if (session->json && content->result) {
        ms_json_result(session->json, content->result);
    } else if (session->json) {
        ms_json_shape(session->json, &content->image->shape);
        ms_json_texts(session->json, "notices", content->notices);
    } else if (content->result) {
        print_result(input, content->result);
    } else {
        print_written(input, &content->image->shape, "");
        putchar('\n');
    }
    fflush(stdout);
    cli_print_notices(input, content->notices);
}

static CliStatus convert_one(CliSession *session)
{
    g_autoptr(GError) error = NULL;
    if (!ms_recipe_aim(&session->recipe, output, &error) ||
        !ms_may_write(output, session->files, overwrite, &error))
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
    g_autoptr(MsContent) content = ms_content_new(&job, output, &session->context, &error);
    if (!content)
        return cli_report(session, input, error);
    if (!ms_image_save(content->image, output, &job.recipe.file, &session->context, &error))
        return cli_report(session, output, error);
    print_content(session, input, content);
    return CLI_DONE;
}

static CliStatus run(CliSession *session)
{
    if (output && g_file_test(output, G_FILE_TEST_EXISTS) &&
        !g_file_test(output, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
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
    CLI_TAKES_DEVICE | CLI_TAKES_RECIPE | CLI_TAKES_PART,
    (const GOptionEntry *const[]){options, cli_batch_options, cli_source_options, cli_frame_options, NULL},
    run};
