#include "core/texture/thumbnail.h"

#include "core/codec/codec.h"
#include "core/prepare/range.h"
#include "core/texture/cube_sheet.h"
#include "core/texture/prepared.h"

#include <math.h>

#define MOST_TILES 6
#define MIDDLE_GREY 0.18

typedef struct {
    int columns, rows, count;
    int cells[MOST_TILES]; /* where each tile goes, counted along the rows */
} Grid;

static Grid grid_for(const MsShape *shape, int size)
{
    if (shape->faces == 6 && size >= 4) {
        Grid cross = {4, 3, 6};
        for (int face = 0; face < cross.count; face++)
            cross.cells[face] = ms_cross_cell(face).row * cross.columns + ms_cross_cell(face).column;
        return cross;
    }
    if (shape->layers > 1 && shape->depth == 1 && size >= 2)
        return (Grid){2, shape->layers > 2 ? 2 : 1, MIN(shape->layers, 4), {0, 1, 2, 3}};
    return (Grid){1, 1, 1};
}

/* The slices to show, as layers, from the smallest level that fills a tile. */
static MsImage *pick_tiles(const MsImage *texture, int count, int side)
{
    const MsShape *whole = &texture->shape;
    int level = 0;
    while (level + 1 < whole->levels && MAX(whole->width, whole->height) >> (level + 1) >= side)
        level++;
    MsPlane *planes[MOST_TILES];
    for (int i = 0; i < count; i++)
        planes[i] = ms_image_plane(texture, level, i + ms_level_side(whole->depth, level) / 2);
    MsShape shape = {whole->format, ms_level_side(whole->width, level), ms_level_side(whole->height, level),
                     .layers = count};
    return ms_image_share(texture, shape, planes);
}

static MsImage *lay_out(const MsImage *tiles, const Grid *grid, gboolean opaque, GError **error)
{
    int width = tiles->shape.width, height = tiles->shape.height;
    MsImage *sheet =
        ms_image_new((MsShape){tiles->shape.format, width * grid->columns, height * grid->rows}, error);
    if (!sheet)
        return NULL;
    MsPlane *plane = ms_image_plane(sheet, 0, 0);
    memset(plane->data, 0, ms_plane_size(plane));
    for (int i = 0; i < grid->count; i++) {
        for (int y = 0; y < height; y++) {
            guint8 *row = ms_plane_row(plane, grid->cells[i] / grid->columns * height + y) +
                          (gsize)(grid->cells[i] % grid->columns * width) * 4;
            memcpy(row, ms_plane_row(ms_image_plane(tiles, 0, i), y), (gsize)width * 4);
            for (int x = 0; opaque && x < width; x++)
                row[x * 4 + 3] = 255;
        }
    }
    return sheet;
}

/* The geometric mean of the light, leaving black out. */
static double typical_light(const MsImage *tiles)
{
    double sum = 0, count = 0;
    for (guint i = 0; i < tiles->planes->len; i++) {
        for (int y = 0; y < tiles->shape.height; y++) {
            const float *texel = (const float *)ms_plane_row(tiles->planes->pdata[i], y);
            for (int x = 0; x < tiles->shape.width; x++, texel += 4) {
                double light = 0.2126 * texel[0] + 0.7152 * texel[1] + 0.0722 * texel[2];
                sum += light > 0 ? log(light) : 0;
                count += light > 0;
            }
        }
    }
    return count > 0 ? exp(sum / count) : 1;
}

/* Reinhard's global operator (2002), since nothing in a file says how bright its 1 is. */
static MsImage *map_tones(const MsImage *tiles, GError **error)
{
    double gain = MIDDLE_GREY / typical_light(tiles);
    MsImage *mapped = ms_image_new(tiles->shape, error);
    for (guint i = 0; mapped && i < tiles->planes->len; i++) {
        for (int y = 0; y < tiles->shape.height; y++) {
            const float *from = (const float *)ms_plane_row(tiles->planes->pdata[i], y);
            float *to = (float *)ms_plane_row(mapped->planes->pdata[i], y);
            for (int n = 0; n < tiles->shape.width * 4; n++)
                to[n] = n % 4 == 3 ? from[n] : (float)(gain * from[n] / (1 + gain * from[n]));
        }
    }
    return mapped;
}

static MsImage *for_display(const MsPrepared *prepared, const MsContext *context, GError **error)
{
    gboolean hdr = prepared->analysis.hdr;
    MsImage *picture = prepared->picture;
    g_autoptr(MsImage) texels =
        hdr && ms_passes_white(picture) ? map_tones(picture, error) : ms_image_ref(picture);
    g_autoptr(MsRun) run = ms_run_new(context);
    return texels
               ? ms_run_result(run,
                               (hdr ? ms_change_range : ms_convert_samples)(run, texels, MS_SAMPLE_U8, error),
                               error)
               : NULL;
}

MsImage *ms_thumbnail(const MsSource *source, const MsPreparing *preparing, int size,
                      const MsContext *context, GError **error)
{
    Grid grid = grid_for(&source->image->shape, size);
    g_autoptr(MsImage) tiles = pick_tiles(source->image, grid.count, size / grid.columns);
    MsPreparing small = MS_RECIPE_DEFAULT.prepare;
    small.role = preparing->role;
    small.invert = preparing->invert;
    memcpy(small.swizzle, preparing->swizzle, sizeof small.swizzle);
    small.no_mips = TRUE;
    small.max_size = size / grid.columns;
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){tiles, source->name}, &small);
    g_autoptr(MsImage) bytes =
        ms_prepared_make(prepared, context, error) ? for_display(prepared, context, error) : NULL;
    /* Alpha that is a mask would hide the picture. */
    return bytes ? lay_out(bytes, &grid, !prepared->analysis.alpha_is_opacity, error) : NULL;
}
