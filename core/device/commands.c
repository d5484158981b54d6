#include "core/device/commands.h"

#include "core/base/lock.h"
#include "core/device/mirror.h"

#define MOST_TRANSFERS 6
#define MOST_COMMANDS 64
#define MOST_SECONDS 0.03
/* Less than this crosses the bus in about the time that one more command takes. */
#define WORTH_A_BOUNCE ((gsize)1 << 20)
/* The driver copies less than this itself, and as quickly. */
#define WORTH_STAGING ((gsize)64 << 10)
#define COPY_TILE ((gsize)512 << 10)

typedef struct {
    cl_event event;  /* of the kernel or the transfer */
    cl_event copied; /* of the copy out of a bounce buffer, or into one; or NULL */
    MsSpan span;     /* starts at the time of enqueueing, until it retires */

    MsExtent extent; /* holds a reference to the plane and the buffer */
    gboolean is_download;
    MsPinned *staging; /* these three may be NULL */
    cl_mem bounce;
    gpointer mapped;

    MsGpuKernel *kernel;
    double expected, cost;

    GSList *spent; /* planes whose mirrors no later command needs */
} Command;

typedef struct {
    guint8 *to;
    const guint8 *from;
    gsize size;
} Copy;

static void copy_tile(int index, gpointer data)
{
    const Copy *copy = data;
    gsize offset = (gsize)index * COPY_TILE;
    memcpy(copy->to + offset, copy->from + offset, MIN(COPY_TILE, copy->size - offset));
}

/* One thread copies at a fraction of the bus's speed. */
static void copy_bytes(MsPool *pool, gpointer to, gconstpointer from, gsize size)
{
    ms_pool_for(pool, (int)((size + COPY_TILE - 1) / COPY_TILE), copy_tile, &(Copy){to, from, size});
}

static guint8 *host_rows(const Command *command)
{
    return ms_plane_row(command->extent.plane, command->extent.rows.first);
}

/* A transfer that failed to be enqueued may lack either event. */
static cl_event last_event(const Command *command)
{
    return command->copied && !(command->is_download && command->event) ? command->copied : command->event;
}

static cl_int wait_for(const Command *command)
{
    cl_event last = last_event(command);
    return last ? clWaitForEvents(1, &last) : CL_SUCCESS;
}

