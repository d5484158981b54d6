/* Random blocks of every mode, written field by field as the specification lists them, against the ASTC
 * blocks that it says they stand for. Nothing here comes from the decoder's own tables. */
#include "core/astc/tables.h"
#include "core/astc/uastc.h"
#include "tests/support/support.h"

#define EACH_MODE 200
#define MAGENTA 0xffff00ffU

typedef struct {
    int number, code, code_bits, hint_bits, channels, subsets, planes, index_bits, levels;
} Mode;

static const Mode modes[] = {
    {0, 0x01, 4, 15, 3, 1, 1, 4, 192},  {1, 0x35, 6, 15, 3, 1, 1, 2, 256},
    {2, 0x1d, 5, 15, 3, 2, 1, 3, 16},   {3, 0x03, 5, 15, 3, 3, 1, 2, 12},
    {4, 0x13, 5, 15, 3, 2, 1, 2, 40},   {5, 0x0b, 5, 15, 3, 1, 1, 3, 256},
    {6, 0x1b, 5, 15, 3, 1, 2, 2, 160},  {7, 0x07, 5, 15, 3, 2, 1, 2, 40},
    {9, 0x0f, 5, 23, 4, 2, 1, 2, 16},   {10, 0x02, 3, 17, 4, 1, 1, 4, 48},
    {11, 0x00, 2, 17, 4, 1, 2, 2, 48},  {12, 0x06, 3, 17, 4, 1, 1, 3, 192},
    {13, 0x1f, 5, 23, 4, 1, 2, 1, 256}, {14, 0x0d, 5, 23, 4, 1, 1, 2, 256},
    {15, 0x05, 7, 23, 2, 1, 1, 4, 256}, {16, 0x15, 6, 23, 2, 2, 1, 2, 256},
    {17, 0x25, 6, 23, 2, 1, 2, 2, 256}, {18, 0x09, 4, 15, 3, 1, 1, 5, 32},
};

/* ASTC's seeds for the patterns. */
static const int pairs[30] = {28, 20,  16,  29, 91,  9,   107, 72,  149, 204, 50,  114, 496, 17,  78,
                              39, 252, 828, 43, 156, 116, 210, 476, 273, 684, 359, 246, 195, 694, 524};
static const int other_pairs[19] = {36,  48,  61,  137, 161, 183, 226, 281, 302, 307,
                                    479, 495, 593, 594, 605, 799, 812, 988, 993};
static const int triples[11] = {260, 74, 32, 156, 183, 15, 745, 0, 335, 902, 254};

static AstcTables astc;

typedef struct {
    guint8 *block;
    int at;
} Writer;

static int put(Writer *writer, int bits, int value)
{
    for (int i = 0; i < bits; i++, writer->at++)
        writer->block[writer->at / 8] |= (value >> i & 1) << writer->at % 8;
    return value;
}

static int put_random(Writer *writer, int bits, GRand *random)
{
    return put(writer, bits, g_rand_int_range(random, 0, 1 << bits));
}

static int range_of(int levels)
{
    int range = 0;
    while (ms_astc_levels(range) != levels)
        range++;
    return range;
}

/* Groups of digits take any bits, also those that spell too large a number. */
static void put_endpoints(Writer *writer, const Mode *mode, GRand *random, int *values)
{
    static const int group_bits[][6] = {[3] = {0, 2, 4, 5, 7, 8}, [5] = {0, 3, 5, 7}};
    int range = range_of(mode->levels), bits = astc.ranges[range] & 255, base = astc.ranges[range] >> 8;
    int count = 2 * mode->channels * mode->subsets, group = base == 3 ? 5 : 3, digits[18] = {0};
    for (int i = 0, number = 0; i < count && base > 1; i++, number /= base) {
        if (i % group == 0)
            number = put_random(writer, group_bits[base][MIN(group, count - i)], random);
        digits[i] = number % base;
    }
    for (int i = 0; i < count; i++)
        values[i] = astc.colour_values[range * 256 + (digits[i] << bits | put_random(writer, bits, random))];
}

