/* OpenEXR's C++ library, for C. Its own C interfaces lack either DWA or 32-bit floats. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Rows to hand over at once, so that each of the library's threads gets a block of them. */
#define EXR_BAND_ROWS 256

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ExrInput ExrInput;

typedef struct {
    int64_t width, height; /* of the data window */
    bool cropped;          /* the display window differs */
    bool deep, tiled, lossy;
    bool colour, alpha;
    bool foreign_primaries; /* other than those of Rec. 709 */
    int bits;
    int unused_channels;
    const char *compression;
    const char *layer; /* the prefix of the channels that are read; may be empty */
} ExrInfo;

/* The file must stay open until exr_input_free(). */
ExrInput *exr_input_new(FILE *file);
void exr_input_free(ExrInput *input);
/* Why the last call gave false, in English. */
const char *exr_input_failure(const ExrInput *input);
bool exr_input_truncated(const ExrInput *input);

/* Reads only the first header, and allocates nothing for its size. */
bool exr_input_describe(ExrInput *input, ExrInfo *info);
/* Gives the number of parts, or 0. */
int exr_input_start(ExrInput *input);
/* Fills rows of a packed RGBA float picture whose first row is at `texels`. Grey goes to red alone. */
bool exr_input_read(ExrInput *input, int first, int count, float *texels);

/* Gives the RGBA floats of a row, to be stored as they are. */
typedef const float *(*ExrRowFunc)(int y, void *data);

/* Writes the named channels, from "RGBA" or "YA", with ZIP compression. Gives the file, for free(),
 * or NULL if memory ran out. */
char *exr_write(int width, int height, const char *channels, bool as_half, ExrRowFunc row, void *data,
                size_t *size);

#ifdef __cplusplus
}
#endif
