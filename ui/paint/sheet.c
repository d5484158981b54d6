#include "ui/paint/sheet.h"

#include "core/texture/cube_sheet.h"

/* Faces past this side are seen halved from inside, since a GPU sets memory aside for all six. */
#define LARGEST_FACE 4096

int ms_place_faces(MsPlace place)
{
    return place.cross ? 6 : 1;
}

gboolean ms_place_exists(MsPlace place, const MsShape *shape)
{
    return place.level < shape->levels &&
           place.slice + ms_place_faces(place) <= ms_shape_slices(shape, place.level);
}

void ms_place_extent(MsPlace place, const MsShape *shape, double *width, double *height)
{
    *width = shape->width * (place.cross ? 4 : 1);
    *height = shape->height * (place.cross ? 3 : 1);
}

void ms_place_position(MsPlace place, const MsShape *shape, MsSpot spot, double *x, double *y)
{
    int face = CLAMP(spot.slice - place.slice, 0, 5);
    *x = shape->width * (ms_cross_cell(face).column * place.cross +
                         (double)spot.x / ms_level_side(shape->width, place.level));
    *y = shape->height *
         (ms_cross_cell(face).row * place.cross + (double)spot.y / ms_level_side(shape->height, place.level));
}

gboolean ms_place_locate(MsPlace place, const MsShape *shape, double x, double y, MsSpot *spot)
{
    for (int slice = place.slice; slice < place.slice + ms_place_faces(place); slice++) {
        double left, top;
        ms_place_position(place, shape, (MsSpot){slice}, &left, &top);
        if (x < left || y < top || x >= left + shape->width || y >= top + shape->height)
            continue;
        *spot = (MsSpot){slice, (int)((x - left) * ms_level_side(shape->width, place.level) / shape->width),
                         (int)((y - top) * ms_level_side(shape->height, place.level) / shape->height)};
        return TRUE;
    }
    return FALSE;
}

gboolean ms_cross_locate(double x, double y, MsCubePoint *point)
{
    for (int face = 0; face < 6; face++) {
        *point = (MsCubePoint){face, x - ms_cross_cell(face).column, y - ms_cross_cell(face).row};
        if (MIN(point->u, point->v) >= 0 && MAX(point->u, point->v) < 1)
            return TRUE;
    }
    return FALSE;
}

void ms_cross_position(MsCubePoint point, double *x, double *y)
{
    *x = ms_cross_cell(point.face).column + CLAMP(point.u, 0, 1 - 1e-9);
    *y = ms_cross_cell(point.face).row + CLAMP(point.v, 0, 1 - 1e-9);
}

MsSheet *ms_sheet_new(const MsImage *plain, MsPlace place)
{
    if (!plain || !ms_place_exists(place, &plain->shape))
        return NULL;
    MsSheet sheet = {place, plain->shape, 1, 1};
    for (int face = 0; face < ms_place_faces(place); face++)
        sheet.faces[face] = ms_pyramid_new(ms_image_plane(plain, place.level, place.slice + face));
    return g_memdup2(&sheet, sizeof sheet);
}

void ms_sheet_free(MsSheet *sheet)
{
    for (int face = 0; face < 6; face++)
        g_clear_pointer(&sheet->faces[face], ms_pyramid_unref);
    g_free(sheet);
}

gboolean ms_sheet_shows(const MsSheet *sheet, const MsImage *plain, MsPlace place)
{
    return sheet && plain && sheet->place.cross == place.cross && ms_place_exists(place, &plain->shape) &&
           ms_pyramid_plane(sheet->faces[0], 0) == ms_image_plane(plain, place.level, place.slice);
}

gboolean ms_sheet_catch_up(MsSheet *sheet)
{
    gboolean whole = TRUE;
    for (int face = 0; face < ms_place_faces(sheet->place); face++) {
        MsPlane *plane = ms_pyramid_plane(sheet->faces[face], 0);
        whole &= ms_plane_rows(plane) == plane->height;
        whole &= !ms_pyramid_catch_up(sheet->faces[face]);
    }
    return whole;
}

static void add_inside(const MsSheet *sheet, MsPatch patch, GArray *patches)
{
    int side = ms_pyramid_plane(sheet->faces[0], 0)->width;
    double zoom = 2 * patch.focal / side;
    guint before = patches->len;
    patch.step = ms_pyramid_step_for(sheet->faces[0], MIN(zoom, (double)LARGEST_FACE / side));
    patch.smooth |= zoom < 1;
    for (int face = 0; face < 6; face++) {
        MsPlane *plane = ms_pyramid_plane(sheet->faces[face], patch.step);
        patch.pyramid = sheet->faces[face];
        patch.rows = ms_plane_rows(plane);
        if (patch.rows == plane->height)
            g_array_append_val(patches, patch);
    }
    if (patches->len < before + 6 || patch.clip.width == 0)
        g_array_set_size(patches, before);
}

void ms_sheet_add_patches(const MsSheet *sheet, MsPatch model, GArray *patches)
{
    const MsShape *shape = &sheet->shape;
    if (shape->format->sample != MS_SAMPLE_F32)
        model.look.exposure = 0;
    if (model.focal > 0) {
        add_inside(sheet, model, patches);
        return;
    }
    double zoom = model.scale_x, width = zoom * shape->width, height = zoom * shape->height;
    double across = width / ms_level_side(shape->width, sheet->place.level) * sheet->cell_width;
    double down = height / ms_level_side(shape->height, sheet->place.level) * sheet->cell_height;
    for (int face = 0; face < ms_place_faces(sheet->place); face++) {
        MsPatch patch = model;
        ms_place_position(sheet->place, shape, (MsSpot){sheet->place.slice + face}, &patch.x, &patch.y);
        patch.x = model.x + zoom * patch.x;
        patch.y = model.y + zoom * patch.y;
        patch.pyramid = sheet->faces[face];
        patch.step = ms_pyramid_step_for(patch.pyramid, MAX(across, down));
        patch.rows = ms_plane_rows(ms_pyramid_plane(patch.pyramid, patch.step));
        patch.scale_x = ldexp(across, patch.step);
        patch.scale_y = ldexp(down, patch.step);

        patch.smooth |= across < 1;
        patch.clip = ms_clip_to(model.clip, patch.x, patch.y, patch.x + width,
                                patch.y + MIN(height, patch.rows * patch.scale_y));
        if (patch.clip.width > 0 && patch.clip.height > 0)
            g_array_append_val(patches, patch);
    }
}
