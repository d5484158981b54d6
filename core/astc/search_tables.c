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

/* Makes vectors[count] a unit vector at right angles to those before it, unless too little of it is left. */
static gboolean orthonormalise(double (*vectors)[ASTC_MOST_SIDE], int count, int side)
{
    double *vector = vectors[count], dot = 0;
    for (int other = 0; other <= count; other++) {
        dot = 0;
        for (int i = 0; i < side; i++)
            dot += vector[i] * vectors[other][i];
        for (int i = 0; i < side && other < count; i++)
            vector[i] -= dot * vectors[other][i];
    }
    if (dot < 1e-3)
        return FALSE;
    for (int i = 0; i < side; i++)
        vector[i] /= sqrt(dot);
    return TRUE;
}

static float *add_basis(float *basis, int side, int nodes)
{
    double vectors[ASTC_MOST_SIDE][ASTC_MOST_SIDE];
    for (int count = 0, next = 0; count < side; next++) {
        for (int i = 0; i < side; i++)
            vectors[count][i] = next < nodes ? share_of(side, nodes, next, i) : i == next - nodes;
        count += orthonormalise(vectors, count, side);
    }
    gboolean kept = 2 * nodes <= side;
    /* Rounding hides the last bits, in which compilers may differ. */
    for (int v = kept ? 0 : nodes; v < (kept ? nodes : side); v++)
        for (int i = 0; i < side; i++)
            *basis++ = (float)(round(vectors[v][i] * 0x1p23) * 0x1p-23);
    return basis;
}

static void fill_side(AstcSide *table, int side)
{
    float *basis = table->basis;
    for (int nodes = 2; nodes <= side; nodes++) {
        basis = add_basis(basis, side, nodes);
        for (int node = 0; node < nodes; node++) {
            int first = 0, end = side;
            while (share_of(side, nodes, node, first) == 0)
                first++;
            while (share_of(side, nodes, node, end - 1) == 0)
                end--;
            table->reach[nodes][node] = first | end << 8;
        }
    }
}

static double noise_along(int side, int nodes)
{
    double sum = 0;
    for (int node = 0; node < nodes; node++)
        for (int i = 0; i < side; i++)
            sum += share_of(side, nodes, node, i) * share_of(side, nodes, node, i);
    return sum / side;
}

/* Fine grids come first, so that the search soon has a bound to dismiss the coarse ones by. The infill
 * averages away less noise than it would if that were independent: a quarter stays, by measurement. */
static void fill_modes(AstcModeList *list, const AstcTables *tables, int family, int width, int height)
{
    int dual = family == 1;
    int found[ASTC_SIZES][ASTC_SIZES][ASTC_WEIGHT_RANGES] = {0}, count = 0;
    for (int bits = 0; bits < (int)G_N_ELEMENTS(tables->modes); bits++) {
        int mode = tables->modes[bits];
        if (mode && ASTC_MODE_DUAL(mode) == dual)
            found[ASTC_MODE_ROWS(mode)][ASTC_MODE_COLUMNS(mode)][ASTC_MODE_RANGE(mode)] =
                bits | ASTC_MODE_RANGE(mode) << 11 | ASTC_MODE_BITS(mode) << 16;
    }
    for (int sum = width + height; sum >= 4; sum--) {
        for (int rows = MAX(sum - width, 2); rows <= MIN(sum - 2, height); rows++) {
            int columns = sum - rows, first = count;
            for (int range = ASTC_WEIGHT_RANGES - 1; range >= 0; range--)
                if (found[rows][columns][range] &&
                    (family == 2 || count == first || list->modes[count - 1] >> 16 > AMPLE_BITS))
                    list->modes[count++] = found[rows][columns][range];
            if (count > first)
                list->grids[list->grid_count++] = (AstcGrid){
                    rows * ASTC_SIZES + columns, first, count,
                    (float)(0.25 + 0.75 * noise_along(width, columns) * noise_along(height, rows))};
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
    for (int family = 0; family < 3; family++)
        fill_modes(&search->lists[family], tables, family, width, height);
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
    for (int i = 0; i < (int)G_N_ELEMENTS(search->colour_noise); i++) {
        int steps = ms_astc_levels(tables->colour_ranges[i]) - 1;
        search->colour_noise[i] = tables->colour_ranges[i] ? (float)(65025.0 / (steps * steps)) : 0;
    }
}
