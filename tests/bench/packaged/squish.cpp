/* The system's libsquish as a peer. */
#include "tests/bench/peer.h"

#include <squish.h>

/* Block by block, since its whole-image call starts threads of its own. */
template <int flags> static void encode(const uint8_t *rgba, int width, int height, uint8_t *blocks)
{
    const bool opaque = (flags & squish::kDxt1) != 0;
    for (int y = 0; y < height; y += 4) {
        for (int x = 0; x < width; x += 4, blocks += opaque ? 8 : 16) {
            uint8_t block[64];
            for (int i = 0; i < 64; i++)
                block[i] = opaque && i % 4 == 3
                               ? 255
                               : rgba[4L * (static_cast<long>(y + i / 16) * width + x) + i % 16];
            squish::Compress(block, blocks, flags);
        }
    }
}

const MsPeer *mipsmith_peers()
{
    static const MsPeer peers[] = {
        {"libsquish range", "bc1", nullptr, encode<squish::kDxt1 | squish::kColourRangeFit>},
        {"libsquish cluster", "bc1", nullptr, encode<squish::kDxt1 | squish::kColourClusterFit>},
        {"libsquish cluster", "bc3", nullptr, encode<squish::kDxt5 | squish::kColourClusterFit>},
        {},
    };
    return peers;
}
