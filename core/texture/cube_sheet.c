#include "core/texture/cube_sheet.h"

#include "core/base/error.h"

#include <math.h>

#define FACES 6

enum { RIGHT, LEFT, UP, DOWN, FRONT, BACK };

typedef struct {
    const char *name;
    int columns, rows;
    MsSheetCell cells[FACES];
    const char *upright_name; /* if -Z is usually upside down: the name for when it is not */
} Sheet;

// clang-format off
static const Sheet sheets[] = {
    {N_("horizontal cross"), 4, 3, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}},
    {N_("vertical cross"), 3, 4, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}, N_("vertical cross, with -Z upright")},
    {N_("horizontal strip"), 6, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
    {N_("vertical strip"), 1, 6, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}},
};
// clang-format on

MsSheetCell ms_cross_cell(int face)
{
    return sheets[0].cells[face];
}

static const Sheet *sheet_for(const MsShape *shape)
{
    for (const Sheet *sheet = sheets; sheet < sheets + G_N_ELEMENTS(sheets); sheet++)
        if (shape->width % sheet->columns == 0 &&
            shape->height == shape->width / sheet->columns * sheet->rows)
            return sheet;
    return NULL;
}

gboolean ms_is_sheet(const MsShape *shape)
{
    return ms_shape_slices(shape, 0) == 1 && sheet_for(shape);
}

static void cut_face(const MsPlane *sheet, MsSheetCell cell, gboolean upside_down, MsPlane *face)
{
    int side = face->width;
    gsize size = face->texel_size;
    for (int y = 0; y < side; y++) {
        const guint8 *from = ms_plane_row(sheet, cell.row * side + y) + size * cell.column * side;
        if (!upside_down)
            memcpy(ms_plane_row(face, y), from, side * size);
        else
            for (int x = 0; x < side; x++)
                memcpy(ms_plane_row(face, side - 1 - y) + (side - 1 - x) * size, from + x * size, size);
    }
}

/* Within -1 to 1, so that no sun outweighs the rest. */
static double sample_at(const MsPlane *face, int x, int y, int channel)
{
    gconstpointer row = ms_plane_row(face, y);
    if (face->texel_size == 4)
        return ((const guint8 *)row)[4 * x + channel] / 255.0;
    if (face->texel_size == 8)
        return ((const guint16 *)row)[4 * x + channel] / 65535.0;
    double light = ((const float *)row)[4 * x + channel];
    return isfinite(light) ? light / (1 + fabs(light)) : 0;
}

/* How much worse -Z meets its neighbours turned than as it lies, and how badly it meets them both ways. */
typedef struct {
    double gain, squares, total;
} Seams;

static void add_texel(Seams *seams, const MsPlane *back, int x, int y, const MsPlane *other, int other_x,
                      int other_y)
{
    int last = back->width - 1;
    double upright = 0, turned = 0;
    for (int c = 0; c < 3; c++) {
        double wanted = sample_at(other, other_x, other_y, c);
        upright += fabs(sample_at(back, x, y, c) - wanted);
        turned += fabs(sample_at(back, last - x, last - y, c) - wanted);
    }
    seams->gain += turned - upright;
    seams->squares += (turned - upright) * (turned - upright);
    seams->total += turned + upright;
}

static double brightness(const MsPlane *face, int first_row, int rows)
{
    double sum = 0;
    for (int y = first_row; y < first_row + rows; y++)
        for (int x = 0; x < face->width; x++)
            sum += sample_at(face, x, y, 0) + sample_at(face, x, y, 1) + sample_at(face, x, y, 2);
    return sum;
}

/* Seams decide if one way fits twice as well, or better than by chance. Where they do not, as on a test card,
 * the usual way holds unless that would put a bright sky under a dark ground. */
static gboolean back_is_upright(MsPlane *const faces[FACES])
{
    const MsPlane *back = faces[BACK];
    int side = back->width, last = side - 1;
    Seams seams = {0};
    for (int i = 0; i < side; i++) {
        add_texel(&seams, back, 0, i, faces[RIGHT], last, i);
        add_texel(&seams, back, last, i, faces[LEFT], 0, i);
        add_texel(&seams, back, i, 0, faces[UP], last - i, 0);
        add_texel(&seams, back, i, last, faces[DOWN], last - i, last);
    }
    if (3 * fabs(seams.gain) > seams.total || seams.gain * seams.gain > 16 * seams.squares)
        return seams.gain > 0;
    return brightness(back, 0, side / 2) > 2 * fabs(brightness(back, side - side / 2, side / 2));
}

MsImage *ms_cut_sheet(const MsImage *picture, GError **error)
{
    const Sheet *sheet = sheet_for(&picture->shape);
    int side = picture->shape.width / sheet->columns;
    MsImage *cubemap = ms_image_new((MsShape){picture->shape.format, side, side, .faces = FACES}, error);
    if (!cubemap)
        return NULL;
    const MsPlane *whole = ms_image_plane(picture, 0, 0);
    MsPlane **faces = ms_image_planes(cubemap, 0);
    for (int face = 0; face < FACES; face++)
        cut_face(whole, sheet->cells[face], FALSE, faces[face]);
    gboolean upright = sheet->upright_name && back_is_upright(faces);
    if (sheet->upright_name && !upright)
        cut_face(whole, sheet->cells[BACK], TRUE, faces[BACK]);
    ms_image_copy_meaning(cubemap, picture);
    ms_image_add_fact(cubemap, "faces_from", _("Faces from"), "%s",
                      _(upright ? sheet->upright_name : sheet->name));
    return cubemap;
}
