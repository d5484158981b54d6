#include "core/video/stream_bench.h"

#include "core/video/stream.h"

/* By then every thread has its memory, and the kernels are compiled and checked. */
#define WARM_FRAMES 6
/* Frames finish in bursts, so a few would give a wrong rate. */
#define FEWEST_FRAMES 12
#define SECONDS 1.0

typedef struct {
    const MsImage *picture;
    const MsRecipe *recipe;
    double start, seconds;
    guint64 frames;
    gboolean enough; /* atomic */
} Timing;

static void texel_at(const MsFrameSpec *spec, const MsImage *picture, int x, int y, guint8 texel[4])
{
    const guint8 ramps[4] = {(guint8)x, (guint8)y, (guint8)(x * y >> 4), 255};
    const MsPlane *plane = picture ? ms_image_plane(picture, 0, 0) : NULL;
    const guint8 *rgba =
        plane ? ms_plane_row(plane, y % plane->height) + (gsize)4 * (gsize)(x % plane->width) : ramps;
    memcpy(texel, rgba, 4);
    if (!spec->layout->yuv)
        return;
    double red = 0, blue = 0;
    ms_luma_weights(spec, &red, &blue);
    double luma = red * rgba[0] + (1 - red - blue) * rgba[1] + blue * rgba[2];
    texel[0] = (guint8)(16.5 + luma * 219 / 255);
    texel[1] = (guint8)(128.5 + (rgba[2] - luma) / (1 - blue) * 112 / 255);
    texel[2] = (guint8)(128.5 + (rgba[0] - luma) / (1 - red) * 112 / 255);
}

static void put_texel(MsFrame *frame, gsize x, int y, const guint8 texel[4])
{
    const MsFrameLayout *layout = frame->spec.layout;
    guint8 *row = ms_plane_row(frame->packed[0], y);
    if (layout->packing == PACKING_UYVY) {
        row[2 * x + 1] = texel[0];
        row[x / 2 * 4] = texel[1];
        row[x / 2 * 4 + 2] = texel[2];
    } else if (layout->packing == PACKING_PLANAR) {
        row[x] = texel[0];
        for (int c = 1; c < 3; c++)
            ms_plane_row(frame->packed[c], y >> layout->chroma_shift_y)[x >> layout->chroma_shift_x] =
                texel[c];
    } else {
        gsize size = layout->packing == PACKING_FOUR ? 4 : 3;
        memcpy(row + size * x, texel, size);
    }
}

/* Frames are painted once, as if a capture card put each new one in place. */
static gboolean paint(gpointer data, MsFrame *frame, GCancellable *cancellable, GError **error)
{
    Timing *timing = data;
    if (g_atomic_int_get(&timing->enough))
        return FALSE;
    for (int y = 0; frame->fresh && y < frame->spec.height; y++) {
        for (int x = 0; x < frame->spec.width; x++) {
            guint8 texel[4];
            texel_at(&frame->spec, timing->picture, x, y, texel);
            put_texel(frame, (gsize)x, y, texel);
        }
    }
    return TRUE;
}

static MsImage *encode(gpointer data, MsFrame *frame, const MsContext *context, GError **error)
{
    return ms_frame_blocks(frame, ((Timing *)data)->recipe, context, error);
}

static gboolean count(gpointer data, MsImage *blocks, guint64 number, GError **error)
{
    Timing *timing = data;
    if (number <= WARM_FRAMES) {
        timing->start = ms_now();
    } else if (!timing->enough) {
        timing->frames++;
        timing->seconds = ms_now() - timing->start;
        g_atomic_int_set(&timing->enough, timing->frames >= FEWEST_FRAMES && timing->seconds > SECONDS);
    }
    return TRUE;
}

gboolean ms_bench_stream(const MsFrameSpec *spec, const MsImage *picture, const MsRecipe *recipe,
                         const MsContext *context, double *mpix_per_s, GError **error)
{
    Timing timing = {picture, recipe};
    if (!ms_stream_run(&(MsStream){*spec, paint, encode, count, &timing}, context, error))
        return FALSE;
    *mpix_per_s = (double)timing.frames * spec->width * spec->height / timing.seconds / 1e6;
    return TRUE;
}
