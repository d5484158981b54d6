/* The search's part for ASTC of every size. A block keeps its lender's mode, so the endpoints in its first
 * bytes or the weights in its last stay where they are. Fitting is the encoder's. in[1] holds the
 * AstcAllTables. */
#include "kernels/astc/endpoints.h"
#include "kernels/astc/pack.h"
#include "kernels/astc/unpack.h"
#include "kernels/astc/weights.h"
#include "kernels/rdo/search.h"

/* As in the encoder. */
#define KERNEL_MOST_REGISTERS 128

/* One block, opened. */
typedef struct {
    Source source;
    Trial trial;
    Draft draft;
    System system;
    vi legal;    /* a mask; any other block is taken for its one colour */
    int current; /* it is the unit that was fitted last, which is decoded next */
} Opened;

LANE_FN RdoUnit rdo_unit(void)
{
    return (RdoUnit){.words = 4, .channels = 4, .tries = {1, 3, 2}, .rows = 7, .patterns = 512};
}

/* Of blocks that the encoder writes: three partitions at most, or two planes. */
RDO_CALL void open_block(const vu *unit, Opened *opened)
{
    const Source *source = &opened->source;
    Header header = read_header(source->tables, unit);
    vu ends[8];
    read_colours(source->tables, &header, unit, ends);
    UNROLL
    for (int k = 0; k < MOST_PARTITIONS; k++)
        opened->draft.stored[k] = (Stored){ends[2 * k], ends[2 * k + 1]};
    vi legal = opened->legal = header.legal, head = as_vi(unit[0]);
    vi mixed = (header.partitions > 1) & ((head >> 23 & 3) != 0), channel = isplat(NO_CHANNEL);
    EACH_CHANNEL (c)
        channel = ipick(legal & (header.second_plane == 255U << 8 * c), c, channel);
    Trial trial = opened->trial = trial_of(
        source, (Choice){splat(0), ipick(legal, head, source->search->plain_mode) & 2047,
                         ipick(legal & (header.partitions > 1), header.pattern, 0), channel,
                         ipick(legal, (header.formats & (MIXED - 1)) | ipick(mixed, MIXED, 0), GREY)});

    vi weights[ASTC_MOST_WEIGHTS], planes = ipick(trial.dual, 2, 1);
    vi count = trial.across.nodes * trial.down.nodes * planes;
    read_weights(source->tables, lookup(source->tables->modes, trial.choice.mode), count, unit, weights);
    EACH_NODE (source, &trial, at) {
        vi node = (row * trial.across.nodes + column) * planes;
        vu both = as_vu(own_element(weights, imin(node, count - 1)));
        opened->draft.nodes.planes[0].bytes[at] = both & 255;
        opened->draft.nodes.planes[1].bytes[at] = both >> 8 & 255;
    }
    mark_partitions(source, &trial, &opened->draft);
    NO_UNROLL
    for (int plane = 0; plane < trial.planes; plane++)
        infill_plane(source, &trial, plane, &opened->system, &opened->draft);
}

LANE_FN vf rdo_decode(const RdoTarget *target, const vu *unit, vu *texels)
{
    Opened *opened = target->own;
    if (!opened->current)
        open_block(unit, opened);
    opened->current = 0;
    NO_UNROLL
    for (int i = 0; i < opened->source.count; i++)
        texels[i] = draft_texel(&opened->source, &opened->trial, &opened->draft, i);
    return pick(opened->trial.choice.pattern == 0, 0, UNSHARED_BITS);
}

LANE_FN RdoOutline rdo_outline(const RdoTarget *target, const vu *unit, vf *places)
{
    Opened *opened = target->own;
    open_block(unit, opened);
    vi single = opened->trial.choice.pattern == 0;
    RdoOutline outline = {.step = levels_of(opened->trial.weight_range).step * (1.f / 64),
                          .lends_ends = single,
                          .lends_indices = single & opened->legal};
    EACH_CHANNEL (c) {
        outline.low[c] = rdo_sample(opened->draft.stored[0].low, c);
        outline.high[c] = rdo_sample(opened->draft.stored[0].high, c);
    }
    NO_UNROLL
    for (int i = 0; i < opened->source.count; i++)
        places[i] = to_float(from_byte(opened->draft.weights[0].bytes[i])) * (1.f / 64);
    return outline;
}

