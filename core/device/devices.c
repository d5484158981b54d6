#include "core/device/devices.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/cpu.h"
#include "core/device/gain.h"
#include "core/device/known_answer.h"

#include <math.h>

#define COMPILERS 4

typedef enum { MODE_CPU, MODE_AUTO, MODE_FORCED } Mode;

struct MsDevices {
    Mode mode;
    gboolean cpu_allowed;
    MsTransfer transfer;
    MsIsa isa;
    MsPool *pool;
    gboolean eager, any_grid;

    const char *latest; /* atomic */
    int tasks;          /* atomic: queued or running in the background */
    gboolean closing;   /* atomic, and set under the lock */

    GMutex lock; /* guards the rest */
    GThreadPool *background;
    gboolean started, starting; /* under "auto" */
    gboolean turn_is_taken;
    GCond turn_ended; /* or the start did */
    MsForecast forecast;
    GPtrArray *gpus;     /* that started, though they may have failed since */
    GPtrArray *preloads; /* MsKernel */
    GPtrArray *failures; /* strings, one for each GPU that is known to have failed */
    guint failures_told;
    GSList *known_failed; /* those of `gpus` that are in `failures` */
};

/* Compiles a kernel; or, with no GPU, starts them all. */
typedef struct {
    MsGpu *gpu;
    const MsKernel *kernel;
} Task;

static void run_task(gpointer data, gpointer user_data);

/* Call this and the next with the lock held. */
static void add_task(MsDevices *devices, Task task, gboolean urgent)
{
    if (g_atomic_int_get(&devices->closing))
        return;
    if (!devices->background)
        devices->background = g_thread_pool_new(run_task, devices, COMPILERS, FALSE, NULL);
    g_atomic_int_inc(&devices->tasks);
    Task *queued = g_memdup2(&task, sizeof task);
    g_thread_pool_push(devices->background, queued, NULL);
    if (urgent)
        g_thread_pool_move_to_front(devices->background, queued);
}

/* A kernel that is needed while its preload waits is queued twice, and the earlier task takes it. */
static void demand_kernel(MsDevices *devices, MsGpu *gpu, const MsKernel *kernel, MsDemand demand)
{
    MsGpuKernel *state = ms_gpu_kernel(gpu, kernel);
    /* A CPU runtime would take from the jobs the very cores that it is to work on. */
    if (state->demand >= demand || (demand == MS_DEMAND_PRELOAD && !gpu->info.is_gpu))
        return;
    state->demand = demand;
    add_task(devices, (Task){gpu, kernel}, demand == MS_DEMAND_NEEDED && devices->preloads->len > 0);
}

static gboolean is_chosen(const MsDeviceInfo *info, const char *choice)
{
    g_autofree char *name = g_utf8_casefold(info->name, -1);
    g_autofree char *wanted = g_utf8_casefold(choice, -1);
    if (g_str_equal(wanted, "gpu"))
        return info->is_gpu;
    return g_str_equal(wanted, info->id) || strstr(name, wanted);
}

static int discrete_first(gconstpointer a, gconstpointer b)
{
    return ((const MsDeviceInfo *)a)->unified - ((const MsDeviceInfo *)b)->unified;
}

static void start_gpus(MsDevices *devices, const char *choice)
{
    double start = ms_now();
    g_autoptr(GArray) list = ms_device_list();
    g_array_sort(list, discrete_first);
    GPtrArray *failures = g_ptr_array_new();
    for (guint i = 0; i < list->len; i++) {
        const MsDeviceInfo *info = &g_array_index(list, MsDeviceInfo, i);
        if (!is_chosen(info, choice))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(MsGpu) gpu = ms_gpu_open(info, devices->transfer, &error);
        if (gpu && ms_check_known_answer(gpu, &error)) {
            if (devices->eager)
                ms_gpu_stock_staging(gpu);
            MS_HOLD(&devices->lock);
            gpu->start = (MsSpan){"device start", info->id, start, ms_now() - start};
            g_ptr_array_add(devices->gpus, ms_gpu_ref(gpu));
            for (guint k = 0; k < devices->preloads->len; k++)
                demand_kernel(devices, gpu, devices->preloads->pdata[k], MS_DEMAND_PRELOAD);
        } else {
            g_ptr_array_add(failures, g_strdup_printf("%s: %s", info->name, error->message));
        }
        start = ms_now();
    }
    /* Only now is it known what stands in for them. */
    MS_HOLD(&devices->lock);
    g_ptr_array_extend_and_steal(devices->failures, failures);
}

static void start_in_background(MsDevices *devices)
{
    start_gpus(devices, "gpu");
    MS_HOLD(&devices->lock);
    devices->starting = FALSE;
    g_cond_broadcast(&devices->turn_ended);
}

