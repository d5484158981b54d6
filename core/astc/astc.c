#include "core/astc/astc.h"

#include "core/astc/effort.h"
#include "core/astc/hdr.h"
#include "core/astc/search_tables.h"
#include "core/astc/tables.h"
#include "core/base/lock.h"

/* Nanoseconds a texel. */
#define DECODE_COST 3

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
    AstcAllTables *tables = tables_for(format);
    g_autoptr(MsPlane) rules = plane_over(&tables->rules, sizeof tables->rules);
    g_autoptr(MsPlane) search = plane_over(&tables->search, sizeof tables->search);
    AstcParams params = {footprint_of(encoded), *(const EncodeParams *)pass.params,
                         ms_astc_effort(quality, format->block_width * format->block_height)};
    pass.in[1] = (MsInput){rules, .whole = TRUE};
    pass.in[2] = (MsInput){search, .whole = TRUE};
    pass.params = &params;
    pass.params_size = sizeof params;
    ms_run_add(run, &pass);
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
