#include "core/astc/search_tables.h"

#include "core/astc/tables.h"

#include <glib.h>
#include <math.h>

/* Weights of no more bits leave one partition's endpoints all the precision that they can use. */
#define AMPLE_BITS 52

/* How much of a texel's weight comes from a node. */
static double share_of(int side, int nodes, int node, int texel)
{
    int position = ((1024 + side / 2) / (side - 1) * (nodes - 1) * texel + 32) >> 6;
    return MAX(16 - ABS(position - 16 * node), 0) / 16.0;
}

/* A node's coupling to another, if all texels count alike. */
static double coupling_of(int side, int nodes, int node, int other)
{
    double sum = 0;
    for (int i = 0; i < side && other >= 0 && other < nodes; i++)
        sum += share_of(side, nodes, node, i) * share_of(side, nodes, other, i);
    return sum;
}

/* Gives the nodes that come closest to each single texel, by elimination along the line. */
static void fit_nodes(int side, int nodes, double (*fits)[ASTC_MOST_SIDE])
{
    double ahead[ASTC_MOST_SIDE] = {0};
    for (int node = 0; node < nodes; node++) {
        double before = coupling_of(side, nodes, node, node - 1);
        double own = coupling_of(side, nodes, node, node) - (node ? before * ahead[node - 1] : 0);
        ahead[node] = coupling_of(side, nodes, node, node + 1) / own;
        for (int i = 0; i < side; i++)
            fits[node][i] = (share_of(side, nodes, node, i) - (node ? before * fits[node - 1][i] : 0)) / own;
    }
    for (int node = nodes - 2; node >= 0; node--)
        for (int i = 0; i < side; i++)
            fits[node][i] -= ahead[node] * fits[node + 1][i];
}

/* Hides the last bits, in which compilers may differ. */
static float settled(double value)
{
    return (float)((double)llround(value * 0x1p22) * 0x1p-22);
}

/* What a texel has of one element of the folded line. */
static double unfolded(int side, int element, int texel)
{
    int sums = (side + 1) / 2, near = element % sums;
    return texel == near ? 0.5 : texel != side - 1 - near ? 0 : element < sums ? 0.5 : -0.5;
}

/* Products across the two halves are left out, since a grid is as good as symmetric. */
static void fill_losses(float *losses, int side, int nodes, double (*fits)[ASTC_MOST_SIDE])
{
    double left[ASTC_MOST_SIDE][ASTC_MOST_SIDE];
    for (int a = 0, sums = (side + 1) / 2; a < side; a++) {
        for (int i = 0; i < side; i++)
            left[a][i] = unfolded(side, a, i);
        for (int node = 0; node < nodes; node++) {
            double value = 0;
            for (int i = 0; i < side; i++)
                value += fits[node][i] * unfolded(side, a, i);
            for (int i = 0; i < side; i++)
                left[a][i] -= value * share_of(side, nodes, node, i);
        }
        for (int b = a < sums ? 0 : sums; b <= a; b++) {
            double sum = 0;
            for (int i = 0; i < side; i++)
                sum += left[a][i] * left[b][i];
            *losses++ = settled(a == b ? sum : 2 * sum);
        }
    }
}

static void fill_side(AstcSide *table, int side)
{
    for (int nodes = 2; nodes <= side; nodes++) {
        double fits[ASTC_MOST_SIDE][ASTC_MOST_SIDE] = {0};
        fit_nodes(side, nodes, fits);
        if (nodes < side)
            fill_losses(table->losses[nodes], side, nodes, fits);
        for (int node = 0; node < nodes; node++) {
            for (int i = 0; i < side; i++) {
                double share = share_of(side, nodes, node, i);
                double next = node + 1 < nodes ? share_of(side, nodes, node + 1, i) : 0;
                table->filters[ASTC_SHARE][node][i][nodes] = (float)share;
                table->filters[ASTC_SQUARED][node][i][nodes] = (float)(share * share);
                table->filters[ASTC_WITH_NEXT][node][i][nodes] = (float)(share * next);
                table->filters[ASTC_FIT][node][i][nodes] = settled(fits[node][i]);
            }
            double own = coupling_of(side, nodes, node, node);
            table->own[node][nodes] = (float)own;
            table->before[node][nodes] = (float)(coupling_of(side, nodes, node, node - 1) / own);
            table->after[node][nodes] = (float)(coupling_of(side, nodes, node, node + 1) / own);
        }
    }
}

