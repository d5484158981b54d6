/* The search's part for ETC2's alpha. Its two bytes of ends are too few to borrow. */
#include "kernels/channel/eac_layout.h"
#include "kernels/rdo/search.h"

LANE_FN RdoUnit rdo_unit(void)
{
    return (RdoUnit){.words = 2, .channels = 1, .side = 4, .tries = {4, 0, 4}, .rows = 8, .patterns = 1024};
}

LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels)
{
    vi values[16];
    eac_decode_alpha(unit, values);
    EACH_TEXEL (target, i)
        texels[i] = as_vu(values[i] << 8);
    return splat(0);
}

LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places)
{
    vi offsets[16], reach = lookup16(eac_tables, byte_of(unit[0], 1) & 15) >> 12;
    eac_expand(unit, isplat(0), isplat(1), -16, 16, offsets);
    OVER_TEXELS (target, i)
        places[i] = to_float(offsets[i] + reach + 1) * recip(to_float(2 * reach + 1));
    vi base = byte_of(unit[0], 0), multiplier = eac_multiplier(unit);
    return (RdoOutline){{to_float(base - (reach + 1) * multiplier)},
                        {to_float(base + reach * multiplier)},
                        splat(1.f / 7),
                        isplat(0) == 0,
                        isplat(0) == 0};
}

/* Least squares for each table in turn. */
LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit)
{
    vf least = splat(RDO_REFUSED);
    vu tried[2] = {unit[0], unit[1]};
    NO_UNROLL
    for (uint table = 0; table < 16; table++) {
        vi offsets[16];
        tried[0] = (tried[0] & ~0xffffU) | table << 8;
        eac_expand(tried, isplat(0), isplat(1), -16, 16, offsets);
        vf sum = splat(0), squares = splat(0), shared = splat(0);
        EACH_TEXEL (target, i) {
            sum += to_float(offsets[i]);
            squares = vfma(to_float(offsets[i]), to_float(offsets[i]), squares);
            shared = vfma(to_float(offsets[i]), rdo_sample(target->texels[i], 0) - target->mean[0], shared);
        }
        vf spread = vfma(sum * (-1.f / 16), sum, squares) + 0.01f;
        vf multiplier = vround(vclamp(shared * recip(spread), 1, 15));
        vf ideal = vfma(sum * (-1.f / 16), multiplier, target->mean[0]), base = vround(vclamp(ideal, 0, 255));
        vf error =
            vfma(multiplier, vfma(multiplier, spread, -2 * shared), 16 * (base - ideal) * (base - ideal));
        unit[0] = upick(error < least, tried[0] | as_vu(to_int(multiplier) << 12 | to_int(base)), unit[0]);
        least = vmin(error, least);
    }
}

RDO_NEVER_FITS_INDICES
RDO_NEVER_JOINS
RDO_NEVER_VARIES

LANE_FN void eac_rdo(const Item *at, const RdoParams *params)
{
    vu room[RDO_ROOM(16)];
    rdo_search(at, params, room);
}
KERNEL(eac_rdo, RdoParams)
