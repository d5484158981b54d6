#include "core/device/stage.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/copy.h"
#include "core/device/cpu.h"

/* Half of what a display's watchdog is safe with, since blocks differ in cost. */
#define BAND_SECONDS 0.025
/* Until a kernel is timed, assume a GPU no faster than this many cores. */
#define WEAKEST_GPU 2
#define CHECK_NANOSECONDS 2e6

int ms_product_rows(const MsProduct *product)
{
    return ms_pass_rows(&product->stage->pass, product->index, (MsRows){0, product->stage->done}).end;
}

gboolean ms_product_fetch(MsProduct *product, MsFlight *flight, GError **error)
{
    MsRows rows = {product->fetched, ms_product_rows(product)};
    if (rows.first >= rows.end)
        return TRUE;
    MsPlane *plane = ms_pass_plane(&product->stage->pass, product->index);
    MsCopy *copy = ms_copy_find(flight->gpu, plane);
    product->fetched = rows.end;
    return ms_flight_download(flight, (MsExtent){plane, rows, copy->buffer}, copy->computed, error);
}

gboolean ms_stage_fetch_inputs(MsStage *stage, MsFlight *flight, GError **error)
{
    gboolean missing = FALSE;
    for (int i = 0; i < KERNEL_INPUTS; i++) {
        MsProduct *source = stage->sources[i];
        if (source && !ms_product_fetch(source, flight, error))
            return FALSE;
        missing |= source && ms_plane_rows(stage->pass.in[i].plane) < source->fetched;
    }
    return !missing || ms_flight_land_all(flight, error);
}

/* Whether a band of the plane has to cross the bus. */
static gboolean travels(const MsStage *stage, int index, MsGpu *gpu, int limit)
{
    MsCopy *copy = ms_copy_obtain(gpu, ms_pass_plane(&stage->pass, index));
    if (!copy)
        return TRUE;
    if (index >= KERNEL_INPUTS)
        return stage->products[index - KERNEL_INPUTS].keep;
    MS_HOLD(&copy->lock);
    return copy->rows < ms_pass_reach(&stage->pass, index, (MsRows){stage->done, limit});
}

static MsRows next_band(const MsStage *stage, int limit, MsGpu *gpu, double item_seconds)
{
    const MsPass *pass = &stage->pass;
    double assumed = item_seconds > 0 ? item_seconds : pass->cost * 1e-9 / WEAKEST_GPU;
    double rows = BAND_SECONDS / (assumed * pass->columns);
    /* Transfers overlap with kernels only when there are several bands; a slow kernel needs them
     * large more, to fill the device. */
    for (int i = 0; i < KERNEL_PLANES; i++) {
        const MsPlane *plane = ms_pass_plane(pass, i);
        if (!plane || !travels(stage, i, gpu, limit))
            continue;
        double rows_per_piece = (double)MS_STAGING_SIZE * pass->rows / (double)ms_plane_size(plane);
        gboolean slow = rows_per_piece * pass->columns * item_seconds > BAND_SECONDS / 25;
        rows = MIN(rows, rows_per_piece * (slow && ms_copy_find(gpu, (MsPlane *)plane) ? 8 : 1));
    }
    return (MsRows){stage->done, stage->done + (int)CLAMP(rows, 1, limit - stage->done)};
}

/* Gives the call a buffer that holds the band's rows of one plane: the plane's copy or, where the
 * device has no room for that, a buffer of the band alone. Takes references for the caller. */
static gboolean bind(MsStage *stage, int index, MsRows band, MsFlight *flight, MsExtent *extent,
                     cl_event *ready, GError **error)
{
    const MsPass *pass = &stage->pass;
    MsPlane *plane = ms_pass_plane(pass, index);
    MsRows rows = ms_pass_rows(pass, index, band);
    MsCopy *copy = ms_copy_obtain(flight->gpu, plane);
    gboolean is_input = index < KERNEL_INPUTS;
    /* Rows that are still on their way to the host cannot be sent from there. */
    int needed = is_input ? ms_pass_reach(pass, index, band) : rows.first;
    if (!copy) {
        gsize size = (gsize)MAX(rows.end - rows.first, 1) * plane->pitch;
        *extent = (MsExtent){plane, rows, ms_gpu_new_buffer(flight->gpu, size, error), rows.first};
        return extent->buffer &&
               (!is_input || ((ms_plane_rows(plane) >= needed || ms_flight_land_all(flight, error)) &&
                              ms_flight_upload(flight, *extent, ready, error)));
    }
    clRetainMemObject(copy->buffer);
    *extent = (MsExtent){plane, rows, copy->buffer};
    MS_HOLD(&copy->lock);
    if (copy->rows < needed) {
        if ((ms_plane_rows(plane) < needed && !ms_flight_land_all(flight, error)) ||
            !ms_flight_upload(flight, (MsExtent){plane, {copy->rows, needed}, copy->buffer}, &copy->uploaded,
                              error))
            return FALSE;
        copy->rows = needed;
    }
    ms_event_set(ready, copy->uploaded);
    return TRUE;
}

