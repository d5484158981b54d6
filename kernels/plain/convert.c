/* Changes a picture's sample type. */
#include "kernels/plain/samples.h"

LANE_FN void convert_samples(const Item *at, const NoParams *params)
{
    store_texel(&at->out[0], at->x, at->y, load_texel(&at->in[0], at->x, at->y));
}
KERNEL(convert_samples, NoParams)
