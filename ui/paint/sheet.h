/* The part of a texture that is on view: one level of one slice, or of a cubemap's six faces.
 * Positions on a sheet are in texels of the top level, so that they hold from level to level. */
#pragma once

#include "core/image/image.h"
#include "ui/paint/patch.h"

typedef struct {
    int level, slice;
    gboolean cross; /* `slice` and the five after it, unfolded */
} MsPlace;

/* A texel of a place's level. */
typedef struct {
    int slice, x, y;
} MsSpot;

int ms_place_faces(MsPlace place);
gboolean ms_place_exists(MsPlace place, const MsShape *shape);
void ms_place_extent(MsPlace place, const MsShape *shape, double *width, double *height);
/* Whether a texel lies at the position. */
gboolean ms_place_locate(MsPlace place, const MsShape *shape, double x, double y, MsSpot *spot);
/* Of the texel's top left corner. */
void ms_place_position(MsPlace place, const MsShape *shape, MsSpot spot, double *x, double *y);

/* Positions on a cross whose faces have a side of 1. FALSE beside the faces. */
gboolean ms_cross_locate(double x, double y, MsCubePoint *point);
void ms_cross_position(MsCubePoint point, double *x, double *y);

typedef struct {
    MsPlace place;
    MsShape shape;
    int cell_width, cell_height; /* texels that one element of a plane stands for */
    MsPyramid *faces[6];
} MsSheet;

/* NULL if the plain image is, or if it lacks the place. */
MsSheet *ms_sheet_new(const MsImage *plain, MsPlace place);
void ms_sheet_free(MsSheet *sheet);
gboolean ms_sheet_shows(const MsSheet *sheet, const MsImage *plain, MsPlace place);
/* Whether every row can be drawn at every zoom. Has the missing ones made. */
gboolean ms_sheet_catch_up(MsSheet *sheet);

/* Appends to an array of MsPatch. In `model`, x and y place the sheet, scale_x is the zoom, and `smooth`
 * applies only to enlarged texels. With a focal length, a cross is seen from inside, once it is whole. */
void ms_sheet_add_patches(const MsSheet *sheet, MsPatch model, GArray *patches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSheet, ms_sheet_free)
