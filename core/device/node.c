#include "core/device/node.h"

#include "core/base/lock.h"
#include "core/device/mirror.h"
#include "core/device/verify.h"

/* Half of what a display's watchdog is safe with, since blocks differ in cost. */
#define BAND_SECONDS 0.025
/* Until a kernel is timed, assume a GPU no faster than this many cores. */
#define WEAKEST_GPU 2

int ms_resource_rows(const MsResource *resource)
{
    return ms_pass_rows(&resource->writer->pass, resource->index, (MsRows){0, resource->writer->done}).end;
}

gboolean ms_resource_fetch(MsResource *resource, MsCommands *commands, GError **error)
{
    MsRows rows = {resource->fetched, ms_resource_rows(resource)};
    if (rows.first >= rows.end)
        return TRUE;
    MsPlane *plane = ms_pass_plane(&resource->writer->pass, resource->index);
    MsExtent extent = {plane, rows, ms_mirror_find(commands->gpu, plane)->buffer,
                       .contended = rows.end < plane->height};
    resource->fetched = rows.end;
    return ms_commands_download(commands, extent, error);
}

gboolean ms_node_inputs_are_on_host(const MsNode *node)
{
    for (int i = 0; i < KERNEL_INPUTS; i++)
        if (node->inputs[i] && ms_plane_rows(node->pass.in[i].plane) < ms_resource_rows(node->inputs[i]))
            return FALSE;
    return TRUE;
}

gboolean ms_node_fetch_inputs(MsNode *node, MsCommands *commands, GError **error)
{
    for (int i = 0; i < KERNEL_INPUTS; i++)
        if (node->inputs[i] && !ms_resource_fetch(node->inputs[i], commands, error))
            return FALSE;
    return ms_node_inputs_are_on_host(node) || ms_commands_finish(commands, error);
}

static gboolean needs_transfer(const MsNode *node, int index, MsMirror *mirror, int limit)
{
    if (!mirror)
        return TRUE;
    if (index >= KERNEL_INPUTS)
        return node->outputs[index - KERNEL_INPUTS].lifetime == MS_LIFETIME_KEPT;
    MS_HOLD(&mirror->lock);
    return mirror->rows < ms_pass_reach(&node->pass, index, (MsRows){node->done, limit});
}

static MsRows next_band(const MsNode *node, int limit, MsMirror *const *mirrors, double item_seconds)
{
    const MsPass *pass = &node->pass;
    double assumed = item_seconds > 0 ? item_seconds : pass->cost * 1e-9 / WEAKEST_GPU;
    double rows = BAND_SECONDS / (assumed * pass->columns);
    /* Staging overlaps with the device's work only when there are several bands; a slow kernel needs them
     * large more, to fill the device. Pinned planes are best sent whole, on a queue of their own. */
    for (int i = 0; i < KERNEL_PLANES; i++) {
        const MsPlane *plane = ms_pass_plane(pass, i);
        if (!plane || (plane->pinned && mirrors[i]) || !needs_transfer(node, i, mirrors[i], limit))
            continue;
        double rows_per_piece = (double)MS_STAGING_SIZE * pass->rows / (double)ms_plane_size(plane);
        gboolean slow = rows_per_piece * pass->columns * item_seconds > BAND_SECONDS / 25;
        rows = MIN(rows, rows_per_piece * (slow && mirrors[i] ? 8 : 1));
    }
    return (MsRows){node->done, node->done + (int)CLAMP(rows, 1, limit - node->done)};
}

/* Rows that are still on their way to the host cannot be sent from there. */
static gboolean upload(MsCommands *commands, MsExtent extent, int reach, cl_event *ready, GError **error)
{
    return (ms_plane_rows(extent.plane) >= reach || ms_commands_finish(commands, error)) &&
           ms_commands_upload(commands, extent, ready, error);
}

/* Gives *extent a reference to a buffer with the band's rows of one plane: the mirror or, where the device
 * has no room for one, a buffer of the band alone. *ready may get an event that the kernel must wait for. */
