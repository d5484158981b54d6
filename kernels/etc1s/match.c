/* For each block, the selector of a list that costs least with the block's endpoint, in bits: its own, and
 * its error times the block's weight.
 *
 * Each texel becomes a place on the scale of the moves, so that the error of any selector is one dot product
 * of bytes. The place is that at which the two nearest paints differ in error as they really do, with
 * clamping and the texel's weight; the others are then only estimated, so whoever takes the answer checks it.
 *
 * The inputs are the texels; for each block its endpoint with its selector's number above that, and its
 * weight; and the list, a group in each row. */
#include "kernels/etc1s/paints.h"
#include "kernels/lanes/byte_rows.h"

/* Gives the places, row by row, and the squared error that one step of a selector's key stands for. */
LANE_FN vf etc1s_places(const Etc1sParams *params, const vu *texels, vi endpoint, vu *places, vi *least_key)
{
    const float inner = ETC1S_SMALL_MOVE, outer = ETC1S_LARGE_MOVE, middle = (inner + outer) * 0.5f;
    vf level[3] = {to_float(etc1s_red(endpoint)), to_float(etc1s_green(endpoint)),
                   to_float(etc1s_blue(endpoint))};
    vf moves[4], color[3], heaviest = splat(0);
    Etc1sBorder borders[3];
    etc1s_moves(etc1s_table(endpoint), moves);
    etc1s_borders(params, level, moves, borders);
    UNROLL
    for (int i = 0; i < 16; i++)
        heaviest = vmax(heaviest, etc1s_texel(params, texels[i], color));
    vf unit = moves[3] * moves[3] * heaviest *
              ((params->channels[0] + params->channels[1] + params->channels[2]) * 0.01f);
    vf per_unit = recip(unit);

    *least_key = isplat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vf scale = etc1s_texel(params, texels[i], color) * per_unit, beyond[3];
        UNROLL
        for (int k = 0; k < 3; k++)
            beyond[k] = etc1s_beyond(&borders[k], color, splat(1)) * scale;
        vi light = beyond[1] >= 0;
        vf near = vabs(beyond[1]) * (1.f / 6), far = pick(light, beyond[2], -beyond[0]);
        vf distance = pick((near > inner) | (far > 0), vmax(vfma(far, 1.f / 7, middle), inner), near);
        vi steps = round_int(vmin(distance * ETC1S_STEPS_A_MOVE, ETC1S_MIDDLE - 1));
        *least_key += imin(ETC1S_SMALL_MOVE * (ETC1S_SMALL_MOVE * ETC1S_STEPS_A_MOVE / 2 - steps),
                           ETC1S_LARGE_MOVE * (ETC1S_LARGE_MOVE * ETC1S_STEPS_A_MOVE / 2 - steps));
        vu place = as_vu(ETC1S_MIDDLE + ipick(light, steps, -steps)) << 8 * (i % 4);
        places[i / 4] = i % 4 ? places[i / 4] | place : place;
    }
    return unit * (2.f / ETC1S_STEPS_A_MOVE);
}

LANE_FN void etc1s_match(const Item *at, const Etc1sParams *params)
{
    vu texels[16], choice[2], places[4];
    load_block(&at->in[0], at, 1, texels);
    load_item(&at->in[1], at, 2, choice);
    vi own = as_vi(choice[0] >> ETC1S_ENDPOINT_BITS), best = own, least_key;
    vf bits_a_step =
        bits_float(choice[1]) *
        etc1s_places(params, texels, as_vi(choice[0] % ETC1S_ENDPOINT_CODES), places, &least_key);
    vf least = splat(ETC_HUGE);
    NO_UNROLL
    for (int number = 0; number < params->count; number++) {
        const GLOBAL Etc1sGroup *group = (const GLOBAL Etc1sGroup *)row_of(&at->in[2], number);
        if (!any_lane(least > group->bits))
            break;
        vi key = isplat(0x7fffffff);
        UNROLL
        for (int i = 0; i < ETC1S_GROUP; i++)
            key = imin(key, dot_of_rows(places, group->selectors[i].rows, ETC1S_GROUP) +
                                group->selectors[i].offset);
        vi selector = number * ETC1S_GROUP + (key & (ETC1S_GROUP - 1));
        vf bits = vfma(to_float((key >> 4) - least_key), bits_a_step,
                       pick(selector == own, group->own_bits, group->bits));
        best = ipick(bits < least, selector, best);
        least = vmin(bits, least);
    }
    vu word = as_vu(best);
    store_item(&at->out[0], at, 1, &word);
}
KERNEL(etc1s_match, Etc1sParams)
