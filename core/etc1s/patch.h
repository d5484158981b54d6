/* One block's texels on the host, and its exact error with any endpoint and selector. Only operations that
 * IEEE 754 rounds exactly are used, in a fixed order. */
#pragma once

#include "core/etc1s/search.h"

/* A row of texels, or the four paints. */
typedef float MsFour __attribute__((vector_size(16)));
typedef gint32 MsFourInts __attribute__((vector_size(16)));

typedef struct {
    MsFour colors[3][4]; /* by channel and row */
    MsFour weights[4];   /* the texel's times the block's */
    const float *channels;
    gboolean solid;
} MsEtc1sPatch;

/* Of each texel with each paint. */
typedef union {
    MsFour rows[4][4];
    float texels[4][16];
} MsEtc1sErrors;

/* The texels that a selector gives each paint: their weight, and the mean or the weighted sum of each
 * channel. */
typedef struct {
    MsFour weights, colors[3];
} MsEtc1sGroups;

/* One channel of them, by table and level. */
extern const MsFour ms_etc1s_paints[ETC1S_TABLES][ETC1S_LEVELS];

static inline float ms_four_sum(MsFour four)
{
    return (four[0] + four[2]) + (four[1] + four[3]);
}

static inline MsFour ms_four_min(MsFour a, MsFour b)
{
    return (MsFour){MIN(a[0], b[0]), MIN(a[1], b[1]), MIN(a[2], b[2]), MIN(a[3], b[3])};
}

void ms_etc1s_load(const MsEtc1sPart *part, int x, int y, MsEtc1sPatch *patch);
/* Gives the least error that any selector could have. */
float ms_etc1s_errors(const MsEtc1sPatch *patch, guint32 endpoint, MsEtc1sErrors *errors);
guint32 ms_etc1s_best_selector(const MsEtc1sErrors *errors);

static inline float ms_etc1s_error_of(const MsEtc1sErrors *errors, guint32 selector)
{
    MsFour sums = {0};
    for (int i = 0; i < 16; i += 4, selector >>= 8)
        sums += (MsFour){errors->texels[selector & 3][i], errors->texels[selector >> 2 & 3][i + 1],
                         errors->texels[selector >> 4 & 3][i + 2], errors->texels[selector >> 6 & 3][i + 3]};
    return ms_four_sum(sums);
}

/* With sums. */
MsEtc1sGroups ms_etc1s_group(const MsEtc1sPatch *patch, guint32 selector);
void ms_etc1s_take_means(MsEtc1sGroups *groups);

/* What one channel adds to the error that the groups have about their means. */
static inline float ms_etc1s_level_error(const MsEtc1sGroups *groups, int channel, guint32 table,
                                         guint32 level)
{
    MsFour off = ms_etc1s_paints[table][level] - groups->colors[channel];
    return ms_four_sum(off * off * groups->weights);
}

static inline float ms_etc1s_endpoint_error(const MsEtc1sGroups *groups, const float *channels,
                                            guint32 endpoint)
{
    const MsFour *paints = ms_etc1s_paints[etc1s_table(endpoint)];
    MsFour red = paints[etc1s_red(endpoint)] - groups->colors[0];
    MsFour green = paints[etc1s_green(endpoint)] - groups->colors[1];
    MsFour blue = paints[etc1s_blue(endpoint)] - groups->colors[2];
    return ms_four_sum((red * red * channels[0] + green * green * channels[1] + blue * blue * channels[2]) *
                       groups->weights);
}
