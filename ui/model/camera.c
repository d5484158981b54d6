#include "ui/model/camera.h"

#include "ui/paint/sheet.h"

#include <math.h>

static double face_side(const MsCamera *camera)
{
    return camera->width / 4;
}

double ms_camera_focal(const MsCamera *camera)
{
    return camera->inside ? camera->zoom * face_side(camera) / 2 : 0;
}

static gboolean locate(const MsCamera *camera, double x, double y, MsCubePoint *point)
{
    return ms_cross_locate(x / face_side(camera), y / face_side(camera), point);
}

static double fitting_zoom(const MsCamera *camera)
{
    /* A right angle across the longer side. */
    if (camera->inside)
        return MAX(camera->pane_width, camera->pane_height) / face_side(camera);
    double zoom =
        MIN(camera->pane_width / camera->width, camera->pane_height / camera->height) / camera->copies;
    /* Enlarged, only a whole number of pixels keeps texels square and alike. */
    return zoom > 2 ? MIN(floor(zoom), MS_MAX_ZOOM) : zoom;
}

static gboolean is_ready(const MsCamera *camera)
{
    return camera->width > 0 && camera->pane_width > 0 && camera->pane_height > 0;
}

/* Keeps x and y true to the heading, for whoever looks at them again. */
static void follow_heading(MsCamera *camera)
{
    camera->x = camera->pane_width / 2;
    camera->y = camera->pane_height / 2;
    ms_camera_to_sheet(camera, &camera->x, &camera->y);
}

static void settle(MsCamera *camera)
{
    if (camera->moved || !is_ready(camera))
        return;
    camera->zoom = fitting_zoom(camera);
    camera->x = camera->width / 2;
    camera->y = camera->height / 2;
    if (camera->inside)
        follow_heading(camera);
}

void ms_camera_set_sheet(MsCamera *camera, double width, double height, int copies)
{
    if (camera->moved && (width != camera->width || height != camera->height)) {
        camera->zoom = MIN(camera->zoom * camera->width / width, MS_MAX_ZOOM);
        camera->x *= width / camera->width;
        camera->y *= height / camera->height;
    }
    camera->width = width;
    camera->height = height;
    camera->copies = copies;
    settle(camera);
}

void ms_camera_set_pane(MsCamera *camera, double width, double height)
{
    camera->pane_width = width;
    camera->pane_height = height;
    settle(camera);
}

void ms_camera_fit(MsCamera *camera)
{
    camera->moved = FALSE;
    settle(camera);
}

void ms_camera_set_inside(MsCamera *camera, gboolean inside)
{
    if (camera->inside == inside)
        return;
    camera->inside = inside;
    ms_camera_fit(camera);
}

static double limited(const MsCamera *camera, double zoom)
{
    if (camera->inside)
        return MAX(MIN(zoom, MS_MAX_ZOOM), fitting_zoom(camera));
    return CLAMP(zoom, MIN(MIN(fitting_zoom(camera), camera->zoom), 1), MS_MAX_ZOOM);
}

void ms_camera_look_at(MsCamera *camera, double x, double y, double zoom)
{
    if (!is_ready(camera))
        return;
    double beyond = (camera->copies - 1) / 2.0;
    camera->moved = TRUE;
    camera->zoom = limited(camera, zoom);
    camera->x = CLAMP(x, -beyond * camera->width, (1 + beyond) * camera->width);
    camera->y = CLAMP(y, -beyond * camera->height, (1 + beyond) * camera->height);
    MsCubePoint point;
    if (camera->inside && locate(camera, x, y, &point))
        camera->heading = ms_heading_to(point);
}

void ms_camera_zoom_about(MsCamera *camera, double zoom, double pixel_x, double pixel_y)
{
    if (!is_ready(camera))
        return;
    if (zoom <= fitting_zoom(camera) && (zoom < 1 || camera->inside)) {
        ms_camera_fit(camera);
        return;
    }
    zoom = limited(camera, zoom);
    if (camera->inside) {
        camera->moved = TRUE;
        camera->zoom = zoom;
        return;
    }
    double shift = 1 / camera->zoom - 1 / zoom;
    ms_camera_look_at(camera, camera->x + (pixel_x - camera->pane_width / 2) * shift,
                      camera->y + (pixel_y - camera->pane_height / 2) * shift, zoom);
}

double ms_camera_next_zoom(const MsCamera *camera, gboolean in)
{
    static const double stops[] = {1 / 64.0, 1 / 32.0, 1 / 16.0, 0.125, 0.1875, 0.25, 0.375,
                                   0.5,      0.75,     1,        2,     3,      4,    6,
                                   8,        12,       16,       24,    32,     48,   MS_MAX_ZOOM};
    int count = G_N_ELEMENTS(stops);
    for (int i = 0; i < count; i++) {
        double stop = stops[in ? i : count - 1 - i];
        if (in ? stop > camera->zoom * 1.05 : stop < camera->zoom / 1.05)
            return stop;
    }
    return in ? MS_MAX_ZOOM : 0;
}

void ms_camera_pan(MsCamera *camera, double pixels_x, double pixels_y)
{
    if (camera->inside) {
        double focal = ms_camera_focal(camera);
        camera->heading = ms_heading_turn(camera->heading, -pixels_x / focal, pixels_y / focal);
        follow_heading(camera);
        return;
    }
    ms_camera_look_at(camera, camera->x - pixels_x / camera->zoom, camera->y - pixels_y / camera->zoom,
                      camera->zoom);
}

static void project(const MsCamera *camera, double *x, double *y)
{
    MsBasis basis = ms_basis_of(camera->heading);
    MsCubePoint point;
    double across, down, focal = ms_camera_focal(camera);
    gboolean seen = locate(camera, *x, *y, &point) && ms_cube_project(&basis, point, &across, &down) &&
                    hypot(across, down) < 2;
    *x = seen ? camera->pane_width / 2 + focal * across : -camera->pane_width;
    *y = seen ? camera->pane_height / 2 + focal * down : -camera->pane_height;
}

static void unproject(const MsCamera *camera, double *x, double *y)
{
    MsBasis basis = ms_basis_of(camera->heading);
    double focal = ms_camera_focal(camera);
    ms_cross_position(ms_cube_point_seen(&basis, (*x - camera->pane_width / 2) / focal,
                                         (*y - camera->pane_height / 2) / focal),
                      x, y);
    *x *= face_side(camera);
    *y *= face_side(camera);
}

void ms_camera_to_pixels(const MsCamera *camera, double *x, double *y)
{
    if (camera->inside) {
        project(camera, x, y);
        return;
    }
    *x = *x * camera->zoom + floor(camera->pane_width / 2 - camera->x * camera->zoom + 0.501);
    *y = *y * camera->zoom + floor(camera->pane_height / 2 - camera->y * camera->zoom + 0.501);
}

void ms_camera_to_sheet(const MsCamera *camera, double *x, double *y)
{
    if (camera->inside) {
        unproject(camera, x, y);
        return;
    }
    double left = 0, top = 0;
    ms_camera_to_pixels(camera, &left, &top);
    *x = (*x - left) / camera->zoom;
    *y = (*y - top) / camera->zoom;
}
