/* Finishes one level of a picture with alpha: bleeds colour under clear texels, and holds coverage. An item
 * is two texels side by side, which lie under one of the smaller level. */
#include "kernels/prepare/fetch.h"
#include "kernels/prepare/light.h"

/* Far enough from the cutoff that compression leaves a dithered texel on its side. */
#define DITHER_MARGIN 32

LANE_FN void from_smaller_level(const Item *at, int size, int wrap, Texel *far)
{
    const Plane *smaller = &at->in[1];
    int y = at->y * smaller->shape.height / at->in[0].shape.height;
    far[0] = far[1] = no_texel();
    NO_UNROLL
    for (int row = 0; row < 2; row++) {
        vu words[3][4];
        UNROLL
        for (int i = 0; i < 3; i++)
            load_run_near(smaller, at->x + i - 1, y + row * (2 * (at->y & 1) - 1), 1, size, wrap, words[i]);
        float share = row ? 0.25f : 0.75f;
        UNROLL
        for (int i = 0; i < 2; i++) {
            far[i] = add_texel(far[i], unpack_texel(words[1], size), splat(0.75f * share));
            far[i] = add_texel(far[i], unpack_texel(words[2 * i], size), splat(0.25f * share));
        }
    }
}

/* The sums over the 3x3 texels around each of the two. */
LANE_FN void from_neighbours(const Item *at, int size, int wrap, Texel *near)
{
    near[0] = near[1] = no_texel();
    NO_UNROLL
    for (int row = -1; row <= 1; row++) {
        vu words[6 * 4], alphas = usplat(0);
        UNROLL
        for (int i = 0; i < 3; i++)
            load_run_near(&at->in[0], at->x + i - 1, at->y + row, 2, size, wrap, words + 2 * size * i);
        UNROLL
        for (int i = 1; i < 5; i++)
            alphas |= words[size * i + size - 1];
        if (!any_lane(alphas >> (32 - 8 * size) != 0))
            continue;
        UNROLL
        for (int i = 1; i < 5; i++) {
            Texel sums = to_sums(unpack_texel(words + size * i, size), size, MEANS_OPACITY);
            if (i < 4)
                near[0] = add_texel(near[0], sums, splat(1.f / 9));
            if (i > 1)
                near[1] = add_texel(near[1], sums, splat(1.f / 9));
        }
    }
}

/* A clear texel takes its visible neighbours' colour or, with none, that of the smaller level. */
LANE_FN void bleed(const Item *at, const AlphaParams *params, int size, Texel *own)
{
    Texel near[2], far[2] = {own[0], own[1]};
    from_neighbours(at, size, params->wrap, near);
    if (any_lane(vmin(near[0].c[3], near[1].c[3]) < SMALLEST_SUM))
        from_smaller_level(at, size, params->wrap, far);
    UNROLL
    for (int i = 0; i < 2; i++) {
        vi clear = own[i].c[3] <= vmin(near[i].c[3], 1) * params->faint, alone = near[i].c[3] < SMALLEST_SUM;
        if (!all_lanes(alone))
            near[i] = from_sums(near[i], MEANS_OPACITY);
        UNROLL
        for (int c = 0; c < 3; c++)
            own[i].c[c] = pick(clear, pick(alone, flush_tiny(far[i].c[c]), near[i].c[c]), own[i].c[c]);
    }
}

/* Bends alpha so that the threshold lands on the cutoff, while clear and opaque stay as they are. */
LANE_FN vf covered(const Item *at, const AlphaParams *params, vi x, vf alpha)
{
    const GLOBAL uint *words = row_of(&at->in[2], 0);
    vi lowest = isplat((int)words[0]), ranks = isplat((int)words[1]);
    vf from = to_float(lowest) - 0.5f, to = splat((float)params->cutoff - 0.5f);
    vf level = vmin(alpha, 1) * 255;
    vf below = level * to * recip_fine(from),
       above = vfma((level - 255) * (255 - to), recip_fine(255 - from), 255);
    vf bent = pick(round_int(level) < lowest, vmin(below, to - 0.5f), vmax(above, to + 0.5f));

    vi rank = as_vi(DITHER_RANK(as_vu(x), usplat((uint)at->y)));
    vf dithered = vclamp(to + pick(rank < ranks, DITHER_MARGIN + 0.5f, -DITHER_MARGIN - 0.5f), 0, 255);
    bent = pick((round_int(level) == lowest) & (ranks < DITHER_RANKS), dithered, bent);
    return pick(bent == 255, 1, flush_tiny(bent * (1.f / 255)));
}

LANE_FN void finish_as(const Item *at, const AlphaParams *params, int size)
{
    vu words[2 * 4];
    load_run(&at->in[0], at->x, at->y, 2, size, words);
    Texel own[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        own[i] = unpack_texel(words + size * i, size);
        own[i].c[3] = flush_tiny(own[i].c[3]);
    }
    int bleeds = params->bleeds && any_lane((own[0].c[3] <= params->faint) | (own[1].c[3] <= params->faint));
    if (bleeds)
        bleed(at, params, size, own);
    UNROLL
    for (int i = 0; i < 2; i++) {
        if (params->covers)
            own[i].c[3] = covered(at, params, 2 * item_x(at) + i, own[i].c[3]);
        if (bleeds || params->covers || size == 4)
            pack_texel(own[i], size, words + size * i);
    }
    store_run(&at->out[0], at->x, at->y, 2, size, words);
}

LANE_FN void finish_alpha(const Item *at, const AlphaParams *params)
{
    if (at->in[0].shape.texel_size == 4)
        finish_as(at, params, 1);
    else if (at->in[0].shape.texel_size == 8)
        finish_as(at, params, 2);
    else
        finish_as(at, params, 4);
}
KERNEL(finish_alpha, AlphaParams)
