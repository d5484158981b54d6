#include "core/device/run.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/cpu.h"
#include "core/device/gain.h"
#include "core/device/mirror.h"
#include "core/device/pacing.h"

#define DEFAULT_COST 2
#define CPU_BAND_SECONDS 0.02
/* Waking for every row would take the reader's core away from it. */
#define ROWS_A_WAKE 64
#define CANCEL_POLL (10 * G_TIME_SPAN_MILLISECOND)

struct MsRun {
    MsContext context;
    GPtrArray *nodes;
    GHashTable *resources; /* MsPlane to MsResource */
    MsCommands commands;   /* has no GPU until one is ready */
    double cost, reported;
    double cpu_cost, missed; /* of the bands on the CPU so far, and the seconds that a GPU would have saved */
    GError *refusal;         /* of something that was queued */
};

static void free_node(gpointer data)
{
    MsNode *node = data;
    for (int i = 0; i < KERNEL_PLANES; i++)
        if (ms_pass_plane(&node->pass, i))
            ms_plane_unref(ms_pass_plane(&node->pass, i));
    for (int i = 0; i < KERNEL_OUTPUTS; i++)
        g_slist_free(node->outputs[i].readers);
    if (node->pass.free_host_data)
        node->pass.free_host_data(node->pass.host_data);
    g_free((gpointer)node->pass.params);
    g_free(node);
}

MsRun *ms_run_new(const MsContext *context)
{
    MsRun *run = g_new0(MsRun, 1);
    run->context = *context;
    run->nodes = g_ptr_array_new_with_free_func(free_node);
    run->resources = g_hash_table_new(NULL, NULL);
    run->commands = (MsCommands){.pool = ms_devices_pool(context->devices), .timeline = context->timeline};
    return run;
}

MsRun *ms_quiet_run_new(const MsContext *context)
{
    return ms_run_new(&(MsContext){context->devices, context->cancellable, context->timeline});
}

void ms_run_free(MsRun *run)
{
    ms_commands_discard(&run->commands);
    g_clear_pointer(&run->commands.gpu, ms_devices_release_gpu);
    g_hash_table_unref(run->resources);
    g_ptr_array_unref(run->nodes);
    g_clear_error(&run->refusal);
    g_free(run);
}

