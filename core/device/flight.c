#include "core/device/flight.h"

#include "core/base/lock.h"
#include "core/device/copy.h"

#define MOST_TRANSFERS 6
#define MOST_COMMANDS 64
#define MOST_SECONDS 0.03
#define COPY_TILE ((gsize)512 << 10)

typedef struct {
    cl_event event;
    MsSpan span;       /* start is the time of enqueueing, until it lands */
    MsPinned *staging; /* or NULL */
    MsExtent extent;   /* of a transfer, which holds a reference to the plane */
    gboolean is_download;
    gpointer mapped;
    MsGpuKernel *kernel;
    double items, expected, cost;
} Command;

typedef struct {
    guint8 *to;
    const guint8 *from;
    gsize size;
} Move;

static void move_tile(int index, gpointer data)
{
    const Move *move = data;
    gsize offset = (gsize)index * COPY_TILE;
    memcpy(move->to + offset, move->from + offset, MIN(COPY_TILE, move->size - offset));
}

/* One thread copies at a fraction of the bus's speed. */
static void move_bytes(MsPool *pool, gpointer to, gconstpointer from, gsize size)
{
    Move move = {to, from, size};
    ms_pool_for(pool, (int)((size + COPY_TILE - 1) / COPY_TILE), move_tile, &move);
}

static void free_command(MsFlight *flight, Command *command)
{
    if (command->mapped) {
        clEnqueueUnmapMemObject(flight->gpu->compute, command->extent.buffer, command->mapped, 0, NULL, NULL);
        clFlush(flight->gpu->compute);
    }
    if (command->extent.plane) {
        flight->transfers--;
        clReleaseMemObject(command->extent.buffer);
        ms_plane_unref(command->extent.plane);
    }
    flight->expected -= command->expected;
    flight->cost -= command->cost;
    g_clear_pointer(&command->staging, ms_gpu_return_staging);
    ms_event_set(&command->event, NULL);
    g_free(command);
}

