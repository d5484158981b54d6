/* The mean, 99th percentile and largest of the angles between two normal maps. Private to this folder. */
#pragma once

#include "core/measure/strips.h"

/* Queues the tally of one slice within the bounds, and returns its kept plane. */
MsPlane *ms_queue_angles(MsRun *run, MsImage *reference, MsImage *other, ErrorParams bounds, GError **error);
/* From such planes, of so many texels in all, once the run has finished. */
void ms_sum_angles(const GPtrArray *tallies, double texels, MsMetrics *metrics);
