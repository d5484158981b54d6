#include "core/measure/map.h"

#include "core/base/error.h"
#include "core/measure/strips.h"

#include <math.h>

const MsMapScale *ms_map_scale(MsMapKind kind)
{
    static const MsMapScale scales[MS_MAP_COUNT] = {
        [MS_MAP_ERROR] = {"error", N_("Absolute error"), N_("of 255"), 32},
        [MS_MAP_SSIM] = {"ssim", N_("Structure lost (1 − SSIM)"), "", 0.2},
        [MS_MAP_BLOCK] = {"block", N_("Block error"), N_("RMS of 255"), 16},
        [MS_MAP_ANGLE] = {"angle", N_("Normal angle"), N_("degrees"), 10},
        [MS_MAP_LOG] = {"log", N_("Log error"), N_("stops"), 0.4},
        [MS_MAP_PITCH] = {"pitch", N_("Pitch check"), N_("of 255"), 64},
    };
    return &scales[kind];
}

static void queue_blocks(MsRun *run, MsPlane *a, MsPlane *b, MapParams params, const MsMap *map)
{
    params.block_width = map->cell_width;
    params.block_height = map->cell_height;
    g_autoptr(MsPlane) squares = ms_plane_new(a->width, a->height, sizeof(float));
    ms_run_add(run, &(MsPass){"map_squares", {{a}, {b}}, {{squares}}, MS_PARAMS(params)});
    ms_run_add(run, &(MsPass){"map_blocks",
                              {{squares, map->cell_height}},
                              {{map->values}},
                              MS_PARAMS(params),
                              .cost = map->cell_width * map->cell_height});
}

static gboolean queue_pitch(MsRun *run, MsPlane *picture, MapParams params, double pitch, const MsMap *map,
                            GError **error)
{
    int width = params.region.right - params.region.left;
    if (!(pitch > 0 && 2 * ceil(pitch) < width))
        return ms_fail(error, MS_ERROR_USAGE,
                       _("the pitch must be above 0 and under half the width, which is %d"), width);
    params.whole_pitch = (int)pitch;
    params.pitch_fraction = (float)(pitch - floor(pitch));
    params.region.left += (int)ceil(pitch);
    params.region.right -= (int)ceil(pitch);
    ms_run_add(run, &(MsPass){"map_pitch", {{picture}}, {{map->values}}, MS_PARAMS(params)});
    return TRUE;
}

static MsImage *seen_plane(MsRun *run, const MsImage *image, const MsMapParams *params, GError **error)
{
    g_autoptr(MsImage) view = ms_image_view(image, params->level, params->slice);
    return ms_as_seen(run, view, params->sight, error);
}

static gboolean queue(MsRun *run, MsImage *reference, MsImage *other, const MsMapParams *given,
                      const MsMap *map, GError **error)
{
    MsPlane *b = ms_image_plane(other, given->level, given->slice);
    ErrorParams bounds;
    if (!ms_region_bounds(given->region, b, &bounds, error))
        return FALSE;
    MapParams params = ms_map_params(bounds, given->channels);
    if (map->kind == MS_MAP_PITCH)
        return queue_pitch(run, b, params, given->pitch, map, error);

    g_autoptr(MsImage) first = seen_plane(run, reference, given, error);
    g_autoptr(MsImage) second = first ? seen_plane(run, other, given, error) : NULL;
    if (!second)
        return FALSE;
    MsPlane *a = ms_image_plane(first, 0, 0);
    b = ms_image_plane(second, 0, 0);
    if (map->kind == MS_MAP_SSIM) {
        g_autoptr(MsPlane) sums = ms_queue_ssim(run, first, second, &params, map->values, error);
        return sums != NULL;
    }
    g_autofree char *kernel = g_strconcat("map_", ms_map_scale(map->kind)->name, NULL);
    if (map->kind == MS_MAP_BLOCK)
        queue_blocks(run, a, b, params, map);
    else
        ms_run_add(run, &(MsPass){g_intern_string(kernel), {{a}, {b}}, {{map->values}}, MS_PARAMS(params)});
    return TRUE;
}

MsMap *ms_map_new(MsRun *run, MsImage *reference, MsImage *other, const MsMapParams *params, GError **error)
{
    const MsPlane *picture = ms_image_plane(other, params->level, params->slice);
    g_autoptr(MsMap) map = g_new(MsMap, 1);
    *map = (MsMap){params->kind, NULL, 1, 1, picture->width, picture->height};
    if (map->kind == MS_MAP_BLOCK) {
        map->cell_width = params->block_width ? params->block_width : 4;
        map->cell_height = params->block_height ? params->block_height : 4;
    }
    map->values = ms_plane_new((map->width + map->cell_width - 1) / map->cell_width,
                               (map->height + map->cell_height - 1) / map->cell_height, sizeof(float));
    return queue(run, reference, other, params, map, error) ? g_steal_pointer(&map) : NULL;
}

void ms_map_free(MsMap *map)
{
    ms_plane_unref(map->values);
    g_free(map);
}

float ms_map_value(const MsMap *map, int x, int y)
{
    return ((const float *)ms_plane_row(map->values, y / map->cell_height))[x / map->cell_width];
}
