/* The search's part for one channel of BC3, BC4 or BC5. Its two bytes of ends are too few to borrow. */
#include "kernels/channel/bc4_layout.h"
#include "kernels/rdo/fit.h"
#include "kernels/rdo/search.h"

LANE_FN RdoUnit rdo_unit(void)
{
    return (RdoUnit){.words = 2, .channels = 1, .side = 4, .tries = {4, 0, 6}, .rows = 8, .patterns = 2048};
}

/* In steps from the first end; the codes for 0 and 255 have more than the ramp. */
LANE_FN vi steps_of(const vu *unit, vi last, int texel)
{
    vi code = as_vi(bc4_code(unit, texel) & 7);
    return ipick(code < 2, ipick(code == 0, 0, last), ipick(code > last, code, code - 1));
}

LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels)
{
    Bc4Ends ends = bc4_ends(unit, BC4_FULL);
    vi last = ipick(ends.falling, 7, 5);
    vf step = to_float(ends.second - ends.first) * pick(ends.falling, 256.f / 7, 256.f / 5);
    /* A source of 8 bits is compared with the rounded ramp. */
    int rounded = target->at->in[0].shape.texel_size == 4;
    vf start = to_float(ends.first * 256 + (rounded ? 128 : 0));
    EACH_TEXEL (target, i) {
        vi steps = steps_of(unit, last, i), value = round_int(vfma(to_float(steps), step, start));
        texels[i] =
            as_vu(ipick(steps > last, ipick(steps == 6, 0, 0xff00), value & (rounded ? 0xff00 : 0xffff)));
    }
    return splat(0);
}

/* The places of the codes for 0 and 255 are `outside` beyond the ramp's. */
LANE_FN void read_places(const vu *unit, float outside, vf *places)
{
    Bc4Ends ends = bc4_ends(unit, BC4_FULL);
    vi last = ipick(ends.falling, 7, 5);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi steps = steps_of(unit, last, i);
        vf place = vfma(to_float(steps), pick(ends.falling, -1.f / 7, 1.f / 5), pick(ends.falling, 1, 0));
        places[i] = pick(steps > last, pick(steps == 6, 0, 1) + outside, vmax(place, 0));
    }
}

LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places)
{
    Bc4Ends ends = bc4_ends(unit, BC4_FULL);
    read_places(unit, 0, places);
    return (RdoOutline){{to_float(imin(ends.first, ends.second))},
                        {to_float(imax(ends.first, ends.second))},
                        pick(ends.falling, 1.f / 7, 1.f / 5),
                        isplat(0) == 0,
                        isplat(0) == 0};
}

LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit)
{
    vf places[16];
    vu low, high;
    read_places(unit, -2, places);
    RdoBowl bowl = bowl_for(target, places);
    round_ends(&bowl, 0, (RdoScale){255, 1, 1}, &low, &high);
    unit[0] =
        (unit[0] & ~0xffffU) | upick(bc4_ends(unit, BC4_FULL).falling, low << 8 | high, high << 8 | low);
}

RDO_NEVER_FITS_INDICES
RDO_NEVER_JOINS
RDO_NEVER_VARIES

LANE_FN void bc4_rdo(const Item *at, const RdoParams *params)
{
    vu room[RDO_ROOM(16)];
    rdo_search(at, params, room);
}
KERNEL(bc4_rdo, RdoParams)
