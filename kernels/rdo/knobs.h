/* The search's constants. They were tuned for the least size at equal PSNR on eight Kodak photographs in BC1
 * and BC7, except those that are about what the eye sees: these were set on enlarged skies, gradients and
 * lettering. */
#pragma once

/* What zstd spends on a match beside its offset's bits; on one at a recent offset; and on making one longer.
 * A new match really takes 8, but what it repeats is then nearer for later blocks. */
#define MATCH_BITS 5
#define REPEAT_BITS 7
#define ONWARD_BITS 1
/* A lender later in the file may be in a match of its own, which a nearer one can break. */
#define FORWARD_BITS 0.5f
/* Many blocks choose the offset of one row, so it is often a recent one. */
#define ROW_DISCOUNT 3
/* Indices that are borrowed grow commoner, and so come nearer to later blocks. */
#define TAIL_DISCOUNT 2
/* What a block is charged for a mode that lends poorly. */
#define UNSHARED_BITS 12

/* A price moves as if it rested on so many literals. */
#define PRICE_MEMORY 2000
/* The most that stand for a region. */
#define SAMPLED_STRIPS 400

/* Strips either way in the unit's own row that are screened for their colours. */
#define NEAR_STRIPS 5
/* Lenders of indices of which only the best is scored. */
#define BATCH 48
/* Of the squared distance by which the outermost texel passes a line's end, what the average texel has. */
#define CLIP_SHARE 0.15f
/* What indices cost more for twice the variance in steps. */
#define FINE_STEP_BITS 2

/* The squared error of a block that can be a shift or a slope and not show, and how much more can for each
 * unit of detail that is kept. */
#define UNSEEN_MISS 30
#define HIDDEN_SHARE 0.1f
/* What as much again is charged, for each texel: a larger tile shows more. */
#define TILE_BITS 1.125f
/* In a normal map, how much more the worst texel counts. */
#define PEAK_WEIGHT 4.f

/* The plain error of a texel at which masking doubles the worth of a bit, and the most that it multiplies it
 * by: a busy photograph's in the largest blocks. */
#define MASKING_ERROR 10
#define MOST_MASKING 25
/* The detail that a texel of an even slope is taken to have. */
#define LEAST_DETAIL 0.5f
/* The worth of a bit for each unit of error that a strip has left to spend, times the unit's words. That
 * spends it in two passes or so, where 0.5 overshoots. It adds no more than what strength 35 gives. */
#define SPENDING_PACE 0.3f
#define MOST_SPENDING 4
