/* The rules of the ASTC specification, worked out into tables. */
#pragma once

#include "kernels/astc/tables.h"

/* How many levels a range has. */
int ms_astc_levels(int range);
/* An entry of AstcTables.modes, for a block's lowest 11 bits. */
int ms_astc_mode(int bits, int width, int height);
/* The range of that many pairs of endpoint values in that many bits; 0 if they do not fit. */
int ms_astc_colour_range(int pairs, int bits);
/* `tables` must be zero so far. */
void ms_astc_fill_tables(AstcTables *tables, int width, int height);
