/* "bench --transfers": a flip-and-invert pass with each way of moving the data. */
#include "app/cli/commands.h"
#include "core/device/mirror.h"
#include "core/prepare/prepare.h"

#include <stdio.h>

#define ROUNDS 5

typedef struct {
    MsSpan upload, kernel, download;
    double total; /* seconds on the clock, in which the three overlap */
} Timing;

static const char *const method_names[] = {
    [MS_TRANSFER_PLAIN] = "plain", [MS_TRANSFER_PINNED] = "pinned", [MS_TRANSFER_MAPPED] = "mapped"};

static gboolean time_pass(MsDevices *devices, MsImage *picture, Timing *timing, GError **error)
{
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices, .timeline = timeline});
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.prepare.flip_y = recipe.prepare.no_mips = TRUE;
    recipe.prepare.invert = MS_RGB;
    ms_mirrors_invalidate(ms_image_plane(picture, 0, 0));
    g_autoptr(MsImage) result =
        ms_prepare(run, picture, &recipe.prepare, &(MsAnalysis){MS_ROLE_DATA, .needed = MS_RGBA}, error);
    if (!result)
        return FALSE;
    /* Touched first, so that page faults are not charged to the download. */
    memset(ms_image_plane(result, 0, 0)->data, 0, ms_plane_size(ms_image_plane(result, 0, 0)));
    ms_run_keep_image(run, result);
    double start = ms_now();
    if (!ms_run_finish(run, error))
        return FALSE;
    *timing = (Timing){.total = ms_now() - start};

    g_autoptr(GArray) steps = ms_timeline_steps(timeline);
    for (guint i = 0; i < steps->len; i++) {
        const MsSpan *step = &g_array_index(steps, MsSpan, i);
        if (g_str_equal(step->step, "upload"))
            timing->upload = *step;
        else if (g_str_equal(step->step, "download"))
            timing->download = *step;
        else if (step->bytes && !g_str_equal(step->device, "cpu"))
            timing->kernel = *step;
    }
    return TRUE;
}

static void add_span(JsonBuilder *json, const char *name, const MsSpan *span)
{
    json_builder_begin_object(json_builder_set_member_name(json, name));
    ms_json_number(json, "ms", span->duration * 1e3);
    ms_json_number(json, "mb_per_s", ms_span_mb_per_s(span));
    json_builder_end_object(json);
}

static void report(CliSession *session, int side, MsTransfer method, gboolean is_default,
                   const Timing *timing)
{
    if (!session->json) {
        printf("%5d² %-7s", side, method_names[method]);
        const MsSpan *spans[] = {&timing->upload, &timing->kernel, &timing->download};
        for (gsize i = 0; i < G_N_ELEMENTS(spans); i++)
            printf(" %9.3f %8.0f", spans[i]->duration * 1e3, ms_span_mb_per_s(spans[i]));
        printf(" %9.3f %s\n", timing->total * 1e3, is_default ? _("(used)") : "");
        return;
    }
    JsonBuilder *json = json_builder_begin_object(session->json);
    ms_json_integer(json, "side", side);
    ms_json_text(json, "method", method_names[method]);
    ms_json_boolean(json, "used", is_default);
    add_span(json, "upload", &timing->upload);
    add_span(json, "kernel", &timing->kernel);
    add_span(json, "download", &timing->download);
    ms_json_number(json, "total_ms", timing->total * 1e3);
    json_builder_end_object(json);
}

static gboolean time_method(CliSession *session, MsTransfer method, GError **error)
{
    g_autoptr(MsDevices) devices =
        ms_devices_new(&(MsDevicesParams){session->device, session->threads, .transfer = method}, error);
    if (!devices)
        return FALSE;
    MsGpu *gpu = ms_devices_claim_gpu(devices);
    gboolean is_default = method == ms_transfer_for(&gpu->info);
    ms_devices_release_gpu(gpu);
    for (int side = 1024; side <= 8192; side *= 2) {
        g_autoptr(MsImage) picture =
            ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U8), side, side}, error);
        if (!picture)
            return FALSE;
        /* Not flat, or the CPU would check the kernel in every round. */
        for (guint32 i = 0; i < (guint32)(side * side); i++)
            ((guint32 *)ms_image_plane(picture, 0, 0)->data)[i] = i;
        Timing best = {.total = INFINITY}, timing;
        for (int round = 0; round < ROUNDS; round++) {
            if (!time_pass(devices, picture, &timing, error))
                return FALSE;
            best = timing.total < best.total ? timing : best;
        }
        report(session, side, method, is_default, &best);
    }
    return TRUE;
}

CliStatus cli_bench_transfers(CliSession *session)
{
    if (!session->device || g_ascii_strcasecmp(session->device, "auto") == 0) {
        g_free(session->device);
        session->device = g_strdup("gpu");
    }
    if (g_ascii_strcasecmp(session->device, "cpu") == 0)
        return cli_usage(session, _("the CPU needs no transfers; name an OpenCL device"));
    if (session->json)
        json_builder_begin_array(json_builder_set_member_name(session->json, "transfers"));
    else
        printf("%14s %9s %8s %9s %8s %9s %8s %9s\n", "", _("up ms"), "MB/s", _("kernel ms"), "MB/s",
               _("down ms"), "MB/s", _("total ms"));
    g_autoptr(GError) error = NULL;
    for (MsTransfer method = MS_TRANSFER_PLAIN; method <= MS_TRANSFER_MAPPED && !error; method++)
        time_method(session, method, &error);
    if (session->json)
        json_builder_end_array(session->json);
    return error ? cli_report(session, NULL, error) : CLI_DONE;
}