static gboolean take_kernel(MsDevices *devices, const Task *task)
{
    MS_HOLD(&devices->lock);
    MsGpuKernel *state = ms_gpu_kernel(task->gpu, task->kernel);
    gboolean is_free = state->demand != MS_DEMAND_TAKEN;
    state->demand = MS_DEMAND_TAKEN;
    return is_free && !ms_gpu_has_failed(task->gpu, NULL);
}

static void run_task(gpointer data, gpointer user_data)
{
    g_autofree Task *task = data;
    MsDevices *devices = user_data;
    if (!g_atomic_int_get(&devices->closing)) {
        if (!task->gpu)
            start_in_background(devices);
        else if (take_kernel(devices, task))
            ms_gpu_compile(task->gpu, task->kernel);
    }
    g_atomic_int_add(&devices->tasks, -1);
}

static gboolean fail_with_latest(MsDevices *devices, GError **error)
{
    devices->failures_told = devices->failures->len;
    return ms_fail(error, MS_ERROR_DEVICE, _("%s; use the device “cpu” or “auto”"),
                   (const char *)devices->failures->pdata[devices->failures->len - 1]);
}

MsDevices *ms_devices_new(const MsDevicesParams *params, GError **error)
{
    const char *choice = params->choice ? params->choice : "auto";
    g_autoptr(MsDevices) devices = g_atomic_rc_box_new0(MsDevices);
    devices->mode = g_ascii_strcasecmp(choice, "auto") == 0  ? MODE_AUTO
                    : g_ascii_strcasecmp(choice, "cpu") == 0 ? MODE_CPU
                                                             : MODE_FORCED;
    devices->cpu_allowed = devices->mode != MODE_FORCED || params->fall_back;
    devices->transfer = params->transfer;
    devices->isa = ms_isa_default();
    devices->pool = ms_pool_new(params->threads);
    devices->gpus = g_ptr_array_new_with_free_func((GDestroyNotify)ms_gpu_unref);
    devices->preloads = g_ptr_array_new();
    devices->failures = g_ptr_array_new_with_free_func(g_free);
    devices->eager = params->eager;
    devices->any_grid = params->any_grid;
    if (params->eager)
        ms_devices_note_gain(devices, 0, INFINITY);
    if (devices->mode != MODE_FORCED)
        return g_steal_pointer(&devices);

    start_gpus(devices, choice);
    if (devices->gpus->len > 0)
        return g_steal_pointer(&devices);
    if (devices->failures->len > 0)
        fail_with_latest(devices, error);
    else
        ms_fail_as(error, MS_ERROR_DEVICE, MS_NOTICE_UNKNOWN_DEVICE, _("no OpenCL device matches “%s”"),
                   choice);
    return NULL;
}

MsDevices *ms_devices_ref(MsDevices *devices)
{
    return g_atomic_rc_box_acquire(devices);
}

static void clear(gpointer data)
{
    MsDevices *devices = data;
    g_mutex_lock(&devices->lock);
    g_atomic_int_set(&devices->closing, TRUE);
    g_mutex_unlock(&devices->lock);
    if (devices->background)
        g_thread_pool_free(devices->background, FALSE, TRUE);
    g_ptr_array_unref(devices->gpus);
    ms_pool_free(devices->pool);
    g_ptr_array_unref(devices->preloads);
    g_ptr_array_unref(devices->failures);
    g_slist_free(devices->known_failed);
    g_cond_clear(&devices->turn_ended);
    g_mutex_clear(&devices->lock);
}

void ms_devices_unref(MsDevices *devices)
{
    g_atomic_rc_box_release_full(devices, clear);
}

gboolean ms_devices_busy(MsDevices *devices)
{
    return g_atomic_int_get(&devices->tasks) > 0;
}

MsPool *ms_devices_pool(MsDevices *devices)
{
    return devices->pool;
}

MsIsa ms_devices_isa(const MsDevices *devices)
{
    return devices->isa;
}

gboolean ms_devices_take_any_grid(const MsDevices *devices)
{
    return ms_devices_forced(devices) || devices->any_grid;
}

gboolean ms_devices_forced(const MsDevices *devices)
{
    return devices->mode == MODE_FORCED;
}

/* Brings `failures` up to date, and gives a GPU that still works, or NULL. Call with the lock held. */
static MsGpu *collect_failures(MsDevices *devices)
{
    MsGpu *working = NULL;
    for (guint i = 0; i < devices->gpus->len; i++) {
        MsGpu *gpu = devices->gpus->pdata[i];
        g_autoptr(GError) error = NULL;
        if (!ms_gpu_has_failed(gpu, &error)) {
            working = working ? working : gpu;
        } else if (!g_slist_find(devices->known_failed, gpu)) {
            devices->known_failed = g_slist_prepend(devices->known_failed, gpu);
            g_ptr_array_add(devices->failures, g_strdup(error->message));
        }
    }
    return working;
}

