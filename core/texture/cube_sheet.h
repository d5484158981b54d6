/* A cubemap's six faces in one picture: a cross of 4x3 or 3x4 with +Z at its middle, or a strip of 6x1 or
 * 1x6. */
#pragma once

#include "core/image/image.h"

typedef struct {
    int column, row;
} MsSheetCell;

/* Where the face lies in the cross of 4x3, which is how cubemaps are shown. */
MsSheetCell ms_cross_cell(int face);

gboolean ms_is_sheet(const MsShape *shape);
/* From the top level of a plain, upright and whole picture of such a shape. Its facts name the layout. */
MsImage *ms_cut_sheet(const MsImage *picture, GError **error);
