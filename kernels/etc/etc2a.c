/* ETC2 with full alpha: an EAC block, then a colour block. */
#include "kernels/channel/eac_block.h"
#include "kernels/codec.h"
#include "kernels/etc/decode.h"
#include "kernels/etc/encode.h"

/* Two wide groups fill a unit of a GPU: see kernels/lanes/in_step.h. */
#define KERNEL_GROUP_COLUMNS 64
#define KERNEL_MOST_REGISTERS 128

/* Clear texels keep a sixteenth of the weight, as in BC3 and BC7, since filtering brings their colour into
 * view. */
#define ETC_CLEAR_WEIGHT 8

LANE_FN void etc2a_encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    eac_encode_alpha(texels, quality, block);
    if (quality == QUALITY_FAST) {
        etc_encode_evenly(texels, ETC_FORMAT_ETC2, quality, params, block + 2);
        return;
    }
    vu weighted[16];
    int fading = params->alpha_weighted ? ETC_FULL_WEIGHT - ETC_CLEAR_WEIGHT : 0;
    UNROLL
    for (int i = 0; i < 16; i++)
        weighted[i] = etc_weigh(texels[i], ETC_FULL_WEIGHT - ((byte_of(~texels[i], 3) * fading + 128) >> 8));
    EtcMetric metric = etc_metric(params, 1);
    etc_search(weighted, ETC_FORMAT_ETC2, quality, &metric, splat(1), block + 2);
}

LANE_FN void etc2a_texels(const vu *block, vu *texels)
{
    vi alpha[16];
    eac_decode_alpha(block, alpha);
    etc_decode_opaque(block + 2, texels);
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] = (texels[i] & ~ETC_OPAQUE) | as_vu(alpha[i]) << 24;
}

ENCODERS(etc2a, etc2a_encode, 1, 4)
DECODER(etc2a, etc2a_texels, 1, 4)
