/* OpenEXR's C++ reader, for C. Its own C interfaces lack either DWA or 32-bit floats. */
#pragma once

#include "core/base/input.h"

#include <stdbool.h>
#include <stdint.h>

/* Rows to hand over at once, so that each of the library's threads gets a block of them. */
#define EXR_BAND_ROWS 256

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ExrInput ExrInput;

typedef struct {
    int64_t width, height; /* of the display window */
    /* The data window, from the display window's corner. */
    int64_t data_left, data_top, data_width, data_height;
    bool deep, tiled, lossy;
    bool colour;
    bool has[4];            /* red, green, blue and alpha; grey is red */
    bool foreign_primaries; /* other than those of Rec. 709 */
    int bits;
    const char *compression;
    const char *layer; /* the name of the one that is read */
} ExrInfo;

/* The file must stay open until exr_input_free(). */
ExrInput *exr_input_new(MsInput *file);
void exr_input_free(ExrInput *input);
/* Why the last call gave false, in English. */
const char *exr_input_failure(const ExrInput *input);
bool exr_input_truncated(const ExrInput *input);

/* Reads only the headers, and allocates nothing for their sizes. Gives the number of layers in all parts, or
 * 0. */
int exr_input_list(ExrInput *input);
const char *exr_input_layer_name(const ExrInput *input, int index);
bool exr_input_has_layer(const ExrInput *input, const char *name);
/* Chooses the layer of that name or, given NULL, the finished picture. */
bool exr_input_choose(ExrInput *input, const char *name, ExrInfo *info);
bool exr_input_start(ExrInput *input);
/* Fills `texels` with rows of the data window, as packed RGBA floats. Only the channels that the layer has
 * are written. */
bool exr_input_read(ExrInput *input, int first, int count, float *texels);

#ifdef __cplusplus
}
#endif