static gboolean deliver(MsProduct *product, MsExtent extent, cl_event computed, MsFlight *flight,
                        GError **error)
{
    MsCopy *copy = ms_copy_find(flight->gpu, extent.plane);
    if (!copy || copy->buffer != extent.buffer) {
        product->fetched = extent.rows.end;
        return ms_flight_download(flight, extent, computed, error);
    }
    g_mutex_lock(&copy->lock);
    copy->rows = extent.rows.end;
    ms_event_set(&copy->computed, computed);
    g_mutex_unlock(&copy->lock);
    return !product->keep || ms_product_fetch(product, flight, error);
}

static gboolean enqueue(MsStage *stage, MsRows band, MsFlight *flight, MsGpuKernel *kernel, GError **error)
{
    const MsPass *pass = &stage->pass;
    Launch launch = ms_pass_launch(pass, band);
    MsExtent extents[KERNEL_PLANES] = {0};
    cl_event after[KERNEL_PLANES] = {0}, computed = NULL;
    MsProgramCall call = {&launch, .params = pass->params, .params_size = pass->params_size, .after = after};

    gboolean ok = TRUE;
    for (int i = 0; i < KERNEL_PLANES && ok; i++) {
        if (!ms_pass_plane(pass, i))
            continue;
        ok = bind(stage, i, band, flight, &extents[i], &after[call.after_count], error);
        call.after_count += after[call.after_count] != NULL;
        call.buffers[i] = extents[i].buffer;
        int height = launch.shapes[i].height;
        launch.shapes[i].first_row = (extents[i].first_row + height) % height;
    }
    ok = ok && ms_program_enqueue(kernel->program, flight->gpu->compute, &call, &computed, error);
    if (ok) {
        clFlush(flight->gpu->compute);
        clRetainEvent(computed);
        ms_flight_add_kernel(flight, computed, kernel, pass, band);
        stage->done = band.end;
    }
    for (int i = 0; i < KERNEL_OUTPUTS && ok; i++)
        ok = !pass->out[i].plane ||
             deliver(&stage->products[i], extents[KERNEL_INPUTS + i], computed, flight, error);

    ms_event_set(&computed, NULL);
    for (int i = 0; i < KERNEL_PLANES; i++) {
        ms_event_set(&after[i], NULL);
        g_clear_pointer(&extents[i].buffer, clReleaseMemObject);
    }
    return ok;
}

static GBytes *output_rows(const MsPass *pass, MsRows band)
{
    GByteArray *bytes = g_byte_array_new();
    for (int i = KERNEL_INPUTS; i < KERNEL_PLANES && ms_pass_plane(pass, i); i++) {
        const MsPlane *plane = ms_pass_plane(pass, i);
        MsRows rows = ms_pass_rows(pass, i, band);
        g_byte_array_append(bytes, ms_plane_row(plane, rows.first),
                            (guint)((rows.end - rows.first) * plane->pitch));
    }
    return g_byte_array_free_to_bytes(bytes);
}

/* A driver can miscompile one kernel and no other, so the CPU repeats part of each one's first band. */
static gboolean agrees_with_cpu(MsStage *stage, MsRows band, MsFlight *flight, MsIsa isa, GError **error)
{
    const MsPass *pass = &stage->pass;
    for (int i = 0; i < KERNEL_OUTPUTS; i++)
        if (pass->out[i].plane && !ms_product_fetch(&stage->products[i], flight, error))
            return FALSE;
    if (!ms_stage_fetch_inputs(stage, flight, error) || !ms_flight_land_all(flight, error))
        return FALSE;

    MsRows sample = {band.end - 1, band.end};
    g_autoptr(GBytes) theirs = output_rows(pass, sample);
    Launch launch = ms_pass_launch(pass, sample);
    launch.right =
        MIN(launch.right, ((int)(CHECK_NANOSECONDS / pass->cost) / MS_MAX_LANES + 1) * MS_MAX_LANES);
    ms_cpu_launch(flight->pool, isa, pass, &launch, NULL, NULL);
    g_autoptr(GBytes) ours = output_rows(pass, sample);
    if (!g_bytes_equal(ours, theirs))
        return ms_fail(error, MS_ERROR_DEVICE, _("its result for %s differs from the CPU’s"), pass->kernel);
    for (int i = 0; i < KERNEL_OUTPUTS && pass->out[i].plane; i++)
        ms_plane_publish(pass->out[i].plane, stage->products[i].fetched);
    return TRUE;
}

gboolean ms_stage_run_on_gpu(MsStage *stage, int limit, MsFlight *flight, MsGpuKernel *kernel, MsIsa isa,
                             GError **error)
{
    if (!ms_flight_make_room(flight, error))
        return FALSE;
    g_mutex_lock(&flight->gpu->lock);
    double item_seconds = kernel->item_seconds;
    g_mutex_unlock(&flight->gpu->lock);

    MsRows band = next_band(stage, limit, flight->gpu, item_seconds);
    if (g_atomic_int_get(&kernel->checked))
        return enqueue(stage, band, flight, kernel, error);
    flight->on_trial = &stage->pass;
    gboolean agrees =
        enqueue(stage, band, flight, kernel, error) && agrees_with_cpu(stage, band, flight, isa, error);
    flight->on_trial = NULL;
    if (agrees)
        g_atomic_int_set(&kernel->checked, TRUE);
    return agrees;
}
