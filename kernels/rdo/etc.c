/* The search's part for the colour block of ETC1 and ETC2. The head holds the ends and the tail the indices.
 * Ends are fitted in the two modes of ETC1 alone, so they suit both formats. */
#include "kernels/etc/decode.h"
#include "kernels/etc/pack.h"
#include "kernels/rdo/fit.h"
#include "kernels/rdo/search.h"

LANE_FN RdoUnit rdo_unit(void)
{
    return (RdoUnit){.words = 2,
                     .channels = 3,
                     .side = 4,
                     .tries = {6, 8, 2, 4},
                     .rows = 12,
                     .patterns = 512,
                     .variants = 2};
}

LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels)
{
    etc_decode_color(unit, target->params->one_bit_alpha, texels);
    vu changes = usplat(0);
    EACH_TEXEL (target, i)
        changes |= texels[i] ^ target->texels[i];
    return pick((changes & (target->params->one_bit_alpha ? ETC_OPAQUE : 0)) == 0, 0, RDO_REFUSED);
}

/* From the darkest paint to the brightest. */
LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places)
{
    vu paints[4][4], texels[16];
    vi planar = etc_palettes(swap_bytes(unit[0]), target->params->one_bit_alpha, paints);
    rdo_decode(target, unit, texels);
    vu ends[2] = {texels[0], texels[0]};
    UNROLL
    for (int i = 0; i < 8; i++) {
        vu paint = upick(planar, texels[i / 2 % 2 * 12 + i % 2 * 3], paints[i / 4 * 3][i % 4]);
        vi luma = add_small_products(isplat(0), paint, usplat(ETC_GREY));
        ends[0] = upick(luma < add_small_products(isplat(0), ends[0], usplat(ETC_GREY)), paint, ends[0]);
        ends[1] = upick(luma > add_small_products(isplat(0), ends[1], usplat(ETC_GREY)), paint, ends[1]);
    }
    RdoOutline outline = {
        .step = splat(0.3f), .lends_ends = isplat(0) == 0, .lends_indices = mask_not(planar)};
    EACH_CHANNEL (c) {
        outline.low[c] = rdo_sample(ends[0], c);
        outline.high[c] = rdo_sample(ends[1], c);
    }
    RdoRuler ruler = ruler_between(target, outline.low, outline.high, splat(1));
    OVER_TEXELS (target, i)
        places[i] = vclamp(place_by(&ruler, texels[i]), 0, 1);
    return outline;
}

LANE_FN void rdo_fit_indices(const RdoTarget *target, vu *unit)
{
    int one_bit_alpha = target->params->one_bit_alpha;
    vu paints[4][4], tail = usplat(0);
    vi planar = etc_palettes(swap_bytes(unit[0]), one_bit_alpha, paints);
    OVER_TEXELS (target, i) {
        vu texel = target->texels[i];
        texel = one_bit_alpha ? upick(texel >> 24 == 0, 0, texel) : texel | ETC_OPAQUE;
        vi nearest = isplat(1 << 30);
        UNROLL
        for (int index = 0; index < 4; index++) {
            vu apart = byte_distances(texel, paints[etc_quarter(i)][index]);
            nearest = imin(nearest, (add_squares(as_vi(apart >> 24 << 16), apart) << 2) | index);
        }
        tail |= (as_vu(nearest & 1) | as_vu(nearest & 2) << 15) << etc_place(i);
    }
    unit[1] = upick(planar, unit[1], swap_bytes(tail));
}

/* Sums over some texels: of their colours, and of those with a small and with a large move. */
typedef struct {
    vf colour[3];
    vf masses[2], signs[2], lumas[2]; /* the last two with the move's sign */
} Moves;

typedef struct {
    vf colour[3], error;
    vi table;
} HalfFit;

LANE_FN Moves moves_in(const RdoTarget *target, vu tail, int quarter)
{
    Moves moves = {{splat(0)}};
    UNROLL
    for (int n = 0; n < 4; n++) {
        int i = etc_texel_in(quarter, n);
        vf share = rdo_sight(target, i) + 1e-3f, luma = splat(0);
        vf sign = pick((tail & 0x10000U << etc_place(i)) != 0, -share, share);
        EACH_CHANNEL (c) {
            moves.colour[c] = vfma(share, rdo_sample(target->texels[i], c), moves.colour[c]);
            luma = vfma(target->weights[c], rdo_sample(target->texels[i], c), luma);
        }
        UNROLL
        for (int large = 0; large < 2; large++) {
            vi here = (tail >> etc_place(i) & 1) == (uint)large;
            moves.masses[large] += pick(here, share, 0);
            moves.signs[large] += pick(here, sign, 0);
            moves.lumas[large] += pick(here, sign * luma, 0);
        }
    }
    return moves;
}