/* The share of a node's rounding error that reaches an average texel. */
static double noise_along(int side, int nodes)
{
    double sum = 0;
    for (int node = 0; node < nodes; node++)
        sum += coupling_of(side, nodes, node, node);
    return sum / side;
}

static AstcMode priced_mode(const AstcTables *tables, int name, int partitions, double noise)
{
    int mode = tables->modes[name], levels = ms_astc_levels(ASTC_MODE_RANGE(mode));
    AstcMode priced = {.noise = settled(noise) / (float)(12 * levels * levels),
                       .name = name | ASTC_MODE_RANGE(mode) << 11};
    for (int offer = 0; offer < ASTC_OFFERS; offer++) {
        int mixed = offer >= ASTC_ALIKE_OFFERS;
        int pairs = mixed ? partitions + 1 + offer - ASTC_ALIKE_OFFERS : partitions * (offer + 1);
        int range = ms_astc_colour_range(
            pairs, 128 - ASTC_MODE_BITS(mode) - ASTC_HEADER_BITS(partitions, mixed, ASTC_MODE_DUAL(mode)));
        int steps = ms_astc_levels(range) - 1;
        priced.steps[offer] = range ? (float)(65025.0 / (steps * steps)) : ASTC_NO_ROOM;
    }
    return priced;
}

/* Fine grids come first, so that the search soon has a bound to dismiss the coarse ones by. The infill
 * averages away less noise than it would if that were independent: a quarter stays, by measurement. */
static void fill_modes(AstcModeList *list, const AstcTables *tables, int partitions, int dual, int width,
                       int height)
{
    int names[ASTC_SIZES][ASTC_SIZES][ASTC_WEIGHT_RANGES] = {0}, count = 0;
    for (int name = 0; name < (int)G_N_ELEMENTS(tables->modes); name++) {
        int mode = tables->modes[name];
        if (mode && ASTC_MODE_DUAL(mode) == dual)
            names[ASTC_MODE_ROWS(mode)][ASTC_MODE_COLUMNS(mode)][ASTC_MODE_RANGE(mode)] = name;
    }
    for (int sum = width + height; sum >= 4; sum--) {
        for (int rows = MAX(sum - width, 2); rows <= MIN(sum - 2, height); rows++) {
            int columns = sum - rows, first = count;
            double noise = 0.25 + 0.75 * noise_along(width, columns) * noise_along(height, rows);
            for (int range = ASTC_WEIGHT_RANGES - 1; range >= 0; range--) {
                int name = names[rows][columns][range];
                if (!name)
                    continue;
                list->modes[count++] = priced_mode(tables, name, partitions, noise);
                if (partitions == 1 && ASTC_MODE_BITS(tables->modes[name]) <= AMPLE_BITS)
                    break;
            }
            if (count > first)
                list->grids[list->grid_count++] = (AstcGrid){columns, rows, first, count};
        }
    }
}

/* `codes` has the code of each value, or -1. Past the last value, both rungs are that one. */
static void fill_ladder(int *ladder, const int *codes, int count)
{
    for (int x = 0; x < count; x++) {
        int below = x, above = x + 1;
        while (below >= 0 && codes[below] < 0)
            below--;
        while (above < count && codes[above] < 0)
            above++;
        below = below < 0 ? above : below;
        above = above == count ? below : above;
        ladder[x] = (int)(below | above << 8 | codes[below] << 16 | (guint32)codes[above] << 24);
    }
}

static void fill_ladders(int *ladders, const int *values, int levels)
{
    int codes[ASTC_LADDERS_SIZE];
    memset(codes, -1, sizeof codes);
    for (int code = 0; code < levels; code++) {
        int value = values[code];
        codes[value] = code;
        codes[ASTC_LADDER_BASES + value / 2] = codes[ASTC_LADDER_BASES + 128 + value / 2] = code;
        codes[ASTC_LADDER_OFFSETS + (value / 2 ^ 32)] = code;
    }
    const int starts[] = {0, ASTC_LADDER_BASES, ASTC_LADDER_OFFSETS, ASTC_LADDER_OFFSETS + 64,
                          ASTC_LADDERS_SIZE};
    for (int i = 0; i < 4; i++)
        fill_ladder(ladders + starts[i], codes + starts[i], starts[i + 1] - starts[i]);
}

