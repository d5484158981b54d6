/* Finds ETC1S blocks that share few endpoints and selectors, so that BasisLZ makes little of them. */
#pragma once

#include "core/device/run.h"
#include "kernels/encode_params.h"

/* Queues the encoding of all levels and slices, which share their codebooks. */
void ms_etc1s_add_encoder(MsRun *run, const MsImage *texels, MsImage *encoded, MsQuality quality,
                          const EncodeParams *params);
