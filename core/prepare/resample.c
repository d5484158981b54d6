/* Levels are filtered from float sums, never from rounded texels. Unless they are halved, the first two both
 * come straight from the top, so no sums are held for a level of more than a sixteenth of its texels. */
#include "core/prepare/resample.h"

#include "core/prepare/taps.h"
#include "kernels/prepare/params.h"

#define SUMS_SIZE 16
/* Past this many taps a texel, it pays to filter down and then across. */
#define MOST_TAPS_AT_ONCE 25
#define TAP_COST 0.7
#define QUARTER_COST 16
#define HALVE_COST 16

/* The slices of one level. */
typedef struct {
    MsPlane **planes;
    int depth;
    gboolean sums;
} Level;

typedef struct {
    MsRun *run;
    MsTaps across, down;
    MsTaps same_across, same_down; /* if the axes are filtered apart */
} Scaler;

static void queue_pass(MsRun *run, MsPlane *source, const MsTaps *across, const MsTaps *down,
                       MsPlane *earlier, MsPlane *sums, MsPlane *stored, ResampleParams params)
{
    params.adds = earlier != NULL;
    params.gives_sums = sums != NULL;
    params.stores = stored != NULL;
    params.wrap = across->wrap || down->wrap;
    ms_run_add(run, &(MsPass){"resample",
                              {{source, .margin = down->margin, .wrap = down->wrap},
                               {across->table, .whole = TRUE},
                               {down->table, .whole = TRUE},
                               {earlier}},
                              {{sums ? sums : stored}, {sums ? stored : NULL}},
                              MS_PARAMS(params),
                              .cost = TAP_COST * (across->count * down->count + 1)});
}

static void scale_plane(const Scaler *scaler, MsPlane *source, MsPlane *earlier, MsPlane *sums,
                        MsPlane *stored, ResampleParams params)
{
    if (!scaler->same_across.table) {
        queue_pass(scaler->run, source, &scaler->across, &scaler->down, earlier, sums, stored, params);
        return;
    }
    g_autoptr(MsPlane) between = ms_plane_new(source->width, scaler->down.table->width, SUMS_SIZE);
    queue_pass(scaler->run, source, &scaler->same_across, &scaler->down, NULL, between, NULL, params);
    params.from_sums = TRUE;
    params.gain = 1;
    queue_pass(scaler->run, between, &scaler->across, &scaler->same_down, earlier, sums, stored, params);
}

static MsPlane *new_sums(const MsPlane *like)
{
    return ms_plane_new(like->width, like->height, SUMS_SIZE);
}

/* Fills `count` slices, and gives their sums to `sums` unless that is NULL. A volume's slices are
 * averaged by adding one after another. */
static void scale_level(MsRun *run, Level from, Level to, int count, const MsFiltering *how, GPtrArray *sums)
{
    const MsPlane *in = from.planes[0], *out = to.planes[0];
    Scaler scaler = {run, ms_taps_new(in->width, out->width, how->filter, how->edges),
                     ms_taps_new(in->height, out->height, how->filter, how->edges)};
    if ((gint64)scaler.across.count * scaler.down.count > MOST_TAPS_AT_ONCE) {
        scaler.same_across = ms_taps_new(in->width, in->width, how->filter, how->edges);
        scaler.same_down = ms_taps_new(out->height, out->height, how->filter, how->edges);
    }
    g_auto(MsTaps) deep = ms_taps_new(from.depth, to.depth, MS_FILTER_BOX, MS_EDGES_CLAMP);
    for (int slice = 0; slice < count; slice++) {
        int z = slice % to.depth, first = ms_taps_first(&deep, z);
        int taps = MIN(deep.count, from.depth - first);
        g_autoptr(MsPlane) total = NULL;
        for (int tap = 0; tap < taps; tap++) {
            gboolean last = tap == taps - 1;
            g_autoptr(MsPlane) earlier = total;
            total = sums || !last ? new_sums(out) : NULL;
            scale_plane(&scaler, from.planes[slice / to.depth * from.depth + first + tap], earlier, total,
                        last ? to.planes[slice] : NULL,
                        (ResampleParams){how->meaning, from.sums, .gain = ms_taps_weight(&deep, z, tap)});
        }
        if (sums)
            g_ptr_array_add(sums, g_steal_pointer(&total));
    }
    ms_taps_clear(&scaler.across);
    ms_taps_clear(&scaler.down);
    ms_taps_clear(&scaler.same_across);
    ms_taps_clear(&scaler.same_down);
}

static Level level_of(const MsImage *image, int level)
{
    return (Level){ms_image_planes(image, level), ms_level_side(image->shape.depth, level)};
}

MsImage *ms_resize(MsRun *run, MsImage *top, int width, int height, const MsFiltering *how, GError **error)
{
    MsShape shape = top->shape;
    if (width == shape.width && height == shape.height)
        return ms_image_ref(top);
    shape.width = width;
    shape.height = height;
    MsImage *resized = ms_image_new(shape, error);
    if (resized)
        scale_level(run, level_of(top, 0), level_of(resized, 0), ms_shape_slices(&shape, 0), how, NULL);
    return resized;
}

