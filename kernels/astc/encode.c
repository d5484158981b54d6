/* The ASTC encoder, for every block size and level. in[0] holds the texels, in[1] the AstcTables and in[2]
 * the AstcSearchTables.
 *
 * It finds a block's likely shapes: one line, a second plane, and patterns of two and three partitions
 * (shapes.h). It predicts the error of every mode for each (predict.h), and encodes the best few of all
 * those (contest.h). Lanes take the same steps with candidates of their own, so blocks need no sorting by
 * mode. A step is skipped when no lane wants it, and changes nothing for a lane that does not. */
#include "kernels/astc/contest.h"
#include "kernels/astc/pack.h"

/* A lane mostly waits for its arrays, so a GPU gains more from twice the lanes than from more registers. */
#define KERNEL_MOST_REGISTERS 128

LANE_FN void astc_encode(const Item *at, const AstcParams *params)
{
    Texel texels[ASTC_MOST_TEXELS];
    Shortlist list;
    union {
        ShapeRoom shapes;
        Contest contest;
    } room;
    AstcEffort effort = params->effort;
    fetch_texels(at, params->footprint.width, params->footprint.height, texels);
    Source source =
        source_of((const GLOBAL AstcTables *)at->in[1].data, (const GLOBAL AstcSearchTables *)at->in[2].data,
                  params->footprint, &params->encode, texels);
    Moments whole = moments_of(&source, isplat(0), 0);
    vf flat_error = splat(0);
    vi colour[4];
    UNROLL
    for (int c = 0; c < 4; c++) {
        flat_error = vfma(whole.products[product(c, c)], source.weights[c], flat_error);
        colour[c] = to_int(source.centre[c]);
    }
    vu block[4] = {usplat(0), usplat(0), usplat(0), usplat(0)};
    vi flat = flat_error == 0;
    if (!all_lanes(flat)) {
        Needs needs = {mask_not(flat)};
        needs.troublesome = list_candidates(&source, &whole, effort, needs.busy, &room.shapes, &list);
        needs.unrivalled = mask_not(needs.troublesome) & (flat_error > (float)source.count) &
                           (isplat(effort.easy_trials + effort.easy_polish) == 1);
        Choice best = hold_contest(&source, &list, effort, needs, &room.contest);
        pack_block(&source, best, room.contest.winner.stored, room.contest.winner.nodes,
                   (vi *)room.contest.system.spare.cells, block);
        flat |= (flat_error <= best.error) & mask_not(source.graded | source.hard);
    }
    pack_constant(flat, colour, block);
    store_item(&at->out[0], at, 4, block);
}
KERNEL(astc_encode, AstcParams)
