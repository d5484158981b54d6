#include "ui/paint/pyramid.h"

#include "core/base/lock.h"

#define SMALLEST_SIDE 64
#define MOST_STEPS 16

struct MsPyramid {
    guint serial;
    int steps;
    MsPlane *planes[MOST_STEPS];
    GMutex building;
    int queued, rows_done; /* atomic */
};

MsPyramid *ms_pyramid_new(MsPlane *plane)
{
    static int serials;
    MsPyramid *pyramid = g_atomic_rc_box_new0(MsPyramid);
    pyramid->serial = (guint)g_atomic_int_add(&serials, 1);
    pyramid->planes[pyramid->steps++] = ms_plane_ref(plane);
    while (MAX(plane->width, plane->height) > SMALLEST_SIDE) {
        plane = ms_plane_new((plane->width + 1) / 2, (plane->height + 1) / 2, plane->texel_size);
        if (!plane->data) {
            ms_plane_unref(plane);
            break;
        }
        ms_plane_publish(plane, 0);
        pyramid->planes[pyramid->steps++] = plane;
    }
    return pyramid;
}

MsPyramid *ms_pyramid_ref(MsPyramid *pyramid)
{
    return g_atomic_rc_box_acquire(pyramid);
}

static void clear(gpointer data)
{
    MsPyramid *pyramid = data;
    for (int step = 0; step < pyramid->steps; step++)
        ms_plane_unref(pyramid->planes[step]);
    g_mutex_clear(&pyramid->building);
}

void ms_pyramid_unref(MsPyramid *pyramid)
{
    g_atomic_rc_box_release_full(pyramid, clear);
}

guint ms_pyramid_serial(const MsPyramid *pyramid)
{
    return pyramid->serial;
}

int ms_pyramid_step_for(const MsPyramid *pyramid, double zoom)
{
    int step = 0;
    while (step + 1 < pyramid->steps && zoom * (2 << step) <= 1)
        step++;
    return step;
}

MsPlane *ms_pyramid_plane(const MsPyramid *pyramid, int step)
{
    return pyramid->planes[step];
}

/* The pairs come first, in a loop that compilers vectorise; then an odd width's last texel. */
#define DEFINE_HALVE(name, type, channels, rounding)                                         \
    static void name(const void *upper, const void *lower, void *restrict halved, int width) \
    {                                                                                        \
        typedef type Sample;                                                                 \
        const Sample *a = upper, *b = lower;                                                 \
        Sample *out = halved;                                                                \
        const int n = (channels);                                                            \
        for (int x = 0; x < width / 2; x++, a += 2 * n, b += 2 * n, out += n)                \
            for (int c = 0; c < n; c++)                                                      \
                out[c] = (Sample)((a[c] + a[n + c] + b[c] + b[n + c] + (rounding)) / 4);     \
        for (int c = 0; c < n * (width % 2); c++)                                            \
            out[c] = (Sample)((a[c] + b[c]) / 2);                                            \
    }

DEFINE_HALVE(halve_levels, guint8, 1, 2)
DEFINE_HALVE(halve_u8, guint8, 4, 2)
DEFINE_HALVE(halve_u16, guint16, 4, 2)
DEFINE_HALVE(halve_f32, float, 4, 0)

static void halve_new_rows(MsPlane *from, MsPlane *to)
{
    void (*halve)(const void *, const void *, void *, int) = from->texel_size == 1   ? halve_levels
                                                             : from->texel_size == 4 ? halve_u8
                                                             : from->texel_size == 8 ? halve_u16
                                                                                     : halve_f32;
    int ready = ms_plane_rows(from), end = ready == from->height ? to->height : ready / 2;
    for (int y = ms_plane_rows(to); y < end; y++)
        halve(ms_plane_row(from, 2 * y), ms_plane_row(from, MIN(2 * y + 1, from->height - 1)),
              ms_plane_row(to, y), from->width);
    ms_plane_publish(to, end);
}

void ms_pyramid_build(MsPyramid *pyramid)
{
    MS_HOLD(&pyramid->building);
    int rows = ms_plane_rows(pyramid->planes[0]);
    for (int step = 1; step < pyramid->steps; step++)
        halve_new_rows(pyramid->planes[step - 1], pyramid->planes[step]);
    g_atomic_int_set(&pyramid->rows_done, rows);
}

static void build_in_thread(GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
    MsPyramid *pyramid = data;
    ms_pyramid_build(pyramid);
    g_atomic_int_set(&pyramid->queued, FALSE);
    g_task_return_boolean(task, TRUE);
}

gboolean ms_pyramid_catch_up(MsPyramid *pyramid)
{
    if (pyramid->steps == 1 || g_atomic_int_get(&pyramid->rows_done) == ms_plane_rows(pyramid->planes[0]))
        return FALSE;
    if (g_atomic_int_compare_and_exchange(&pyramid->queued, FALSE, TRUE)) {
        g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);
        g_task_set_task_data(task, ms_pyramid_ref(pyramid), (GDestroyNotify)ms_pyramid_unref);
        g_task_run_in_thread(task, build_in_thread);
    }
    return TRUE;
}

MsSample ms_texel_sample(const MsPlane *plane)
{
    return plane->texel_size == 16 ? MS_SAMPLE_F32 : plane->texel_size == 8 ? MS_SAMPLE_U16 : MS_SAMPLE_U8;
}

void ms_texel_read(const MsPlane *plane, int x, int y, float rgba[4])
{
    const void *texel = ms_plane_row(plane, y) + (gsize)x * plane->texel_size;
    for (int c = 0; c < 4; c++) {
        if (plane->texel_size == 16)
            rgba[c] = ((const float *)texel)[c];
        else if (plane->texel_size == 8)
            rgba[c] = ((const guint16 *)texel)[c] / 65535.0f;
        else
            rgba[c] = ((const guint8 *)texel)[plane->texel_size == 4 ? c : 0] / 255.0f;
    }
}
