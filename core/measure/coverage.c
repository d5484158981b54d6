#include "core/measure/coverage.h"

#include "core/measure/strips.h"

/* The texels of a level that the top level's region touches. */
static MsRegion region_at(MsRegion region, const MsPlane *plane, int level)
{
    if (region.width == 0)
        return region;
    int left = MIN(region.x >> level, plane->width - 1), top = MIN(region.y >> level, plane->height - 1);
    return (MsRegion){left, top, ((region.x + region.width - 1) >> level) - left + 1,
                      ((region.y + region.height - 1) >> level) - top + 1};
}

gboolean ms_alpha_coverage(MsRun *run, MsImage *plain, double cutoff, MsRegion region, double *coverage,
                           GError **error)
{
    for (int level = 0; level < plain->shape.levels; level++) {
        int slices = ms_shape_slices(&plain->shape, level);
        coverage[level] = 0;
        for (int slice = 0; slice < slices; slice++) {
            MsPlane *plane = ms_image_plane(plain, level, slice);
            MapParams params = {.factor = (float)cutoff};
            if (!ms_region_bounds(region_at(region, plane, level), plane, &params.region, error))
                return FALSE;
            g_autoptr(MsPlane) counts = ms_strips_new(plane, 1, sizeof(float));
            ms_run_add(run, &(MsPass){"count_covered",
                                      {{plane, MEASURE_STRIP}},
                                      {{counts}},
                                      MS_PARAMS(params),
                                      .cost = MEASURE_STRIP});
            ms_run_keep(run, counts);
            if (!ms_run_finish(run, error))
                return FALSE;
            coverage[level] += ms_sum_floats(counts) / ms_bounds_area(params.region) / slices;
        }
    }
    return TRUE;
}
