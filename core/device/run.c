#include "core/device/run.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/copy.h"
#include "core/device/cpu.h"
#include "core/device/pacing.h"

#define DEFAULT_COST 2
#define CPU_BAND_SECONDS 0.02
/* Waking for every row would take the reader's core away from it. */
#define ROWS_A_WAKE 64
#define CANCEL_POLL (10 * G_TIME_SPAN_MILLISECOND)

struct MsRun {
    MsContext context;
    GPtrArray *stages;
    GHashTable *products; /* MsPlane to MsProduct */
    MsFlight flight;      /* has no GPU until one is ready */
    double cost, expected_cost, reported;
    GError *refusal; /* from ms_run_add() */
};

static void free_stage(gpointer data)
{
    MsStage *stage = data;
    for (int i = 0; i < KERNEL_PLANES; i++)
        if (ms_pass_plane(&stage->pass, i))
            ms_plane_unref(ms_pass_plane(&stage->pass, i));
    for (int i = 0; i < KERNEL_OUTPUTS; i++)
        g_slist_free(stage->products[i].readers);
    if (stage->pass.free_host_data)
        stage->pass.free_host_data(stage->pass.host_data);
    g_free((gpointer)stage->pass.params);
    g_free(stage);
}

MsRun *ms_run_new(const MsContext *context)
{
    MsRun *run = g_new0(MsRun, 1);
    run->context = *context;
    run->stages = g_ptr_array_new_with_free_func(free_stage);
    run->products = g_hash_table_new(NULL, NULL);
    run->flight = (MsFlight){.pool = ms_devices_pool(context->devices), .timeline = context->timeline};
    return run;
}

void ms_run_free(MsRun *run)
{
    ms_flight_abandon(&run->flight);
    g_clear_pointer(&run->flight.gpu, ms_devices_release_gpu);
    g_hash_table_unref(run->products);
    g_ptr_array_unref(run->stages);
    g_clear_error(&run->refusal);
    g_free(run);
}

const MsContext *ms_run_context(const MsRun *run)
{
    return &run->context;
}

static double cost_of(const MsPass *pass, int rows)
{
    return pass->cost * pass->columns * rows;
}

/* With its defaults filled in, and its own copy of the parameters. */
static MsPass completed(MsPass pass)
{
    static const NoParams none;
    pass.columns = pass.columns ? pass.columns : pass.out[0].plane->width;
    pass.rows = pass.rows ? pass.rows : pass.out[0].plane->height;
    pass.cost = pass.cost > 0 ? pass.cost : DEFAULT_COST;
    pass.params_size = pass.params ? pass.params_size : sizeof none;
    pass.params = g_memdup2(pass.params ? pass.params : &none, pass.params_size);
    return pass;
}

void ms_run_add(MsRun *run, const MsPass *pass)
{
    MsStage *stage = g_new0(MsStage, 1);
    stage->pass = completed(*pass);
    stage->kernel = pass->host ? NULL : ms_kernel_find(pass->kernel);
    if (!pass->host && !stage->kernel && !run->refusal)
        ms_fail(&run->refusal, MS_ERROR_UNSUPPORTED, _("this build has no kernel %s"), pass->kernel);

    for (int i = 0; i < KERNEL_PLANES; i++) {
        MsPlane *plane = ms_pass_plane(pass, i);
        if (!plane)
            continue;
        ms_plane_ref(plane);
        if (!plane->data && !run->refusal)
            ms_fail(&run->refusal, MS_ERROR_TOO_LARGE,
                    _("there is not enough memory for a picture of this size"));
        if (i < KERNEL_INPUTS) {
            MsProduct *source = stage->sources[i] = g_hash_table_lookup(run->products, plane);
            if (source)
                source->readers = g_slist_prepend(source->readers, stage);
            continue;
        }
        stage->products[i - KERNEL_INPUTS] = (MsProduct){stage, i};
        g_hash_table_insert(run->products, plane, &stage->products[i - KERNEL_INPUTS]);
        ms_plane_publish(plane, 0);
        ms_copies_invalidate(plane);
    }
    run->cost += cost_of(&stage->pass, stage->pass.rows);
    g_ptr_array_add(run->stages, stage);
}

void ms_run_keep(MsRun *run, MsPlane *plane)
{
    MsProduct *product = g_hash_table_lookup(run->products, plane);
    if (product)
        product->keep = TRUE;
}

