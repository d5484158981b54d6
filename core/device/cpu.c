#include "core/device/cpu.h"

#include "core/base/error.h"
#include "core/base/processor.h"

/* Long enough to hide the cost of taking a tile, short enough that threads finish together. */
#define TILE_NANOSECONDS 100e3

typedef struct {
    const MsPass *pass;
    const Launch *launch;
    MsNativeKernel *native;
    guint8 *data[KERNEL_PLANES];
    int tile_columns, tile_rows, tiles_across;
    GCancellable *cancellable;
    GError *error;       /* atomic; the first one wins */
    gssize microseconds; /* atomic */
} Tiling;

const MsKernel *ms_kernel_find(const char *name)
{
    for (const MsKernel *kernel = ms_kernels; kernel->name; kernel++)
        if (g_str_equal(kernel->name, name))
            return kernel;
    return NULL;
}

const char *ms_isa_name(MsIsa isa)
{
    static const char *const names[MS_ISA_COUNT] = {"portable", "avx2", "avx512", "neon", "dotprod"};
    return names[isa];
}

gboolean ms_isa_available(MsIsa isa)
{
    return ms_kernels[0].native[isa] && ms_processor_has(isa);
}

MsIsa ms_isa_default(void)
{
    MsIsa fastest = MS_ISA_PORTABLE;
    for (MsIsa isa = 0; isa < MS_ISA_COUNT; isa++) {
        if (!ms_isa_available(isa))
            continue;
        if (g_strcmp0(g_getenv("MIPSMITH_ISA"), ms_isa_name(isa)) == 0)
            return isa;
        fastest = isa;
    }
    return fastest;
}

static void run_tile(int index, gpointer data)
{
    Tiling *tiling = data;
    if (g_cancellable_is_cancelled(tiling->cancellable) || g_atomic_pointer_get(&tiling->error))
        return;
    Launch tile = *tiling->launch;
    tile.left += index % tiling->tiles_across * tiling->tile_columns;
    tile.top += index / tiling->tiles_across * tiling->tile_rows;
    tile.right = MIN(tile.right, tile.left + tiling->tile_columns);
    tile.bottom = MIN(tile.bottom, tile.top + tiling->tile_rows);
    GError *error = NULL;
    gint64 start = g_get_monotonic_time();
    if (tiling->native)
        tiling->native(&tile, tiling->data, tiling->pass->params);
    else if (!tiling->pass->host(tiling->pass, &tile, &error) &&
             !g_atomic_pointer_compare_and_exchange(&tiling->error, NULL, error))
        g_error_free(error);
    g_atomic_pointer_add(&tiling->microseconds, g_get_monotonic_time() - start);
}

gboolean ms_cpu_launch(MsPool *pool, MsIsa isa, const MsPass *pass, const Launch *launch, double *busy,
                       GCancellable *cancellable, GError **error)
{
    Tiling tiling = {pass, launch, pass->host ? NULL : ms_kernel_find(pass->kernel)->native[isa],
                     .cancellable = cancellable};
    for (int i = 0; i < KERNEL_PLANES; i++)
        tiling.data[i] = ms_pass_plane(pass, i) ? ms_pass_plane(pass, i)->data : NULL;

    int columns = launch->right - launch->left, rows = launch->bottom - launch->top;
    int items = (int)(TILE_NANOSECONDS / pass->cost) / MS_MAX_LANES * MS_MAX_LANES;
    tiling.tile_columns = MIN(MAX(items, MS_MAX_LANES), columns);
    tiling.tile_rows = MAX(items / columns, 1);
    tiling.tiles_across = (columns + tiling.tile_columns - 1) / tiling.tile_columns;
    ms_pool_for(pool, tiling.tiles_across * ((rows + tiling.tile_rows - 1) / tiling.tile_rows), run_tile,
                &tiling);

    if (busy)
        *busy = (double)tiling.microseconds / G_USEC_PER_SEC;
    if (tiling.error) {
        g_propagate_error(error, tiling.error);
        return FALSE;
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
