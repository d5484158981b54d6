#include "core/astc/tables.h"

#include <glib.h>

int ms_astc_levels(int range)
{
    static const int first[] = {2, 3, 4, 5};
    return range < 4 ? first[range] : first[(range - 1) % 3 + 1] << (range - 1) / 3;
}

static int base_of(int range)
{
    int levels = ms_astc_levels(range);
    return levels % 3 == 0 ? 3 : levels % 5 == 0 ? 5 : 1;
}

static int bits_of(int range)
{
    return g_bit_nth_lsf((gulong)ms_astc_levels(range), -1);
}

static int sequence_bits(int range, int count)
{
    int base = base_of(range);
    return count * bits_of(range) + (base == 3 ? (8 * count + 4) / 5 : base == 5 ? (7 * count + 2) / 3 : 0);
}

int ms_astc_colour_range(int pairs, int bits)
{
    for (int range = ASTC_RANGES - 1; range >= ASTC_LEAST_COLOUR_RANGE && pairs <= ASTC_MOST_PAIRS; range--)
        if (sequence_bits(range, 2 * pairs) <= bits)
            return range;
    return 0;
}

int ms_astc_mode(int bits, int width, int height)
{
    int a = bits >> 5 & 3, b = bits >> 7 & 3, top = bits >> 9 & 3, low = bits & 3, kind = bits >> 2 & 3;
    const int usual[5][2] = {{b + 4, a + 2}, {b + 8, a + 2}, {a + 2, b + 8}, {a + 2, b + 6}, {b, a + 2}};
    const int large[5][2] = {{12, a + 2}, {a + 2, 12}, {a + 6, top + 6}, {6, 10}, {10, 6}};
    if (!low && (!kind || (b == 3 && a > 1)))
        return 0;
    const int *grid = low ? usual[kind + (kind == 3 && b >= 2)] : large[b + (b == 3 && a == 1)];
    int flags = !low && b == 2 ? 0 : top, dual = flags >> 1;
    int range = 2 * (low ? low : kind) + (bits >> 4 & 1) - 2 + 6 * (flags & 1);
    int count = grid[0] * grid[1] << dual, length = sequence_bits(range, count);
    if (grid[0] > width || grid[1] > height || count > ASTC_MOST_WEIGHTS || length < 24 || length > 96)
        return 0;
    return grid[0] | grid[1] << 4 | range << 8 | dual << 12 | length << 16;
}

static int unpack_trits(int t)
{
    int c = t & 31, fourth = t >> 5 & 3, fifth = t >> 7;
    if ((t >> 2 & 7) == 7) {
        c = t >> 5 << 2 | (t & 3);
        fourth = fifth = 2;
    } else if (fourth == 3) {
        fourth = fifth;
        fifth = 2;
    }
    int three = (c & 3) == 3        ? MIN(c >> 2 & 3, 2) | c >> 4 << 3 | 2 << 6
                : (c >> 2 & 3) == 3 ? (c & 3) | 2 << 3 | 2 << 6
                                    : (c & 3) | (c >> 2 & 3) << 3 | c >> 4 << 6;
    return three | fourth << 9 | fifth << 12;
}

static int unpack_quints(int q)
{
    int c = q & 31, third = q >> 5;
    if ((q & 6) == 6 && third == 0)
        return 4 | 4 << 3 | (q & 1 ? 4 : q >> 3 & 3) << 6;
    if ((q & 6) == 6) {
        c = (q & 0x19) | (~third & 3) << 1;
        third = 4;
    }
    return ((c & 7) == 5 ? c >> 3 | 4 << 3 : c) | third << 6;
}

/* Where two groups spell one number the lower wins, since a short sequence drops the high bits. */
static void fill_groups(int *groups, const int *digits, int range)
{
    int base = base_of(range), shares = base == 3 ? ASTC_TRIT_SHARES : ASTC_QUINT_SHARES;
    for (int group = base == 3 ? 255 : 127; group >= 0; group--) {
        int number = 0;
        for (int place = 4; place >= 0; place--)
            number = number * base + (digits[group] >> 3 * place & 7);
        guint32 spread = 0, left = (guint32)group;
        for (int place = 0, at = 0; left; place++) {
            int share = shares >> 4 * place & 15;
            spread |= (left & ((1U << share) - 1)) << at;
            left >>= share;
            at += share + bits_of(range);
        }
        groups[number] = (int)spread;
    }
}

/* How a range with both a digit and bits spreads over its values. `layout` places the code's bits,
 * from 'b' for the second lowest. */
typedef struct {
    char layout[10];
    int step;
} Spread;