void ms_run_keep_image(MsRun *run, const MsImage *image)
{
    for (guint i = 0; i < image->planes->len; i++)
        ms_run_keep(run, image->planes->pdata[i]);
}

void ms_run_expect(MsRun *run, double cost)
{
    run->expected_cost = cost;
}

static void report_once(MsRun *run, MsSpan *span)
{
    if (span->step)
        ms_timeline_add(run->context.timeline, *span);
    span->step = NULL;
}

/* The stage's kernel on the GPU, if it can run there now. A forced device is waited for. */
static MsGpuKernel *gpu_kernel(MsRun *run, const MsStage *stage)
{
    MsDevices *devices = run->context.devices;
    if (!stage->kernel)
        return NULL;
    if (!run->flight.gpu && (run->flight.gpu = ms_devices_claim_gpu(devices)))
        for (guint i = 0; i < run->stages->len; i++)
            if (((MsStage *)run->stages->pdata[i])->kernel && ms_devices_forced(devices))
                ms_devices_request_kernel(devices, run->flight.gpu,
                                          ((MsStage *)run->stages->pdata[i])->kernel);
    MsGpu *gpu = run->flight.gpu;
    if (!gpu)
        return NULL;
    ms_devices_request_kernel(devices, gpu, stage->kernel);

    MS_HOLD(&gpu->lock);
    MsGpuKernel *kernel = ms_gpu_kernel(gpu, stage->kernel);
    while (ms_devices_forced(devices) && !kernel->program && !gpu->failure &&
           !g_cancellable_is_cancelled(run->context.cancellable))
        g_cond_wait_until(&gpu->changed, &gpu->lock, g_get_monotonic_time() + CANCEL_POLL);
    report_once(run, &gpu->start);
    report_once(run, &kernel->compile);
    return kernel->program ? kernel : NULL;
}

static double cost_done(const MsRun *run)
{
    double done = 0;
    for (guint i = 0; i < run->stages->len; i++) {
        const MsStage *stage = run->stages->pdata[i];
        done += cost_of(&stage->pass, stage->done);
    }
    return done;
}

static gboolean run_on_cpu(MsRun *run, MsStage *stage, int limit, GError **error)
{
    const MsPass *pass = &stage->pass;
    MsDevices *devices = run->context.devices;
    MsPool *pool = run->flight.pool;
    if (!ms_stage_fetch_inputs(stage, &run->flight, error))
        return FALSE;
    double row_seconds = stage->cpu_row_seconds;
    if (row_seconds == 0)
        row_seconds = cost_of(pass, 1) * 1e-9 / ms_pool_threads(pool);
    MsRows band = {stage->done,
                   stage->done + (int)CLAMP(CPU_BAND_SECONDS / row_seconds, 1, limit - stage->done)};

    double start = ms_now();
    Launch launch = ms_pass_launch(pass, band);
    if (!ms_cpu_launch(pool, ms_devices_isa(devices), pass, &launch, run->context.cancellable, error))
        return FALSE;
    double seconds = ms_now() - start;
    ms_timeline_add(run->context.timeline,
                    (MsSpan){pass->kernel, "cpu", start, seconds, ms_pass_bytes(pass, band)});
    stage->cpu_row_seconds = MAX(seconds, 1e-6) / (band.end - band.first);
    stage->done = band.end;
    for (int i = 0; i < KERNEL_OUTPUTS && pass->out[i].plane; i++) {
        stage->products[i].fetched = ms_product_rows(&stage->products[i]);
        ms_plane_publish(pass->out[i].plane, stage->products[i].fetched);
    }
    if (!run->flight.gpu)
        ms_stage_discard_spent(stage);
    /* One band's time is too noisy to scale up if it was short. */
    if (stage->kernel)
        ms_devices_note_work(
            devices, seconds,
            seconds > CPU_BAND_SECONDS / 4 ? stage->cpu_row_seconds * (pass->rows - stage->done) : 0);
    return TRUE;
}

static gboolean fail_forced_device(MsRun *run, GError **error)
{
    g_autofree char *trouble = ms_devices_trouble(run->context.devices);
    return ms_fail(error, MS_ERROR_DEVICE, _("%s; use the device “cpu” or “auto”"), trouble);
}

