#include "core/prepare/taps.h"

#include "kernels/prepare/params.h"

#include <math.h>

/* In texels of the coarser picture. */
#define KAISER_RADIUS 3
#define KAISER_BETA 4
/* Multiples of this add up exactly in a float, so a flat picture stays flat. */
#define WEIGHT_UNIT 0x1p-22

/* The Bessel function I0 of 2 * sqrt(x). */
static double bessel(double x)
{
    double sum = 1, term = 1;
    for (int k = 1; k < 12; k++) {
        term *= x / (k * k);
        sum += term;
    }
    return sum;
}

static double kaiser(double x)
{
    double inside = 1 - x * x / (KAISER_RADIUS * KAISER_RADIUS);
    if (inside <= 0)
        return 0;
    return (x == 0 ? 1 : sin(G_PI * x) / (G_PI * x)) * bessel(inside * KAISER_BETA * KAISER_BETA / 4);
}

/* The source texels that lie under a texel, wholly or in part. */
static MsRows covered(int from, int to, int texel)
{
    return (MsRows){(int)((gint64)texel * from / to), (int)(((gint64)(texel + 1) * from + to - 1) / to)};
}

static double weight_of(int from, int to, MsFilter filter, int texel, int source)
{
    if (filter == MS_FILTER_KAISER)
        return kaiser(((source + 0.5) * to - (texel + 0.5) * from) / MAX(from, to));
    return fmax(
        fmin((source + 1.0) * to, (texel + 1.0) * from) - fmax((double)source * to, (double)texel * from), 0);
}

static void fill_column(const MsTaps *taps, int from, MsFilter filter, int texel, double *weights)
{
    int to = taps->table->width;
    MsRows reach = covered(from, to, texel);
    int first = reach.first - taps->margin, count = reach.end + taps->margin - first;
    /* A filter longer than a wrapped picture folds onto itself, so that no tap wraps twice. */
    gboolean folds = taps->wrap && taps->count == from;
    double total = 0;
    memset(weights, 0, sizeof *weights * (gsize)taps->count);
    for (int i = 0; i < count; i++) {
        double weight = weight_of(from, to, filter, texel, first + i);
        weights[folds ? ((first + i) % from + from) % from : i] += weight;
        total += weight;
    }
    ((int *)ms_plane_row(taps->table, TAPS_FIRST))[texel] = folds ? 0 : first;
    double sum = 0, given = 0;
    for (int i = 0; i < taps->count; i++) {
        sum += weights[i];
        double due = rint(sum / total / WEIGHT_UNIT) * WEIGHT_UNIT + 0.0;
        ((float *)ms_plane_row(taps->table, TAPS_WEIGHTS + i))[texel] = (float)(due - given);
        given = due;
    }
}

MsTaps ms_taps_new(int from, int to, MsFilter filter, MsEdges edges)
{
    /* A box makes blocks of whatever it enlarges. */
    if (to >= from)
        filter = to == from ? MS_FILTER_BOX : MS_FILTER_KAISER;
    MsTaps taps = {0};
    if (filter == MS_FILTER_KAISER) {
        taps.margin = to > from ? KAISER_RADIUS : (int)ceil((KAISER_RADIUS - 0.5) * from / to);
        taps.wrap = edges == MS_EDGES_WRAP;
    }
    for (int texel = 0; texel < to; texel++) {
        MsRows reach = covered(from, to, texel);
        taps.count = MAX(taps.count, reach.end - reach.first + 2 * taps.margin);
    }
    if (taps.wrap)
        taps.count = MIN(taps.count, from);

    int rows = TAPS_WEIGHTS + taps.count;
    gpointer words = g_new(guint32, (gsize)to * (gsize)rows);
    taps.table = ms_plane_new_for_data(to, rows, 4, 4 * (gsize)to, words, g_free, words);
    g_autofree double *weights = g_new(double, taps.count);
    for (int texel = 0; texel < to; texel++)
        fill_column(&taps, from, filter, texel, weights);
    return taps;
}

void ms_taps_clear(MsTaps *taps)
{
    g_clear_pointer(&taps->table, ms_plane_unref);
}

int ms_taps_first(const MsTaps *taps, int texel)
{
    return ((const int *)ms_plane_row(taps->table, TAPS_FIRST))[texel];
}

float ms_taps_weight(const MsTaps *taps, int texel, int tap)
{
    return ((const float *)ms_plane_row(taps->table, TAPS_WEIGHTS + tap))[texel];
}