static int value_of(int range, int code, int width, const Spread *spreads)
{
    int bits = bits_of(range), value = 0;
    if (base_of(range) == 1) {
        for (int shift = width - bits; shift > -bits; shift -= bits)
            value |= shift >= 0 ? code << shift : code >> -shift;
        return value;
    }
    for (const char *bit = spreads[range].layout; *bit; bit++)
        value = value << 1 | (*bit != '0' && code >> (*bit - 'a') & 1);
    value = (value + (code >> bits) * spreads[range].step) >> 2;
    return code & 1 ? (1 << width) - 1 - value : value;
}

static int weight_value(int range, int code)
{
    static const Spread spreads[ASTC_WEIGHT_RANGES] = {
        [4] = {"", 50}, [6] = {"", 28}, [7] = {"b000b0b", 23}, [9] = {"b0000b0", 13}, [10] = {"cb000cb", 11}};
    if (bits_of(range) == 0)
        return code * (base_of(range) == 3 ? 32 : 16);
    int value = value_of(range, code, 6, spreads);
    return value + (value > 32);
}

static int colour_value(int range, int code)
{
    static const Spread spreads[ASTC_RANGES] = {
        [4] = {"", 204},          [6] = {"", 113},          [7] = {"b000b0bb0", 93},
        [9] = {"b0000bb00", 54},  [10] = {"cb000cbcb", 44}, [12] = {"cb0000cbc", 26},
        [13] = {"dcb000dcb", 22}, [15] = {"dcb0000dc", 13}, [16] = {"edcb000ed", 11},
        [18] = {"edcb0000e", 6},  [19] = {"fedcb000f", 5}};
    return value_of(range, code, 8, spreads);
}

static guint32 scramble(guint32 p)
{
    p ^= p >> 15;
    p -= p << 17;
    p += p << 7;
    p += p << 4;
    p ^= p >> 5;
    p += p << 16;
    p ^= p >> 7;
    p ^= p >> 3;
    p ^= p << 6;
    return p ^ p >> 17;
}

/* Each partition is a sawtooth across the block, and a texel belongs to the highest. */
static void fill_pattern(guint32 *words, int pattern, int width, int height)
{
    int partitions = pattern / ASTC_SEEDS + 1;
    guint32 random = scramble((guint32)pattern), slopes[8];
    const int shifts[2] = {partitions == 3 ? 6 : 5, pattern & 2 ? 4 : 5};
    for (int i = 0; i < 8; i++) {
        guint32 nibble = random >> 4 * i & 15;
        slopes[i] = nibble * nibble >> shifts[(i ^ pattern) & 1] << (width * height < 31);
    }
    for (int y = 0, i = 0; y < height; y++) {
        for (int x = 0; x < width; x++, i++) {
            guint32 highest = 0;
            for (int k = 0; k < partitions; k++) {
                guint32 tooth = slopes[2 * k] * x + slopes[2 * k + 1] * y + (random >> (14 - 4 * k));
                highest = MAX(highest, (tooth & 63) << 2 | (3 - k));
            }
            words[i / 16] |= (3 - (highest & 3)) << i % 16 * 2;
        }
    }
}

void ms_astc_fill_tables(AstcTables *tables, int width, int height)
{
    for (int bits = 0; bits < (int)G_N_ELEMENTS(tables->modes); bits++)
        tables->modes[bits] = ms_astc_mode(bits, width, height);
    for (int group = 0; group < (int)G_N_ELEMENTS(tables->digits); group++)
        tables->digits[group] =
            group < ASTC_QUINTS ? unpack_trits(group) : unpack_quints(group - ASTC_QUINTS);
    for (int range = 0; range < ASTC_RANGES; range++) {
        int base = base_of(range);
        tables->ranges[range] = bits_of(range) | base << 8;
        if (base > 1)
            fill_groups(tables->groups + range * 256, tables->digits + (base == 5 ? ASTC_QUINTS : 0), range);
        for (int code = 0; range < ASTC_WEIGHT_RANGES && code < ms_astc_levels(range); code++) {
            int value = weight_value(range, code);
            tables->weight_values[range * 32 + code] = value;
            tables->weight_codes[range * 65 + value] = code;
        }
    }
    for (int range = ASTC_LEAST_COLOUR_RANGE; range < ASTC_RANGES; range++)
        for (int code = 0; code < ms_astc_levels(range); code++)
            tables->colour_values[range * 256 + code] = colour_value(range, code);
    for (int i = 128; i < (int)G_N_ELEMENTS(tables->colour_ranges); i++)
        tables->colour_ranges[i] = ms_astc_colour_range(i / 128, i % 128);
    for (int pattern = ASTC_SEEDS; pattern < 4 * ASTC_SEEDS; pattern++)
        fill_pattern((guint32 *)tables->patterns + pattern * ASTC_PATTERN_WORDS, pattern, width, height);
}
