/* The search's part for BC7. Whatever is fitted is in mode 6, whose ends and indices have eight bytes each,
 * and whose sixteen levels let one line serve many blocks. Other modes are only kept, or repeated whole. */
#include "kernels/bptc/decode.h"
#include "kernels/rdo/fit.h"
#include "kernels/rdo/search.h"

#define MODE_6 64U
#define FRESH_LINES 3

LANE_FN RdoUnit rdo_unit(void)
{
    return (RdoUnit){.words = 4,
                     .channels = 4,
                     .side = 4,
                     .anchored = 1,
                     .tries = {2, 6, 2, 2},
                     .rows = 12,
                     .patterns = 768,
                     .variants = FRESH_LINES + 1};
}

LANE_FN vi in_mode_6(const vu *unit)
{
    return (unit[0] & 127) == MODE_6;
}

LANE_FN vu end_of(const vu *unit, int end, int c)
{
    return get_field(unit, 7 + 14 * c + 7 * end, 7) << 1 | get_field(unit, 63 + end, 1);
}

/* Of 64. */
LANE_FN vi weight_of(const vu *unit, int texel)
{
    vu index = texel == 0 ? unit[2] >> 1 & 7 : unit[2 + texel / 8] >> 4 * (texel % 8) & 15;
    return as_vi(as_vu(hmul_round(as_vh(index << 3), hsplat(17476))));
}

LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels)
{
    if (!all_lanes(in_mode_6(unit))) {
        decode_bc7(unit, texels);
        return pick(in_mode_6(unit), 0, UNSHARED_BITS);
    }
    vu ends[2] = {usplat(0), usplat(0)};
    UNROLL
    for (int i = 0; i < 8; i++)
        ends[i / 4] |= end_of(unit, i / 4, i % 4) << 8 * (i % 4);
    EACH_TEXEL (target, i) {
        vh weights = hpack(weight_of(unit, i), weight_of(unit, i));
        texels[i] = interpolate_pair(ends[0], ends[1], weights) |
                    interpolate_pair(ends[0] >> 8, ends[1] >> 8, weights) << 8;
    }
    return splat(0);
}

LANE_FN void read_ends(const vu *unit, vf *low, vf *high)
{
    EACH_CHANNEL (c) {
        low[c] = to_float(as_vi(end_of(unit, 0, c)));
        high[c] = to_float(as_vi(end_of(unit, 1, c)));
    }
}

/* Any eight bytes will do as indices. */
LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places)
{
    RdoOutline outline = {
        .step = splat(1.f / 15), .lends_ends = in_mode_6(unit), .lends_indices = isplat(0) == 0};
    read_ends(unit, outline.low, outline.high);
    EACH_TEXEL (target, i)
        places[i] = to_float(weight_of(unit, i)) * (1.f / 64);
    return outline;
}

LANE_FN void rdo_fit_indices(const RdoTarget *target, vu *unit)
{
    vf low[4], high[4];
    read_ends(unit, low, high);
    RdoRuler ruler = ruler_between(target, low, high, splat(15));
    unit[0] = (unit[0] & ~127U) | MODE_6;
    unit[2] &= 1;
    unit[3] = usplat(0);
    EACH_TEXEL (target, i) {
        vu index = as_vu(round_int(vclamp(place_by(&ruler, target->texels[i]), 0, i == 0 ? 7.f : 15.f)));
        unit[2 + i / 8] |= index << (i == 0 ? 1 : 4 * (i % 8));
    }
}

/* An end keeps its parity, unless its alpha needs the other to be opaque or clear. */
LANE_FN void write_ends(const RdoBowl *bowl, vu *unit)
{
    vu parities[2];
    UNROLL
    for (int end = 0; end < 2; end++) {
        vf alpha = end ? bowl->high[3] : bowl->low[3];
        parities[end] = upick(alpha > 254.5f, 1, upick(alpha < 0.5f, 0, get_field(unit, 63 + end, 1)));
    }
    unit[0] = usplat(MODE_6);
    unit[1] = parities[0] << 31;
    unit[2] = (unit[2] & ~1U) | parities[1];
    EACH_CHANNEL (c) {
        vu low, high;
        round_ends(bowl, c,
                   (RdoScale){127, 2, 0.5f, {to_float(as_vi(parities[0])), to_float(as_vi(parities[1]))}},
                   &low, &high);
        put_field(unit, 7 + 14 * c, 14, low | high << 7);
    }
}

LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit)
{
    vf places[16];
    rdo_outline(target, unit, places);
    RdoBowl bowl = bowl_for(target, places);
    write_ends(&bowl, unit);
}

LANE_FN void rdo_join(const RdoTarget *target, const vu *ends, vu *unit)
{
    unit[0] = ends[0];
    unit[1] = ends[1];
    unit[2] = (unit[2] & ~1U) | (ends[2] & 1);
}

/* The block's own line, with steps of at least 0, 1.5 and 3 times the root of lambda. Last, the best so far
 * gets its ends fitted once more. */
LANE_FN RdoMove rdo_vary(const RdoTarget *target, int variant, vu *unit)
{
    if (variant == FRESH_LINES)
        return RDO_FIT_ENDS;
    vf step = target->lambda * rsqrt_of(target->lambda) * (1.5f * (float)variant);
    RdoBowl bowl = fresh_line(target, 15 * step);
    write_ends(&bowl, unit);
    return RDO_FIT_INDICES;
}

LANE_FN void bc7_rdo(const Item *at, const RdoParams *params)
{
    vu room[RDO_ROOM(16)];
    rdo_search(at, params, room);
}
KERNEL(bc7_rdo, RdoParams)