static gboolean suits_quarter(const MsShape *shape, const MsFiltering *how)
{
    return how->filter == MS_FILTER_BOX && shape->format->sample == MS_SAMPLE_U8 && shape->depth == 1 &&
           shape->width % 4 == 0 && shape->height % 4 == 0;
}

/* Fills levels 1 and 2. */
static void queue_quarter(MsRun *run, MsImage *mips, const MsFiltering *how, GPtrArray *sums)
{
    QuarterParams params = {how->meaning};
    int slices = ms_shape_slices(&mips->shape, 0);
    for (int slice = 0; slice < slices; slice++) {
        MsPlane *plane = new_sums(ms_image_plane(mips, 2, slice));
        g_ptr_array_add(sums, plane);
        ms_run_add(run, &(MsPass){"mip_quarter",
                                  {{ms_image_plane(mips, 0, slice), .span = 4}},
                                  {{ms_image_plane(mips, 1, slice), 2}, {plane}},
                                  plane->width,
                                  plane->height,
                                  MS_PARAMS(params),
                                  .cost = QUARTER_COST});
    }
    scale_level(run, (Level){(MsPlane **)sums->pdata, 1, TRUE}, level_of(mips, 2), slices, how, NULL);
}

static gboolean suits_halving(const MsImage *mips, int level, const MsFiltering *how)
{
    const MsPlane *above = ms_image_plane(mips, level - 1, 0);
    return how->filter == MS_FILTER_KAISER && mips->shape.format->sample == MS_SAMPLE_U8 &&
           mips->shape.depth == 1 && above->width % 2 == 0 && above->height % 2 == 0 &&
           MIN(above->width, above->height) > HALVE_TAPS;
}

static void queue_halving(MsRun *run, Level from, Level to, int count, const MsFiltering *how,
                          GPtrArray *sums)
{
    HalveParams params = {how->meaning, how->edges == MS_EDGES_WRAP};
    g_auto(MsTaps) taps = ms_taps_new(2, 1, how->filter, MS_EDGES_CLAMP);
    g_assert(taps.count == HALVE_TAPS);
    for (int tap = 0; tap < HALVE_TAPS; tap++)
        params.weights[tap] = ms_taps_weight(&taps, 0, tap);
    int across = HALVE_ACROSS(from.planes[0]->texel_size);
    for (int slice = 0; slice < count; slice++) {
        MsPlane *plane = new_sums(to.planes[slice]);
        g_ptr_array_add(sums, plane);
        ms_run_add(run, &(MsPass){"mip_halve",
                                  {{from.planes[slice], 2 * HALVE_STRIP, taps.margin, params.wrap}},
                                  {{to.planes[slice], HALVE_STRIP}, {plane, HALVE_STRIP}},
                                  (plane->width + across - 1) / across,
                                  (plane->height + HALVE_STRIP - 1) / HALVE_STRIP,
                                  MS_PARAMS(params),
                                  .cost = HALVE_COST * across * HALVE_STRIP});
    }
}

static GPtrArray *new_planes(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
}

MsImage *ms_new_mip_chain(MsImage *top, const MsFormat *format, int levels)
{
    MsShape shape = top->shape;
    shape.levels = levels;
    g_autoptr(GPtrArray) planes = new_planes();
    for (int level = 0; level < shape.levels; level++)
        for (int slice = 0; slice < ms_shape_slices(&shape, level); slice++)
            g_ptr_array_add(planes, level == 0 ? ms_plane_ref(ms_image_plane(top, 0, slice))
                                               : ms_plane_new(ms_level_side(shape.width, level),
                                                              ms_level_side(shape.height, level),
                                                              format->block_size));
    return ms_image_new_for_planes(shape, (MsPlane **)planes->pdata);
}

MsImage *ms_make_mips(MsRun *run, MsImage *top, const MsFiltering *how)
{
    MsImage *mips = ms_new_mip_chain(
        top, top->shape.format, ms_full_levels(MAX(top->shape.width, top->shape.depth), top->shape.height));
    const MsShape *shape = &mips->shape;
    g_autoptr(GPtrArray) sums = new_planes();
    int level = 1;
    if (suits_quarter(shape, how)) {
        queue_quarter(run, mips, how, sums);
        level = 3;
    }
    for (; level < shape->levels; level++) {
        g_autoptr(GPtrArray) above = sums;
        sums = new_planes();
        Level from = level_of(mips, 0);
        if (above->len > 0)
            from = (Level){(MsPlane **)above->pdata, ms_level_side(shape->depth, level - 1), TRUE};
        int slices = ms_shape_slices(shape, level);
        if (suits_halving(mips, level, how) && (level == 1 || from.sums))
            queue_halving(run, from, level_of(mips, level), slices, how, sums);
        else
            scale_level(run, from, level_of(mips, level), slices, how, level > 1 ? sums : NULL);
    }
    return mips;
}
