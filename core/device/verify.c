#include "core/device/verify.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/cpu.h"

/* Of CPU work at each end of a row, so that a pass, with six rows compared at most, costs 3 ms. */
#define SAMPLE_NANOSECONDS 250e3

/* All that decides which branches a pass's edges take, but not its size: most mips share a kind. */
static GBytes *kind_of(const MsPass *pass)
{
    int grid[] = {pass->columns == 1, pass->columns % MS_GROUP_COLUMNS == 0, pass->rows % MS_GROUP_ROWS == 0};
    GByteArray *kind = g_byte_array_append(g_byte_array_new(), (const guint8 *)grid, sizeof grid);
    for (int i = 0; i < KERNEL_PLANES; i++) {
        const MsPlane *plane = ms_pass_plane(pass, i);
        if (!plane)
            continue;
        int across = (plane->width + pass->columns - 1) / pass->columns;
        int down = (plane->height + pass->rows - 1) / pass->rows;
        int texel[] = {i, plane->texel_size};
        int block[] = {across, down, plane->width % across, plane->height % down};
        g_byte_array_append(kind, (const guint8 *)texel, sizeof texel);
        /* A table is not divided among the items. */
        if (i >= KERNEL_INPUTS || !pass->in[i].whole)
            g_byte_array_append(kind, (const guint8 *)block, sizeof block);
    }
    return g_byte_array_free_to_bytes(g_byte_array_append(kind, pass->params, (guint)pass->params_size));
}

static gboolean is_trusted(MsGpu *gpu, const MsGpuKernel *kernel, GBytes *kind)
{
    MS_HOLD(&gpu->lock);
    return g_hash_table_contains(kernel->verified, kind);
}

/* Downloads what a grid row wrote, and whatever it read that only the device has. */
static gboolean fetch_row(const MsNode *node, int row, const MsExtent *extents, MsCommands *commands,
                          GError **error)
{
    for (int i = 0; i < KERNEL_PLANES; i++) {
        const MsResource *input = i < KERNEL_INPUTS ? node->inputs[i] : NULL;
        if (i < KERNEL_INPUTS ? !input : !extents[i].plane)
            continue;
        MsExtent extent = extents[i];
        extent.contended = extent.is_sample = TRUE;
        extent.rows = ms_pass_rows(&node->pass, i, (MsRows){row, row + 1});
        if (input && (extent.rows.first < 0 || extent.rows.end > extent.plane->height))
            extent.rows = (MsRows){0, extent.plane->height};
        if (input)
            extent.rows.first = MAX(extent.rows.first, input->fetched);
        if (!ms_commands_download(commands, extent, error))
            return FALSE;
    }
    return TRUE;
}

static GBytes *output_of(const MsPass *pass, int row)
{
    GByteArray *bytes = g_byte_array_new();
    for (int i = KERNEL_INPUTS; i < KERNEL_PLANES && ms_pass_plane(pass, i); i++) {
        const MsPlane *plane = ms_pass_plane(pass, i);
        MsRows rows = ms_pass_rows(pass, i, (MsRows){row, row + 1});
        for (int y = rows.first; y < rows.end; y++)
            g_byte_array_append(bytes, ms_plane_row(plane, y), (guint)(plane->width * plane->texel_size));
    }
    return g_byte_array_free_to_bytes(bytes);
}

static gboolean is_varied(const MsPass *pass, int row)
{
    const MsPlane *plane = pass->out[0].plane;
    const guint8 *first =
        ms_plane_row(plane, ms_pass_rows(pass, KERNEL_INPUTS, (MsRows){row, row + 1}).first);
    return pass->columns == 1 || memcmp(first, first + plane->texel_size,
                                        (gsize)(plane->width - 1) * (gsize)plane->texel_size) != 0;
}

/* Computes both ends of a fetched grid row again, over the device's result. */
static gboolean cpu_agrees(const MsPass *pass, int row, MsPool *pool, MsIsa isa)
{
    g_autoptr(GBytes) theirs = output_of(pass, row);
    int items = ((int)(SAMPLE_NANOSECONDS / pass->cost) / MS_MAX_LANES + 1) * MS_MAX_LANES;
    Launch left = ms_pass_launch(pass, (MsRows){row, row + 1}), right = left;
    left.right = MIN(items, pass->columns);
    right.left = MAX((pass->columns - items) / MS_MAX_LANES * MS_MAX_LANES, items);
    ms_cpu_launch(pool, isa, pass, &left, NULL, NULL, NULL);
    if (right.left < right.right)
        ms_cpu_launch(pool, isa, pass, &right, NULL, NULL, NULL);
    g_autoptr(GBytes) ours = output_of(pass, row);
    return g_bytes_equal(ours, theirs);
}

gboolean ms_verify_band(MsNode *node, MsRows band, const MsExtent *extents, MsCommands *commands,
                        MsGpuKernel *kernel, MsIsa isa, GError **error)
{
    const MsPass *pass = &node->pass;
    if (pass->vouched_for || (node->verified.begun && band.end < pass->rows))
        return TRUE;
    node->verified.begun = TRUE;
    g_autoptr(GBytes) kind = kind_of(pass);
    if (is_trusted(commands->gpu, kernel, kind))
        return TRUE;

    int height = band.end - band.first, count = MIN(height, 3);
    const int rows[] = {band.first, band.end - 1, band.first + height / 2};
    for (int i = 0; i < count; i++)
        if (!fetch_row(node, rows[i], extents, commands, error))
            return FALSE;
    if (!ms_commands_finish(commands, error))
        return FALSE;
    for (int i = 0; i < count; i++) {
        if (!cpu_agrees(pass, rows[i], commands->pool, isa))
            return ms_fail(error, MS_ERROR_DEVICE, _("its result for %s differs from the CPU’s"),
                           pass->kernel);
        node->verified.varied |= is_varied(pass, rows[i]);
    }
    node->verified.from_top |= band.first == 0;

    /* A flat picture hides most faults, so it earns no trust. */
    MS_HOLD(&commands->gpu->lock);
    if (band.end == pass->rows && node->verified.from_top && node->verified.varied)
        g_hash_table_add(kernel->verified, g_steal_pointer(&kind));
    return TRUE;
}