typedef struct {
    int border, pattern;
    int sizes[3];
    guint8 members[ASTC_MOST_TEXELS]; /* numbered as they first appear, so that equal patterns look equal */
} Pattern;

static gboolean read_pattern(Pattern *pattern, const AstcTables *tables, int number, int width, int height)
{
    *pattern = (Pattern){.pattern = number};
    int names[3] = {-1, -1, -1}, seen = 0;
    for (int i = 0; i < width * height; i++) {
        int *name = &names[tables->patterns[number * ASTC_PATTERN_WORDS + i / 16] >> i % 16 * 2 & 3];
        *name = *name < 0 ? seen++ : *name;
        pattern->members[i] = (guint8)*name;
        pattern->sizes[*name]++;
        pattern->border += (i % width && pattern->members[i - 1] != *name) +
                           (i >= width && pattern->members[i - width] != *name);
    }
    return seen == number / ASTC_SEEDS + 1;
}

static int compare_patterns(const void *first, const void *second)
{
    const Pattern *a = first, *b = second;
    int order =
        a->border != b->border ? a->border - b->border : memcmp(a->members, b->members, sizeof a->members);
    return order ? order : a->pattern - b->pattern;
}

static void add_to_octet(AstcOctet *octet, int slot, const Pattern *pattern, int partitions, int texels)
{
    octet->patterns[slot] = pattern->pattern;
    for (int i = 0; i < texels; i++) {
        int subset = slot * (partitions - 1) + pattern->members[i] - 1;
        if (pattern->members[i])
            octet->members[i / 4] |= (int)(1U << (4 * subset + i % 4));
    }
    /* The sums of two partitions differ only in sign. */
    if (partitions == 2)
        octet->factors[slot] = (float)texels / (float)(pattern->sizes[0] * pattern->sizes[1]);
    for (int k = 0; k < 3 && partitions == 3; k++)
        octet->factors[3 * slot + k] = 1.0f / (float)pattern->sizes[k];
}

static int fill_octets(AstcOctet *octets, const AstcTables *tables, int partitions, int width, int height)
{
    g_autofree Pattern *patterns = g_new(Pattern, ASTC_SEEDS);
    int count = 0, distinct = 0, slots = 8 / (partitions - 1);
    for (int seed = 0; seed < ASTC_SEEDS; seed++)
        count += read_pattern(&patterns[count], tables, (partitions - 1) * ASTC_SEEDS + seed, width, height);
    qsort(patterns, (size_t)count, sizeof *patterns, compare_patterns);
    for (int i = 0; i < count; i++) {
        if (i > 0 && memcmp(patterns[i].members, patterns[i - 1].members, sizeof patterns->members) == 0)
            continue;
        add_to_octet(&octets[distinct / slots], distinct % slots, &patterns[i], partitions, width * height);
        distinct++;
    }
    return distinct / slots;
}

void ms_astc_fill_search_tables(AstcSearchTables *search, const AstcTables *tables, int width, int height)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(search->lists); i++)
        fill_modes(&search->lists[i], tables, MAX(i, 1), i == 0, width, height);
    search->plain_mode = search->lists[1].modes[0].name & 2047;
    for (int i = 0; i < 2; i++) {
        fill_side(&search->sides[i], i ? height : width);
        search->octet_counts[i] = fill_octets(search->octets[i], tables, i + 2, width, height);
    }
    for (int bits = 0; bits < (int)G_N_ELEMENTS(tables->modes); bits++)
        if (tables->modes[bits] == (4 | 4 << 4 | 2 << 8 | 1 << 12 | 64 << 16))
            search->hard_mode = bits;
    for (int range = ASTC_LEAST_COLOUR_RANGE; range < ASTC_RANGES; range++)
        fill_ladders(search->ladders + range * ASTC_LADDERS_SIZE, tables->colour_values + range * 256,
                     ms_astc_levels(range));
}
