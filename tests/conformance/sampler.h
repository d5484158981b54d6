/* Shows what a shader sees in a loaded texture. */
#pragma once

#include "tests/conformance/loader.h"

/* Uploads the whole texture to Mesa and samples every texel, each cube face by its direction. Gives an
 * array of RGBA floats for each level. sRGB values stay as stored. */
GPtrArray *sample_through_mesa(const Loaded *loaded);
