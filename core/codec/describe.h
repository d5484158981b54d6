/* The insides of one compressed block, in words and colours. */
#pragma once

#include "core/device/run.h"

#define MS_MOST_BLOCK_TEXELS 144

typedef struct {
    int count;
    float rgba[MS_MOST_BLOCK_TEXELS][4]; /* 0 to 1, or real values for an HDR format */
} MsColors;

typedef struct {
    char mode[512];     /* translated; a line for each part of the block */
    MsColors endpoints; /* in pairs; none where the format has base colours instead, which `mode` gives */
    MsColors palette;
    gboolean whole_palette; /* every colour that the indices could pick, not only those that they do */
} MsBlockInsides;

/* Colours come from the format's own decoder, run on copies of the block with other
 * indices. */
gboolean ms_describe_block(MsRun *run, const MsFormat *format, const guint8 *block, MsBlockInsides *insides,
                           GError **error);
