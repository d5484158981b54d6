#include "core/basis/huffman.h"

#include <stdlib.h>

/* A table's lengths are themselves coded: 0 to 16 as they are, and then these kinds of run. */
#define FIRST_RUN 17
#define LENGTH_SYMBOLS 21
#define LONGEST_LENGTH_CODE 7
#define SYMBOL_BITS 14

typedef struct {
    gboolean repeats; /* the length before it; otherwise it is of zeros */
    int bits, least;
} Run;

static const Run runs[] = {{FALSE, 3, 3}, {FALSE, 7, 11}, {TRUE, 2, 3}, {TRUE, 7, 7}};
static const guint8 length_order[LENGTH_SYMBOLS] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                                    11, 4,  12, 3,  13, 2, 14, 1, 15, 16};

static guint16 reversed(guint32 code, int length)
{
    code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
    code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
    code = (code & 0x0f0f) << 4 | (code >> 4 & 0x0f0f);
    return GUINT16_SWAP_LE_BE((guint16)code) >> (MS_HUFFMAN_LONGEST - length);
}

/* Counts the codes of each length, and gives the first of each. FALSE unless they fill the code space, or
 * there is one at most. */
static gboolean lay_out(const guint8 *lengths, int symbols, guint16 *counts, guint32 *firsts)
{
    memset(counts, 0, (MS_HUFFMAN_LONGEST + 1) * sizeof *counts);
    for (int i = 0; i < symbols; i++)
        counts[lengths[i]]++;
    guint32 end = 0;
    for (int length = 1; length <= MS_HUFFMAN_LONGEST; length++) {
        firsts[length] = end * 2;
        end = firsts[length] + counts[length];
    }
    return end == 1u << MS_HUFFMAN_LONGEST || symbols - counts[0] <= 1;
}

static gboolean set_lengths(MsHuffmanDecoder *decoder, const guint8 *lengths, int symbols)
{
    guint32 codes[MS_HUFFMAN_LONGEST + 1], places[MS_HUFFMAN_LONGEST + 1] = {0};
    if (!lay_out(lengths, symbols, decoder->counts, codes))
        return FALSE;
    for (int length = 2; length <= MS_HUFFMAN_LONGEST; length++)
        places[length] = places[length - 1] + decoder->counts[length - 1];
    memset(decoder->quick, 0, sizeof decoder->quick);
    for (int symbol = 0; symbol < symbols; symbol++) {
        int length = lengths[symbol];
        if (length == 0)
            continue;
        decoder->symbols[places[length]++] = (guint16)symbol;
        guint32 code = reversed(codes[length]++, length);
        for (; length <= MS_HUFFMAN_QUICK_BITS && code < G_N_ELEMENTS(decoder->quick); code += 1u << length)
            decoder->quick[code] = (guint32)(symbol << 8 | length);
    }
    return TRUE;
}

guint32 ms_huffman_take_long(const MsHuffmanDecoder *decoder, MsBitReader *bits)
{
    guint64 next = ms_bits_peek(bits);
    guint32 rank = 0, place = 0; /* among the codes of this length, and of the first of those */
    for (int length = 1; length <= MS_HUFFMAN_LONGEST; length++, next >>= 1) {
        rank = rank << 1 | (next & 1);
        if (rank < decoder->counts[length]) {
            bits->at += (guint64)length;
            return decoder->symbols[place + rank];
        }
        rank -= decoder->counts[length];
        place += decoder->counts[length];
    }
    bits->wrong = TRUE;
    return 0;
}

static gboolean read_table(MsHuffmanDecoder *decoder, MsBitReader *bits)
{
    guint8 lengths[MS_HUFFMAN_MOST_SYMBOLS] = {0}, length_lengths[LENGTH_SYMBOLS] = {0};
    int symbols = (int)ms_bits_take(bits, SYMBOL_BITS);
    if (symbols == 0)
        return set_lengths(decoder, lengths, 0);
    int listed = (int)ms_bits_take(bits, 5);
    if (listed < 1 || listed > LENGTH_SYMBOLS)
        return FALSE;
    for (int i = 0; i < listed; i++)
        length_lengths[length_order[i]] = (guint8)ms_bits_take(bits, 3);
    if (!set_lengths(decoder, length_lengths, LENGTH_SYMBOLS))
        return FALSE;
    for (int done = 0; done < symbols;) {
        guint32 symbol = ms_huffman_take(decoder, bits);
        if (symbol < FIRST_RUN) {
            lengths[done++] = (guint8)symbol;
            continue;
        }
        const Run *run = &runs[symbol - FIRST_RUN];
        int count = run->least + (int)ms_bits_take(bits, run->bits);
        if (count > symbols - done || (run->repeats && (done == 0 || lengths[done - 1] == 0)))
            return FALSE;
        memset(lengths + done, run->repeats ? lengths[done - 1] : 0, (gsize)count);
        done += count;
    }
    return set_lengths(decoder, lengths, symbols);
}

