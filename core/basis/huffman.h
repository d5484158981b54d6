/* BasisLZ's Huffman codes, which are canonical as in RFC 1951, and the way that it stores their lengths. */
#pragma once

#include "core/basis/bits.h"

#define MS_HUFFMAN_MOST_SYMBOLS 16383
#define MS_HUFFMAN_LONGEST 16
#define MS_HUFFMAN_QUICK_BITS 11

typedef struct {
    guint32 quick[1 << MS_HUFFMAN_QUICK_BITS]; /* by the next bits: symbol << 8 | length, or 0 if longer */
    guint16 counts[MS_HUFFMAN_LONGEST + 1];    /* of codes of each length */
    guint16 symbols[MS_HUFFMAN_MOST_SYMBOLS];  /* in the order of their codes */
} MsHuffmanDecoder;

/* Reads a table. One that is no prefix code, or leaves codes unused, makes the stream wrong. */
void ms_huffman_read(MsHuffmanDecoder *decoder, MsBitReader *bits);
guint32 ms_huffman_take_long(const MsHuffmanDecoder *decoder, MsBitReader *bits);

static inline guint32 ms_huffman_take(const MsHuffmanDecoder *decoder, MsBitReader *bits)
{
    guint32 entry = decoder->quick[ms_bits_peek(bits) % G_N_ELEMENTS(decoder->quick)];
    bits->at += entry & 255;
    return entry ? entry >> 8 : ms_huffman_take_long(decoder, bits);
}

/* Starts as zeros. Symbols are put twice: with no stream to count them, and then, once the table is written,
 * into a stream. */
typedef struct {
    guint32 counts[MS_HUFFMAN_MOST_SYMBOLS];
    guint16 codes[MS_HUFFMAN_MOST_SYMBOLS];
    guint8 lengths[MS_HUFFMAN_MOST_SYMBOLS];
} MsHuffmanEncoder;

/* Makes the codes from the counts of the first `symbols`, and writes their table. */
void ms_huffman_write(MsHuffmanEncoder *encoder, int symbols, MsBitWriter *bits);

static inline void ms_huffman_put(MsHuffmanEncoder *encoder, guint32 symbol, MsBitWriter *bits)
{
    if (bits)
        ms_bits_put(bits, encoder->codes[symbol], encoder->lengths[symbol]);
    else
        encoder->counts[symbol]++;
}
