#include "core/measure/strips.h"

#include "core/base/error.h"
#include "core/codec/codec.h"

#define SSIM_COST (4.0 * MEASURE_STRIP)

gboolean ms_region_bounds(MsRegion region, const MsPlane *plane, ErrorParams *bounds, GError **error)
{
    if (region.width == 0)
        region = (MsRegion){0, 0, plane->width, plane->height};
    *bounds = (ErrorParams){MAX(region.x, 0), MAX(region.y, 0),
                            (int)MIN((gint64)region.x + region.width, plane->width),
                            (int)MIN((gint64)region.y + region.height, plane->height)};
    return (bounds->left < bounds->right && bounds->top < bounds->bottom) ||
           ms_fail(error, MS_ERROR_USAGE, _("the region lies outside the picture, which is %dx%d"),
                   plane->width, plane->height);
}

double ms_bounds_area(ErrorParams bounds)
{
    return (double)(bounds.right - bounds.left) * (bounds.bottom - bounds.top);
}

MapParams ms_map_params(ErrorParams bounds, MsChannels channels)
{
    return (MapParams){bounds, (int)channels, .factor = 1.f / (float)MAX(__builtin_popcount(channels), 1)};
}

MsPlane *ms_strips_new(const MsPlane *picture, int columns, int size)
{
    return ms_plane_new((picture->width + columns - 1) / columns,
                        (picture->height + MEASURE_STRIP - 1) / MEASURE_STRIP, size);
}

double ms_sum_floats(const MsPlane *plane)
{
    double sum = 0;
    for (gsize i = 0; i < ms_plane_size(plane) / sizeof(float); i++)
        sum += ((const float *)plane->data)[i];
    return sum;
}

MsPlane *ms_queue_ssim(MsRun *run, MsImage *reference, MsImage *other, const MapParams *params, MsPlane *map,
                       GError **error)
{
    g_autoptr(MsImage) a = ms_convert_samples(run, reference, MS_SAMPLE_U8, error);
    g_autoptr(MsImage) b = a ? ms_convert_samples(run, other, MS_SAMPLE_U8, error) : NULL;
    if (!b)
        return NULL;
    MsPlane *sums = ms_strips_new(ms_image_plane(a, 0, 0), 1, sizeof(float));
    ms_run_add(run, &(MsPass){"ssim",
                              {{ms_image_plane(a, 0, 0), MEASURE_STRIP, SSIM_RADIUS},
                               {ms_image_plane(b, 0, 0), MEASURE_STRIP, SSIM_RADIUS}},
                              {{sums}, {map, MEASURE_STRIP}},
                              MS_PARAMS(*params),
                              .cost = SSIM_COST});
    ms_run_keep(run, sums);
    return sums;
}
