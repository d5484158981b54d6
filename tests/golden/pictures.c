/* Only whole numbers go into these, so that every compiler and maths library paints the same texels. */
#include "tests/golden/pictures.h"

#include "tests/support/files.h"

#define WIDTH 75
#define HEIGHT 53
#define FULL 65535

/* 0 to FULL. */
typedef int (*Painter)(int x, int y, int channel);

static int noise(int x, int y, int channel)
{
    guint32 hash = ((guint32)x * 73856093u ^ (guint32)y * 19349663u ^ (guint32)channel * 83492791u) + 1;
    hash = (hash ^ hash >> 15) * 0x9e3779b1u;
    return (int)((hash ^ hash >> 13) * 0x9e3779b1u >> 16);
}

static int zigzag(int position)
{
    return ABS(position % (2 * FULL) - FULL);
}

/* Patches that call for each kind of block: flat, smooth, grainy, two colours, three, and noise. */
static int opaque(int x, int y, int channel)
{
    int patch = x / 13 + 6 * (y / 11), slope = zigzag(x * (700 + 230 * channel) + y * 510 + 9000 * channel);
    if (channel == 3)
        return FULL;
    switch ((x / 13 + 2 * (y / 11)) % 7) {
    case 0:
        return noise(patch, 0, channel);
    case 1:
        return noise(patch, (x + 2 * y) % 7 < 3, channel);
    case 2:
        return slope * 7 / 8 + noise(x, y, 0) / 8;
    case 3:
        return noise(patch, (x / 3 + y / 2) % 3, channel) * 15 / 16 + noise(x, y, channel) / 16;
    case 4:
        return slope / 2 + noise(x, y, channel) / 2;
    case 5:
        return zigzag(x * 900 + y * 1300);
    default:
        return slope;
    }
}

/* Opaque at the left, then soft, then sharp edges; black where it is clear, as an editor leaves it. */
static int translucent(int x, int y, int channel)
{
    int alpha = x < WIDTH / 3 ? FULL : x < 2 * WIDTH / 3 ? opaque(y, x, 1) : (x + y) % 9 < 5 ? FULL : 0;
    return channel == 3 ? alpha : alpha ? opaque(x, y, channel) : 0;
}

static int leaves(int x, int y, int channel)
{
    int across = x % 19 - 9, down = y % 15 - 7;
    return 2 * across * across + 3 * down * down < 90 ? opaque(x, y, channel) : 0;
}

static int grey(int x, int y, int channel)
{
    return opaque(x, y, channel == 3 ? 3 : 0);
}

static int normals(int x, int y, int channel)
{
    gint64 across = opaque(x, y, 0) / 2 - FULL / 4, down = opaque(x, y, 1) / 2 - FULL / 4, up = FULL / 2;
    while (across * across + down * down + up * up > (gint64)(FULL / 2) * (FULL / 2))
        up -= 16;
    const gint64 vector[] = {across, down, up, FULL - FULL / 2};
    return (int)(vector[channel] + FULL / 2);
}

/* Floats are `low` to `high`, and rise as a square does, so that most are dark. */
static void save(const char *folder, const char *name, Painter painter, MsSample sample, MsShape shape,
                 int low, int high)
{
    shape.format = ms_format_plain(sample);
    g_autoptr(MsImage) image = ms_image_new(shape, NULL);
    gpointer data = ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < shape.width * shape.height * 4; i++) {
        int value = painter(i / 4 % shape.width, i / 4 / shape.width, i % 4), coarse = value >> 8;
        if (sample == MS_SAMPLE_U8)
            ((guint8 *)data)[i] = (guint8)coarse;
        else if (sample == MS_SAMPLE_U16)
            ((guint16 *)data)[i] = (guint16)value;
        else
            ((float *)data)[i] =
                i % 4 == 3 ? 1 : (float)(low * 65536 + (high - low) * coarse * coarse) / 65536;
    }
    image->channels = painter == grey ? MS_RED : painter == opaque || painter == normals ? MS_RGB : MS_RGBA;
    test_save(image, folder, name);
}

void golden_write_pictures(const char *folder)
{
    const MsShape odd = {.width = WIDTH, .height = HEIGHT}, even = {.width = 64, .height = 48};
    save(folder, "opaque.png", opaque, MS_SAMPLE_U8, odd, 0, 0);
    save(folder, "even.png", opaque, MS_SAMPLE_U8, even, 0, 0);
    save(folder, "glass.png", translucent, MS_SAMPLE_U8, odd, 0, 0);
    save(folder, "leaves.png", leaves, MS_SAMPLE_U8, even, 0, 0);
    save(folder, "rock_normal.png", normals, MS_SAMPLE_U8, odd, 0, 0);
    save(folder, "rock_roughness.png", grey, MS_SAMPLE_U8, odd, 0, 0);
    save(folder, "rock_height.png", grey, MS_SAMPLE_U16, odd, 0, 0);
    save(folder, "deep.png", translucent, MS_SAMPLE_U16, odd, 0, 0);
    save(folder, "sky.exr", opaque, MS_SAMPLE_F32, odd, 0, 32);
    save(folder, "signed.exr", opaque, MS_SAMPLE_F32, odd, -1, 1);
    save(folder, "globe.png", translucent, MS_SAMPLE_U8, (MsShape){.width = 64, .height = 32}, 0, 0);
    save(folder, "globe.exr", opaque, MS_SAMPLE_F32, (MsShape){.width = 140, .height = 70}, 0, 32);
    save(folder, "strip.png", opaque, MS_SAMPLE_U8, (MsShape){.width = 6 * 12, .height = 12}, 0, 0);
}
