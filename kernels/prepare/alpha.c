/* Finishes one level of a picture with alpha: bleeds colour under clear texels, and holds coverage. */
#include "kernels/prepare/fetch.h"
#include "kernels/prepare/light.h"

/* Far enough from the cutoff that compression leaves a dithered texel on its side. */
#define DITHER_MARGIN 32

LANE_FN Texel from_smaller_level(const Item *at, int wrap)
{
    const Plane *smaller = &at->in[1];
    vi x = item_x(at);
    int y = at->y * smaller->shape.height / at->in[0].shape.height;
    Texel sum = no_texel();
    NO_UNROLL
    for (int i = 0; i < 4; i++) {
        vi column = edge_column(smaller, (x >> 1) + (i & 1) * (2 * (x & 1) - 1), wrap);
        Texel texel =
            gather_texel(smaller, column, edge_row(smaller, y + i / 2 * (2 * (at->y & 1) - 1), wrap));
        sum = add_texel(sum, texel, splat((i & 1 ? 0.25f : 0.75f) * (i / 2 ? 0.25f : 0.75f)));
    }
    return sum;
}

/* A clear texel takes its visible neighbours' colour or, with none, that of the smaller level. */
LANE_FN Texel bled(const Item *at, const AlphaParams *params, Texel own)
{
    if (!any_lane(own.c[3] <= params->faint))
        return own;
    Texel near = no_texel();
    NO_UNROLL
    for (int i = 0; i < 9; i++) {
        Texel texel = load_near(&at->in[0], at->x + i % 3 - 1, at->y + i / 3 - 1, params->wrap);
        near = add_texel(near, to_sums(texel, 4, MEANS_OPACITY), splat(1.f / 9));
    }
    vi clear = own.c[3] <= vmin(near.c[3], 1) * params->faint, alone = near.c[3] < SMALLEST_SUM;
    near = from_sums(near, MEANS_OPACITY);
    Texel far = any_lane(alone) ? from_smaller_level(at, params->wrap) : near;
    UNROLL
    for (int c = 0; c < 3; c++)
        own.c[c] = pick(clear, pick(alone, flush_tiny(far.c[c]), near.c[c]), own.c[c]);
    return own;
}

/* Bends alpha so that the threshold lands on the cutoff, while clear and opaque stay as they are. */
LANE_FN vf covered(const Item *at, const AlphaParams *params, vf alpha)
{
    const GLOBAL uint *words = row_of(&at->in[2], 0);
    vi lowest = isplat((int)words[0]), ranks = isplat((int)words[1]);
    vf from = to_float(lowest) - 0.5f, to = splat((float)params->cutoff - 0.5f);
    vf level = vmin(alpha, 1) * 255;
    vf below = level * to * recip_fine(from),
       above = vfma((level - 255) * (255 - to), recip_fine(255 - from), 255);
    vf bent = pick(round_int(level) < lowest, vmin(below, to - 0.5f), vmax(above, to + 0.5f));

    vi rank = as_vi(DITHER_RANK(as_vu(item_x(at)), usplat((uint)at->y)));
    vf dithered = vclamp(to + pick(rank < ranks, DITHER_MARGIN + 0.5f, -DITHER_MARGIN - 0.5f), 0, 255);
    bent = pick((round_int(level) == lowest) & (ranks < DITHER_RANKS), dithered, bent);
    return pick(bent == 255, 1, flush_tiny(bent * (1.f / 255)));
}

LANE_FN void finish_alpha(const Item *at, const AlphaParams *params)
{
    Texel texel = load_texel(&at->in[0], at->x, at->y);
    texel.c[3] = flush_tiny(texel.c[3]);
    if (params->bleeds)
        texel = bled(at, params, texel);
    if (params->covers)
        texel.c[3] = covered(at, params, texel.c[3]);
    store_texel(&at->out[0], at->x, at->y, texel);
}
KERNEL(finish_alpha, AlphaParams)
