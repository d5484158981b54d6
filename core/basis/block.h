/* Between ETC1S's endpoints and selectors, and the two words of an ETC1 block as they lie in memory.
 *
 * A selector has two bits for each texel, row by row from its lowest: 0 for the darkest paint, 3 for the
 * lightest. A block of 16 bytes is two such blocks, the colour's and then a grey one for alpha. */
#pragma once

#include "kernels/etc1s/endpoint.h"

#include <glib.h>

/* Of each kind in one file. With the history's symbols, they fit the 16383 that a Huffman table holds. */
#define MS_BASIS_MOST_ENTRIES 16128
/* The selector that gives every texel this paint. */
#define MS_FLAT_SELECTOR(paint) (0x55555555u * (paint))

static inline guint32 ms_etc1s_head(guint32 endpoint)
{
    const guint32 differential = 2, table = etc1s_table(endpoint);
    return GUINT32_TO_LE(etc1s_red(endpoint) << 3 | etc1s_green(endpoint) << 11 | etc1s_blue(endpoint) << 19 |
                         (table << 5 | table << 2 | differential) << 24);
}

static inline guint32 ms_etc1s_endpoint_in(guint32 head)
{
    head = GUINT32_FROM_LE(head);
    return etc1s_endpoint(head >> 3 & 31, head >> 11 & 31, head >> 19 & 31, head >> 29);
}

guint32 ms_etc1s_tail(guint32 selector);
guint32 ms_etc1s_selector_in(guint32 tail);