/* The table and the base of two quarters. The error leaves out the texels' own squares. */
LANE_FN HalfFit fit_half(const RdoTarget *target, const Moves *a, const Moves *b)
{
    vf masses[2] = {a->masses[0] + b->masses[0], a->masses[1] + b->masses[1]};
    vf mass = masses[0] + masses[1], per_mass = recip_fine(mass), mean[3], luma = splat(0),
       explained = splat(0);
    EACH_CHANNEL (c) {
        mean[c] = (a->colour[c] + b->colour[c]) * per_mass;
        luma = vfma(target->weights[c], mean[c], luma);
        explained = vfma(target->weights[c] * mass * mean[c], mean[c], explained);
    }
    HalfFit best = {.error = splat(RDO_REFUSED)};
    NO_UNROLL
    for (int table = 0; table < 8; table++) {
        float small = (float)etc_small[table], large = (float)etc_large[table];
        vf sum = vfma(a->signs[0] + b->signs[0], small, (a->signs[1] + b->signs[1]) * large);
        vf squares = vfma(masses[0], small * small, masses[1] * (large * large));
        vf shared = vfma(a->lumas[0] + b->lumas[0], small, (a->lumas[1] + b->lumas[1]) * large);
        vf error = vfma(3, vfma(-sum * per_mass, sum, squares), -2 * vfma(-luma, sum, shared)), base[3];
        EACH_CHANNEL (c) {
            base[c] = vfma(-sum, per_mass, mean[c]);
            vf miss = vfloor(vround(vclamp(base[c], 0, 255) * (31.f / 255)) * 8.25f) - base[c];
            error = vfma(miss * (mass * target->weights[c]), miss, error);
        }
        EACH_CHANNEL (c)
            best.colour[c] = pick(error < best.error, base[c], best.colour[c]);
        best.table = ipick(error < best.error, table, best.table);
        best.error = vmin(error, best.error);
    }
    best.error -= explained;
    return best;
}

LANE_FN vu levels_for(const HalfFit *fit, float top)
{
    vu levels = usplat(0);
    EACH_CHANNEL (c)
        levels = levels << 8 | as_vu(round_int(vclamp(fit->colour[c], 0, 255) * (top * (1.f / 255))));
    return levels;
}

LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit)
{
    Moves quarters[4];
    NO_UNROLL
    for (int quarter = 0; quarter < 4; quarter++)
        quarters[quarter] = moves_in(target, swap_bytes(unit[1]), quarter);
    EtcBest best = {swap_bytes(unit[0]), splat(RDO_REFUSED)};
    NO_UNROLL
    for (int flip = 0; flip < 2; flip++) {
        HalfFit first = fit_half(target, &quarters[0], &quarters[2 - flip]);
        HalfFit second = fit_half(target, &quarters[1 + flip], &quarters[3]);
        vi close = etc_in_range(levels_for(&first, 31), levels_for(&second, 31));
        vu head = etc_halves_head(upick(close, levels_for(&first, 31), levels_for(&first, 15)),
                                  upick(close, levels_for(&second, 31), levels_for(&second, 15)), first.table,
                                  second.table, close);
        /* Four bits a channel add about this much, and one-bit alpha has no such mode. */
        vf coarse = pick(close, 0, target->params->one_bit_alpha ? RDO_REFUSED : 900);
        etc_keep(&best, first.error + second.error + coarse, head | (uint)flip);
    }
    unit[0] = swap_bytes(best.head);
}

LANE_FN void rdo_join(const RdoTarget *target, const vu *ends, vu *unit)
{
    unit[0] = ends[0];
}

LANE_FN RdoMove rdo_vary(const RdoTarget *target, int variant, vu *unit)
{
    return variant == 0 ? RDO_FIT_INDICES : RDO_FIT_ENDS;
}

LANE_FN void etc_rdo(const Item *at, const RdoParams *params)
{
    vu room[RDO_ROOM(16)];
    rdo_search(at, params, room);
}
KERNEL(etc_rdo, RdoParams)