static MsSpan profiled(const Command *command)
{
    cl_ulong queued = 0, start = 0, end = 0;
    clGetEventProfilingInfo(command->event, CL_PROFILING_COMMAND_QUEUED, sizeof queued, &queued, NULL);
    clGetEventProfilingInfo(command->event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(command->event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    MsSpan span = command->span;
    span.start += (double)(start - MIN(queued, start)) * 1e-9;
    span.duration += (double)(end - MIN(start, end)) * 1e-9;
    return span;
}

static gboolean is_on_trial(const MsFlight *flight, const MsPlane *plane)
{
    for (int i = 0; flight->on_trial && i < KERNEL_OUTPUTS; i++)
        if (flight->on_trial->out[i].plane == plane)
            return TRUE;
    return FALSE;
}

static void land(MsFlight *flight, const Command *command)
{
    MsSpan span = profiled(command);
    if (command->is_download) {
        const guint8 *from = command->staging ? command->staging->data : command->mapped;
        double start = ms_now();
        if (from)
            move_bytes(flight->pool, ms_plane_row(command->extent.plane, command->extent.rows.first), from,
                       span.bytes);
        if (command->staging)
            ms_timeline_add_since(flight->timeline, "staging", start, span.bytes);
        else
            span.duration += ms_now() - start;
        if (!is_on_trial(flight, command->extent.plane))
            ms_plane_publish(command->extent.plane, command->extent.rows.end);
    }
    if (command->kernel) {
        MS_HOLD(&flight->gpu->lock);
        /* A small launch takes as long as a larger one would, so it can only show that more fits. */
        double item_seconds = MAX(span.duration, 1e-6) / command->items,
               known = command->kernel->item_seconds;
        if (known == 0 || item_seconds < known || span.duration > MOST_SECONDS)
            command->kernel->item_seconds = item_seconds;
    }
    ms_timeline_add(flight->timeline, span);
}

static gboolean land_oldest(MsFlight *flight, GError **error)
{
    Command *command = g_queue_pop_head(&flight->commands);
    gboolean ok = ms_cl_ok(clWaitForEvents(1, &command->event), "clWaitForEvents", error);
    if (ok)
        land(flight, command);
    free_command(flight, command);
    return ok;
}

static gboolean must_land(MsFlight *flight)
{
    const Command *oldest = g_queue_peek_head(&flight->commands);
    if (!oldest)
        return FALSE;
    cl_int status = CL_QUEUED;
    clGetEventInfo(oldest->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status <= CL_COMPLETE || flight->transfers >= MOST_TRANSFERS ||
           flight->commands.length >= MOST_COMMANDS || flight->expected > MOST_SECONDS;
}

gboolean ms_flight_make_room(MsFlight *flight, GError **error)
{
    while (must_land(flight))
        if (!land_oldest(flight, error))
            return FALSE;
    return TRUE;
}

gboolean ms_flight_land_all(MsFlight *flight, GError **error)
{
    while (!g_queue_is_empty(&flight->commands))
        if (!land_oldest(flight, error))
            return FALSE;
    return TRUE;
}

void ms_flight_abandon(MsFlight *flight)
{
    for (Command *command = NULL; (command = g_queue_pop_head(&flight->commands));) {
        clWaitForEvents(1, &command->event);
        free_command(flight, command);
    }
}

void ms_flight_add_kernel(MsFlight *flight, cl_event event, MsGpuKernel *state, const MsPass *pass,
                          MsRows band)
{
    Command command = {event, {pass->kernel, flight->gpu->info.id, ms_now(), 0, ms_pass_bytes(pass, band)}};
    command.kernel = state;
    command.items = (double)pass->columns * (band.end - band.first);
    command.cost = command.items * pass->cost;
    g_mutex_lock(&flight->gpu->lock);
    command.expected = command.items * state->item_seconds;
    g_mutex_unlock(&flight->gpu->lock);
    flight->expected += command.expected;
    flight->cost += command.cost;
    g_queue_push_tail(&flight->commands, g_memdup2(&command, sizeof command));
}

static cl_int enqueue_upload(MsFlight *flight, Command *command, gsize offset)
{
    MsGpu *gpu = flight->gpu;
    const guint8 *from = ms_plane_row(command->extent.plane, command->extent.rows.first);
    cl_mem buffer = command->extent.buffer;
    gsize size = command->span.bytes;
    cl_int status = CL_SUCCESS;
    if (gpu->transfer == MS_TRANSFER_MAPPED) {
        gpointer to = clEnqueueMapBuffer(gpu->compute, buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION,
                                         offset, size, 0, NULL, NULL, &status);
        if (status != CL_SUCCESS)
            return status;
        command->span.start = ms_now();
        move_bytes(flight->pool, to, from, size);
        command->span.duration = ms_now() - command->span.start;
        return clEnqueueUnmapMemObject(gpu->compute, buffer, to, 0, NULL, &command->event);
    }
    if (command->staging) {
        move_bytes(flight->pool, command->staging->data, from, size);
        ms_timeline_add_since(flight->timeline, "staging", command->span.start, size);
        from = command->staging->data;
        command->span.start = ms_now();
    }
    status =
        clEnqueueWriteBuffer(gpu->upload, buffer, CL_FALSE, offset, size, from, 0, NULL, &command->event);
    clFlush(gpu->upload);
    return status;
}

static cl_int enqueue_download(MsFlight *flight, Command *command, gsize offset, cl_event after)
{
    MsGpu *gpu = flight->gpu;
    cl_mem buffer = command->extent.buffer;
    gsize size = command->span.bytes;
    cl_int status = CL_SUCCESS;
    if (gpu->transfer == MS_TRANSFER_MAPPED) {
        command->mapped = clEnqueueMapBuffer(gpu->compute, buffer, CL_FALSE, CL_MAP_READ, offset, size, 0,
                                             NULL, &command->event, &status);
        clFlush(gpu->compute);
        return status;
    }
    guint8 *to = command->staging ? command->staging->data
                                  : ms_plane_row(command->extent.plane, command->extent.rows.first);
    status =
        clEnqueueReadBuffer(gpu->download, buffer, CL_FALSE, offset, size, to, 1, &after, &command->event);
    clFlush(gpu->download);
    return status;
}

/* Goes in pieces of one staging buffer. `after` is set for a download, and `done` for an upload. */
static gboolean transfer(MsFlight *flight, MsExtent extent, cl_event after, cl_event *done, GError **error)
{
    MsGpu *gpu = flight->gpu;
    MsPlane *plane = extent.plane;
    gboolean staged =
        gpu->transfer == MS_TRANSFER_PINNED && !plane->pinned && plane->pitch <= MS_STAGING_SIZE;
    int most = (int)MAX(MS_STAGING_SIZE / plane->pitch, 1);
    for (int y = extent.rows.first, count = 0; y < extent.rows.end; y += count) {
        int row = (y + plane->height) % plane->height;
        count = MIN(MIN(most, extent.rows.end - y), plane->height - row);
        MsPinned *staging = NULL;
        if (!ms_flight_make_room(flight, error) || (staged && !(staging = ms_gpu_take_staging(gpu, error))))
            return FALSE;

        Command *command = g_new0(Command, 1);
        /* A caller's memory may end with its last texel, short of a whole pitch. */
        gsize size = (gsize)(count - 1) * plane->pitch + (gsize)plane->width * (gsize)plane->texel_size;
        command->span = (MsSpan){done ? "upload" : "download", gpu->info.id, ms_now(), 0, size};
        command->staging = staging;
        command->extent = (MsExtent){ms_plane_ref(plane), {row, row + count}, extent.buffer};
        command->is_download = !done;
        clRetainMemObject(extent.buffer);
        flight->transfers++;
        gsize offset = (gsize)(y - extent.first_row) * plane->pitch;
        cl_int status =
            done ? enqueue_upload(flight, command, offset) : enqueue_download(flight, command, offset, after);
        if (!ms_cl_ok(status, command->span.step, error)) {
            free_command(flight, command);
            return FALSE;
        }
        if (done)
            ms_event_set(done, command->event);
        g_queue_push_tail(&flight->commands, command);
        /* OpenCL forbids a kernel to write a buffer while any part of it is mapped. */
        if (command->mapped && !ms_flight_land_all(flight, error))
            return FALSE;
    }
    return TRUE;
}

gboolean ms_flight_upload(MsFlight *flight, MsExtent extent, cl_event *done, GError **error)
{
    return transfer(flight, extent, NULL, done, error);
}

gboolean ms_flight_download(MsFlight *flight, MsExtent extent, cl_event after, GError **error)
{
    return transfer(flight, extent, after, NULL, error);
}
