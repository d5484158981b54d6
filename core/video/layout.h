/* How the bytes of a video frame are laid out, and what they mean. */
#pragma once

#include "kernels/video/params.h"

#include <glib.h>

#define MS_FRAME_PLANES 3

typedef struct {
    const char *name;
    int packing;
    gboolean yuv;
    int chroma_shift_x, chroma_shift_y; /* planar only */
} MsFrameLayout;

/* Ends with a row that has no name. */
extern const MsFrameLayout ms_frame_layouts[];

/* In any letter case. An unknown name gives MS_ERROR_USAGE, with the choices. */
const MsFrameLayout *ms_frame_layout_find(const char *name, GError **error);

/* With no flag set, it is top-down BT.709 in limited range. */
typedef struct {
    const MsFrameLayout *layout;
    int width, height;
    gboolean bottom_up, bt601, full_range;
} MsFrameSpec;

/* One plane of a frame, with no padding. */
typedef struct {
    int row_size, rows;
    int words; /* that hold a row */
} MsFramePlane;

int ms_frame_planes(const MsFrameSpec *spec);
MsFramePlane ms_frame_plane(const MsFrameSpec *spec, int index);
guint64 ms_frame_size(const MsFrameSpec *spec);
/* Whether its bytes are upright RGBA as they stand. */
gboolean ms_frame_is_rgba(const MsFrameSpec *spec);

/* How much red and blue count in luma. */
void ms_luma_weights(const MsFrameSpec *spec, double *red, double *blue);
WidenParams ms_widen_params(const MsFrameSpec *spec);
/* The width of the widening kernel's grid. */
int ms_widen_columns(const MsFrameSpec *spec);
