#include "ui/paint/sheet.h"

static const struct {
    int column, row;
} cross[6] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};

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
    *x = shape->width *
         (cross[face].column * place.cross + (double)spot.x / ms_level_side(shape->width, place.level));
    *y = shape->height *
         (cross[face].row * place.cross + (double)spot.y / ms_level_side(shape->height, place.level));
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

void ms_sheet_add_patches(const MsSheet *sheet, MsPatch model, GArray *patches)
{
    const MsShape *shape = &sheet->shape;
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
        if (shape->format->sample != MS_SAMPLE_F32)
            patch.look.exposure = 0;
        patch.smooth |= across < 1;
        patch.clip = ms_clip_to(model.clip, patch.x, patch.y, patch.x + width,
                                patch.y + MIN(height, patch.rows * patch.scale_y));
        if (patch.clip.width > 0 && patch.clip.height > 0)
            g_array_append_val(patches, patch);
    }
}
