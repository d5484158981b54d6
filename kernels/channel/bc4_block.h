/* For formats that hold a BC4 block: bc4_encode() and bc4_decode(). BC4's own program cannot include
 * this, since one of its kernels has the second name. */
#pragma once

#include "kernels/channel/bc4_encode.h"

/* Gives 16 values from 0 to 255, row by row. */
LANE_FN void bc4_decode(const vu *block, vi *values)
{
    bc4_expand(block, BC4_FULL, values);
}
