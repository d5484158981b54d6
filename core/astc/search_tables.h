/* What the ASTC encoder searches through, and how far. */
#pragma once

#include "kernels/astc/search_tables.h"

/* `search` must be zero so far. */
void ms_astc_fill_search_tables(AstcSearchTables *search, const AstcTables *tables, int width, int height);