const MsContext *ms_run_context(const MsRun *run)
{
    return &run->context;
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

/* NULL for a plane from outside the run. */
static MsResource *use_resource(MsRun *run, MsPlane *plane)
{
    MsResource *resource = g_hash_table_lookup(run->resources, plane);
    /* Refused at every size, though only large planes are really gone, so that any test shows the slip. */
    if (resource && resource->lifetime == MS_LIFETIME_EXPIRED && !run->refusal) {
        ms_fail(&run->refusal, MS_ERROR_USAGE,
                "the output of %s is used again, but was neither kept nor held",
                resource->writer->pass.kernel);
        g_critical("%s", run->refusal->message);
    }
    return resource;
}

void ms_run_add(MsRun *run, const MsPass *pass)
{
    MsNode *node = g_new0(MsNode, 1);
    node->pass = completed(*pass);
    node->kernel = pass->host ? NULL : ms_kernel_find(pass->kernel);
    if (!pass->host && !node->kernel && !run->refusal)
        ms_fail(&run->refusal, MS_ERROR_UNSUPPORTED, _("this build has no kernel %s"), pass->kernel);

    for (int i = 0; i < KERNEL_PLANES; i++) {
        MsPlane *plane = ms_pass_plane(pass, i);
        if (!plane)
            continue;
        ms_plane_ref(plane);
        if (!plane->data && !run->refusal)
            ms_fail_for_memory(&run->refusal);
        if (i < KERNEL_INPUTS) {
            MsResource *input = node->inputs[i] = use_resource(run, plane);
            if (input)
                input->readers = g_slist_prepend(input->readers, node);
            continue;
        }
        node->outputs[i - KERNEL_INPUTS] = (MsResource){node, i};
        g_hash_table_insert(run->resources, plane, &node->outputs[i - KERNEL_INPUTS]);
        ms_plane_publish(plane, 0);
        ms_mirrors_invalidate(plane);
    }
    run->cost += ms_pass_cost(&node->pass, node->pass.rows);
    g_ptr_array_add(run->nodes, node);
}

static void extend_lifetime(MsRun *run, MsPlane *plane, MsLifetime lifetime)
{
    MsResource *resource = use_resource(run, plane);
    if (resource)
        resource->lifetime = MAX(resource->lifetime, lifetime);
}

void ms_run_keep(MsRun *run, MsPlane *plane)
{
    extend_lifetime(run, plane, MS_LIFETIME_KEPT);
}

void ms_run_keep_image(MsRun *run, const MsImage *image)
{
    for (guint i = 0; i < image->planes->len; i++)
        ms_run_keep(run, image->planes->pdata[i]);
}

void ms_run_hold_image(MsRun *run, const MsImage *image)
{
    for (guint i = 0; i < image->planes->len; i++)
        extend_lifetime(run, image->planes->pdata[i], MS_LIFETIME_HELD);
}

static void report_once(MsRun *run, MsSpan *span)
{
    if (span->step)
        ms_timeline_add(run->context.timeline, *span);
    span->step = NULL;
}

/* A forced device is waited for, so it compiles all of the run's kernels at once. */
static void claim_gpu(MsRun *run)
{
    MsDevices *devices = run->context.devices;
    MsGpu *gpu = run->commands.gpu = ms_devices_claim_gpu(devices);
    for (guint i = 0; gpu && ms_devices_forced(devices) && i < run->nodes->len; i++) {
        const MsNode *node = run->nodes->pdata[i];
        if (node->kernel)
            ms_devices_request_kernel(devices, gpu, node->kernel);
    }
}

/* The node's kernel on the GPU, if it can run there now. */
static MsGpuKernel *gpu_kernel(MsRun *run, const MsNode *node)
{
    MsDevices *devices = run->context.devices;
    if (!run->commands.gpu)
        claim_gpu(run);
    MsGpu *gpu = run->commands.gpu;
    if (!gpu)
        return NULL;
    ms_devices_request_kernel(devices, gpu, node->kernel);

    MsGpuKernel *kernel = ms_gpu_kernel(gpu, node->kernel);
    MS_HOLD(&gpu->lock);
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
    for (guint i = 0; i < run->nodes->len; i++) {
        const MsNode *node = run->nodes->pdata[i];
        done += ms_pass_cost(&node->pass, node->done);
    }
    return done;
}

/* A long run need not be timed to be known for one, and the GPU can start while its source is being read. */
static void foresee_gain(MsRun *run)
{
    double ahead = 0;
    for (guint i = 0; i < run->nodes->len; i++) {
        const MsNode *node = run->nodes->pdata[i];
        if (node->kernel && node->done == 0)
            ahead += ms_gain_on_pass(&node->pass, ms_pool_threads(run->commands.pool));
    }
    if (ahead > 0)
        ms_devices_note_gain(run->context.devices, 0, ahead);
}

static void note_gain(MsRun *run, const MsNode *node, MsRows band, double busy)
{
    double gain = node->stays_on_cpu
                      ? 0
                      : ms_gain_on_band(&node->pass, band, busy, ms_pool_threads(run->commands.pool));
    run->cpu_cost += ms_pass_cost(&node->pass, band.end - band.first);
    run->missed += gain;
    if (gain > 0)
        ms_devices_note_gain(run->context.devices, gain,
                             ms_gain_ahead(run->missed, run->cpu_cost, run->cost - run->cpu_cost));
}

static gboolean run_on_cpu(MsRun *run, MsNode *node, int limit, GError **error)
{
    const MsPass *pass = &node->pass;
    MsDevices *devices = run->context.devices;
    MsPool *pool = run->commands.pool;
    if (!ms_node_fetch_inputs(node, &run->commands, error))
        return FALSE;
    double row_seconds = node->cpu_row_seconds;
    if (row_seconds == 0)
        row_seconds = ms_pass_cost(pass, 1) * 1e-9 / ms_pool_threads(pool);
    MsRows band = {node->done,
                   node->done + (int)CLAMP(CPU_BAND_SECONDS / row_seconds, 1, limit - node->done)};

    double start = ms_now(), busy = 0;
    Launch launch = ms_pass_launch(pass, band);
    if (!ms_cpu_launch(pool, ms_devices_isa(devices), pass, &launch, &busy, run->context.cancellable, error))
        return FALSE;
    double seconds = ms_now() - start;
    ms_timeline_add(run->context.timeline,
                    (MsSpan){pass->kernel, "cpu", start, seconds, ms_pass_bytes(pass, band)});
    node->cpu_row_seconds = MAX(seconds, 1e-6) / (band.end - band.first);
    node->done = band.end;
    for (int i = 0; i < KERNEL_OUTPUTS && pass->out[i].plane; i++) {
        node->outputs[i].fetched = ms_resource_rows(&node->outputs[i]);
        ms_plane_publish(pass->out[i].plane, node->outputs[i].fetched);
    }
    if (!run->commands.gpu)
        ms_node_discard_spent(node);
    note_gain(run, node, band, busy);
    return TRUE;
}

static gboolean may_go_on(MsRun *run, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(run->context.cancellable, error) &&
           !(run->commands.gpu && ms_gpu_has_failed(run->commands.gpu, error));
}

static gboolean run_on_ready_device(MsRun *run, MsNode *node, int limit, GError **error)
{
    MsDevices *devices = run->context.devices;
    MsGpuKernel *kernel = gpu_kernel(run, node);
    if (!may_go_on(run, error))
        return FALSE;
    ms_devices_note_band(devices, kernel ? run->commands.gpu : NULL);
    if (kernel)
        return ms_node_run_on_gpu(node, limit, &run->commands, kernel, ms_devices_isa(devices), error);
    return ms_devices_allow_cpu(devices, error) && run_on_cpu(run, node, limit, error);
}

static gboolean run_band(MsRun *run, MsNode *node, int limit, GError **error)
{
    MsDevices *devices = run->context.devices;
    if (node->done == 0)
        node->stays_on_cpu =
            !node->kernel || (!ms_devices_take_any_grid(devices) &&
                              ms_is_too_small_to_gain(&node->pass, ms_node_inputs_are_on_host(node),
                                                      ms_pool_threads(run->commands.pool)));
    if (node->stays_on_cpu)
        return may_go_on(run, error) && run_on_cpu(run, node, limit, error);
    gboolean has_turn = ms_devices_take_turn(devices);
    gboolean ok = run_on_ready_device(run, node, limit, error);
    if (has_turn)
        ms_devices_end_turn(devices);
    return ok;
}

void ms_run_report(MsRun *run, double cost)
{
    if (!run->context.progress)
        return;
    double fraction = (cost_done(run) + cost - run->commands.cost) / MAX(run->cost, 1);
    run->reported = CLAMP(fraction, run->reported, 1);
    run->context.progress(run->reported, run->context.user_data);
}

/* Gives up a failed GPU. Whatever had not reached the host is computed again. */
static gboolean recover(MsRun *run, const GError *cause, GError **error)
{
    ms_gpu_fail(run->commands.gpu, cause);
    ms_commands_discard(&run->commands);
    g_clear_pointer(&run->commands.gpu, ms_devices_release_gpu);
    if (!ms_devices_allow_cpu(run->context.devices, error))
        return FALSE;
    for (guint s = 0; s < run->nodes->len; s++) {
        MsNode *node = run->nodes->pdata[s];
        const MsOutput *out = node->pass.out;
        memset(&node->verified, 0, sizeof node->verified);
        for (int i = 0; i < KERNEL_OUTPUTS && out[i].plane; i++)
            if (ms_plane_rows(out[i].plane) < out[i].plane->height)
                node->done = MIN(node->done, ms_plane_rows(out[i].plane) / MAX(out[i].span, 1));
        for (int i = 0; i < KERNEL_OUTPUTS && out[i].plane; i++)
            node->outputs[i].fetched = ms_resource_rows(&node->outputs[i]);
    }
    return TRUE;
}

static gboolean fetch_kept(MsRun *run, GError **error)
{
    for (guint s = 0; s < run->nodes->len; s++) {
        MsNode *node = run->nodes->pdata[s];
        for (int i = 0; i < KERNEL_OUTPUTS; i++)
            if (node->outputs[i].lifetime == MS_LIFETIME_KEPT &&
                !ms_resource_fetch(&node->outputs[i], &run->commands, error))
                return FALSE;
    }
    return ms_commands_finish(&run->commands, error);
}

static gboolean compute(MsRun *run, MsPlane *followed, GError **error)
{
    GCancellable *cancellable = run->context.cancellable;
    while (!followed || ms_plane_rows(followed) < followed->height) {
        MsPlane *awaited = followed;
        gboolean advanced = FALSE, unfinished = FALSE;
        double reported = ms_now();
        for (guint i = 0; i < run->nodes->len; i++) {
            MsNode *node = run->nodes->pdata[i];
            int limit = ms_node_limit(node, &awaited);
            if (!run->commands.gpu)
                limit = ms_node_paced(node, limit, ms_pool_threads(run->commands.pool));
            if (limit > node->done) {
                if (!run_band(run, node, limit, error))
                    return FALSE;
                ms_node_drop_scratch(node, &run->commands);
                advanced = TRUE;
            }
            unfinished |= node->done < node->pass.rows;
            if (run->context.progress && ms_now() - reported > CPU_BAND_SECONDS) {
                ms_run_report(run, 0);
                reported = ms_now();
            }
        }
        if (!unfinished && !followed)
            return fetch_kept(run, error);
        if (advanced)
            ms_run_report(run, 0);
        else if (awaited && !ms_plane_wait(awaited, ms_plane_rows(awaited) + ROWS_A_WAKE, cancellable, error))
            return FALSE;
    }
    return ms_plane_wait(followed, followed->height, cancellable, error);
}

static void expire(gpointer plane, gpointer data, gpointer unused)
{
    MsResource *resource = data;
    resource->lifetime = MAX(resource->lifetime, MS_LIFETIME_EXPIRED);
}

gboolean ms_run_follow(MsRun *run, MsPlane *plane, GError **error)
{
    if (run->refusal) {
        g_propagate_error(error, g_error_copy(run->refusal));
        return FALSE;
    }
    g_hash_table_foreach(run->resources, expire, NULL);
    foresee_gain(run);
    for (;;) {
        g_autoptr(GError) cause = NULL;
        if (compute(run, plane, &cause))
            break;
        if (!run->commands.gpu || !g_error_matches(cause, MS_ERROR, MS_ERROR_DEVICE)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        if (!recover(run, cause, error))
            return FALSE;
    }
    ms_run_report(run, 0);
    return TRUE;
}

gboolean ms_run_finish(MsRun *run, GError **error)
{
    return ms_run_follow(run, NULL, error);
}

MsImage *ms_run_result(MsRun *run, MsImage *image, GError **error)
{
    g_autoptr(MsImage) owned = image;
    if (!owned)
        return NULL;
    ms_run_keep_image(run, owned);
    return ms_run_finish(run, error) ? g_steal_pointer(&owned) : NULL;
}
