/* The ASTC encoder, for every block size and level. in[0] holds the texels, and in[1] the AstcAllTables.
 *
 * It finds a block's likely shapes: one line, a second plane, and patterns of two and three partitions
 * (shapes.h). It predicts the error of every mode for each (predict.h), and encodes the best few of all
 * those (contest.h). Lanes take the same steps with candidates of their own. A step is skipped when no lane
 * wants it, and changes nothing for a lane that does not.
 *
 * Few blocks want the long steps, but one is enough to hold up its lanes. So a first pass predicts the shapes
 * without partitions, the blocks are sorted by what that leaves to do, and a last pass does it. */
#include "kernels/astc/contest.h"
#include "kernels/astc/pack.h"
#include "kernels/astc/plan.h"

/* A lane mostly waits for its arrays, so a GPU gains more from twice the lanes than from more registers. */
#define KERNEL_MOST_REGISTERS 128

/* Of each lane's block in the item's row. */
LANE_FN Source source_at(const Item *at, vi column, const AstcParams *params, Texel *texels)
{
    const GLOBAL AstcAllTables *tables = (const GLOBAL AstcAllTables *)at->in[1].data;
    fetch_texels(at, column, params->footprint.width, params->footprint.height, texels);
    return source_of(&tables->rules, &tables->search, params->footprint, &params->encode, texels);
}

/* Writes the plans, and their keys to out[1]. */
LANE_FN void astc_encode_plan(const Item *at, const AstcParams *params)
{
    Texel texels[ASTC_MOST_TEXELS];
    Shortlist list;
    Forecast forecast;
    AstcEffort effort = params->effort;
    Source source = source_at(at, item_x(at), params, texels);
    Moments whole = moments_of(&source, isplat(0), 0);
    vf flat_error = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        flat_error = vfma(whole.products[product(c, c)], source.weights[c], flat_error);
    list_lines(&source, &whole, effort, flat_error != 0, &forecast, &list);
    store_plan(at, &source, effort.trials, flat_error, &list);
    vu key = as_vu(ipick(flat_error == 0, 0, sort_key(&source, effort, &list)));
    store_item(&at->out[1], at, 1, &key);
}
KERNEL(astc_encode_plan, AstcParams)

/* Lists each row's columns by their keys in in[0], the highest first. An item lists those of one key. */
LANE_FN void astc_encode_sort(const Item *at, const NoParams *params)
{
    const GLOBAL int *keys = (const GLOBAL int *)row_of(&at->in[0], at->y);
    vi own = item_x(at), place = isplat(0);
    for (int x = 0; x < at->in[0].shape.width; x++)
        place -= mask_bits(keys[x] > own);
    for (int x = 0; x < at->in[0].shape.width; x++) {
        if (any_lane(keys[x] == own))
            row_of(&at->out[0], at->y)[lane_max(ipick(keys[x] == own, place, 0))] = (uint)x;
        place -= mask_bits(keys[x] == own);
    }
}
KERNEL(astc_encode_sort, NoParams)

/* in[2] holds the plans. An item is the block that in[3] lists in its place. */
LANE_FN void astc_encode(const Item *at, const AstcParams *params)
{
    Texel texels[ASTC_MOST_TEXELS];
    Shortlist list;
    union {
        ShapeRoom shapes;
        Contest contest;
    } room;
    AstcEffort effort = params->effort;
    vu listed, block[4] = {usplat(0), usplat(0), usplat(0), usplat(0)};
    load_item(&at->in[3], at, 1, &listed);
    vi column = as_vi(umin(listed, at->out[0].shape.width - 1));
    Source source = source_at(at, column, params, texels);
    vf flat_error = load_plan(&at->in[2], at->y, column, &source, effort.trials, &list);
    vi flat = flat_error == 0;
    if (!all_lanes(flat)) {
        Needs needs = {mask_not(flat), mask_not(flat) & is_troublesome(&source, effort, &list)};
        if (any_lane(needs.troublesome))
            list_partitions(&source, effort, needs.troublesome, &room.shapes, &list);
        needs.unrivalled = mask_not(needs.troublesome) & (flat_error > (float)source.count) &
                           (isplat(effort.easy_trials + effort.easy_polish) == 1);
        Choice best = hold_contest(&source, &list, effort, needs, &room.contest);
        pack_block(&source, best, room.contest.winner.stored, (const Byte *)room.contest.winner.nodes,
                   (vi *)room.contest.system.spare, block);
        flat |= (flat_error <= best.error) & mask_not(source.graded | source.hard);
    }
    pack_constant(&source, flat, block);
    UNROLL
    for (int i = 0; i < 4; i++)
        scatter(row_of(&at->out[0], at->y), 4 * column + i, item_x(at) < at->out[0].shape.width, block[i]);
}
KERNEL(astc_encode, AstcParams)
