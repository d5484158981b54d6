/* A picture as it reaches the screen: enlarged by a sampler, and weighed by its alpha. */
#include "kernels/measure/sight.h"
#include "kernels/prepare/fetch.h"

LANE_FN void show_alpha(const Item *at, const Sight *sight)
{
    Texel texel = finite_texel(load_texel(&at->in[0], at->x, at->y));
    store_texel(&at->out[0], at->x, at->y, as_seen(texel, *sight));
}
KERNEL(show_alpha, Sight)

/* A sampler blends sRGB as light. The square stands in for its curve, at a quarter of the cost. */
LANE_FN Texel blend_across(const Plane *plane, vi left, vi right, int y, vf share, int srgb)
{
    Texel a = gather_texel(plane, left, y), b = gather_texel(plane, right, y);
    if (plane->shape.texel_size == 16) {
        a = finite_texel(a);
        b = finite_texel(b);
    }
    UNROLL
    for (int c = 0; c < 4; c++) {
        if (c < 3 && srgb) {
            a.c[c] *= a.c[c];
            b.c[c] *= b.c[c];
        }
        a.c[c] = vfma(b.c[c] - a.c[c], share, a.c[c]);
    }
    return a;
}

/* Bilinear filtering, with the eight bits of fraction that samplers have. */
LANE_FN void enlarge(const Item *at, const EnlargeParams *params)
{
    const Plane *small = &at->in[0];
    vi x = round_int((to_float(item_x(at)) + 0.5f) * (params->across * 256)) - 128;
    int y = (int)(((float)at->y + 0.5f) * (params->down * 256) + 0.5f) - 128;
    vi left = edge_column(small, x >> 8, params->wrap),
       right = edge_column(small, (x >> 8) + 1, params->wrap);
    vf across = to_float(x & 255) * (1.f / 256);
    Texel rows[2];
    UNROLL
    for (int i = 0; i < 2; i++)
        rows[i] = blend_across(small, left, right, edge_row(small, (y >> 8) + i, params->wrap), across,
                               params->srgb);
    UNROLL
    for (int c = 0; c < 4; c++) {
        vf value = vfma(rows[1].c[c] - rows[0].c[c], (float)(y & 255) * (1.f / 256), rows[0].c[c]);
        rows[0].c[c] = c < 3 && params->srgb ? value * rsqrt_of(vmax(value, 1e-20f)) : value;
    }
    store_texel(&at->out[0], at->x, at->y, rows[0]);
}
KERNEL(enlarge, EnlargeParams)
