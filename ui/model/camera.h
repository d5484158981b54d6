/* The zoom and pan that all panes share. Pixels are the device's; positions are a sheet's. */
#pragma once

#include "ui/paint/cube.h"

#define MS_MAX_ZOOM 64

typedef struct {
    double width, height;           /* of the sheet */
    int copies;                     /* 3 when it is tiled, otherwise 1 */
    double pane_width, pane_height; /* in pixels */
    gboolean moved;                 /* until then it fits the sheet to the pane */
    double zoom;                    /* pixels a texel */
    double x, y;                    /* the position in the middle of the pane */
    gboolean inside;   /* of a cube, whose cross the sheet is; the zoom is that at a face's middle */
    MsHeading heading; /* there, in place of x and y */
} MsCamera;

/* A sheet of another size takes the old one's place on screen. */
void ms_camera_set_sheet(MsCamera *camera, double width, double height, int copies);
void ms_camera_set_pane(MsCamera *camera, double width, double height);
void ms_camera_set_inside(MsCamera *camera, gboolean inside);
/* In pixels; 0 unless it is inside. */
double ms_camera_focal(const MsCamera *camera);
void ms_camera_fit(MsCamera *camera);
void ms_camera_look_at(MsCamera *camera, double x, double y, double zoom);
/* What lies under the pixel stays there. */
void ms_camera_zoom_about(MsCamera *camera, double zoom, double pixel_x, double pixel_y);
/* The next round zoom, in or out. */
double ms_camera_next_zoom(const MsCamera *camera, gboolean in);
void ms_camera_pan(MsCamera *camera, double pixels_x, double pixels_y);

/* The sheet's corner falls on a whole pixel, so that texels are crisp and of one size. */
void ms_camera_to_pixels(const MsCamera *camera, double *x, double *y);
void ms_camera_to_sheet(const MsCamera *camera, double *x, double *y);
