/* One face of a level for image-based light: the mean of the whole sky about each texel's direction n, in
 * which light from l weighs D(h) max(n.l, 0). D is GGX's distribution, and h lies halfway between n and l
 * (Karis 2013, "Real Shading in Unreal Engine 4").
 *
 * Nothing is sampled, so a sun makes no fireflies. Every part of the sky counts once, through cells that are
 * small beside their distance and the lobe's width, as in a tree code for gravity (Barnes and Hut 1986). A
 * lane walks each face's blocks of cells depth first, and takes a block if it is fine enough, or else its
 * quarters.
 * The more of a texel's light a block gives, the finer it must be.
 *
 * The inputs are the finest grid, the next, and all the others in one plane, coarsest first. A fourth has
 * the level's alpha in red, as floats, unless the sky is opaque. Sums have their weight in place of alpha. */
#include "kernels/prepare/light.h"
#include "kernels/sky/direction.h"

/* From a block's middle to its corner, in cells. */
#define BLOCK_RADIUS 2.83f
/* No cell serves that is more than this share of its distance. At 0.3 the worst error is three times as
 * large. */
#define COARSEST 0.24f
/* Where the horizon may cut a cell, this size always serves, in radians. */
#define HORIZON_CELL 0.01f
/* Light from afar comes through many blocks whose errors add up, so each must be a smaller share of it. */
#define TRUST_SO_FAR 0.125f
/* Not 0, so that no product is a denormal. */
#define LEAST_COSINE 1e-9f
#define UNSETTLED 0x7fffffff

/* D(h) is proportional to 1 / q^2, where q is linear in n.l. */
LANE_FN vf weight_of(Vector normal, const GLOBAL float *from, float alpha_squared)
{
    float slope = 0.5f - 0.5f * alpha_squared;
    vf cosine = vfma(normal.x, from[0], vfma(normal.y, from[1], normal.z * from[2]));
    vf q = vfma(cosine, -slope, slope + alpha_squared);
    /* The first step of recip(), which is good to 0.26% and saves a fifth of the time. */
    vf root = bits_float(0x7ef311c7 - float_bits(q));
    root *= vfma(-q, root, 2);
    return root * root * vmax(cosine, LEAST_COSINE);
}

/* A row of one face of the grid of that side. */
LANE_FN const GLOBAL float *cells_at(const Item *at, int side, int face, int y)
{
    int finest = at->in[0].shape.width;
    Plane grid = side == finest ? at->in[0] : 2 * side == finest ? at->in[1] : at->in[2];
    return (const GLOBAL float *)row_of(&grid,
                                        (2 * side < finest ? FACES * (side - 1) : 0) + face * side + y);
}

/* `x` and `y` count blocks, and `side` is the grid's. */
LANE_FN Texel sum_block(const Item *at, Vector normal, int face, int side, int x, int y, float alpha_squared)
{
    Texel sums = no_texel();
    NO_UNROLL
    for (int row = 0; row < BLOCK_SIDE; row++) {
        const GLOBAL float *cell =
            cells_at(at, side, face, BLOCK_SIDE * y + row) + CELL_WORDS * BLOCK_SIDE * x;
        NO_UNROLL
        for (int i = 0; i < BLOCK_SIDE; i++, cell += CELL_WORDS) {
            UNROLL
            for (int c = 0; c < 4; c++)
                sums.c[c] = vfma(weight_of(normal, cell + 4 * c, alpha_squared), cell[4 * c + 3], sums.c[c]);
        }
    }
    return sums;
}

/* What the sums would come to if the whole sky were like the texel's own surroundings. */
LANE_FN Texel light_nearby(const Item *at, const PrefilterParams *params, vi x)
{
    int side = at->out[0].shape.width, cells = params->nearby_side;
    const GLOBAL uint *row =
        (const GLOBAL uint *)cells_at(at, cells, params->face, (2 * at->y + 1) * cells / (2 * side));
    vi first = (2 * x + 1) * cells / (2 * side) * CELL_WORDS;
    vf scale = recip(vmax(bits_float(as_vi(gather(row, first + CELL_AREA))), 0.1f)) * params->total_weight;
    Texel light = no_texel();
    UNROLL
    for (int c = 0; c < 3; c++)
        light.c[c] = vabs(bits_float(as_vi(gather(row, first + 4 * c + 3)))) * scale;
    return light;
}

