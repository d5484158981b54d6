/* How much of a picture passes an alpha test. */
#pragma once

#include "core/measure/measure.h"

/* Finishes the run, and writes to `coverage` each level's share, 0 to 1, of texels whose alpha is at
 * least `cutoff`, over all slices of a plain image. A zero width in `region` means all of it. */
gboolean ms_alpha_coverage(MsRun *run, MsImage *plain, double cutoff, MsRegion region, double *coverage,
                           GError **error);
