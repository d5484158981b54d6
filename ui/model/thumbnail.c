#include "ui/model/thumbnail.h"

#include "core/prepare/prepare.h"
#include "ui/paint/soft_painter.h"

#define SIDE 128
#define TAPS 3

static MsImage *unpack_small_level(const MsImage *image)
{
    int level = 0;
    while (level + 1 < image->shape.levels &&
           MAX(image->shape.width, image->shape.height) >> (level + 1) >= SIDE)
        level++;
    g_autoptr(MsImage) view = ms_image_view(image, level, 0);
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"cpu", .threads = 1}, NULL);
    g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices});
    g_autoptr(MsImage) plain = ms_unpack(run, view, NULL);
    if (plain)
        ms_run_keep_image(run, plain);
    return plain && ms_run_finish(run, NULL) ? g_steal_pointer(&plain) : NULL;
}

GdkTexture *ms_thumbnail_new(const MsImage *image)
{
    g_autoptr(MsImage) plain = unpack_small_level(image);
    if (!plain)
        return NULL;
    const MsPlane *plane = ms_image_plane(plain, 0, 0);
    int longer = MAX(plane->width, plane->height);
    int width = MAX(SIDE * plane->width / longer, 1), height = MAX(SIDE * plane->height / longer, 1);
    Look look = {.backdrop = 2, .exposure = plain->shape.format->sample == MS_SAMPLE_F32};
    guint32 *pixels = g_new(guint32, width * height);
    for (int i = 0; i < width * height; i++) {
        float mean[4] = {0}, texel[4];
        for (int tap = 0; tap < TAPS * TAPS; tap++) {
            ms_texel_read(plane, (i % width * TAPS + tap % TAPS) * plane->width / (width * TAPS),
                          (i / width * TAPS + tap / TAPS) * plane->height / (height * TAPS), texel);
            for (int c = 0; c < 4; c++)
                mean[c] += texel[c] / (TAPS * TAPS);
        }
        pixels[i] = ms_soft_shade(&look, mean);
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, sizeof *pixels * width * height);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, sizeof *pixels * width);
}
