/* What the measures share: regions, and planes of partial sums. Private to this folder. */
#pragma once

#include "core/measure/measure.h"
#include "kernels/measure/params.h"

/* Of what an item of kernels/measure/block_error.h writes, and of its work on integers. */
#define ERROR_SUMS_SIZE 32
#define ERROR_COST (2.0 * MEASURE_STRIP)

/* The region's part within the picture; fails if there is none. */
gboolean ms_region_bounds(MsRegion region, const MsPlane *plane, ErrorParams *bounds, GError **error);
double ms_bounds_area(ErrorParams bounds);
MapParams ms_map_params(ErrorParams bounds, MsChannels channels);

/* Room for one result of `size` bytes for every `columns` columns and MEASURE_STRIP rows. */
MsPlane *ms_strips_new(const MsPlane *picture, int columns, int size);
/* Of a plane of floats, in a fixed order. */
double ms_sum_floats(const MsPlane *plane);

/* The measurement's planes of errors, one a slice, if they are of these pictures within these bounds. */
GPtrArray *ms_measurement_sums_of(const MsMeasurement *measurement, const MsImage *reference,
                                  const MsImage *other, ErrorParams bounds);

/* Queues SSIM of two plain planes' images, and returns the kept sums of 1 - SSIM. `map` may be NULL. */
MsPlane *ms_queue_ssim(MsRun *run, MsImage *reference, MsImage *other, const MapParams *params, MsPlane *map,
                       GError **error);
