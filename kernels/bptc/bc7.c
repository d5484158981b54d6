/* The BC7 encoders: one search, taken to three depths. */
#include "kernels/bptc/search.h"
#include "kernels/codec.h"

/* Three groups fit a unit of a GPU, and not two: on an H100 that gains 11% at `normal`. */
#define KERNEL_MOST_REGISTERS 168

LANE_FN Effort effort_for(int quality)
{
    if (quality == QUALITY_FAST)
        return (Effort){.two_subsets = {32, 3}, .finalists = 1, .final_care = {.starts = 1, .blind = 1}};
    if (quality == QUALITY_NORMAL)
        return (Effort){.two_subsets = {64, 6},
                        .three_subsets = {32, 3},
                        .trials = 4,
                        .trial_care = {.starts = 1},
                        .finalists = 1,
                        .final_care = {.starts = 7}};
    return (Effort){.two_subsets = {64, MOST_SHORTLISTED},
                    .three_subsets = {64, MOST_SHORTLISTED},
                    .trials = MOST_RANKED,
                    .trial_care = {.starts = 3},
                    .finalists = 4,
                    .final_care = {.starts = MOST_STARTS, .polish = 1}};
}

LANE_FN void encode_bc7(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    encode_block(texels, effort_for(quality), params, block);
}

ENCODERS(bc7, encode_bc7, 1, 4)