static gboolean run_band(MsRun *run, MsStage *stage, int limit, GError **error)
{
    MsDevices *devices = run->context.devices;
    MsGpuKernel *kernel = gpu_kernel(run, stage);
    if (g_cancellable_set_error_if_cancelled(run->context.cancellable, error) ||
        (run->flight.gpu && ms_gpu_has_failed(run->flight.gpu, error)))
        return FALSE;
    if (kernel)
        return ms_stage_run_on_gpu(stage, limit, &run->flight, kernel, ms_devices_isa(devices), error);
    if (stage->kernel && ms_devices_forced(devices))
        return fail_forced_device(run, error);
    return run_on_cpu(run, stage, limit, error);
}

static void report_progress(MsRun *run)
{
    if (!run->context.progress)
        return;
    double fraction = (cost_done(run) - run->flight.cost) / MAX(MAX(run->cost, run->expected_cost), 1);
    run->reported = CLAMP(fraction, run->reported, 1);
    run->context.progress(run->reported, run->context.user_data);
}

/* Gives up a failed GPU. Whatever had not reached the host is computed again. */
static gboolean recover(MsRun *run, const GError *cause, GError **error)
{
    ms_gpu_fail(run->flight.gpu, cause);
    ms_flight_abandon(&run->flight);
    g_clear_pointer(&run->flight.gpu, ms_devices_release_gpu);
    if (ms_devices_forced(run->context.devices))
        return fail_forced_device(run, error);
    for (guint s = 0; s < run->stages->len; s++) {
        MsStage *stage = run->stages->pdata[s];
        const MsOutput *out = stage->pass.out;
        for (int i = 0; i < KERNEL_OUTPUTS && out[i].plane; i++)
            if (ms_plane_rows(out[i].plane) < out[i].plane->height)
                stage->done = MIN(stage->done, ms_plane_rows(out[i].plane) / MAX(out[i].span, 1));
        for (int i = 0; i < KERNEL_OUTPUTS && out[i].plane; i++)
            stage->products[i].fetched = ms_product_rows(&stage->products[i]);
    }
    return TRUE;
}

static gboolean land_kept(MsRun *run, GError **error)
{
    for (guint s = 0; s < run->stages->len; s++) {
        MsStage *stage = run->stages->pdata[s];
        for (int i = 0; i < KERNEL_OUTPUTS; i++)
            if (stage->products[i].keep && !ms_product_fetch(&stage->products[i], &run->flight, error))
                return FALSE;
    }
    return ms_flight_land_all(&run->flight, error);
}

static gboolean compute(MsRun *run, MsPlane *followed, GError **error)
{
    GCancellable *cancellable = run->context.cancellable;
    while (!followed || ms_plane_rows(followed) < followed->height) {
        MsPlane *awaited = followed;
        gboolean advanced = FALSE, unfinished = FALSE;
        double reported = ms_now();
        for (guint i = 0; i < run->stages->len; i++) {
            MsStage *stage = run->stages->pdata[i];
            int limit = ms_stage_limit(stage, &awaited);
            if (!run->flight.gpu)
                limit = ms_stage_paced(stage, limit, ms_pool_threads(run->flight.pool));
            if (limit > stage->done) {
                if (!run_band(run, stage, limit, error))
                    return FALSE;
                advanced = TRUE;
            }
            unfinished |= stage->done < stage->pass.rows;
            if (run->context.progress && ms_now() - reported > CPU_BAND_SECONDS) {
                report_progress(run);
                reported = ms_now();
            }
        }
        if (!unfinished && !followed)
            return land_kept(run, error);
        if (advanced)
            report_progress(run);
        else if (awaited && !ms_plane_wait(awaited, ms_plane_rows(awaited) + ROWS_A_WAKE, cancellable, error))
            return FALSE;
    }
    return ms_plane_wait(followed, followed->height, cancellable, error);
}

gboolean ms_run_follow(MsRun *run, MsPlane *plane, GError **error)
{
    if (run->refusal) {
        g_propagate_error(error, g_error_copy(run->refusal));
        return FALSE;
    }
    for (;;) {
        g_autoptr(GError) cause = NULL;
        if (compute(run, plane, &cause))
            break;
        if (!run->flight.gpu || !g_error_matches(cause, MS_ERROR, MS_ERROR_DEVICE)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        if (!recover(run, cause, error))
            return FALSE;
    }
    report_progress(run);
    return TRUE;
}

gboolean ms_run_finish(MsRun *run, GError **error)
{
    return ms_run_follow(run, NULL, error);
}
