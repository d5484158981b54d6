/* A squarified treemap (Bruls, Huizing and van Wijk, 2000): the largest tiles go first, in strips along the
 * shorter side of what is left, and a strip takes one more for as long as that makes its tiles squarer. */
#include "core/report/shares.h"

#define LEAST_AREA 6
#define MARGIN 2
/* In heights of a label. */
#define LEAST_HEADED_WIDTH 3.5
#define LEAST_HEADED_HEIGHT 2.5

static double weight_of(const MsTile *tile)
{
    return (double)(tile->row ? ms_item_status_memory(tile->row->status) : tile->share->totals.memory);
}

typedef struct {
    MsTile tile;
    double weight;
} Piece;

static int heaviest_first(gconstpointer first, gconstpointer second)
{
    const Piece *a = first, *b = second;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

/* How far from square the strip's worst tile is. Weights are areas. */
static double stretch(double largest, double smallest, double sum, double side)
{
    return MAX(side * side * largest / (sum * sum), sum * sum / (side * side * smallest));
}

/* Gives how many pieces it took, and leaves the rest of the area. */
static guint lay_strip(Piece *pieces, guint count, MsBox *area)
{
    gboolean upright = area->width >= area->height;
    double side = upright ? area->height : area->width, largest = pieces->weight, sum = largest;
    guint taken = 1;
    for (; taken < count && stretch(largest, pieces[taken].weight, sum + pieces[taken].weight, side) <=
                                stretch(largest, pieces[taken - 1].weight, sum, side);
         taken++)
        sum += pieces[taken].weight;
    double thickness = sum / side, along = 0;
    for (guint i = 0; i < taken; i++) {
        double length = pieces[i].weight / thickness;
        pieces[i].tile.box = upright ? (MsBox){area->x, area->y + along, thickness, length}
                                     : (MsBox){area->x + along, area->y, length, thickness};
        along += length;
    }
    *area = upright ? (MsBox){area->x + thickness, area->y, area->width - thickness, area->height}
                    : (MsBox){area->x, area->y + thickness, area->width, area->height - thickness};
    return taken;
}

static void lay_out(GArray *tiles, GArray *pieces, MsBox area)
{
    if (area.width <= 0 || area.height <= 0)
        return;
    double sum = 0;
    Piece *all = &g_array_index(pieces, Piece, 0);
    for (guint i = 0; i < pieces->len; i++)
        sum += all[i].weight = weight_of(&all[i].tile);
    g_array_sort(pieces, heaviest_first);
    guint seen = 0;
    while (seen < pieces->len && (all[seen].weight *= area.width * area.height / MAX(sum, 1)) >= LEAST_AREA)
        seen++;
    for (guint done = 0; done < seen;)
        done += lay_strip(all + done, seen - done, &area);
    for (guint i = 0; i < seen; i++)
        g_array_append_val(tiles, all[i].tile);
}

static GArray *pieces_of(const MsShare *const *shares, guint count, const MsShare *holder)
{
    GArray *pieces = g_array_sized_new(FALSE, FALSE, sizeof(Piece), count + 1);
    for (guint i = 0; i < count; i++)
        g_array_append_vals(pieces, &(Piece){{.share = shares[i]}}, 1);
    for (guint i = 0; holder && i < holder->rows->len; i++)
        g_array_append_vals(pieces, &(Piece){{.share = holder, holder->rows->pdata[i]}}, 1);
    return pieces;
}

GArray *ms_share_tiles(const MsShare *const *shares, guint count, MsBox area, double heading)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(MsTile));
    g_autoptr(GArray) outermost = pieces_of(shares, count, NULL);
    lay_out(tiles, outermost, area);
    for (guint i = 0; i < tiles->len; i++) {
        MsTile *tile = &g_array_index(tiles, MsTile, i);
        if (tile->row)
            continue;
        const MsShare *share = tile->share;
        MsBox box = tile->box;
        tile->headed =
            box.width >= LEAST_HEADED_WIDTH * heading && box.height >= LEAST_HEADED_HEIGHT * heading;
        if (tile->headed)
            box = (MsBox){box.x + MARGIN, box.y + heading, box.width - 2 * MARGIN,
                          box.height - heading - MARGIN};
        g_autoptr(GArray) pieces =
            pieces_of((const MsShare *const *)share->folders->pdata, share->folders->len, share);
        lay_out(tiles, pieces, box);
    }
    return tiles;
}
