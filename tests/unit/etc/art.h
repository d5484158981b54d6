/* What the ETC tests share. */
#pragma once

#include "tests/support/support.h"

static inline guint8 *texel_at(const MsImage *image, int x, int y)
{
    const MsPlane *plane = ms_image_plane(image, 0, 0);
    return plane->data + (gsize)y * plane->pitch + (gsize)x * 4;
}

static inline MsImage *round_trip(MsImage *plain, const char *format, MsQuality quality,
                                  const EncodeParams *params)
{
    g_autoptr(MsImage) encoded = test_encode(test_cpu(), plain, format, quality, params);
    return test_decode(test_cpu(), encoded);
}

static inline double psnr_of(MsImage *plain, const char *format, MsQuality quality,
                             const EncodeParams *params, MsChannels channels)
{
    g_autoptr(MsImage) decoded = round_trip(plain, format, quality, params);
    return test_psnr(plain, decoded, channels);
}

/* Runs of colours whose channels are 0, 255 or in between, which make paints clamp and halves differ. */
static inline MsImage *saturated_art(int width, int height)
{
    MsImage *art = test_noise("rgba8", width, height, 5);
    for (int y = 0; y < height; y++) {
        for (int x = width - 1; x >= 0; x--) {
            const guint8 *first = texel_at(art, x - x % 3, y);
            for (int c = 0; c < 4; c++)
                texel_at(art, x, y)[c] = CLAMP(first[c] * 3 - 255, 0, 255);
        }
    }
    return art;
}