static void make_block(const Mode *mode, int turn, GRand *random, guint8 *block, guint8 texels[16][4])
{
    Writer writer = {block};
    put(&writer, mode->code_bits, mode->code);
    put_random(&writer, mode->hint_bits, random);
    int seed = mode->subsets == 3   ? triples[put(&writer, 4, turn % 11)]
               : mode->number == 7  ? other_pairs[put(&writer, 5, turn % 19)]
               : mode->subsets == 2 ? pairs[put(&writer, 5, turn % 30)]
                                    : 0;
    int lone = mode->planes == 1     ? -1
               : mode->channels == 2 ? 3
                                     : put(&writer, 2, turn % 4),
        values[18], seen = 0;
    put_endpoints(&writer, mode, random, values);
    g_assert_cmpint(ms_uastc_read_header(block).mode, ==, mode->number);
    g_assert_cmpint(ms_uastc_read_header(block).first_index_bit, ==, writer.at);
    for (int i = 0; i < 16; i++) {
        int subset =
                astc.patterns[((mode->subsets - 1) * ASTC_SEEDS + seed) * ASTC_PATTERN_WORDS] >> 2 * i & 3,
            weights[2] = {0};
        for (int plane = 0; plane < mode->planes; plane++)
            weights[plane] =
                astc.weight_values[range_of(1 << mode->index_bits) * 32 +
                                   put_random(&writer, mode->index_bits - !(seen >> subset & 1), random)];
        seen |= 1 << subset;
        for (int c = 0; c < 4; c++) {
            const int *ends = values + 2 * (mode->channels * subset +
                                            (mode->channels == 2 ? c / 3 : MIN(c, mode->channels - 1)));
            int weight = weights[c == lone];
            texels[i][c] = c == 3 && mode->channels == 3
                               ? 255
                               : (257 * (ends[0] * (64 - weight) + ends[1] * weight) + 32) >> 14;
        }
    }
}

static void test_every_mode(void)
{
    enum { COUNT = EACH_MODE * G_N_ELEMENTS(modes) };
    ms_astc_fill_tables(&astc, 4, 4);
    g_autoptr(GRand) random = test_random("uastc");
    g_autoptr(MsImage) blocks = ms_image_new((MsShape){ms_format_find("uastc"), 4 * COUNT, 4}, NULL);
    g_autoptr(MsImage) expected = test_solid(4 * COUNT, 4, 0);
    guint8 *data = memset(ms_image_plane(blocks, 0, 0)->data, 0, 16 * COUNT), texels[16][4];
    for (int i = 0; i < COUNT; i++) {
        make_block(&modes[i % G_N_ELEMENTS(modes)], i / (int)G_N_ELEMENTS(modes), random, data + 16 * i,
                   texels);
        for (int y = 0; y < 4; y++)
            memcpy(ms_plane_row(ms_image_plane(expected, 0, 0), y) + 16 * i, texels[4 * y], 16);
    }
    for (const MsContext *const *device = test_every_device(); *device; device++) {
        g_autoptr(MsImage) decoded = test_decode(*device, blocks);
        test_assert_same(decoded, expected);
    }
}

static void test_one_colour(void)
{
    static const struct {
        guint64 bits;
        guint32 texel;
    } cases[] = {
        {0x17 | 0x80402010ULL << 5, 0x80402010},
        {0x45, MAGENTA},
        {0x1d | 30 << 20, MAGENTA},
        {0x03 | 11 << 20, MAGENTA},
        {0x07 | 19 << 20, MAGENTA},
        {0x15 | 31ULL << 29, MAGENTA},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) block = test_noise("uastc", 4, 4, 1);
        guint8 *data = memcpy(ms_image_plane(block, 0, 0)->data, &cases[i].bits, 8);
        g_assert_cmpint(ms_uastc_read_header(data).astc.kind, ==, i ? MS_ASTC_ILLEGAL : MS_ASTC_CONSTANT);
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), block),
                           expected = test_solid(4, 4, GUINT32_SWAP_LE_BE(cases[i].texel));
        test_assert_same(decoded, expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/uastc/decode/every-mode", test_every_mode);
    g_test_add_func("/uastc/decode/one-colour", test_one_colour);
    return g_test_run();
}
