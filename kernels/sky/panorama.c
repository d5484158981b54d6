/* One face of a cubemap from a panorama of longitude and latitude.
 *
 * A texel is the mean of the panorama over a box as large as itself, and never smaller than a row, which
 * makes the filter bilinear where it enlarges. The box takes more columns toward a pole, and at the pole
 * whole rows, so that nothing aliases or pinches there. It continues across the panorama's edges, as the
 * sphere does. */
#include "kernels/prepare/fetch.h"
#include "kernels/prepare/light.h"
#include "kernels/sky/direction.h"

#define PER_HALF_TURN 0.318309886f

/* The angle of (x, y) in half turns, from -1 to 1. The polynomial is Abramowitz and Stegun's 4.4.49. */
LANE_FN vf angle_of(vf x, vf y)
{
    vf t = vmin(vabs(x), vabs(y)) * recip_fine(vmax(vmax(vabs(x), vabs(y)), 1e-9f)), s = t * t;
    vf p = vfma(vfma(vfma(s, 0.0028662257f, -0.0161657367f), s, 0.0429096138f), s, -0.07528964f);
    p = vfma(vfma(vfma(vfma(p, s, 0.1065626393f), s, -0.1420889944f), s, 0.1999355085f), s, -0.3333314528f);
    vf angle = vfma(p, s, 1) * t * PER_HALF_TURN;
    angle = pick(vabs(y) > vabs(x), 0.5f - angle, angle);
    angle = pick(x < 0, 1 - angle, angle);
    return pick(y < 0, -angle, angle);
}

/* The plane is whole in memory, so each lane may have a row of its own. */
LANE_FN Texel gather_anywhere(const Plane *plane, vi x, vi y, int size)
{
    return gather_sized(plane, y * (plane->shape.pitch / (4 * size)) + x, 0, size);
}

/* The texels that a box covers along one axis. */
typedef struct {
    vi first;
    vf start, end;
} Span;

LANE_FN Span span_around(vf middle, vf length)
{
    vf start = vfma(length, -0.5f, middle);
    Span span = {to_int(vfloor(start)), start, start + length};
    return span;
}

/* How much of the span's nth texel is covered; 0 past its end. */
LANE_FN vf cover_of(Span span, int n)
{
    vf edge = to_float(span.first + n);
    return vmax(vmin(edge + 1, span.end) - vmax(edge, span.start), 0);
}

LANE_FN Texel mean_over(const Plane *panorama, vf x, vf box_width, Span down, int size, int meaning)
{
    int width = panorama->shape.width, height = panorama->shape.height;
    float middle = 0.5f * (float)width;
    vf per_row = recip(splat((float)height));
    Texel sum = no_texel();
    vf total = splat(0);
    NO_UNROLL
    for (int i = 0; any_lane(cover_of(down, i) > 0); i++) {
        vi y = down.first + i, past_pole = (y < 0) | (y >= height);
        y = iclamp(ipick(y < 0, -1 - y, ipick(y < height, y, 2 * height - 1 - y)), 0, height - 1);
        Span across = span_around(pick(past_pole, pick(x < middle, x + middle, x - middle), x), box_width);
        /* A parabola is near enough to the sine by which rows shrink. */
        vf row_weight =
            cover_of(down, i) * (to_float(y) + 0.5f) * (to_float(height - y) - 0.5f) * per_row * per_row;
        NO_UNROLL
        for (int j = 0; any_lane(cover_of(across, j) * row_weight > 0); j++) {
            Texel texel = gather_anywhere(panorama, edge_column(panorama, across.first + j, 1), y, size);
            vf weight = cover_of(across, j) * row_weight;
            sum = add_texel(sum, to_sums(texel, size, meaning), weight);
            total += weight;
        }
    }
    vf scale = recip_fine(total);
    /* Opaque stays exactly so. */
    sum.c[3] = pick(sum.c[3] == total, 1, sum.c[3] * scale);
    UNROLL
    for (int c = 0; c < 3; c++)
        sum.c[c] *= scale;
    return sum;
}

LANE_FN void project_panorama(const Item *at, const PanoramaParams *params)
{
    const Plane *panorama = &at->in[0];
    float width = (float)panorama->shape.width, height = (float)panorama->shape.height;
    vf u = place_on_face(imin(item_x(at), at->out[0].shape.width - 1), params->step);
    vf v = place_on_face(isplat(at->y), params->step);
    vf nearness = nearness_of(u, v);
    Vector ray = scaled(point_on_cube(params->face, u, v), nearness);
    vf flat = vfma(ray.x, ray.x, vfma(ray.z, ray.z, 1e-18f)), stretch = rsqrt_fine(flat);

    /* Away from a face's middle, a texel narrows by `nearness` one way and by its square the other. */
    vf box_height =
        vmax(vfma(nearness, nearness, nearness) * (0.5f * PER_HALF_TURN * params->step * height), 1);
    vf box_width = vclamp(box_height * stretch * (recip(splat(height)) * 0.5f * width), 1, width);
    vf x = vfma(angle_of(ray.z, ray.x), 0.5f, 0.5f) * width;
    Span down = span_around(angle_of(ray.y, flat * stretch) * height, box_height);
    Texel mean =
        panorama->shape.texel_size == 16  ? mean_over(panorama, x, box_width, down, 4, params->meaning)
        : panorama->shape.texel_size == 8 ? mean_over(panorama, x, box_width, down, 2, params->meaning)
                                          : mean_over(panorama, x, box_width, down, 1, params->meaning);
    store_texel(&at->out[0], at->x, at->y, from_sums(mean, params->meaning));
}
KERNEL(project_panorama, PanoramaParams)
