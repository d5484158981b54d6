/* What a view is made of. Both painters take an array of these and draw them in order. */
#pragma once

#include "ui/paint/cube.h"
#include "ui/paint/look.h"
#include "ui/paint/pyramid.h"

#include <cairo.h>
#include <math.h>

typedef struct Look Look;

/* Lengths are in device pixels, from the view's top left. */
typedef struct {
    MsPyramid *pyramid;
    int step;
    int rows;                /* of that step's plane, which may be read */
    double x, y;             /* of the plane's corner */
    double scale_x, scale_y; /* pixels a texel of that plane */
    /* Above 0, this patch and the next five are a cube's faces, seen from inside with this focal length. Then
     * x and y are the pixel that lies straight ahead. */
    double focal;
    MsHeading heading;
    cairo_rectangle_int_t clip;
    gboolean smooth;
    Look look;
    int unused; /* in place of padding, so that patches compare as bytes */
} MsPatch;

/* How many patches are drawn as one, from this one on. */
static inline int ms_patch_span(const MsPatch *patch)
{
    return patch->focal > 0 ? 6 : 1;
}

/* The first pixel whose centre lies at or past the edge. */
static inline int ms_first_pixel(double edge)
{
    return (int)ceil(edge - 0.5);
}

/* The part of `clip` whose pixel centres lie within these edges; it may be empty. */
static inline cairo_rectangle_int_t ms_clip_to(cairo_rectangle_int_t clip, double left, double top,
                                               double right, double bottom)
{
    int x = MAX(clip.x, ms_first_pixel(left)), y = MAX(clip.y, ms_first_pixel(top));
    return (cairo_rectangle_int_t){x, y, MAX(MIN(clip.x + clip.width, ms_first_pixel(right)) - x, 0),
                                   MAX(MIN(clip.y + clip.height, ms_first_pixel(bottom)) - y, 0)};
}
