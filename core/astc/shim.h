/* libastcenc for C; its own header compiles only as C++. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int block_width, block_height;
    int decode_only;
    int quality; /* an MsQuality */
    int weights[3];
} MsAstcSettings;

typedef struct astcenc_context MsAstcCodec;

/* These return NULL, or the library's words for what went wrong. A codec serves one thread at a time. */
const char *ms_astc_codec_new(const MsAstcSettings *settings, MsAstcCodec **codec);
void ms_astc_codec_free(MsAstcCodec *codec);
/* Encodes or decodes, as the settings say, between packed float texels and `size` bytes of blocks. */
const char *ms_astc_codec_run(MsAstcCodec *codec, const MsAstcSettings *settings, void *texels, int width,
                              int height, uint8_t *blocks, size_t size);

#ifdef __cplusplus
}
#endif
