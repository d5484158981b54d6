/* BC4 and BC5 for values that fall between the steps of their ends: 16-bit samples, and any samples in the
 * signed formats, where -1 to 1 is spread over the samples' range. One copy of the search serves them all. */
#include "kernels/channel/bc4_encode.h"
#include "kernels/channel/texels.h"

/* `words` is the size of a texel: 1 for RGBA8 and 2 for RGBA16. */
LANE_CALL void encode_channel(const vu *texels, int words, int channel, int full, int quality, vu *block)
{
    /* Rounding to 256ths of a step leaves whole steps, such as the limits and signed zero, exact. */
    float to_256ths = (float)full * (words == 1 ? 256.f / 255 : 256.f / 65535);
    vf values[16];
    vu off_middle = usplat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vu sample = texels[words * i] >> 8 * words * channel & (words == 1 ? 0xffU : 0xffffU);
        values[i] = vround(to_float(as_vi(sample)) * to_256ths) * (1.f / 256);
        off_middle |= sample ^ 128;
    }
    /* Eight bits have no middle, so a flat normal map is painted 128 and means zero. */
    if (words == 1) {
        UNROLL
        for (int i = 0; i < 16; i++)
            values[i] = pick(off_middle == 0, BC4_SIGNED_FULL * 0.5f, values[i]);
    }
    bc4_encode_values(values, (Bc4Scale){(float)full, .fine = 1}, quality, block);
}

/* Defines the routine that ENCODERS takes. */
#define CHANNELS_ENCODER(name, channels, words, full)                                       \
    LANE_FN void name(const vu *texels, int quality, const EncodeParams *params, vu *block) \
    {                                                                                       \
        UNROLL                                                                              \
        for (int c = 0; c < (channels); c++)                                                \
            encode_channel(texels, words, c, full, quality, block + 2 * c);                 \
    }

CHANNELS_ENCODER(red_16, 1, 2, BC4_FULL)
CHANNELS_ENCODER(red_green_16, 2, 2, BC4_FULL)
CHANNELS_ENCODER(signed_red_8, 1, 1, BC4_SIGNED_FULL)
CHANNELS_ENCODER(signed_red_green_8, 2, 1, BC4_SIGNED_FULL)
CHANNELS_ENCODER(signed_red_16, 1, 2, BC4_SIGNED_FULL)
CHANNELS_ENCODER(signed_red_green_16, 2, 2, BC4_SIGNED_FULL)

ENCODERS(bc4_fine, red_16, 2, 2)
ENCODERS(bc5_fine, red_green_16, 2, 4)
ENCODERS(bc4s, signed_red_8, 1, 2)
ENCODERS(bc5s, signed_red_green_8, 1, 4)
ENCODERS(bc4s_fine, signed_red_16, 2, 2)
ENCODERS(bc5s_fine, signed_red_green_16, 2, 4)

LANE_CALL void decode_item(const Item *at, int channels, int full)
{
    vu block[4], texels[32];
    vi red[16], green[16];
    if (channels == 1) {
        load_item(&at->in[0], at, 2, block);
        bc4_expand_fine(block, full, red);
        grey_texels16(red, texels);
    } else {
        load_item(&at->in[0], at, 4, block);
        bc4_expand_fine(block, full, red);
        bc4_expand_fine(block + 2, full, green);
        red_green_texels16(red, green, full == BC4_FULL ? 0 : 0x8000, texels);
    }
    store_block(&at->out[0], at, 2, texels);
}

LANE_FN void bc4_fine_decode(const Item *at, const NoParams *params)
{
    decode_item(at, 1, BC4_FULL);
}
KERNEL(bc4_fine_decode, NoParams)

LANE_FN void bc5_fine_decode(const Item *at, const NoParams *params)
{
    decode_item(at, 2, BC4_FULL);
}
KERNEL(bc5_fine_decode, NoParams)

LANE_FN void bc4s_fine_decode(const Item *at, const NoParams *params)
{
    decode_item(at, 1, BC4_SIGNED_FULL);
}
KERNEL(bc4s_fine_decode, NoParams)

LANE_FN void bc5s_fine_decode(const Item *at, const NoParams *params)
{
    decode_item(at, 2, BC4_SIGNED_FULL);
}
KERNEL(bc5s_fine_decode, NoParams)
