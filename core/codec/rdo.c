#include "core/codec/rdo.h"

#include "core/astc/astc.h"
#include "core/codec/repeats.h"
#include "kernels/rdo/params.h"
#include "kernels/table.h"

/* So many blocks are 4 or 8 MiB, as zstd's windows are, and few enough for a prompt cancel. */
#define SECTION_BLOCKS (1 << 19)
/* Blocks in a strip, if they are whole and if they are halved. Being prime, these seldom divide a row, so a
 * block and the one above it fall in different passes and one may borrow from the other: that saves 2%. */
#define STRIP 23
#define SHORT_STRIP 11
/* RdoParams.calm at the greatest strength, set on enlarged skies and gradients. */
#define CALM 0.5
/* What the error grows by at least, for each step of strength: 0.004 dB. Ten steps more make up for what the
 * last passes gain. */
#define LEAST_GROWTH 0.001
/* Nanoseconds for a texel of a unit, and for a block. */
#define SEARCH_COST 200
#define HOST_COST 60

gboolean ms_rdo_applies(const MsFormat *format, const EncodeParams *params)
{
    return params->rdo > 0 && format->rdo.kernels[0];
}

static int divide_up(int count, int by)
{
    return (count + by - 1) / by;
}

static MsRdoLayout layout_for(const MsFormat *format, const MsPlane *blocks)
{
    int halved = format->rdo.kernels[1] != NULL, across = blocks->width << halved;
    int strip = halved ? 2 * SHORT_STRIP : STRIP;
    int regions = divide_up(blocks->height, RDO_REGION_UNITS / across);
    int rows = divide_up(blocks->height, regions);
    /* An odd number of cache lines keeps the fields out of each other's cache sets. */
    int columns = (divide_up(rows * across, strip * MS_MAX_LANES) | 1) * MS_MAX_LANES;
    return (MsRdoLayout){format->block_size / 4 >> halved,
                         halved,
                         strip,
                         columns,
                         rows,
                         MIN(divide_up(SECTION_BLOCKS, rows * blocks->width), regions),
                         MIN(rows * across, strip)};
}

static RdoParams params_for(const MsImage *encoded, const MsPlane *blocks, const MsRdoLayout *layout,
                            int place, const EncodeParams *encode)
{
    const MsFormat *format = encoded->shape.format;
    const char *const *kernels = format->rdo.kernels;
    int half = place & layout->halved;
    double strength = encode->rdo / 100.;
    /* Where halves differ, the first is alpha and the second is colour. */
    gboolean differ = layout->halved && !g_str_equal(kernels[0], kernels[1]);
    return (RdoParams){
        *encode,
        format->block_width,
        format->block_height,
        .srgb = encoded->space == MS_SPACE_SRGB,
        .halved = layout->halved,
        .kinds = differ ? 2 : 1,
        .channel = differ ? 3 : half,
        .holds_alpha = format->channels & MS_ALPHA && half == 0,
        .one_bit_alpha = (format->flags & MS_FORMAT_ONE_BIT_ALPHA) != 0,
        .rebuilds_z = encode->normals && format->channels == MS_RG,
        .blocks_across = blocks->width,
        .region_rows = layout->region_rows,
        .columns = layout->columns,
        .strip = layout->strip,
        .place = place,
        /* The error that is added grows about as lambda does. */
        .lambda = (float)(format->rdo.scale * strength * (0.2 + 0.8 * strength)),
        .calm = (float)(CALM * (0.7 + 0.3 * strength)),
        .least_growth = (float)(1 + LEAST_GROWTH * (encode->rdo + 10)),
    };
}

static MsPlane *new_ledger(const MsRdoLayout *layout, int places, int regions)
{
    return ms_plane_new(RDO_LEDGER_AT(layout->columns, layout->words, places), regions, 4);
}

void ms_rdo_add(MsRun *run, MsPlane *texels, MsPlane *plain, const MsImage *encoded, MsPlane *blocks,
                const EncodeParams *encode)
{
    const MsFormat *format = encoded->shape.format;
    MsRdoLayout layout = layout_for(format, blocks);
    int regions = divide_up(blocks->height, layout.region_rows), span = layout.section_regions;
    int sections = divide_up(regions, span);
    double host_cost = (double)HOST_COST * span * layout.region_rows * blocks->width;
    g_autoptr(MsPlane) plan = ms_plane_new(ms_rdo_plan_width(&layout), regions, 4);
    g_autoptr(MsPlane) ledger = new_ledger(&layout, 0, regions);
    g_autoptr(MsPlane) tables = format->family == MS_FAMILY_ASTC ? ms_astc_all_tables(format) : NULL;
    ms_run_add(run, &(MsPass){"rdo_plan",
                              {{plain, span * layout.region_rows}},
                              {{plan, span}, {ledger, span}},
                              1,
                              sections,
                              MS_PARAMS(layout),
                              host_cost,
                              ms_rdo_plan});
    for (int place = 0; place < layout.places; place++) {
        RdoParams params = params_for(encoded, blocks, &layout, place, encode);
        g_autoptr(MsPlane) before = ledger;
        ledger = new_ledger(&layout, place + 1, regions);
        ms_run_add(run, &(MsPass){format->rdo.kernels[place & layout.halved],
                                  {{texels, layout.region_rows * format->block_height},
                                   {tables, .whole = TRUE},
                                   {plan, 1},
                                   {before, 1}},
                                  {{ledger, .scratch = TRUE}},
                                  layout.columns,
                                  regions,
                                  MS_PARAMS(params),
                                  SEARCH_COST * format->block_width * format->block_height,
                                  .vouched_for = place + params.kinds < layout.places});
    }
    ms_run_add(run, &(MsPass){"rdo_collect",
                              {{plan, span}, {ledger, span}},
                              {{blocks, span * layout.region_rows}},
                              1,
                              sections,
                              MS_PARAMS(layout),
                              host_cost,
                              ms_rdo_collect});
}

double ms_rdo_seconds(MsTimeline *timeline, const MsFormat *format)
{
    const char *const *kernels = format->rdo.kernels;
    const char *steps[] = {"rdo_plan", "rdo_collect", kernels[0],
                           g_strcmp0(kernels[0], kernels[1]) ? kernels[1] : NULL, NULL};
    double seconds = 0;
    for (const char **step = steps; *step; step++)
        seconds += ms_timeline_seconds(timeline, *step);
    return seconds;
}
