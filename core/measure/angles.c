#include "core/measure/angles.h"

#include "core/measure/map.h"

#include <string.h>

#define STRIP_ROWS 128
#define TEXEL_COST 1.5
/* Hundredths of a degree. */
#define BINS 18001

typedef struct {
    double sum;
    float largest;
    guint32 bins[BINS];
} Tally;

static gboolean tally_strips(const MsPass *pass, const Launch *tile, GError **error)
{
    ErrorParams bounds = *(const ErrorParams *)pass->params;
    for (int strip = tile->top; strip < tile->bottom; strip++) {
        Tally *tally = memset(ms_plane_row(pass->out[0].plane, strip), 0, sizeof *tally);
        double sum = 0;
        float largest = 0;
        for (int y = MAX(strip * STRIP_ROWS, bounds.top); y < MIN((strip + 1) * STRIP_ROWS, bounds.bottom);
             y++) {
            const float *row = (const float *)ms_plane_row(pass->in[0].plane, y);
            for (int x = bounds.left; x < bounds.right; x++) {
                sum += row[x];
                largest = MAX(largest, row[x]);
                // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
                tally->bins[MIN((int)(row[x] * 100 + 0.5f), BINS - 1)]++;
            }
        }
        tally->sum = sum;
        tally->largest = largest;
    }
    return TRUE;
}

MsPlane *ms_queue_angles(MsRun *run, MsImage *reference, MsImage *other, ErrorParams bounds, GError **error)
{
    g_autoptr(MsMap) map = ms_map_new(run, reference, other, &(MsMapParams){MS_MAP_ANGLE}, error);
    if (!map)
        return NULL;
    MsPlane *tallies = ms_plane_new(1, (map->height + STRIP_ROWS - 1) / STRIP_ROWS, sizeof(Tally));
    ms_run_add(run, &(MsPass){"angle_tally",
                              {{map->values, .span = STRIP_ROWS}},
                              {{tallies}},
                              MS_PARAMS(bounds),
                              .cost = TEXEL_COST * map->width * MIN(map->height, STRIP_ROWS),
                              .host = tally_strips});
    ms_run_keep(run, tallies);
    return tallies;
}

void ms_sum_angles(const GPtrArray *tallies, double texels, MsMetrics *metrics)
{
    g_autofree Tally *total = g_new0(Tally, 1);
    for (guint slice = 0; slice < tallies->len; slice++) {
        const MsPlane *plane = tallies->pdata[slice];
        for (int strip = 0; strip < plane->height; strip++) {
            const Tally *tally = (const Tally *)ms_plane_row(plane, strip);
            total->sum += tally->sum;
            total->largest = MAX(total->largest, tally->largest);
            for (int bin = 0; bin < BINS; bin++)
                total->bins[bin] += tally->bins[bin];
        }
    }
    int bin = 0;
    for (guint64 seen = total->bins[0]; (double)seen < 0.99 * texels; seen += total->bins[bin])
        bin++;
    metrics->angle_mean = total->sum / texels;
    metrics->angle_p99 = MIN(bin / 100.0, total->largest);
    metrics->angle_max = total->largest;
}
