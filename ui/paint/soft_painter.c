#include "ui/paint/soft_painter.h"

#include "core/measure/heatmap.h"

typedef struct {
    float r, g, b, a;
} vec4;

#define SHADE_FN static inline
#define vec4(...) ((vec4){__VA_ARGS__})
#define min MIN
#define max MAX

static inline float mix(float a, float b, float t)
{
    return a + (b - a) * t;
}

static inline vec4 heat_color(float level)
{
    const guint8 *rgb = ms_heat_colors() + 4 * lrintf(level * (MS_HEAT_STEPS - 1));
    return vec4(rgb[0] / 255.0f, rgb[1] / 255.0f, rgb[2] / 255.0f, 1);
}

#include "ui/paint/shade.h"

static inline guint32 lay_over(vec4 color, guint32 under)
{
    const float parts[4] = {color.b, color.g, color.r, color.a};
    guint32 pixel = 0;
    for (int i = 0; i < 4; i++)
        pixel |= (guint32)lrintf(min(255 * unit(parts[i]) + (1 - color.a) * (under >> 8 * i & 255), 255))
                 << 8 * i;
    return pixel;
}

guint32 ms_soft_shade(const Look *look, const float rgba[4])
{
    return lay_over(shade(*look, vec4(rgba[0], rgba[1], rgba[2], rgba[3]), 0, 0, 0), 0);
}

static inline void read_clamped(const MsPatch *patch, const MsPlane *plane, int x, int y, float rgba[4])
{
    ms_texel_read(plane, CLAMP(x, 0, plane->width - 1), CLAMP(y, 0, patch->rows - 1), rgba);
}

static vec4 sample(const MsPatch *patch, const MsPlane *plane, double u, double v)
{
    float out[4], corners[4][4];
    if (patch->smooth) {
        int x = (int)(u + 0.5) - 1, y = (int)(v + 0.5) - 1;
        float across = (float)(u - 0.5 - x), down = (float)(v - 0.5 - y);
        for (int i = 0; i < 4; i++)
            read_clamped(patch, plane, x + i % 2, y + i / 2, corners[i]);
        for (int c = 0; c < 4; c++)
            out[c] = mix(mix(corners[0][c], corners[1][c], across), mix(corners[2][c], corners[3][c], across),
                         down);
    } else {
        read_clamped(patch, plane, (int)u, (int)v, out);
    }
    return vec4(out[0], out[1], out[2], out[3]);
}

static vec4 sample_flat(const MsPatch *patch, double x, double y)
{
    return sample(patch, ms_pyramid_plane(patch->pyramid, patch->step), x / patch->scale_x,
                  y / patch->scale_y);
}

static vec4 sample_cube(const MsPatch *faces, const MsBasis *basis, double x, double y)
{
    MsCubePoint point = ms_cube_point_seen(basis, x / faces->focal, y / faces->focal);
    const MsPatch *face = &faces[point.face];
    const MsPlane *plane = ms_pyramid_plane(face->pyramid, face->step);
    return sample(face, plane, point.u * plane->width, point.v * plane->height);
}

cairo_surface_t *ms_soft_paint(const MsPatch *patches, int count, int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(surface);
    for (int i = 0; pixels && i < count; i += ms_patch_span(&patches[i])) {
        const MsPatch *patch = &patches[i];
        MsBasis basis = ms_basis_of(patch->heading);
        for (int y = patch->clip.y; y < patch->clip.y + patch->clip.height; y++) {
            guint32 *row = pixels + (gsize)y * width;
            double down = y + 0.5 - patch->y;
            for (int x = patch->clip.x; x < patch->clip.x + patch->clip.width; x++) {
                double across = x + 0.5 - patch->x;
                vec4 texel = patch->focal > 0 ? sample_cube(patch, &basis, across, down)
                                              : sample_flat(patch, across, down);
                row[x] = lay_over(shade(patch->look, texel, x + 0.5f, y + 0.5f, (y + 0.5f) / height), row[x]);
            }
        }
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}
