#include "core/astc/shim.h"

#define ASTCENC_DYNAMIC_LIBRARY
#include <astcenc.h>

static const char *words_for(astcenc_error status)
{
    return status == ASTCENC_SUCCESS ? nullptr : astcenc_get_error_string(status);
}

const char *ms_astc_codec_new(const MsAstcSettings *settings, MsAstcCodec **codec)
{
    const float efforts[] = {ASTCENC_PRE_FAST, ASTCENC_PRE_MEDIUM, ASTCENC_PRE_THOROUGH};
    /* No alpha weighting: the library gives clear blocks any colour at all, which filtering would show. */
    unsigned flags = settings->decode_only ? ASTCENC_FLG_DECOMPRESS_ONLY : ASTCENC_FLG_SELF_DECOMPRESS_ONLY;
    astcenc_profile profile = settings->decode_only ? ASTCENC_PRF_HDR : ASTCENC_PRF_HDR_RGB_LDR_A;

    astcenc_config config;
    astcenc_error status = astcenc_config_init(profile, settings->block_width, settings->block_height, 1,
                                               efforts[settings->quality], flags, &config);
    if (status != ASTCENC_SUCCESS)
        return words_for(status);
    if (!settings->decode_only) {
        float scale =
            3.f / static_cast<float>(settings->weights[0] + settings->weights[1] + settings->weights[2]);
        config.cw_r_weight = scale * static_cast<float>(settings->weights[0]);
        config.cw_g_weight = scale * static_cast<float>(settings->weights[1]);
        config.cw_b_weight = scale * static_cast<float>(settings->weights[2]);
    }
    return words_for(astcenc_context_alloc(&config, 1, codec));
}

void ms_astc_codec_free(MsAstcCodec *codec)
{
    astcenc_context_free(codec);
}

const char *ms_astc_codec_run(MsAstcCodec *codec, const MsAstcSettings *settings, void *texels, int width,
                              int height, uint8_t *blocks, size_t size)
{
    const astcenc_swizzle order = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
    astcenc_image image = {static_cast<unsigned>(width), static_cast<unsigned>(height), 1, ASTCENC_TYPE_F32,
                           &texels};
    if (settings->decode_only)
        return words_for(astcenc_decompress_image(codec, blocks, size, &image, &order, 0));
    return words_for(astcenc_compress_image(codec, &image, &order, blocks, size, 0));
}
