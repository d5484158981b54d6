/* ETC1 at `best` against a search of every block that the format can hold. */
#include "tests/support/support.h"

#define BLOCKS 12

static const int moves[8][4] = {
    {-8, -2, 2, 8},     {-17, -5, 5, 17},   {-29, -9, 9, 29},     {-42, -13, 13, 42},
    {-60, -18, 18, 60}, {-80, -24, 24, 80}, {-106, -33, 33, 106}, {-183, -47, 47, 183},
};

/* The squared miss of one channel, by level, then by paint and texel. */
typedef int Misses[32][4][8];

static void fill_misses(Misses misses, const int *values, int bits, int table)
{
    for (int level = 0; level < 1 << bits; level++) {
        int base = level << (8 - bits) | level >> (2 * bits - 8);
        for (int n = 0; n < 32; n++) {
            int miss = CLAMP(base + moves[table][n / 8], 0, 255) - values[n % 8];
            misses[level][n / 8][n % 8] = miss * miss;
        }
    }
}

static int base_error(int red[4][8], int green[4][8], int blue[4][8])
{
    int error = 0;
    for (int i = 0; i < 8; i++) {
        int nearest = G_MAXINT;
        for (int k = 0; k < 4; k++)
            nearest = MIN(nearest, red[k][i] + green[k][i] + blue[k][i]);
        error += nearest;
    }
    return error;
}

/* Gives the error of each base colour with its best table, and the least of them. */
static int search_half(int values[3][8], int bits, int *errors)
{
    int least = G_MAXINT, mask = (1 << bits) - 1;
    for (int table = 0; table < 8; table++) {
        Misses misses[3] = {0};
        for (int c = 0; c < 3; c++)
            fill_misses(misses[c], values[c], bits, table);
        for (int base = 0; base < 1 << 3 * bits; base++) {
            int error = base_error(misses[0][base >> 2 * bits], misses[1][base >> bits & mask],
                                   misses[2][base & mask]);
            errors[base] = table ? MIN(errors[base], error) : error;
            least = MIN(least, error);
        }
    }
    return least;
}

static int least_differential(const int *first, const int *second, int least)
{
    for (int base = 0; base < 1 << 15; base++) {
        for (int delta = 0; delta < 512 && first[base] < least; delta++) {
            guint red = (base >> 10) + (delta >> 6) - 4, green = (base >> 5 & 31) + (delta >> 3 & 7) - 4,
                  blue = (base & 31) + (delta & 7) - 4;
            if ((red | green | blue) < 32)
                least = MIN(least, first[base] + second[red << 10 | green << 5 | blue]);
        }
    }
    return least;
}

static int least_error(const MsImage *plain, int left, int top)
{
    static int errors[2][1 << 15];
    int least = G_MAXINT;
    for (int flip = 0; flip < 2; flip++) {
        int individual = 0;
        for (int side = 0; side < 2; side++) {
            int values[3][8];
            for (int n = 0; n < 24; n++) {
                int along = n % 4, across = 2 * side + n / 4 % 2;
                values[n / 8][n % 8] = (int)test_sample(plain, 0, left + (flip ? along : across),
                                                        top + (flip ? across : along), n / 8);
            }
            individual += search_half(values, 4, errors[side]);
            search_half(values, 5, errors[side]);
        }
        least = least_differential(errors[0], errors[1], MIN(least, individual));
    }
    return least;
}

static void test_ceiling(void)
{
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 4 * BLOCKS, 4 * BLOCKS, FALSE);
    g_autoptr(MsImage) encoded = test_encode(test_cpu(), art, "etc1", MS_QUALITY_BEST, NULL);
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), encoded);
    double ours = 0, ceiling = 0;
    for (int block = 0; block < BLOCKS; block++) {
        int left = 4 * block, top = 4 * (block * 5 % BLOCKS), least = least_error(art, left, top);
        double error = 0;
        for (int n = 0; n < 48; n++) {
            int x = left + n % 4, y = top + n / 4 % 4;
            double miss = test_sample(art, 0, x, y, n / 16) - test_sample(decoded, 0, x, y, n / 16);
            error += miss * miss;
        }
        g_assert_cmpfloat(error, >=, least);
        ours += error;
        ceiling += least;
    }
    /* That is 0.02 dB. */
    g_assert_cmpfloat(ours, <=, ceiling * 1.0046);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/etc1/best-nears-the-ceiling", test_ceiling);
    return g_test_run();
}
