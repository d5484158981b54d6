/* The ASTC encoder, for every block size and level. in[0] holds the texels, and in[1] the AstcAllTables.
 *
 * It finds a block's likely shapes: one line, a second plane, and patterns of two and three partitions
 * (shapes.h). It predicts the error of every mode for each (predict.h, modes.h), and encodes the best few of
 * all those (contest.h). Lanes take the same steps with candidates of their own. A step is skipped when no
 * lane wants it, and changes nothing for a lane that does not.
 *
 * Few blocks want the long steps, but one is enough to hold up its lanes. So a first pass predicts the shapes
 * without partitions, and a second sorts the blocks by what that leaves to do. The third encodes the
 * intricate ones. The last encodes the rest, which are most, with half the code. */
#include "kernels/astc/contest.h"
#include "kernels/astc/pack.h"
#include "kernels/astc/plan.h"

/* A lane mostly waits for its arrays, so a GPU gains more from twice the lanes than from more registers. */
#define KERNEL_MOST_REGISTERS 128
#define KERNEL_GROUP_COLUMNS 64

LANE_FN const GLOBAL AstcAllTables *tables_at(const Item *at)
{
    return (const GLOBAL AstcAllTables *)at->in[1].data;
}

/* Writes the plans, and their keys to out[1]. */
LANE_FN void astc_encode_plan(const Item *at, const AstcParams *params)
{
    Texel texels[ASTC_MOST_TEXELS];
    Shortlist list;
    Forecast forecast;
    AstcEffort effort = params->effort;
    AstcFootprint footprint = params->footprint;
    fetch_texels(at, item_x(at), footprint.width, footprint.height, texels);
    Head head = {summary_of(texels, footprint.width * footprint.height)};
    Source source = source_of(tables_at(at), footprint, &params->encode, head.summary, texels);
    Moments whole = moments_of_block(&source);
    UNROLL
    for (int c = 0; c < 4; c++)
        head.flat_error = vfma(whole.products[product(c, c)], source.weights[c], head.flat_error);
    vi busy = head.flat_error != 0;
    head.channel = list_lines(&source, &whole, effort, busy, &forecast, &list);
    /* A flat block gets a mode too, so that its lane can go along. */
    list.names[0] = ipick(busy, list.names[0], source.search->plain_mode);
    store_plan(at, head, effort.trials, &list);
    vu key = as_vu(ipick(busy, sort_key(&source, effort, &list), 0));
    store_item(&at->out[1], at, 1, &key);
}
KERNEL(astc_encode_plan, AstcParams)

/* Lists each row's columns by their keys in in[0], the highest first. An item lists those of one key. An
 * entry has the column in its low three bytes, and the key above. */
LANE_FN void astc_encode_sort(const Item *at, const NoParams *params)
{
    const GLOBAL int *keys = (const GLOBAL int *)row_of(&at->in[0], at->y);
    vi own = item_x(at), place = isplat(0);
    BY_SIXTEENS
    for (int x = 0; x < at->in[0].shape.width; x++)
        place -= mask_bits(keys[x] > own);
    BY_SIXTEENS
    for (int x = 0; x < at->in[0].shape.width; x++) {
        int key = keys[x];
        if (any_lane(key == own))
            row_of(&at->out[0], at->y)[lane_max(ipick(key == own, place, 0))] = (uint)(key << 24 | x);
        place -= mask_bits(key == own);
    }
}
KERNEL(astc_encode_sort, NoParams)

LANE_FN vi is_intricate(vu entry)
{
    return entry >> 24 >= INTRICATE_KEYS;
}

LANE_FN vi column_of(const Item *at, vu entry)
{
    return as_vi(umin(entry & 0xffffff, at->in[2].shape.width - 1));
}

/* Gives the `wanted` lanes their blocks, which are all `intricate`, or none of which is. in[2] holds the
 * plans. */
LANE_FN void encode_blocks(const Item *at, const AstcParams *params, vi column, vi wanted, int intricate,
                           vu *blocks)
{
    Texel texels[ASTC_MOST_TEXELS];
    Shortlist list;
    union {
        ShapeRoom shapes;
        Contest contest;
    } room;
    AstcEffort effort = params->effort;
    vu block[4] = {usplat(0), usplat(0), usplat(0), usplat(0)};
    Head head = load_plan(&at->in[2], at->y, column, effort.trials, &list);
    fetch_texels(at, column, params->footprint.width, params->footprint.height, texels);
    Source source = source_of(tables_at(at), params->footprint, &params->encode, head.summary, texels);
    vi flat = head.flat_error == 0, nowhere = isplat(0) != 0;
    /* Said so that the compiler can leave out all that simple blocks never need. */
    if (!intricate) {
        source.graded = source.hard = nowhere;
        source.sight_slope = splat(0);
    }
    Needs needs = {intricate, wanted & mask_not(flat)};
    if (any_lane(needs.busy)) {
        needs.troublesome = intricate ? needs.busy & is_troublesome(&source, effort, &list) : nowhere;
        if (any_lane(needs.troublesome))
            list_partitions(&source, effort, needs.troublesome, &room.shapes, &list);
        needs.unrivalled = (head.flat_error > (float)source.count) & mask_not(source.hard) &
                           (ipick(needs.troublesome, effort.trials + effort.polish,
                                  effort.easy_trials + effort.easy_polish) == 1);
        Choice best = hold_contest(&source, &list, effort, needs, &room.contest);
        pack_block(&source, best, room.contest.winner.stored, &room.contest.winner.nodes, block);
        flat |= (head.flat_error <= best.error) & mask_not(source.graded | source.hard);
    }
    pack_constant(&source, flat, block);
    UNROLL
    for (int i = 0; i < 4; i++)
        blocks[i] = upick(wanted, block[i], blocks[i]);
}

/* An item is the entry of the order in in[3]. It hands that on, with the block if it is intricate. */
LANE_FN void astc_encode_intricate(const Item *at, const AstcParams *params)
{
    vu words[ASTC_HANDED_ROWS] = {usplat(0)};
    load_item(&at->in[3], at, 1, words);
    if (any_lane(is_intricate(words[0])))
        encode_blocks(at, params, column_of(at, words[0]), is_intricate(words[0]), 1, words + 1);
    UNROLL
    for (int i = 0; i < ASTC_HANDED_ROWS; i++)
        store_run(&at->out[0], at->x, at->y * ASTC_HANDED_ROWS + i, 1, 1, words + i);
}
KERNEL(astc_encode_intricate, AstcParams)

/* Takes what was handed on in in[3], encodes the simple blocks, and puts every block in its place. */
LANE_FN void astc_encode(const Item *at, const AstcParams *params)
{
    vu entry, block[4] = {usplat(0), usplat(0), usplat(0), usplat(0)};
    load_run(&at->in[3], at->x, at->y * ASTC_HANDED_ROWS, 1, 1, &entry);
    vi column = column_of(at, entry);
    if (!all_lanes(is_intricate(entry)))
        encode_blocks(at, params, column, mask_not(is_intricate(entry)), 0, block);
    UNROLL
    for (int i = 0; i < 4; i++) {
        vu handed = usplat(0);
        if (any_lane(is_intricate(entry)))
            load_run(&at->in[3], at->x, at->y * ASTC_HANDED_ROWS + 1 + i, 1, 1, &handed);
        scatter(row_of(&at->out[0], at->y), 4 * column + i, item_x(at) < at->out[0].shape.width,
                block[i] | handed);
    }
}
KERNEL(astc_encode, AstcParams)
