#include "core/device/devices.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/cpu.h"
#include "core/device/known_answer.h"

/* About what a GPU takes to start. */
#define WORTH_A_GPU 0.5
#define COMPILERS 4

typedef enum { MODE_CPU, MODE_AUTO, MODE_FORCED } Mode;

struct MsDevices {
    Mode mode;
    MsTransfer transfer;
    MsIsa isa;
    MsPool *pool;

    GMutex lock; /* guards the rest; taken before a GPU's */
    GThreadPool *background;
    int chores;
    gboolean started, closing;
    double cpu_seconds;
    GPtrArray *gpus;
    char *start_trouble;
};

/* Compiles a kernel; or, with no GPU, starts them all. */
typedef struct {
    MsGpu *gpu;
    const MsKernel *kernel;
} Chore;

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
    for (guint i = 0; i < list->len; i++) {
        const MsDeviceInfo *info = &g_array_index(list, MsDeviceInfo, i);
        if (!is_chosen(info, choice))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(MsGpu) gpu = ms_gpu_open(info, devices->transfer, &error);
        gboolean works = gpu && ms_check_known_answer(gpu, &error);
        MS_HOLD(&devices->lock);
        if (works) {
            gpu->start = (MsSpan){"device start", info->id, start, ms_now() - start};
            g_ptr_array_add(devices->gpus, g_steal_pointer(&gpu));
        } else if (!devices->start_trouble) {
            devices->start_trouble = g_strdup_printf("%s: %s", info->name, error->message);
        }
        start = ms_now();
    }
}

static void do_chore(gpointer data, gpointer user_data)
{
    g_autofree Chore *chore = data;
    MsDevices *devices = user_data;
    if (!g_atomic_int_get(&devices->closing)) {
        if (chore->gpu)
            ms_gpu_compile(chore->gpu, chore->kernel);
        else
            start_gpus(devices, "gpu");
    }
    g_atomic_int_add(&devices->chores, -1);
}

/* Call with the lock held. */
static void add_chore(MsDevices *devices, Chore chore)
{
    if (!devices->background)
        devices->background = g_thread_pool_new(do_chore, devices, COMPILERS, FALSE, NULL);
    g_atomic_int_inc(&devices->chores);
    g_thread_pool_push(devices->background, g_memdup2(&chore, sizeof chore), NULL);
}

MsDevices *ms_devices_new(const MsDevicesParams *params, GError **error)
{
    const char *choice = params->choice ? params->choice : "auto";
    g_autoptr(MsDevices) devices = g_atomic_rc_box_new0(MsDevices);
    devices->mode = g_ascii_strcasecmp(choice, "auto") == 0  ? MODE_AUTO
                    : g_ascii_strcasecmp(choice, "cpu") == 0 ? MODE_CPU
                                                             : MODE_FORCED;
    devices->transfer = params->transfer;
    devices->isa = ms_isa_default();
    devices->pool = ms_pool_new(params->threads);
    devices->gpus = g_ptr_array_new_with_free_func((GDestroyNotify)ms_gpu_unref);
    if (params->eager)
        ms_devices_note_work(devices, 0, G_MAXDOUBLE);
    if (devices->mode != MODE_FORCED)
        return g_steal_pointer(&devices);

    start_gpus(devices, choice);
    if (devices->gpus->len > 0)
        return g_steal_pointer(&devices);
    if (devices->start_trouble)
        ms_fail(error, MS_ERROR_DEVICE, _("%s; use the device “cpu” or “auto”"), devices->start_trouble);
    else
        ms_fail(error, MS_ERROR_DEVICE, _("no OpenCL device matches “%s”; “mipsmith-cli devices” lists them"),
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
    g_atomic_int_set(&devices->closing, TRUE);
    if (devices->background)
        g_thread_pool_free(devices->background, FALSE, TRUE);
    g_ptr_array_unref(devices->gpus);
    ms_pool_free(devices->pool);
    g_free(devices->start_trouble);
    g_mutex_clear(&devices->lock);
}

void ms_devices_unref(MsDevices *devices)
{
    g_atomic_rc_box_release_full(devices, clear);
}

gboolean ms_devices_busy(MsDevices *devices)
{
    return g_atomic_int_get(&devices->chores) > 0;
}

MsPool *ms_devices_pool(MsDevices *devices)
{
    return devices->pool;
}

MsIsa ms_devices_isa(const MsDevices *devices)
{
    return devices->isa;
}

gboolean ms_devices_forced(const MsDevices *devices)
{
    return devices->mode == MODE_FORCED;
}

char *ms_devices_trouble(MsDevices *devices)
{
    MS_HOLD(&devices->lock);
    for (guint i = 0; i < devices->gpus->len; i++) {
        g_autoptr(GError) error = NULL;
        if (ms_gpu_has_failed(devices->gpus->pdata[i], &error))
            return g_strdup(error->message);
    }
    return g_strdup(devices->start_trouble);
}

void ms_devices_note_work(MsDevices *devices, double done, double ahead)
{
    MS_HOLD(&devices->lock);
    /* Work done counts too: many short jobs in a row promise more of them. */
    devices->cpu_seconds += done;
    if (devices->mode == MODE_AUTO && !devices->started && MAX(devices->cpu_seconds, ahead) > WORTH_A_GPU) {
        devices->started = TRUE;
        add_chore(devices, (Chore){0});
    }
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
    MS_HOLD(&gpu->lock);
    MsGpuKernel *state = ms_gpu_kernel(gpu, kernel);
    if (!state->requested)
        add_chore(devices, (Chore){gpu, kernel});
    state->requested = TRUE;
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
