#include "core/video/layout.h"

#include "core/base/error.h"

#include <math.h>

const MsFrameLayout ms_frame_layouts[] = {
    {"rgb", PACKING_THREE},
    {"rgba", PACKING_FOUR},
    {"yuv444", PACKING_THREE, TRUE},
    {"uyvy", PACKING_UYVY, TRUE},
    {"yuv444p", PACKING_PLANAR, TRUE},
    {"yuv422p", PACKING_PLANAR, TRUE, 1},
    {"yuv420p", PACKING_PLANAR, TRUE, 1, 1},
    {0},
};

const MsFrameLayout *ms_frame_layout_find(const char *name, GError **error)
{
    for (const MsFrameLayout *layout = ms_frame_layouts; layout->name; layout++)
        if (g_ascii_strcasecmp(layout->name, name) == 0)
            return layout;
    g_autoptr(GString) choices = g_string_new(NULL);
    for (const MsFrameLayout *layout = ms_frame_layouts; layout->name; layout++)
        g_string_append_printf(choices, "%s%s", choices->len ? ", " : "", layout->name);
    ms_fail(error, MS_ERROR_USAGE, _("there is no layout “%s”; choose from %s"), name, choices->str);
    return NULL;
}

int ms_frame_planes(const MsFrameSpec *spec)
{
    return spec->layout->packing == PACKING_PLANAR ? MS_FRAME_PLANES : 1;
}

static int halved(int side, int times)
{
    return (side + (1 << times) - 1) >> times;
}

MsFramePlane ms_frame_plane(const MsFrameSpec *spec, int index)
{
    const MsFrameLayout *layout = spec->layout;
    const int row_sizes[] = {
        [PACKING_THREE] = 3 * spec->width,
        [PACKING_FOUR] = 4 * spec->width,
        [PACKING_UYVY] = 4 * halved(spec->width, 1),
        [PACKING_PLANAR] = halved(spec->width, index > 0 ? layout->chroma_shift_x : 0),
    };
    int size = row_sizes[layout->packing];
    return (MsFramePlane){size, halved(spec->height, index > 0 ? layout->chroma_shift_y : 0),
                          halved(size, 2)};
}

guint64 ms_frame_size(const MsFrameSpec *spec)
{
    guint64 size = 0;
    for (int i = 0; i < ms_frame_planes(spec); i++)
        size += (guint64)ms_frame_plane(spec, i).row_size * (guint64)ms_frame_plane(spec, i).rows;
    return size;
}

gboolean ms_frame_is_rgba(const MsFrameSpec *spec)
{
    return spec->layout->packing == PACKING_FOUR && !spec->bottom_up;
}

void ms_luma_weights(const MsFrameSpec *spec, double *red, double *blue)
{
    *red = spec->bt601 ? 0.299 : 0.2126;
    *blue = spec->bt601 ? 0.114 : 0.0722;
}

static int fixed(double value)
{
    return (int)lround(value * (1 << WIDEN_FRACTION_BITS));
}

WidenParams ms_widen_params(const MsFrameSpec *spec)
{
    const MsFrameLayout *layout = spec->layout;
    double red = 0, blue = 0;
    ms_luma_weights(spec, &red, &blue);
    double chroma = spec->full_range ? 2 : 2 * 255.0 / 224, green = 1 - red - blue;
    return (WidenParams){
        layout->packing,
        spec->bottom_up,
        layout->chroma_shift_x,
        layout->chroma_shift_y,
        .yuv = layout->yuv,
        .black = spec->full_range ? 0 : 16,
        .luma = fixed(spec->full_range ? 1 : 255.0 / 219),
        .red_from_v = fixed(chroma * (1 - red)),
        .green_from_u = fixed(chroma * (1 - blue) * blue / green),
        .green_from_v = fixed(chroma * (1 - red) * red / green),
        .blue_from_u = fixed(chroma * (1 - blue)),
    };
}

int ms_widen_columns(const MsFrameSpec *spec)
{
    return (spec->width + WIDEN_TEXELS - 1) / WIDEN_TEXELS;
}
