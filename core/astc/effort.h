/* How far each level searches. */
#pragma once

#include "kernels/astc/search_tables.h"

static inline AstcEffort ms_astc_effort(int quality, int texels)
{
    static const AstcEffort efforts[] = {
        {1, {{256, 4, 1}, {0}}, 1, 1, 0, 2, 1},
        {1, {{256, 8, 2}, {256, 4, 1}}, 4, 1, 1, 4, 2},
        {2, {{256, 64, 10}, {256, 64, 6}}, 24, 1, 3, 12, 4},
    };
    return efforts[quality];
}
