/* What the host and the search agree on. Shared by C and OpenCL C.
 *
 * A unit is what the search decides at once: a block, or one half of a block that has two separate halves. A
 * strip is some twenty units that follow each other in the file, and a region is whole rows of blocks. The
 * grid has an item for each strip and a row for each region, and pass n decides unit n of every strip.
 *
 * A region is one row in each of two planes. Both rows are mostly fields, which are arrays with a word for
 * each strip:
 *
 *   the plan     for each place in a strip, the plain unit's words and its note
 *   the ledger   the price of each byte value; the history; the tallies; and for each place decided, a sketch
 *                and the unit
 */
#pragma once

#include "kernels/encode_params.h"

/* Offsets between units are kept in 16 bits. */
#define RDO_REGION_UNITS 32768

/* A price is in these parts of a bit, with the value itself in its low byte. */
#define RDO_BIT 0x10000
#define RDO_LONGEST_CODE 11
#define RDO_PRICES 256
#define RDO_HISTORY_FIELDS 2
#define RDO_TALLY_FIELDS 6
#define RDO_SKETCH_FIELDS 10
#define RDO_LEDGER_AT(columns, words, place) \
    (RDO_PRICES +                            \
     (RDO_HISTORY_FIELDS + RDO_TALLY_FIELDS + (place) * (RDO_SKETCH_FIELDS + (words))) * (columns))
#define RDO_PLAN_AT(columns, words, place) ((place) * ((words) + 1) * (columns))

/* A note's low byte is what the plain unit costs as a repeat of an earlier one, in bits. Its second byte is
 * the unit's share of the strength, of 255; at 0 it stays as it is. */
#define RDO_NO_REPEAT 255

typedef struct {
    EncodeParams encode;
    int block_width, block_height, srgb;
    int halved;        /* 1 if a unit is half a block */
    int kinds;         /* 2 if only every other unit is of the same kind as this one */
    int channel;       /* that a unit of one channel holds */
    int holds_alpha;   /* this unit does */
    int one_bit_alpha; /* and its clear texels are black */
    int rebuilds_z;    /* red and green are a normal's X and Y */
    int blocks_across, region_rows;
    int columns, strip, place;
    float lambda; /* the squared error of three channels that a bit is worth, before masking */
    float calm; /* the most that it may be worth, for each unit of a block's detail, times the unit's words */
    float least_growth; /* the factor by which a region's error is to grow at least */
} RdoParams;
