#include "core/basis/block.h"

/* ETC1 counts its texels column by column, and has their high bits above all the low ones. */
static int place_of(int texel)
{
    return 4 * (texel & 3) + (texel >> 2);
}

guint32 ms_etc1s_tail(guint32 selector)
{
    static const guint32 indices[4] = {0x10001, 0x10000, 0, 1};
    guint32 tail = 0;
    for (int i = 0; i < 16; i++)
        tail |= indices[selector >> 2 * i & 3] << place_of(i);
    return GUINT32_TO_BE(tail);
}

guint32 ms_etc1s_selector_in(guint32 tail)
{
    static const guint32 paints[4] = {2, 3, 1, 0};
    guint32 selector = 0;
    tail = GUINT32_FROM_BE(tail);
    for (int i = 0; i < 16; i++)
        selector |= paints[(tail >> place_of(i) & 1) | (tail >> (15 + place_of(i)) & 2)] << 2 * i;
    return selector;
}