static void free_command(MsCommands *commands, Command *command)
{
    MsGpu *gpu = commands->gpu;
    if (command->mapped) {
        clEnqueueUnmapMemObject(gpu->compute, command->extent.buffer, command->mapped, 0, NULL, NULL);
        clFlush(gpu->compute);
    }
    if (command->extent.plane) {
        commands->transfers--;
        clReleaseMemObject(command->extent.buffer);
        ms_plane_unref(command->extent.plane);
    }
    if (command->staging) {
        commands->staged--;
        ms_gpu_recycle_staging(gpu, command->staging);
    }
    if (command->bounce)
        ms_spares_add(gpu->spares, command->bounce, MS_STAGING_SIZE);
    for (const GSList *link = command->spent; link; link = link->next)
        ms_mirror_drop(gpu, link->data);
    g_slist_free(command->spent);
    commands->expected -= command->expected;
    commands->cost -= command->cost;
    if (commands->latest_kernel == command->event)
        commands->latest_kernel = NULL;
    g_clear_pointer(&command->event, clReleaseEvent);
    g_clear_pointer(&command->copied, clReleaseEvent);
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

static void retire(MsCommands *commands, const Command *command)
{
    MsSpan span = profiled(command);
    if (command->is_download) {
        const guint8 *from = command->staging ? command->staging->data : command->mapped;
        double start = ms_now();
        if (from)
            copy_bytes(commands->pool, host_rows(command), from, span.bytes);
        if (command->staging)
            ms_timeline_add_since(commands->timeline, "staging", start, span.bytes);
        else
            span.duration += ms_now() - start;
        if (!command->extent.is_sample)
            ms_plane_publish(command->extent.plane, command->extent.rows.end);
    }
    if (command->kernel) {
        MS_HOLD(&commands->gpu->lock);
        /* A small launch takes as long as a larger one would, so it can only show that more fits. */
        double pace = MAX(span.duration, 1e-6) / command->cost, known = command->kernel->pace;
        if (known == 0 || pace < known || span.duration > MOST_SECONDS)
            command->kernel->pace = pace;
    }
    ms_timeline_add(commands->timeline, span);
}

static gboolean retire_oldest(MsCommands *commands, GError **error)
{
    Command *command = g_queue_pop_head(&commands->pending);
    gboolean ok = ms_cl_ok(wait_for(command), "clWaitForEvents", error);
    if (ok)
        retire(commands, command);
    free_command(commands, command);
    return ok;
}

static gboolean oldest_is_due(MsCommands *commands)
{
    const Command *oldest = g_queue_peek_head(&commands->pending);
    if (!oldest)
        return FALSE;
    cl_int status = CL_QUEUED;
    clGetEventInfo(last_event(oldest), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status <= CL_COMPLETE || commands->transfers >= MOST_TRANSFERS ||
           commands->pending.length >= MOST_COMMANDS || commands->expected > MOST_SECONDS;
}

gboolean ms_commands_throttle(MsCommands *commands, GError **error)
{
    while (oldest_is_due(commands))
        if (!retire_oldest(commands, error))
            return FALSE;
    return TRUE;
}

gboolean ms_commands_finish(MsCommands *commands, GError **error)
{
    while (!g_queue_is_empty(&commands->pending))
        if (!retire_oldest(commands, error))
            return FALSE;
    return TRUE;
}

void ms_commands_discard(MsCommands *commands)
{
    for (Command *command = NULL; (command = g_queue_pop_head(&commands->pending));) {
        wait_for(command);
        free_command(commands, command);
    }
}

gboolean ms_commands_launch(MsCommands *commands, MsGpuKernel *kernel, const MsPass *pass,
                            const MsProgramCall *call, GError **error)
{
    MsGpu *gpu = commands->gpu;
    MsRows band = {call->launch->top, call->launch->bottom};
    Command command = {.kernel = kernel};
    g_mutex_lock(&gpu->mapping);
    gboolean ok = ms_program_enqueue(kernel->program, gpu->compute, call, &command.event, error);
    g_mutex_unlock(&gpu->mapping);
    if (!ok)
        return FALSE;
    clFlush(gpu->compute);
    commands->latest_kernel = command.event;
    command.span = (MsSpan){pass->kernel, gpu->info.id, ms_now(), 0, ms_pass_bytes(pass, band)};
    command.cost = ms_pass_cost(pass, band.end - band.first);
    command.expected = command.cost * ms_gpu_pace(gpu, kernel);
    commands->expected += command.expected;
    commands->cost += command.cost;
    g_queue_push_tail(&commands->pending, g_memdup2(&command, sizeof command));
    return TRUE;
}

void ms_commands_drop_mirror(MsCommands *commands, MsPlane *plane)
{
    Command *newest = g_queue_peek_tail(&commands->pending);
    if (newest)
        newest->spent = g_slist_prepend(newest->spent, plane);
    else
        ms_mirror_drop(commands->gpu, plane);
}

static cl_int upload_mapped(MsCommands *commands, Command *command, gsize offset)
{
    MsGpu *gpu = commands->gpu;
    cl_int status = CL_SUCCESS;
    MS_HOLD(&gpu->mapping);
    gpointer to =
        clEnqueueMapBuffer(gpu->compute, command->extent.buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION,
                           offset, command->span.bytes, 0, NULL, NULL, &status);
    if (status != CL_SUCCESS)
        return status;
    command->span.start = ms_now();
    copy_bytes(commands->pool, to, host_rows(command), command->span.bytes);
    command->span.duration = ms_now() - command->span.start;
    return clEnqueueUnmapMemObject(gpu->compute, command->extent.buffer, to, 0, NULL, &command->event);
}

static cl_int download_mapped(MsCommands *commands, Command *command, gsize offset)
{
    cl_int status = CL_SUCCESS;
    command->mapped =
        clEnqueueMapBuffer(commands->gpu->compute, command->extent.buffer, CL_FALSE, CL_MAP_READ, offset,
                           command->span.bytes, 0, NULL, &command->event, &status);
    return status;
}

static cl_int upload_queued(MsCommands *commands, Command *command, gsize offset)
{
    MsGpu *gpu = commands->gpu;
    cl_mem buffer = command->extent.buffer, bounce = command->bounce;
    gsize size = command->span.bytes;
    const guint8 *from = host_rows(command);
    if (command->staging) {
        copy_bytes(commands->pool, command->staging->data, from, size);
        ms_timeline_add_since(commands->timeline, "staging", command->span.start, size);
        from = command->staging->data;
        command->span.start = ms_now();
    }
    cl_command_queue queue = command->extent.contended && !bounce ? gpu->compute : gpu->upload;
    cl_int status = clEnqueueWriteBuffer(queue, bounce ? bounce : buffer, CL_FALSE, bounce ? 0 : offset, size,
                                         from, 0, NULL, &command->event);
    clFlush(queue);
    if (status != CL_SUCCESS || !bounce)
        return status;
    return clEnqueueCopyBuffer(gpu->compute, bounce, buffer, 0, offset, size, 1, &command->event,
                               &command->copied);
}

static cl_int download_queued(MsCommands *commands, Command *command, gsize offset)
{
    MsGpu *gpu = commands->gpu;
    cl_mem buffer = command->extent.buffer, bounce = command->bounce;
    gsize size = command->span.bytes;
    cl_int status = CL_SUCCESS;
    if (bounce) {
        status =
            clEnqueueCopyBuffer(gpu->compute, buffer, bounce, offset, 0, size, 0, NULL, &command->copied);
        clFlush(gpu->compute);
    }
    if (status != CL_SUCCESS)
        return status;
    cl_command_queue queue = command->extent.contended && !bounce ? gpu->compute : gpu->download;
    cl_event after = bounce ? command->copied : commands->latest_kernel;
    status = clEnqueueReadBuffer(queue, bounce ? bounce : buffer, CL_FALSE, bounce ? 0 : offset, size,
                                 command->staging ? command->staging->data : host_rows(command),
                                 after != NULL, after ? &after : NULL, &command->event);
    clFlush(queue);
    return status;
}

static gboolean is_staged(const MsGpu *gpu, const MsExtent *extent, gsize size)
{
    return gpu->transfer == MS_TRANSFER_PINNED && !extent->plane->pinned && !extent->is_sample &&
           size >= WORTH_STAGING;
}

/* Many runs at once would each pin several buffers, where they can do with the one that they have. */
static gboolean free_some_staging(MsCommands *commands, GError **error)
{
    while (commands->staged > 0 && ms_gpu_is_short_of_staging(commands->gpu))
        if (!retire_oldest(commands, error))
            return FALSE;
    return TRUE;
}

static gboolean enqueue_transfer(MsCommands *commands, Command *command, gsize offset, GError **error)
{
    MsGpu *gpu = commands->gpu;
    const char *step = command->span.step;
    /* Maps go through the compute queue itself. No kernel may write a buffer of which any part is mapped,
     * so a download is waited for at once. */
    if (gpu->transfer == MS_TRANSFER_MAPPED)
        return ms_cl_ok((command->is_download ? download_mapped : upload_mapped)(commands, command, offset),
                        step, error) &&
               (!command->mapped || ms_commands_finish(commands, error));
    if (is_staged(gpu, &command->extent, command->span.bytes)) {
        if (!free_some_staging(commands, error) || !(command->staging = ms_gpu_take_staging(gpu, error)))
            return FALSE;
        commands->staged++;
    }
    if (command->extent.contended && command->span.bytes >= WORTH_A_BOUNCE &&
        !(command->bounce = ms_gpu_take_buffer(gpu, MS_STAGING_SIZE, error)))
        return FALSE;
    command->span.start = ms_now();
    return ms_cl_ok((command->is_download ? download_queued : upload_queued)(commands, command, offset), step,
                    error);
}

/* Goes in pieces of one staging buffer, which holds a row of the widest picture several times. */
static gboolean transfer(MsCommands *commands, MsExtent extent, gboolean is_download, GError **error)
{
    MsPlane *plane = extent.plane;
    gsize row_size = 4 * ms_plane_row_words(plane);
    if (row_size > MS_STAGING_SIZE)
        return ms_cl_ok(CL_INVALID_BUFFER_SIZE, "staging", error);
    int most = (int)MAX(MS_STAGING_SIZE / plane->pitch, 1);
    for (int y = extent.rows.first, count = 0; y < extent.rows.end; y += count) {
        int row = (y + plane->height) % plane->height;
        count = MIN(MIN(most, extent.rows.end - y), plane->height - row);
        if (!ms_commands_throttle(commands, error))
            return FALSE;
        /* A caller's memory may end with its last texel, short of a whole pitch. */
        MsSpan span = {is_download ? "download" : "upload", commands->gpu->info.id, ms_now(), 0,
                       (gsize)(count - 1) * plane->pitch + row_size};
        Command *command = g_new(Command, 1);
        *command = (Command){.span = span, .extent = extent, .is_download = is_download};
        command->extent.rows = (MsRows){row, row + count};
        ms_plane_ref(plane);
        clRetainMemObject(extent.buffer);
        commands->transfers++;
        g_queue_push_tail(&commands->pending, command);
        if (!enqueue_transfer(commands, command, (gsize)(y - extent.first_row) * plane->pitch, error))
            return FALSE;
    }
    return TRUE;
}

gboolean ms_commands_upload(MsCommands *commands, MsExtent extent, cl_event *ready, GError **error)
{
    if (!transfer(commands, extent, FALSE, error))
        return FALSE;
    if (!extent.contended)
        ms_event_set(ready, ((const Command *)g_queue_peek_tail(&commands->pending))->event);
    return TRUE;
}

gboolean ms_commands_download(MsCommands *commands, MsExtent extent, GError **error)
{
    return transfer(commands, extent, TRUE, error);
}
