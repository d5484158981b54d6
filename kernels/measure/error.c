/* The error between two plain pictures, in each sample type. */
#include "kernels/measure/block_error.h"

LANE_FN void fetch_plain(const Item *at, int size, vu *texels)
{
    load_block(&at->in[0], at, size, texels);
}

LANE_FN void rgba8_error(const Item *at, const ErrorParams *params)
{
    SUM_ERRORS(at, params, fetch_plain, 1);
}
KERNEL(rgba8_error, ErrorParams)

LANE_FN void rgba16_error(const Item *at, const ErrorParams *params)
{
    SUM_ERRORS(at, params, fetch_plain, 2);
}
KERNEL(rgba16_error, ErrorParams)

LANE_FN void rgba32f_error(const Item *at, const ErrorParams *params)
{
    SUM_ERRORS(at, params, fetch_plain, 4);
}
KERNEL(rgba32f_error, ErrorParams)
