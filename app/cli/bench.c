/* The command "bench". */
#include "app/cli/commands.h"
#include "app/cli/frames.h"
#include "app/cli/print.h"
#include "core/picture/read.h"
#include "core/texture/encoder_bench.h"
#include "core/texture/rules.h"

static gboolean transfers;

static const GOptionEntry options[] = {
    {"transfers", 0, 0, G_OPTION_ARG_NONE, &transfers,
     N_("Time the ways to move pictures to an OpenCL device and back")},
    {0},
};

static CliStatus read_images(CliSession *session, GPtrArray *images)
{
    for (char **path = session->files; *path; path++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(MsImage) image = ms_image_read(*path, NULL, session->context.cancellable, &error);
        MsImage *plain = image ? ms_unpack_now(&session->context, image, &error) : NULL;
        if (!plain)
            return cli_report(session, *path, error);
        g_ptr_array_add(images, plain);
    }
    return CLI_DONE;
}

static CliStatus run(CliSession *session)
{
    if (transfers)
        return cli_bench_transfers(session);
    const MsRecipe *recipe = &session->recipe;
    if ((session->file_count == 0 && !cli_has_frame_options()) || !recipe->encode.format)
        return cli_usage(session, _("name at least one picture, and a format with -f"));
    /* One device has to do all of it, or the figure would mean nothing. */
    if (!session->device || g_ascii_strcasecmp(session->device, "auto") == 0) {
        g_autoptr(GArray) list = ms_device_list();
        gboolean has_gpu = FALSE;
        for (guint i = 0; i < list->len; i++)
            has_gpu |= g_array_index(list, MsDeviceInfo, i).is_gpu;
        g_free(session->device);
        session->device = g_strdup(has_gpu && session->threads == 0 ? "gpu" : "cpu");
    }
    session->times_device = TRUE;
    if (!cli_start_devices(session))
        return CLI_FAILED;
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    CliStatus status = read_images(session, images);
    if (status != CLI_DONE)
        return status;
    if (cli_has_frame_options())
        return cli_bench_frames(session, images->len ? images->pdata[0] : NULL);

    g_autoptr(GError) error = NULL;
    MsDevices *devices = session->context.devices;
    EncodeParams params = ms_encode_params(recipe, &(MsAnalysis){0});
    MsBenchResult result;
    if (!ms_bench_encoding(devices, images, recipe->encode.format, recipe->encode.quality, &params, &result,
                           &error))
        return cli_report(session, NULL, error);
    const char *device = recipe->encode.format->flags & MS_FORMAT_ON_HOST ? "cpu" : session->device;
    if (!session->json) {
        printf(_("%s %s on %s: %.3f dB, %.5g Mpix/s\n"), recipe->encode.format->name,
               ms_quality_name(recipe->encode.quality), device, result.psnr, result.mpix_per_s);
        return CLI_DONE;
    }
    ms_json_text(session->json, "format", recipe->encode.format->name);
    ms_json_text(session->json, "quality", ms_quality_name(recipe->encode.quality));
    ms_json_text(session->json, "device", device);
    ms_json_integer(session->json, "threads", ms_pool_threads(ms_devices_pool(devices)));
    ms_json_integer(session->json, "images", images->len);
    ms_json_number(session->json, "psnr_db", result.psnr);
    ms_json_number(session->json, "mpix_per_s", result.mpix_per_s);
    return CLI_DONE;
}

const CliCommand cli_bench = {"bench",
                              "IMAGE… -f FORMAT",
                              N_("Time encoding alone, and give its quality"),
                              CLI_TAKES_DEVICE | CLI_TAKES_RECIPE,
                              (const GOptionEntry *const[]){options, cli_frame_options, NULL},
                              run};