/* Replaces the unit's bits from `first` up to `end`. */
LANE_FN void splice(vu *unit, const vu *bits, vi first, vi end)
{
    EACH_WORD (w) {
        vu below[2];
        UNROLL
        for (int i = 0; i < 2; i++) {
            vi count = iclamp((i ? end : first) - 32 * w, 0, 32);
            below[i] = upick(count == 32, ~0U, low_bits(usplat(~0U), count & 31));
        }
        unit[w] ^= (unit[w] ^ bits[w]) & below[1] & ~below[0];
    }
}

LANE_FN vi weights_start(const Opened *opened)
{
    return 128 - ASTC_MODE_BITS(lookup(opened->source.tables->modes, opened->trial.choice.mode));
}

LANE_FN void rdo_fit_indices(const RdoTarget *target, vu *unit)
{
    Opened *opened = target->own;
    const Source *source = &opened->source;
    const Trial *trial = &opened->trial;
    open_block(unit, opened);
    NO_UNROLL
    for (int k = 0; k < trial->partitions; k++)
        read_stored(source, &opened->draft.stored[k], &opened->draft.ends[k]);
    fit_weights(source, trial, FOR_OTHER_ENDS, 1, &opened->system, &opened->draft);
    vu stream[4] = {usplat(0), usplat(0), usplat(0), usplat(0)}, bits[4];
    pack_weights(source, trial, &opened->draft.nodes, stream);
    reverse_block(stream, bits);
    splice(unit, bits, ipick(opened->legal, weights_start(opened), 128), isplat(128));
    opened->current = 1;
}

LANE_FN void rdo_fit_ends(const RdoTarget *target, vu *unit)
{
    Opened *opened = target->own;
    const Trial *trial = &opened->trial;
    open_block(unit, opened);
    Stored one_colour = opened->draft.stored[0];
    fit_endpoints(&opened->source, trial, 0, 1, &opened->draft);
    vu bits[4] = {usplat(0), usplat(0), usplat(0), usplat(0)};
    pack_endpoints(&opened->source, trial, opened->draft.stored, bits);
    opened->draft.stored[0] = pick_stored(opened->legal, &opened->draft.stored[0], &one_colour);
    vi partitions = partitions_of(trial->choice.pattern), first = ipick(partitions == 1, 17, 29);
    vi end =
        weights_start(opened) + first - header_bits(partitions, trial->choice.formats >= MIXED, trial->dual);
    push_field(bits, 4, first, usplat(0));
    splice(unit, bits, first, ipick(opened->legal, end, first));
    opened->current = 1;
}

RDO_NEVER_JOINS
RDO_NEVER_VARIES

LANE_FN void astc_rdo(const Item *at, const RdoParams *params)
{
    vu room[RDO_ROOM(ASTC_MOST_TEXELS)];
    Texel texels[ASTC_MOST_TEXELS];
    Opened opened;
    RdoTarget target = rdo_target(at, params, room);
    NO_UNROLL
    for (int i = 0; i < rdo_count(&target); i++)
        texels[i].word = target.texels[i];
    const GLOBAL AstcAllTables *tables = (const GLOBAL AstcAllTables *)at->in[1].data;
    opened.source =
        source_of(tables, (AstcFootprint){params->block_width, params->block_height, params->srgb},
                  &params->encode, summary_of(texels, rdo_count(&target)), texels);
    opened.current = 0;
    clear_nodes(&opened.source, &opened.draft.nodes);
    target.own = &opened;
    rdo_record(&target, rdo_choose(&target));
}
KERNEL(astc_rdo, RdoParams)
