/* Queues the passes that trade quality for a smaller download. kernels/rdo/search.h has the method. */
#pragma once

#include "core/device/run.h"
#include "kernels/encode_params.h"

/* Whether these passes follow the format's encoder at that strength. */
gboolean ms_rdo_applies(const MsFormat *format, const EncodeParams *params);
/* Fills `blocks`, a plane of `encoded`, from `plain`: the texels as the format's own encoder gives them. */
void ms_rdo_add(MsRun *run, MsPlane *texels, MsPlane *plain, const MsImage *encoded, MsPlane *blocks,
                const EncodeParams *encode);
/* What those passes took. */
double ms_rdo_seconds(MsTimeline *timeline, const MsFormat *format);
