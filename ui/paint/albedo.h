/* How much of an even sky a GGX surface reflects in one bounce. */
#pragma once

#define MS_ALBEDO_SIDE 32

/* Pairs of A and B, for a reflectance of A * f0 + B. The cosine of the view's angle runs from 0 to 1 across,
 * and roughness down, from the first texel's middle to the last one's. */
float *ms_albedo_table(void);
