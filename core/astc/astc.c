#include "core/astc/astc.h"

#include "core/astc/effort.h"
#include "core/astc/hdr.h"
#include "core/astc/search_tables.h"
#include "core/astc/tables.h"
#include "core/base/lock.h"

/* Nanoseconds a texel. */
#define DECODE_COST 3
#define PLAN_COST 8
/* Nanoseconds a block, for each key. */
#define SORT_COST 0.1

/* They take a few milliseconds to make, and are kept for good. */
static AstcAllTables *tables_for(const MsFormat *format)
{
    static GMutex lock;
    static AstcAllTables *made[ASTC_SIZES][ASTC_SIZES];
    int width = format->block_width, height = format->block_height;
    MS_HOLD(&lock);
    if (!made[height][width]) {
        AstcAllTables *tables = made[height][width] = g_new0(AstcAllTables, 1);
        ms_astc_fill_tables(&tables->rules, width, height);
        ms_astc_fill_search_tables(&tables->search, &tables->rules, width, height);
    }
    return made[height][width];
}

static MsPlane *plane_over(gpointer table, gsize size)
{
    return ms_plane_new_for_data((int)(size / 4), 1, 4, size, table, NULL, NULL);
}

MsPlane *ms_astc_all_tables(const MsFormat *format)
{
    return plane_over(tables_for(format), sizeof(AstcAllTables));
}

static AstcFootprint footprint_of(const MsImage *encoded)
{
    const MsFormat *format = encoded->shape.format;
    return (AstcFootprint){format->block_width, format->block_height, encoded->space == MS_SPACE_SRGB};
}

void ms_astc_add_encoder(MsRun *run, MsPass pass, const MsImage *encoded, MsQuality quality)
{
    const MsFormat *format = encoded->shape.format;
    if (format->flags & MS_FORMAT_ON_HOST) {
        ms_astc_set_hdr_encoder(&pass, format, quality);
        ms_run_add(run, &pass);
        return;
    }
    int texels = format->block_width * format->block_height;
    AstcParams params = {footprint_of(encoded), *(const EncodeParams *)pass.params,
                         ms_astc_effort(quality, texels)};
    int span = ASTC_PLAN_ROWS(params.effort.trials);
    g_autoptr(MsPlane) tables = ms_astc_all_tables(format);
    g_autoptr(MsPlane) plans = ms_plane_new(pass.columns, pass.rows * span, 4 * sizeof(guint32));
    g_autoptr(MsPlane) keys = ms_plane_new(pass.columns, pass.rows, sizeof(guint32));
    g_autoptr(MsPlane) order = ms_plane_new(pass.columns, pass.rows, sizeof(guint32));
    g_autoptr(MsPlane) handed = ms_plane_new(pass.columns, pass.rows * ASTC_HANDED_ROWS, sizeof(guint32));
    MsInput whole_tables = {tables, .whole = TRUE};
    ms_run_add(run, &(MsPass){"astc_encode_plan",
                              {pass.in[0], whole_tables},
                              {{plans, span, .scratch = TRUE}, {keys, .scratch = TRUE}},
                              pass.columns,
                              pass.rows,
                              MS_PARAMS(params),
                              .cost = PLAN_COST * texels});
    ms_run_add(run, &(MsPass){"astc_encode_sort",
                              {{keys}},
                              {{order, .scratch = TRUE}},
                              ASTC_KEYS,
                              pass.rows,
                              .cost = SORT_COST * pass.columns});
    pass.in[1] = whole_tables;
    pass.in[2] = (MsInput){plans, span};
    pass.cost = (pass.cost - PLAN_COST * texels) / 2;
    ms_run_add(run, &(MsPass){"astc_encode_intricate",
                              {pass.in[0], whole_tables, pass.in[2], {order}},
                              {{handed, ASTC_HANDED_ROWS, .scratch = TRUE}},
                              pass.columns,
                              pass.rows,
                              MS_PARAMS(params),
                              .cost = pass.cost});
    pass.in[3] = (MsInput){handed, ASTC_HANDED_ROWS};
    pass.params = &params;
    pass.params_size = sizeof params;
    ms_run_add(run, &pass);
}

void ms_astc_preload(MsDevices *devices)
{
    ms_devices_preload(devices, "astc_encode_plan");
    ms_devices_preload(devices, "astc_encode_sort");
    ms_devices_preload(devices, "astc_encode_intricate");
}

void ms_astc_add_decoder(MsRun *run, MsPass pass, const MsImage *encoded)
{
    const MsFormat *format = encoded->shape.format;
    if (format->flags & MS_FORMAT_ON_HOST) {
        ms_astc_set_hdr_decoder(&pass, format);
        ms_run_add(run, &pass);
        return;
    }
    g_autoptr(MsPlane) rules = plane_over(&tables_for(format)->rules, sizeof(AstcTables));
    AstcFootprint footprint = footprint_of(encoded);
    pass.in[1] = (MsInput){rules, .whole = TRUE};
    pass.params = &footprint;
    pass.params_size = sizeof footprint;
    pass.cost = DECODE_COST * format->block_width * format->block_height;
    ms_run_add(run, &pass);
}
