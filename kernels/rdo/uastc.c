/* The search's part for UASTC. A block with one line is refitted in its own mode; the others are only kept,
 * or repeated whole. Trials carry their lender's hints, and the unit that is chosen gets its own. */
#include "kernels/rdo/fit.h"
#include "kernels/rdo/search.h"
#include "kernels/uastc/pack.h"
#include "kernels/uastc/to_etc.h"

/* The modes of a fresh line, with indices of 4, 3 and 2 bits: for opaque blocks, and for the rest. */
#define FRESH_LINES 3
TABLE int fresh_modes[FRESH_LINES][2] = {{0, 10}, {5, 12}, {1, 14}};

LANE_FN RdoUnit rdo_unit(void)
{
    return (RdoUnit){.words = 4,
                     .channels = 4,
                     .side = 4,
                     .anchored = 1,
                     .tries = {1, 4, 1, 1},
                     .rows = 10,
                     .patterns = 768,
                     .variants = FRESH_LINES + 1};
}

RDO_CALL void unpack(const vu *unit, UastcBlock *block)
{
    *block = uastc_unpack(unit);
}

LANE_FN vi has_one_line(const UastcMode *mode)
{
    return (UASTC_SUBSETS(mode->row) == 1) & (mode->number != UASTC_SOLID);
}

/* Where the mask holds. The hints stay. */
RDO_CALL void repack(const UastcBlock *block, vi mask, vu *unit)
{
    vu words[4];
    uastc_pack(block, words);
    words[0] |= low_bits(unit[0], uastc_hints_end(block->mode.row));
    EACH_WORD (w)
        unit[w] = upick(mask, words[w], unit[w]);
}

/* A solid block stays one, since only its hints can give ETC1 the nearest colour. */
LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels)
{
    UastcBlock block;
    unpack(unit, &block);
    uastc_texels(&block, texels);
    vu differences = usplat(0);
    EACH_TEXEL (target, i)
        differences |= target->texels[i] ^ target->texels[0];
    return pick((differences == 0) & (block.mode.number != UASTC_SOLID), RDO_REFUSED, 0);
}

LANE_FN RdoOutline outline_of(const UastcBlock *block, vf *places)
{
    vi lends = has_one_line(&block->mode), stride = lookup8(uastc_strides, block->mode.index_bits);
    RdoOutline outline = {.step = to_float(stride) * 0x1p-14f, .lends_ends = lends, .lends_indices = lends};
    EACH_CHANNEL (c) {
        outline.low[c] = to_float(byte_of(block->ends[0], c));
        outline.high[c] = to_float(byte_of(block->ends[1], c));
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        places[i] =
            to_float(uastc_weight(byte_of(block->indices[0].rows[i / 4], i % 4), stride)) * (1.f / 64);
    return outline;
}

LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places)
{
    UastcBlock block;
    unpack(unit, &block);
    return outline_of(&block, places);
}

LANE_FN void rdo_fit_indices(const RdoTarget *target, vu *unit)
{
    UastcBlock block;
    vf places[16];
    unpack(unit, &block);
    RdoOutline outline = outline_of(&block, places);
    vf last = to_float((isplat(1) << block.mode.index_bits) - 1), gap = uastc_gap(block.mode.index_bits);
    RdoRuler ruler = ruler_between(target, outline.low, outline.high, vmax(last + gap, 1));
    block.indices[0] = same_bytes(usplat(0));
    EACH_TEXEL (target, i) {
        vf index = uastc_close_gap(place_by(&ruler, target->texels[i]), last, gap);
        block.indices[0].rows[i / 4] |= as_vu(round_int(vclamp(index, 0, i == 0 ? vfloor(last * .5f) : last)))
                                        << 8 * (i % 4);
    }
    repack(&block, outline.lends_ends, unit);
}

LANE_FN void set_ends(const RdoBowl *bowl, UastcBlock *block)
{
    UastcRange range = uastc_range(UASTC_RANGE(block->mode.row));
    vf lean = bowl->both * recip(bowl->highs);
    block->ends[0] = block->ends[1] = usplat(0);
    EACH_CHANNEL (c) {
        vf low = uastc_snap(&range, bowl->low[c]),
           high = uastc_snap(&range, vfma(bowl->low[c] - low, lean, bowl->high[c]));
        block->ends[0] |= as_vu(round_int(low)) << 8 * c;
        block->ends[1] |= as_vu(round_int(high)) << 8 * c;
    }
}

LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit)
{
    UastcBlock block;
    vf places[16];
    unpack(unit, &block);
    RdoOutline outline = outline_of(&block, places);
    RdoBowl bowl = bowl_for(target, places);
    set_ends(&bowl, &block);
    repack(&block, outline.lends_indices, unit);
}

/* Only within one mode do the indices start at the same bit. */
LANE_FN void rdo_join(const RdoTarget *target, const vu *ends, vu *unit)
{
    vu bits[4] = {unit[0], unit[1], unit[2], unit[3]};
    UastcMode mode = uastc_take_mode(bits);
    UastcCoding coding = uastc_coding(&mode);
    vi joins = has_one_line(&mode) & (low_bits(unit[0] ^ ends[0], UASTC_CODE_BITS(mode.row)) == 0);
    vi length =
        ipick(joins, uastc_hints_end(mode.row) + coding.digit_bits + 2 * mode.channels * coding.bits, 0);
    EACH_WORD (w) {
        vu apart = unit[w] ^ ends[w];
        unit[w] ^= upick(length >= 32 * w + 32, apart, low_bits(apart, iclamp(length - 32 * w, 0, 31)));
    }
}

/* The block's own line at each depth. Last, the best so far gets its ends fitted once more. */
LANE_FN RdoMove rdo_vary(const RdoTarget *target, int variant, vu *unit)
{
    if (variant == FRESH_LINES)
        return RDO_FIT_ENDS;
    vu in_all = target->texels[0];
    EACH_TEXEL (target, i)
        in_all &= target->texels[i];
    vi number = ipick(in_all >> 24 == 255, fresh_modes[variant][0], fresh_modes[variant][1]);
    UastcBlock block = {uastc_mode(number, isplat(0))};
    RdoBowl bowl = fresh_line(target, splat(0));
    set_ends(&bowl, &block);
    unit[0] = usplat(0);
    repack(&block, isplat(0) == 0, unit);
    return RDO_FIT_INDICES;
}

LANE_FN void uastc_rdo(const Item *at, const RdoParams *params)
{
    vu room[RDO_ROOM(16)];
    RdoTarget target = rdo_target(at, params, room);
    Offering best = rdo_choose(&target);
    UastcBlock block;
    unpack(best.unit, &block);
    vi row = block.mode.row;
    vu hints = uastc_etc_bits(target.texels, &block, (UastcHinting){0}, &params->encode);
    best.unit[0] ^= upick((block.mode.number == UASTC_SOLID) | is_plain(&target, best.unit), 0,
                          low_bits(best.unit[0], uastc_hints_end(row)) ^ (as_vu(UASTC_CODE(row)) | hints));
    rdo_record(&target, best);
}
KERNEL(uastc_rdo, RdoParams)
