/* Numbers in files, at any alignment. */
#pragma once

#include <glib.h>

static inline guint32 ms_le32(const void *bytes)
{
    guint32 word = 0;
    memcpy(&word, bytes, sizeof word);
    return GUINT32_FROM_LE(word);
}

static inline guint32 ms_word(const void *bytes, gboolean big_endian)
{
    return big_endian ? GUINT32_SWAP_LE_BE(ms_le32(bytes)) : ms_le32(bytes);
}

static inline guint64 ms_round_up(guint64 value, guint64 multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}
