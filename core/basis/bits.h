/* Streams of bits, each byte from its lowest. */
#pragma once

#include <glib.h>

typedef struct {
    const guint8 *data;
    gsize size;
    guint64 at;     /* in bits; past the end, zeros are read */
    gboolean wrong; /* something was read that cannot be */
} MsBitReader;

/* The next 32 bits at least, without taking them. */
static inline guint64 ms_bits_peek(const MsBitReader *bits)
{
    guint64 word = 0, byte = bits->at / 8;
    if (G_LIKELY(byte + sizeof word <= bits->size))
        memcpy(&word, bits->data + byte, sizeof word);
    else if (byte < bits->size)
        memcpy(&word, bits->data + byte, bits->size - byte);
    return GUINT64_FROM_LE(word) >> bits->at % 8;
}

static inline guint32 ms_bits_take(MsBitReader *bits, int count)
{
    guint32 value = (guint32)(ms_bits_peek(bits) & (((guint64)1 << count) - 1));
    bits->at += (guint64)count;
    return value;
}

static inline gboolean ms_bits_sound(const MsBitReader *bits)
{
    return !bits->wrong && bits->at <= (guint64)bits->size * 8;
}

/* A number in pieces of `width` bits, each followed by a bit that says whether there is another. */
static inline guint32 ms_bits_take_pieces(MsBitReader *bits, int width)
{
    guint32 value = 0;
    for (int shift = 0; shift < 32; shift += width) {
        value |= ms_bits_take(bits, width) << shift;
        if (!ms_bits_take(bits, 1))
            return value;
    }
    bits->wrong = TRUE;
    return 0;
}

typedef struct {
    GByteArray *bytes;
    guint64 pending;
    int count; /* of pending bits */
} MsBitWriter;

/* Up to 32. */
static inline void ms_bits_put(MsBitWriter *bits, guint32 value, int count)
{
    bits->pending |= (guint64)value << bits->count;
    bits->count += count;
    if (bits->count >= 32) {
        guint32 word = GUINT32_TO_LE((guint32)bits->pending);
        g_byte_array_append(bits->bytes, (const guint8 *)&word, sizeof word);
        bits->pending >>= 32;
        bits->count -= 32;
    }
}

static inline void ms_bits_put_pieces(MsBitWriter *bits, guint32 value, int width)
{
    for (; value >> width; value >>= width)
        ms_bits_put(bits, (value & ((1u << width) - 1)) | 1u << width, width + 1);
    ms_bits_put(bits, value, width + 1);
}

/* Fills the last byte with zeros, and gives the length of the array. */
static inline guint32 ms_bits_flush(MsBitWriter *bits)
{
    guint64 word = GUINT64_TO_LE(bits->pending);
    g_byte_array_append(bits->bytes, (const guint8 *)&word, (guint)(bits->count + 7) / 8);
    *bits = (MsBitWriter){bits->bytes};
    return bits->bytes->len;
}
