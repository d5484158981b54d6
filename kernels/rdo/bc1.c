/* The search's part for the colour block of BC1 and BC3. The first end is the high one, unless there are
 * three colours. */
#include "kernels/bc/colour_decode.h"
#include "kernels/rdo/fit.h"
#include "kernels/rdo/search.h"

#define RESTARTS 9

LANE_FN RdoUnit rdo_unit(void)
{
    return (RdoUnit){.words = 2,
                     .channels = 3,
                     .side = 4,
                     .coarse = 1,
                     .tries = {4, 16, 2, 3},
                     .rows = 16,
                     .patterns = 384,
                     .variants = RESTARTS + 1};
}

LANE_FN vi has_three(const vu *unit)
{
    return (unit[0] & 0xffff) <= unit[0] >> 16;
}

/* Readers disagree about the black of three colours, and about whether BC3 has three at all. */
LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels)
{
    colour_decode(unit, COLOUR_OR_BLACK, 255, texels);
    vi agreed = (unit[1] & unit[1] >> 1 & (target->params->encode.black ? 0 : 0x55555555)) == 0;
    if (target->params->halved)
        agreed &= (unit[0] & 0xffff) == unit[0] >> 16;
    return pick(mask_not(has_three(unit)) | agreed, 0, RDO_REFUSED);
}

LANE_FN void read_ends(const vu *unit, vf *low, vf *high)
{
    vu ends = upick(has_three(unit), unit[0], unit[0] << 16 | unit[0] >> 16);
    EACH_CHANNEL (c) {
        low[c] = to_float(byte_of(channel_pair(ends, c), 0));
        high[c] = to_float(byte_of(channel_pair(ends, c), 2));
    }
}

LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places)
{
    RdoOutline outline = {.step = pick(has_three(unit), 0.5f, 1.f / 3)};
    outline.lends_ends = outline.lends_indices = isplat(0) == 0;
    read_ends(unit, outline.low, outline.high);
    /* Two bits for each index: its steps from the low end. */
    vu steps = upick(has_three(unit), 0x58, 0x63);
    EACH_TEXEL (target, i)
        places[i] = to_float(as_vi(steps >> 2 * (unit[1] >> 2 * i & 3) & 3)) * outline.step;
    return outline;
}

LANE_FN vu ends_for(const RdoBowl *bowl, vi three)
{
    vu ends = usplat(0);
    EACH_CHANNEL (c) {
        vu low, high;
        round_ends(bowl, c, c == 1 ? (RdoScale){63, 4.0625f, 63.f / 255} : (RdoScale){31, 8.25f, 31.f / 255},
                   &low, &high);
        ends |= upick(three, high << 16 | low, low << 16 | high) << (c == 0 ? 11 : c == 1 ? 5 : 0);
    }
    return ends;
}

LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit)
{
    vf places[16];
    rdo_outline(target, unit, places);
    RdoBowl bowl = bowl_for(target, places);
    unit[0] = ends_for(&bowl, has_three(unit));
}

LANE_FN void rdo_join(const RdoTarget *target, const vu *ends, vu *unit)
{
    unit[0] = ends[0];
}

/* A row of indices is one byte. This gives each the least error and price of all 256, so that cheap bytes are
 * chosen more often and grow cheaper still. */
LANE_FN void rdo_fit_indices(const RdoTarget *target, vu *unit)
{
    const GLOBAL int *prices = (const GLOBAL int *)ledger_of(target);
    vf low[4], high[4];
    read_ends(unit, low, high);
    RdoRuler ruler = ruler_between(target, low, high, splat(1));
    vi three = has_three(unit);
    vf places[4] = {pick(three, 0, 1), pick(three, 1, 0), pick(three, 0.5f, 2.f / 3),
                    pick(three, 1e5f, 1.f / 3)};
    vf scale = ruler.stiffness * recip(target->lambda) * (RDO_BIT >> 8);
    NO_UNROLL
    for (int row = 0; row < 4; row++) {
        vi costs[4][4], cheapest = isplat(1 << 30);
        UNROLL
        for (int x = 0; x < 4; x++) {
            vf place = place_by(&ruler, target->texels[4 * row + x]), errors[4];
            UNROLL
            for (int index = 0; index < 4; index++)
                errors[index] = (place - places[index]) * (place - places[index]);
            vf least = vmin(vmin(errors[0], errors[1]), vmin(errors[2], errors[3]));
            UNROLL
            for (int index = 0; index < 4; index++)
                costs[x][index] =
                    round_int(vmin((errors[index] - least) * scale * rdo_sight(target, 4 * row + x), RDO_BIT))
                    << 8;
        }
        NO_UNROLL
        for (int late = 0; late < 16; late++) {
            vi least = isplat(1 << 30);
            UNROLL
            for (int early = 0; early < 16; early++)
                least = imin(least, costs[0][early % 4] + costs[1][early / 4] + prices[16 * late + early]);
            cheapest = imin(cheapest, least + costs[2][late % 4] + costs[3][late / 4]);
        }
        unit[1] = unit[1] >> 8 | as_vu(cheapest) << 24;
    }
}

/* Places the texels as if each end lay a little further in or out, and fits ends to that. */
LANE_FN void restart(const RdoTarget *target, int way, vu *unit)
{
    vf low[4], high[4], places[16];
    read_ends(unit, low, high);
    RdoRuler ruler = ruler_between(target, low, high, splat(3));
    int shifts[2] = {way % 3 - 1, way / 3 - 1};
    float first = (float)shifts[0] * 0.4f, last = (float)shifts[1] * 0.4f;
    OVER_TEXELS (target, i) {
        vf place = place_by(&ruler, target->texels[i]);
        places[i] = vround(vclamp(vfma(place, 1 + (last - first) * (1.f / 3), first), 0, 3)) * (1.f / 3);
    }
    RdoBowl bowl = bowl_for(target, places);
    unit[0] = ends_for(&bowl, isplat(0) != 0);
}

/* The best ends so far, and then fresh ones. */
LANE_FN RdoMove rdo_vary(const RdoTarget *target, int variant, vu *unit)
{
    if (variant > 0)
        restart(target, variant - 1, unit);
    return RDO_FIT_INDICES;
}

LANE_FN void bc1_rdo(const Item *at, const RdoParams *params)
{
    vu room[RDO_ROOM(16)];
    rdo_search(at, params, room);
}
KERNEL(bc1_rdo, RdoParams)
