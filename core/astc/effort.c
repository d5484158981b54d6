#include "core/astc/effort.h"

#define ALL (ASTC_SEEDS / 4)

/* Each is about the least that matches astcenc's fast, medium or thorough on photographs, game textures,
 * sprites and normal maps alike. */
AstcEffort ms_astc_effort(MsQuality quality, int texels)
{
    // clang-format off
    static const AstcEffort efforts[MS_QUALITY_COUNT][2] = {
        /* trouble     two partitions  three          trials  polish hope  spans sweeps both */
        {{150, 3, 300, {{ALL, 4, 1},   {64, 2, 1}},    2,  1,  0,    0.7F, 2,    1,     0},
         {1e9F, 8, 1e9F, {{ALL, 4, 1},   {64, 2, 1}},    1,  1,  0,    0.7F, 4,    1,     0}},
        {{5, 0.1F, 20, {{ALL, 8, 1},   {64, 2, 1}},    2,  2,  1,    0.7F, 8,    1,     1},
         {15, 0.3F, 60, {{ALL, 4, 1},   {64, 2, 1}},    3,  2,  1,    0.7F, 4,    2,     1}},
        {{0.5F, 0, 5,  {{ALL, 16, 3},  {ALL, 16, 2}},  8,  8,  1,    0.4F, 8,    2,     1},
         {0.5F, 0, 5,  {{ALL, 16, 4},  {ALL, 8, 2}},   12, 12, 1,    0.4F, 8,    2,     1}},
    };
    // clang-format on
    return efforts[quality][texels > 20];
}
