/* HDR ASTC, as host passes through libastcenc. */
#pragma once

#include "core/device/pass.h"
#include "core/format/format.h"

/* Each completes a pass whose grid is the blocks. An encoder's pass has EncodeParams. */
void ms_astc_set_hdr_encoder(MsPass *pass, const MsFormat *format, MsQuality quality);
void ms_astc_set_hdr_decoder(MsPass *pass, const MsFormat *format);
