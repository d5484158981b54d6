#pragma once

#include "kernels/lanes/lanes.h"
#include "kernels/measure/params.h"

LANE_FN vi in_region(ErrorParams region, vi x, int y)
{
    return (x >= region.left) & (x < region.right) & (isplat(y) >= region.top) & (isplat(y) < region.bottom);
}