void ms_huffman_read(MsHuffmanDecoder *decoder, MsBitReader *bits)
{
    if (read_table(decoder, bits))
        return;
    set_lengths(decoder, NULL, 0);
    bits->wrong = TRUE;
}

static int by_value(const void *a, const void *b)
{
    return (*(const guint64 *)a > *(const guint64 *)b) - (*(const guint64 *)a < *(const guint64 *)b);
}

/* Huffman's tree over two leaves or more, the rarest first, as if none were rarer than `least`. Gives the
 * depth of each. */
static void find_depths(const guint64 *leaves, int count, guint64 least, int *depths)
{
    g_autofree guint64 *weights = g_new(guint64, 2 * count);
    for (int i = 0; i < count; i++)
        weights[i] = MAX(leaves[i] >> SYMBOL_BITS, least);
    int *parents = depths, leaf = 0, branch = count, root = 2 * count - 2;
    for (int node = count; node <= root; node++) {
        weights[node] = 0;
        for (int side = 0; side < 2; side++) {
            int child =
                leaf < count && (branch == node || weights[leaf] <= weights[branch]) ? leaf++ : branch++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    depths[root] = 0;
    for (int node = root - 1; node >= 0; node--)
        depths[node] = depths[parents[node]] + 1;
}

/* Gives how many symbols the table has to list. Transcoders refuse an empty one. */
static int make_codes(MsHuffmanEncoder *encoder, int symbols, int longest)
{
    g_autofree guint64 *leaves = g_new0(guint64, symbols);
    int count = 0, listed = 1;
    for (int symbol = 0; symbol < symbols; symbol++) {
        if (encoder->counts[symbol] == 0)
            continue;
        leaves[count++] = (guint64)encoder->counts[symbol] << SYMBOL_BITS | (guint64)symbol;
        listed = symbol + 1;
    }
    qsort(leaves, (gsize)count, sizeof *leaves, by_value);
    g_autofree int *depths = g_new(int, 2 * count + 1);
    depths[0] = count > 1 ? longest + 1 : 1;
    for (guint64 least = 1; depths[0] > longest; least += least / 4 + 1)
        find_depths(leaves, count, least, depths);
    for (int i = 0; i < MAX(count, 1); i++)
        encoder->lengths[leaves[i] % (1 << SYMBOL_BITS)] = (guint8)depths[i];

    guint16 counts[MS_HUFFMAN_LONGEST + 1];
    guint32 codes[MS_HUFFMAN_LONGEST + 1];
    lay_out(encoder->lengths, listed, counts, codes);
    for (int symbol = 0; symbol < listed; symbol++)
        if (encoder->lengths[symbol])
            encoder->codes[symbol] = reversed(codes[encoder->lengths[symbol]]++, encoder->lengths[symbol]);
    return listed;
}

static void put_lengths(MsHuffmanEncoder *encoder, const guint8 *lengths, int symbols, MsBitWriter *bits)
{
    for (int done = 0, count = 0; done < symbols; done += count) {
        int length = lengths[done], kind = length ? 2 : 0;
        for (count = 1; done + count < symbols && lengths[done + count] == length && count < 138;)
            count++;
        kind += count >= runs[kind + 1].least;
        if (count < runs[kind].least || (length && (done == 0 || lengths[done - 1] != length))) {
            ms_huffman_put(encoder, (guint32)length, bits);
            count = 1;
            continue;
        }
        count = MIN(count, runs[kind].least + (1 << runs[kind].bits) - 1);
        ms_huffman_put(encoder, (guint32)(FIRST_RUN + kind), bits);
        if (bits)
            ms_bits_put(bits, (guint32)(count - runs[kind].least), runs[kind].bits);
    }
}

void ms_huffman_write(MsHuffmanEncoder *encoder, int symbols, MsBitWriter *bits)
{
    g_autofree MsHuffmanEncoder *of_lengths = g_new0(MsHuffmanEncoder, 1);
    symbols = make_codes(encoder, symbols, MS_HUFFMAN_LONGEST);
    put_lengths(of_lengths, encoder->lengths, symbols, NULL);
    make_codes(of_lengths, LENGTH_SYMBOLS, LONGEST_LENGTH_CODE);
    int listed = LENGTH_SYMBOLS;
    while (of_lengths->lengths[length_order[listed - 1]] == 0)
        listed--;
    ms_bits_put(bits, (guint32)symbols, SYMBOL_BITS);
    ms_bits_put(bits, (guint32)listed, 5);
    for (int i = 0; i < listed; i++)
        ms_bits_put(bits, of_lengths->lengths[length_order[i]], 3);
    put_lengths(of_lengths, encoder->lengths, symbols, bits);
}
