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

/* A block shows as a tile once the square of its mean error is this far past the plain block's, in each
 * channel. The excess then counts so many times more. */
#define UNSEEN_SHIFT 4
#define SHIFT_WEIGHT 3
/* In a normal map, how much more the worst texel counts. */
#define PEAK_WEIGHT 4.f
/* The plain error of a texel at which masking doubles the worth of a bit. */
#define MASKING_ERROR 10
/* It counts up to about twice that of a photograph, which is this for each texel that a word stands for, less
 * the second. Past that, noisy pictures turn blocky. */
#define MOST_MASKING_ERROR 15
#define MOST_MASKING_LESS 40
/* The roughness that an even slope is taken to have. */
#define LEAST_ROUGHNESS 0.5f
