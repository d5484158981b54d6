#include "core/astc/effort.h"

#include <float.h>

#define ALL (ASTC_SEEDS / 4)
#define NEVER (FLT_MAX / (2 * ASTC_MOST_TEXELS))

/* Each is about the least that matches astcenc's fast, medium or thorough on photographs, game textures,
 * sprites and normal maps alike. A level has one row for blocks of up to 20 texels, and one for the rest. */
AstcEffort ms_astc_effort(MsQuality quality, int texels)
{
    // clang-format off
    static const AstcEffort efforts[MS_QUALITY_COUNT][2] = {
        /* plane  trouble                two partitions  three            trials   polish  hope  spans sweeps both ways */
        {{0.4F,   60,    1.5F, 300,      {{16, 4, 1},    {0, 0, 0}},      1,  1,   0, 0,   0.7F, 1,    1,     FALSE},
         {0.6F,   NEVER, 8,    NEVER,    {{ALL, 4, 1},   {64, 2, 1}},     1,  1,   1, 0,   0.7F, 2,    1,     FALSE}},
        {{0.25F,  12,    0.1F, 20,       {{ALL, 8, 1},   {64, 2, 1}},     2,  2,   1, 1,   0.7F, 8,    1,     TRUE},
         {0.25F,  20,    0.3F, 60,       {{ALL, 4, 1},   {64, 2, 1}},     3,  2,   1, 1,   0.7F, 4,    2,     TRUE}},
        {{0.25F,  0.5F,  0,    5,        {{ALL, 16, 3},  {ALL, 16, 2}},   8,  8,   1, 1,   0.4F, 8,    2,     TRUE},
         {0.25F,  0.5F,  0,    5,        {{ALL, 16, 5},  {ALL, 8, 2}},    12, 12,  1, 1,   0.3F, 8,    2,     TRUE}},
    };
    // clang-format on
    return efforts[quality][texels > 20];
}