static gboolean bind(const MsPass *pass, int index, MsRows band, MsMirror *mirror, MsCommands *commands,
                     MsExtent *extent, cl_event *ready, GError **error)
{
    MsPlane *plane = ms_pass_plane(pass, index);
    MsRows rows = ms_pass_rows(pass, index, band);
    gboolean is_input = index < KERNEL_INPUTS;
    int reach = is_input ? ms_pass_reach(pass, index, band) : rows.first;
    if (!mirror) {
        gsize size = (gsize)MAX(rows.end - rows.first, 1) * plane->pitch;
        *extent = (MsExtent){plane, rows, ms_gpu_take_buffer(commands->gpu, size, error), rows.first};
        return extent->buffer && (!is_input || upload(commands, *extent, reach, ready, error));
    }
    clRetainMemObject(mirror->buffer);
    *extent = (MsExtent){plane, rows, mirror->buffer};
    MS_HOLD(&mirror->lock);
    MsExtent missing = {plane,
                        {MAX(mirror->rows, plane->first_row), reach},
                        mirror->buffer,
                        .contended = mirror->rows > 0 || reach < plane->height};
    if (missing.rows.first < reach && !upload(commands, missing, reach, &mirror->uploaded, error))
        return FALSE;
    mirror->rows = MAX(mirror->rows, reach);
    ms_event_set(ready, mirror->uploaded);
    return TRUE;
}

static gboolean commit(MsResource *output, MsExtent extent, MsMirror *mirror, MsCommands *commands,
                       GError **error)
{
    if (!mirror) {
        output->fetched = extent.rows.end;
        return ms_commands_download(commands, extent, error);
    }
    g_mutex_lock(&mirror->lock);
    mirror->rows = extent.rows.end;
    g_mutex_unlock(&mirror->lock);
    return output->lifetime != MS_LIFETIME_KEPT || ms_resource_fetch(output, commands, error);
}

gboolean ms_node_run_on_gpu(MsNode *node, int limit, MsCommands *commands, MsGpuKernel *kernel, MsIsa isa,
                            GError **error)
{
    if (!ms_commands_throttle(commands, error))
        return FALSE;
    const MsPass *pass = &node->pass;
    MsMirror *mirrors[KERNEL_PLANES] = {0};
    for (int i = 0; i < KERNEL_PLANES; i++)
        if (ms_pass_plane(pass, i))
            mirrors[i] = ms_mirror_ensure(commands->gpu, ms_pass_plane(pass, i));
    MsRows band = next_band(node, limit, mirrors, ms_gpu_pace(commands->gpu, kernel) * node->pass.cost);

    Launch launch = ms_pass_launch(pass, band);
    cl_event after[KERNEL_PLANES] = {0};
    MsProgramCall call = {&launch, .params = pass->params, .params_size = pass->params_size, .after = after};
    MsExtent extents[KERNEL_PLANES] = {0};
    gboolean ok = TRUE;
    for (int i = 0; i < KERNEL_PLANES && ok; i++) {
        if (!ms_pass_plane(pass, i))
            continue;
        ok = bind(pass, i, band, mirrors[i], commands, &extents[i], &after[call.after_count], error);
        call.after_count += after[call.after_count] != NULL;
        call.buffers[i] = extents[i].buffer;
        int height = launch.shapes[i].height;
        launch.shapes[i].first_row = (extents[i].first_row + height) % height;
    }
    ok = ok && ms_commands_launch(commands, kernel, pass, &call, error) &&
         ms_verify_band(node, band, extents, commands, kernel, isa, error);
    if (ok)
        node->done = band.end;
    for (int i = KERNEL_INPUTS; i < KERNEL_PLANES && ok && extents[i].plane; i++)
        ok = commit(&node->outputs[i - KERNEL_INPUTS], extents[i], mirrors[i], commands, error);
    for (int i = 0; i < KERNEL_PLANES; i++) {
        ms_event_set(&after[i], NULL);
        g_clear_pointer(&extents[i].buffer, clReleaseMemObject);
    }
    return ok;
}
