/* The system's stb_dxt as a peer. */
#include "tests/bench/peer.h"

#include <string.h>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

typedef enum { BC1, BC1_HIGH, BC3, BC4, BC5 } Kind;

static inline void encode(Kind kind, const uint8_t *rgba, int width, int height, uint8_t *blocks)
{
    size_t channels = kind == BC4 ? 1 : kind == BC5 ? 2 : 4;
    for (int y = 0; y < height; y += 4) {
        for (int x = 0; x < width; x += 4, blocks += kind == BC3 || kind == BC5 ? 16 : 8) {
            uint8_t block[64];
            for (int i = 0; i < 16; i++)
                memcpy(block + channels * i, rgba + 4 * ((size_t)(y + i / 4) * width + x + i % 4), channels);
            if (kind == BC4)
                stb_compress_bc4_block(blocks, block);
            else if (kind == BC5)
                stb_compress_bc5_block(blocks, block);
            else
                stb_compress_dxt_block(blocks, block, kind == BC3,
                                       kind == BC1_HIGH ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL);
        }
    }
}

#define ENCODER_OF(name, kind)                                                    \
    static void name(const uint8_t *rgba, int width, int height, uint8_t *blocks) \
    {                                                                             \
        encode(kind, rgba, width, height, blocks);                                \
    }

ENCODER_OF(encode_bc1, BC1)
ENCODER_OF(encode_bc1_high, BC1_HIGH)
ENCODER_OF(encode_bc3, BC3)
ENCODER_OF(encode_bc4, BC4)
ENCODER_OF(encode_bc5, BC5)

const MsPeer *mipsmith_peers(void)
{
    static const MsPeer peers[] = {
        {"stb_dxt", "bc1", NULL, encode_bc1}, {"stb_dxt HQ", "bc1", NULL, encode_bc1_high},
        {"stb_dxt", "bc3", NULL, encode_bc3}, {"stb_dxt", "bc4", NULL, encode_bc4},
        {"stb_dxt", "bc5", NULL, encode_bc5}, {0},
    };
    return peers;
}
