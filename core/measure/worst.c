#include "core/measure/worst.h"

#include <string.h>

#define STRIP_ROWS 32
#define CELL_COST 0.3

/* The sort is stable, so equal cells stay in reading order. */
static int highest_first(gconstpointer a, gconstpointer b)
{
    float first = ((const MsMapCell *)a)->value, second = ((const MsMapCell *)b)->value;
    return (first < second) - (first > second);
}

/* Returns the value that a later cell has to pass. */
static float keep_highest(GArray *cells, int count)
{
    g_array_sort(cells, highest_first);
    if (cells->len < (guint)count)
        return 0;
    g_array_set_size(cells, (guint)count);
    return g_array_index(cells, MsMapCell, count - 1).value;
}

/* Each strip gets a row of its highest cells, filled up with zeros. */
static gboolean rank_strips(const MsPass *pass, const Launch *tile, GError **error)
{
    const MsPlane *values = pass->in[0].plane, *ranks = pass->out[0].plane;
    for (int strip = tile->top; strip < tile->bottom; strip++) {
        g_autoptr(GArray) cells = g_array_new(FALSE, TRUE, sizeof(MsMapCell));
        float bar = 0;
        for (int y = strip * STRIP_ROWS; y < MIN((strip + 1) * STRIP_ROWS, values->height); y++) {
            const float *row = (const float *)ms_plane_row(values, y);
            for (int x = 0; x < values->width; x++) {
                if (!(row[x] > bar))
                    continue;
                g_array_append_vals(cells, &(MsMapCell){x, y, row[x]}, 1);
                if (cells->len == 2 * (guint)ranks->width)
                    bar = keep_highest(cells, ranks->width);
            }
        }
        keep_highest(cells, ranks->width);
        memcpy(ms_plane_row(ranks, strip), g_array_set_size(cells, (guint)ranks->width)->data, ranks->pitch);
    }
    return TRUE;
}

GArray *ms_map_worst(MsRun *run, const MsMap *map, int count, GError **error)
{
    int strip_cells = map->values->width * MIN(map->values->height, STRIP_ROWS);
    g_autoptr(MsPlane) ranks = ms_plane_new(
        CLAMP(count, 1, strip_cells), (map->values->height + STRIP_ROWS - 1) / STRIP_ROWS, sizeof(MsMapCell));
    ms_run_add(run, &(MsPass){"map_worst",
                              {{map->values, .span = STRIP_ROWS}},
                              {{ranks}},
                              .columns = 1,
                              .cost = CELL_COST * strip_cells,
                              .host = rank_strips});
    ms_run_keep(run, ranks);
    if (!ms_run_finish(run, error))
        return NULL;
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(MsMapCell));
    float bar = 0;
    for (int strip = 0; strip < ranks->height && count > 0; strip++) {
        const MsMapCell *row = (const MsMapCell *)ms_plane_row(ranks, strip);
        for (int i = 0; i < ranks->width && row[i].value > bar; i++)
            g_array_append_vals(
                cells, &(MsMapCell){row[i].x * map->cell_width, row[i].y * map->cell_height, row[i].value},
                1);
        if (cells->len >= 2 * (guint)count || strip + 1 == ranks->height)
            bar = keep_highest(cells, count);
    }
    return cells;
}
