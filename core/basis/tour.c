/* A selector is stored as the bits in which each of its rows differs from the selector before, and an equal
 * row is by far the cheapest. The tour goes on to the cheapest selector that is left among some that share
 * two rows with the last, or else one, or else to any. The selectors are chained by each such set of rows. */
#include "core/basis/tour.h"

#define BUCKET_BITS 13
/* Of each chain. Doubling it saves 0.1% of a file, on Kodak with the largest codebooks. */
#define MOST_TRIED 8
#define PAIRS 6

static const guint32 shared_rows[] = {0x0000ffff, 0x00ffff00, 0xffff0000, 0x00ff00ff, 0xff00ff00, 0xff0000ff,
                                      0x000000ff, 0x0000ff00, 0x00ff0000, 0xff000000, 0};
#define CHAINS ((int)G_N_ELEMENTS(shared_rows))

typedef struct {
    const guint32 *selectors;
    guint16 firsts[CHAINS][1 << BUCKET_BITS]; /* links are numbers plus one */
    guint16 *nexts[CHAINS];
    guint8 *visited;
    guint8 row_bits[256];
} Tour;

static guint16 *chain_of(Tour *tour, int chain, guint32 selector)
{
    return &tour->firsts[chain][(selector & shared_rows[chain]) * 0x9e3779b1u >> (32 - BUCKET_BITS)];
}

/* About what the rows come to, in the codebooks of photographs. */
static guint8 bits_for_row(int difference)
{
    static const guint8 by_texels[] = {1, 5, 8, 10, 11};
    return by_texels[__builtin_popcount((difference | difference >> 1) & 0x55)];
}

static int nearest(Tour *tour, guint32 from)
{
    int best = -1, least = G_MAXINT;
    for (int chain = 0; chain < CHAINS && (best < 0 || (chain != PAIRS && shared_rows[chain])); chain++) {
        guint16 *link = chain_of(tour, chain, from);
        for (int tried = 0; *link && tried < MOST_TRIED;) {
            int number = *link - 1, bits = 0;
            if (tour->visited[number]) {
                *link = tour->nexts[chain][number];
                continue;
            }
            for (int row = 0; row < 4; row++)
                bits += tour->row_bits[(tour->selectors[number] ^ from) >> 8 * row & 255];
            if (bits < least) {
                least = bits;
                best = number;
            }
            link = &tour->nexts[chain][number];
            tried++;
        }
    }
    return best;
}

void ms_tour_selectors(const guint32 *selectors, int count, guint16 *order)
{
    g_autofree Tour *tour = g_new0(Tour, 1);
    g_autofree guint16 *nexts = g_new(guint16, CHAINS * count);
    g_autofree guint8 *visited = g_new0(guint8, count);
    tour->selectors = selectors;
    tour->visited = visited;
    for (int difference = 0; difference < 256; difference++)
        tour->row_bits[difference] = bits_for_row(difference);
    for (int chain = 0; chain < CHAINS; chain++) {
        tour->nexts[chain] = nexts + chain * count;
        for (int number = count - 1; number >= 0; number--) {
            guint16 *first = chain_of(tour, chain, selectors[number]);
            tour->nexts[chain][number] = *first;
            *first = (guint16)(number + 1);
        }
    }
    for (int i = 0; i < count; i++) {
        order[i] = i == 0 ? 0 : (guint16)nearest(tour, selectors[order[i - 1]]);
        visited[order[i]] = TRUE;
    }
}
