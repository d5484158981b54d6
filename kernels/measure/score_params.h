/* Parameters and layouts of the kernels behind the score. Shared by C and OpenCL C. */
#pragma once

#include "kernels/measure/params.h"

/* What alpha does to colour on the screen. */
enum {
    SIGHT_PLAIN, /* nothing: it is a channel like the others */
    SIGHT_BLENDED,
    SIGHT_PREMULTIPLIED,
    SIGHT_TESTED,
};

typedef struct {
    int alpha;    /* a SIGHT_ value */
    float cutoff; /* the least alpha that passes the test, from 0 to 1 */
} Sight;

typedef struct {
    ErrorParams region;
    Sight sight;
    int channels; /* MsChannels */
    int light;    /* floats are judged over many exposures */
    float most;   /* that one sample's error counts for otherwise */
} ScoreParams;

/* What an item gives for its column of 4x4 cells. Errors are squared, on a scale of 255. */
typedef struct {
    float detail_error, canvas_error;
    unsigned counts; /* from the low byte up: texels that show in detail, all that show, and 1 if unequal */
    float peak;      /* the reference's largest colour value */
} ScoreSums;

typedef struct {
    float across, down; /* texels of the source for each that is written */
    int srgb, wrap;
} EnlargeParams;
