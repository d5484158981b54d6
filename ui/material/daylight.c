/* Nearly neutral on the whole, so that it tints no material, and with edges for a mirror to show. */
#include "ui/material/daylight.h"

#include <math.h>

#define HEIGHT 256

static const float zenith[3] = {0.10f, 0.20f, 0.46f}, haze[3] = {0.56f, 0.60f, 0.66f},
                   cloud[3] = {1.15f, 1.10f, 1.02f}, hills[3] = {0.085f, 0.105f, 0.125f},
                   ground[3] = {0.105f, 0.092f, 0.078f};

static float ease(float from, float to, float at)
{
    float share = CLAMP((at - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static float lattice(int x, int y)
{
    guint32 bits = (guint32)x * 0x9E3779B1U ^ (guint32)y * 0x85EBCA77U;
    return (float)((bits ^ bits >> 15) * 0xC2B2AE3DU >> 8) * 0x1p-24f;
}

/* Four octaves, from 0 to 1. */
static float noise(float x, float y)
{
    float sum = 0;
    for (int octave = 0; octave < 4; octave++, x = 2 * x + 7.3f, y = 2 * y + 3.1f) {
        int column = (int)floorf(x), row = (int)floorf(y);
        float across = ease(0, 1, x - (float)column), down = ease(0, 1, y - (float)row), mean = 0;
        for (int i = 0; i < 4; i++)
            mean += lattice(column + i % 2, row + i / 2) * (i % 2 ? across : 1 - across) *
                    (i / 2 ? down : 1 - down);
        sum += mean * (float)(8 >> octave) / 15;
    }
    return sum;
}

static void blend(float *light, const float *other, float share)
{
    for (int c = 0; c < 3; c++)
        light[c] += (other[c] - light[c]) * share;
}

/* Toward that point on the horizon's circle, and so far above it. */
static void paint(float *light, float x, float z, float rise)
{
    float spread = sqrtf(1 - rise * rise) / (fabsf(rise) + 0.22f),
          patches = noise(1.3f * x * spread, 1.3f * z * spread);
    float ridge = 0.2f * noise(2 * x + 5, 2 * z + 5) - 0.04f;
    memcpy(light, haze, sizeof haze);
    blend(light, zenith, ease(-0.15f, 0.7f, rise));
    blend(light, cloud, ease(0.48f, 0.72f, patches) * ease(0, 0.2f, rise));
    blend(light, hills, 0.9f * (1 - ease(-0.008f, 0.008f, rise - ridge)));
    blend(light, ground, 1 - ease(-0.1f, 0, rise));
    blend(light, (const float[3]){0}, 0.5f * patches * (1 - ease(-0.2f, 0, rise)));
    light[3] = 1;
}

MsImage *ms_daylight_new(GError **error)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 2 * HEIGHT, HEIGHT}, error);
    if (!image)
        return NULL;
    image->space = MS_SPACE_LINEAR;
    image->channels = MS_RGB;
    for (int y = 0; y < HEIGHT; y++) {
        float *row = (float *)ms_plane_row(ms_image_plane(image, 0, 0), y), step = (float)G_PI / HEIGHT;
        for (int x = 0; x < 2 * HEIGHT; x++)
            paint(row + 4 * x, sinf(step * (float)x), cosf(step * (float)x), cosf(step * ((float)y + 0.5f)));
    }
    return image;
}
