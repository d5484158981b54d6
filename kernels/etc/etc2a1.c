/* ETC2 with one-bit alpha: a texel is opaque, or clear and black. */
#include "kernels/codec.h"
#include "kernels/etc/decode.h"
#include "kernels/etc/encode.h"

/* In memory order, after a head of zero: every index is the clear one. */
#define ETC_CLEAR_TAIL 0xffffu

LANE_FN void etc2a1_encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    vu weighted[16], in_all = usplat(~0u), in_any = usplat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        weighted[i] = upick(byte_of(texels[i], 3) < params->alpha_cutoff, 0,
                            etc_weigh(texels[i], isplat(ETC_FULL_WEIGHT)));
        in_all &= weighted[i];
        in_any |= weighted[i];
    }
    vi solid = in_all >> 24 != 0, visible = in_any != 0;
    block[0] = block[1] = usplat(0);
    /* The quick encoder knows nothing of clear texels. */
    if (quality == QUALITY_FAST && any_lane(solid))
        etc_encode_evenly(weighted, ETC_FORMAT_ONE_BIT, quality, params, block);
    vi searched = quality == QUALITY_FAST ? visible & mask_not(solid) : visible;
    if (any_lane(searched)) {
        EtcMetric metric = etc_metric(params, 1);
        vu found[2];
        etc_search(weighted, ETC_FORMAT_ONE_BIT, quality, &metric, pick(solid, 1, 0), found);
        block[0] = upick(searched, found[0], block[0]);
        block[1] = upick(searched, found[1], block[1]);
    }
    block[0] = upick(visible, block[0], 0);
    block[1] = upick(visible, block[1], ETC_CLEAR_TAIL);
}

LANE_FN void etc2a1_texels(const vu *block, vu *texels)
{
    etc_decode_color(block, 1, texels);
}

ENCODERS(etc2a1, etc2a1_encode, 1, 2)
DECODER(etc2a1, etc2a1_texels, 1, 2)