gboolean ms_devices_have_gpu(MsDevices *devices)
{
    MS_HOLD(&devices->lock);
    return collect_failures(devices) != NULL;
}

gboolean ms_devices_allow_cpu(MsDevices *devices, GError **error)
{
    if (devices->cpu_allowed)
        return TRUE;
    MS_HOLD(&devices->lock);
    collect_failures(devices);
    return fail_with_latest(devices, error);
}

void ms_devices_take_notices(MsDevices *devices, GPtrArray *notices)
{
    MS_HOLD(&devices->lock);
    MsGpu *working = collect_failures(devices);
    /* With nothing to stand in, the jobs fail, and say why. */
    while (devices->failures_told < devices->failures->len && (working || devices->cpu_allowed)) {
        const char *why = devices->failures->pdata[devices->failures_told++];
        g_ptr_array_add(notices,
                        working ? g_strdup_printf(_("%s is used in place of a GPU that failed (%s)"),
                                                  working->info.name, why)
                                : g_strdup_printf(_("the CPU did the work of a GPU that failed (%s)"), why));
    }
}

void ms_devices_preload(MsDevices *devices, const char *kernel)
{
    const MsKernel *found = kernel ? ms_kernel_find(kernel) : NULL;
    MS_HOLD(&devices->lock);
    if (!found || g_ptr_array_find(devices->preloads, found, NULL))
        return;
    g_ptr_array_add(devices->preloads, (gpointer)found);
    for (guint i = 0; i < devices->gpus->len; i++)
        demand_kernel(devices, devices->gpus->pdata[i], found, MS_DEMAND_PRELOAD);
}

/* Call with the lock held. */
static void start_if_worth(MsDevices *devices, double ahead)
{
    if (devices->mode == MODE_AUTO && !devices->started && ahead > MS_WORTH_A_GPU) {
        devices->started = devices->starting = TRUE;
        add_task(devices, (Task){0}, FALSE);
    }
}

void ms_devices_note_progress(MsDevices *devices, double fraction)
{
    MS_HOLD(&devices->lock);
    start_if_worth(devices, ms_forecast_note_progress(&devices->forecast, fraction));
}

void ms_devices_note_gain(MsDevices *devices, double missed, double ahead)
{
    MS_HOLD(&devices->lock);
    start_if_worth(devices, fmax(ms_forecast_note_gain(&devices->forecast, missed), ahead));
}

gboolean ms_devices_take_turn(MsDevices *devices)
{
    MS_HOLD(&devices->lock);
    while (devices->starting && devices->turn_is_taken)
        g_cond_wait(&devices->turn_ended, &devices->lock);
    devices->turn_is_taken |= devices->starting;
    return devices->starting;
}

void ms_devices_end_turn(MsDevices *devices)
{
    MS_HOLD(&devices->lock);
    devices->turn_is_taken = FALSE;
    g_cond_broadcast(&devices->turn_ended);
}

void ms_devices_note_band(MsDevices *devices, const MsGpu *gpu)
{
    g_atomic_pointer_set(&devices->latest, gpu ? gpu->info.name : NULL);
}

const char *ms_devices_latest(MsDevices *devices)
{
    return g_atomic_pointer_get(&devices->latest);
}

MsGpu *ms_devices_claim_gpu(MsDevices *devices)
{
    MS_HOLD(&devices->lock);
    MsGpu *idlest = NULL;
    for (guint i = 0; i < devices->gpus->len; i++) {
        MsGpu *gpu = devices->gpus->pdata[i];
        if (!ms_gpu_has_failed(gpu, NULL) &&
            (!idlest || g_atomic_int_get(&gpu->runs) < g_atomic_int_get(&idlest->runs)))
            idlest = gpu;
    }
    if (!idlest)
        return NULL;
    g_atomic_int_inc(&idlest->runs);
    return ms_gpu_ref(idlest);
}

void ms_devices_release_gpu(MsGpu *gpu)
{
    g_atomic_int_add(&gpu->runs, -1);
    ms_gpu_unref(gpu);
}

void ms_devices_request_kernel(MsDevices *devices, MsGpu *gpu, const MsKernel *kernel)
{
    MS_HOLD(&devices->lock);
    demand_kernel(devices, gpu, kernel, MS_DEMAND_NEEDED);
}

MsPlane *ms_devices_new_plane(MsDevices *devices, int width, int height, int texel_size)
{
    MsPlane *plane = NULL;
    MsGpu *gpu = ms_devices_claim_gpu(devices);
    if (gpu && gpu->transfer == MS_TRANSFER_PINNED)
        plane = ms_gpu_new_pinned_plane(gpu, width, height, texel_size);
    g_clear_pointer(&gpu, ms_devices_release_gpu);
    return plane ? plane : ms_plane_new(width, height, texel_size);
}
