/* Directions, skies and integrals in doubles, which share nothing with the product. */
#pragma once

#include "tests/unit/prepare/common.h"

typedef struct {
    double x, y, z;
} Direction;

typedef void (*SkyFunc)(Direction direction, float rgba[4]);

double cosine_between(Direction a, Direction b);
/* Of the middle of a texel. */
Direction cube_direction(int face, int x, int y, int side);
float *float_texel(const MsImage *image, int level, int face, int x, int y);
/* Float pictures with the sky's value at each texel's middle. */
MsImage *paint_panorama(int width, SkyFunc sky);
MsImage *paint_cubemap(int side, SkyFunc sky);
/* The light of one channel of a level, summed over the sphere. */
double cube_flux(const MsImage *cubemap, int level, int channel);
/* The greatest relative difference between so many texels of a prefiltered level and the sum over every texel
 * of the top. The level's brightest is among them. */
double prefilter_error(const MsImage *prefiltered, int level, int texels);