/* Whether a block's share of the light, times its cells' error, passes the tolerance in some channel. In the
 * dark, only the light that has been summed so far gives a measure. */
LANE_FN vi is_telling(const GLOBAL float *block, vf error, vf reach, Texel nearby, Texel so_far,
                      float tolerance)
{
    vf allowed = reach * reach * reach * (tolerance * (1.f / 16));
    vi telling = isplat(0);
    UNROLL
    for (int c = 0; c < 3; c++)
        telling |= vabs(splat(block[4 * c + 3])) * error >
                   allowed * vmax(nearby.c[c], vabs(so_far.c[c]) * TRUST_SO_FAR);
    return telling;
}

LANE_FN void add_face(const Item *at, const PrefilterParams *params, Vector normal, Texel nearby, int face,
                      Texel *total)
{
    int side = BLOCK_SIDE, x = 0, y = 0;
    float block_step = 2;
    /* The side of the grid in which a lane is done with the present block, and so with all inside it. */
    vi settled = isplat(UNSETTLED);
    NO_UNROLL
    for (;;) {
        vf u = place_on_face(isplat(x), block_step), v = place_on_face(isplat(y), block_step);
        vf nearness = rsqrt_of(vfma(u, u, vfma(v, v, 1)));
        vf cosine = dot_of(normal, point_on_cube(face, u, v)) * nearness;
        vf cell = nearness * (block_step * (1.f / BLOCK_SIDE));
        /* The squares of the distance and of the lobe's width. */
        vf reach = vfma(cosine, -2, 2 + 4 * params->alpha_squared);

        vi open = settled >= side, seen = open & (cosine > cell * -BLOCK_RADIUS);
        const GLOBAL float *block = cells_at(at, side / BLOCK_SIDE, face, y) + CELL_WORDS * x;
        /* Against `reach`, this is about a cell's error. A point cannot be half set, as what it stands for
         * can. */
        vi setting = cosine < cell * BLOCK_RADIUS;
        vf square = cell * cell, error = vfma(pick(setting, cell, 0), reach * 0.125f, square);
        vi fine = square <= pick(setting, HORIZON_CELL * HORIZON_CELL, reach * (params->fine * params->fine));
        vi coarse = (square > reach * (COARSEST * COARSEST)) |
                    (mask_not(fine) & is_telling(block, error, reach, nearby, *total, params->tolerance));
        vi splits = seen & coarse & (isplat(side) < at->in[0].shape.width);
        vi takes = seen & mask_not(splits);
        settled = ipick(open, ipick(splits, UNSETTLED, side), settled);
        if (any_lane(takes))
            *total = add_texel(*total, sum_block(at, normal, face, side, x, y, params->alpha_squared),
                               pick(takes, 1, 0));
        if (any_lane(splits)) {
            side *= 2, x *= 2, y *= 2, block_step *= 0.5f;
            continue;
        }
        while (x & y & 1)
            side /= 2, x /= 2, y /= 2, block_step *= 2;
        if (side == BLOCK_SIDE)
            return;
        y += x & 1;
        x ^= 1;
    }
}

LANE_FN void sky_prefilter(const Item *at, const PrefilterParams *params)
{
    vi x = imin(item_x(at), at->out[0].shape.width - 1);
    vf u = place_on_face(x, params->step);
    vf v = place_on_face(isplat(at->y), params->step);
    Vector normal = scaled(point_on_cube(params->face, u, v), nearness_of(u, v));
    Texel nearby = light_nearby(at, params, x);
    Texel total = no_texel();
    NO_UNROLL
    for (int face = 0; face < FACES; face++)
        add_face(at, params, normal, nearby, face, &total);

    Texel mean = add_texel(no_texel(), total, recip_fine(total.c[3]));
    mean.c[3] = at->in[3].shape.width ? load_texel(&at->in[3], at->x, at->y).c[0] : splat(1);
    store_texel(&at->out[0], at->x, at->y, from_sums(mean, params->meaning));
}
KERNEL(sky_prefilter, PrefilterParams)
