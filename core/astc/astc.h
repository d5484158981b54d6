/* Queues ASTC passes: our kernels with their tables for LDR, and libastcenc for HDR. */
#pragma once

#include "core/device/run.h"

/* Each completes and queues a pass between a plane of `encoded` and one of texels, whose grid is the
 * blocks. An encoder's pass has EncodeParams. */
void ms_astc_add_encoder(MsRun *run, MsPass pass, const MsImage *encoded, MsQuality quality);
void ms_astc_add_decoder(MsRun *run, MsPass pass, const MsImage *encoded);
/* The kernels that come before the format's own encoder. */
void ms_astc_preload(MsDevices *devices);
/* The AstcAllTables of its block size. */
MsPlane *ms_astc_all_tables(const MsFormat *format);
