#include "ui/stage/pane_input.h"

#include "ui/panel/pen.h"

#define CLICK_SLACK 4
#define KEY_PAN 48
/* In texels. */
#define KEY_REGION_STEP 4
/* Of the pane. */
#define KEY_STEP 0.05
/* Pixels of two-finger scrolling that double the zoom. */
#define PIXELS_A_DOUBLING 120

typedef enum { DRAG_PAN, DRAG_REGION, DRAG_WIPE, DRAG_LIGHT } Drag;

/* Points are in device pixels. */
typedef struct {
    MsPane *pane;
    graphene_point_t pointer, start, last;
    Drag drag;
    gboolean travelled;
    double pinch_zoom, notches;
} Input;

static MsInspection *inspection_of(const Input *input)
{
    return ms_panel_get_inspection(input->pane);
}

static const MsScene *scene_of(const Input *input)
{
    return &inspection_of(input)->scene;
}

static gboolean is_ready(const Input *input)
{
    return ms_panel_get_scene(input->pane) && scene_of(input)->camera.zoom > 0;
}

static float scale_of(const Input *input)
{
    return (float)gtk_widget_get_scale_factor(GTK_WIDGET(input->pane));
}

static graphene_point_t in_pixels(const Input *input, double x, double y)
{
    return (graphene_point_t){(float)x * scale_of(input), (float)y * scale_of(input)};
}

static void on_sheet(const Input *input, graphene_point_t point, double *x, double *y)
{
    *x = floorf(point.x) + 0.5;
    *y = floorf(point.y) + 0.5;
    ms_camera_to_sheet(&scene_of(input)->camera, x, y);
}

static gboolean grips_wipe(const Input *input, graphene_point_t point)
{
    double wipe = ms_pane_get_wipe(input->pane);
    return wipe >= 0 && fabs(point.x - wipe) <= MS_WIPE_GRIP * scale_of(input);
}

static void hover(Input *input)
{
    const MsCamera *camera = &scene_of(input)->camera;
    MsMarks *marks = ms_inspection_move_marks(inspection_of(input));
    on_sheet(input, input->pointer, &marks->x, &marks->y);
    double column = floor(marks->x / camera->width), row = floor(marks->y / camera->height);
    if (camera->copies > 1 && fabs(column) <= 1 && fabs(row) <= 1) {
        marks->x -= column * camera->width;
        marks->y -= row * camera->height;
    }
    marks->hovering = TRUE;
    marks->hovered = ms_pane_column_at(input->pane, input->pointer.x);
}

static void on_motion(Input *input, double x, double y)
{
    graphene_point_t point = in_pixels(input, x, y);
    /* GTK repeats the last motion after each layout, which must not take the probe from its pin. */
    if (!is_ready(input) || graphene_point_equal(&point, &input->pointer))
        return;
    input->pointer = point;
    hover(input);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(input->pane),
                                    grips_wipe(input, point) ? "col-resize" : "crosshair");
}

static void on_leave(Input *input)
{
    input->pointer.x = -1;
    ms_inspection_move_marks(inspection_of(input))->hovering = FALSE;
}

static gboolean on_scroll(Input *input, double dx, double dy, GtkEventControllerScroll *controller)
{
    if (!is_ready(input))
        return FALSE;
    MsCamera *camera = ms_inspection_move_camera(inspection_of(input));
    if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL) {
        /* A fine wheel reports parts of a notch. */
        input->notches += dy;
        for (; fabs(input->notches) > 0.99; input->notches -= copysign(1, input->notches))
            ms_camera_zoom_about(camera, ms_camera_next_zoom(camera, input->notches < 0), input->pointer.x,
                                 input->pointer.y);
    } else if (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller)) &
               GDK_CONTROL_MASK) {
        ms_camera_zoom_about(camera, camera->zoom * exp2(-dy / PIXELS_A_DOUBLING), input->pointer.x,
                             input->pointer.y);
    } else {
        ms_camera_pan(camera, -dx * scale_of(input), -dy * scale_of(input));
    }
    hover(input);
    return TRUE;
}

static void on_pinch_begin(Input *input)
{
    input->pinch_zoom = scene_of(input)->camera.zoom;
}

static void on_pinch(Input *input, double factor, GtkGesture *gesture)
{
    double x, y;
    if (is_ready(input) && gtk_gesture_get_bounding_box_center(gesture, &x, &y))
        ms_camera_zoom_about(ms_inspection_move_camera(inspection_of(input)), input->pinch_zoom * factor,
                             x * scale_of(input), y * scale_of(input));
}

static void on_drag_begin(Input *input, double x, double y, GtkGestureSingle *gesture)
{
    guint button = gtk_gesture_single_get_current_button(gesture);
    GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    input->start = input->last = input->pointer = in_pixels(input, x, y);
    input->travelled = FALSE;
    input->drag = DRAG_PAN;
    gtk_widget_grab_focus(GTK_WIDGET(input->pane));
    if (!is_ready(input) || button == GDK_BUTTON_MIDDLE || held & GDK_CONTROL_MASK)
        return;
    if (button == GDK_BUTTON_SECONDARY || held & GDK_SHIFT_MASK)
        input->drag = DRAG_REGION;
    else if (grips_wipe(input, input->start))
        input->drag = DRAG_WIPE;
    else if (ms_scene_is_lit(scene_of(input)))
        input->drag = DRAG_LIGHT;
}

static void move_light(const Input *input, graphene_point_t point)
{
    const MsCamera *camera = &scene_of(input)->camera;
    double x = point.x - camera->pane_width / 2, y = camera->pane_height / 2 - point.y;
    double reach = MAX(MIN(camera->pane_width, camera->pane_height) / 2, hypot(x, y));
    g_object_set(inspection_of(input)->view, "light-x", x / reach, "light-y", y / reach, NULL);
}

static void on_drag_update(Input *input, double dx, double dy)
{
    input->travelled |= hypot(dx, dy) > CLICK_SLACK;
    if (!input->travelled || !is_ready(input))
        return;
    graphene_point_t point = {input->start.x + (float)dx * scale_of(input),
                              input->start.y + (float)dy * scale_of(input)};
    MsInspection *inspection = inspection_of(input);
    if (input->drag == DRAG_PAN) {
        ms_camera_pan(ms_inspection_move_camera(inspection), point.x - input->last.x,
                      point.y - input->last.y);
    } else if (input->drag == DRAG_WIPE) {
        g_object_set(inspection->view, "wipe", CLAMP(point.x / scene_of(input)->camera.pane_width, 0, 1),
                     NULL);
    } else if (input->drag == DRAG_LIGHT) {
        move_light(input, point);
    } else {
        MsMarks *marks = ms_inspection_move_marks(inspection);
        on_sheet(input, input->start, &marks->from_x, &marks->from_y);
        on_sheet(input, point, &marks->to_x, &marks->to_y);
        marks->has_region = TRUE;
    }
    input->last = input->pointer = point;
    hover(input);
}

static void on_drag_end(Input *input)
{
    if (!is_ready(input) || (input->travelled && input->drag != DRAG_REGION))
        return;
    MsMarks *marks = ms_inspection_move_marks(inspection_of(input));
    if (!input->travelled && input->drag == DRAG_REGION) {
        marks->has_region = FALSE;
        return;
    }
    if (!input->travelled) {
        hover(input);
        marks->pinned = TRUE;
        marks->pin_x = marks->x;
        marks->pin_y = marks->y;
        if (marks->hovered != MS_ORIGINAL)
            ms_document_set_active(scene_of(input)->document, marks->hovered);
    }
    gtk_widget_activate_action(GTK_WIDGET(input->pane), "inspect.show-page", "s", "probe");
}

static void nudge(const Input *input, int dx, int dy)
{
    MsView *view = inspection_of(input)->view;
    if (ms_pane_get_wipe(input->pane) >= 0)
        g_object_set(view, "wipe", view->options.wipe + KEY_STEP * dx, NULL);
    else if (ms_scene_is_lit(scene_of(input)))
        g_object_set(view, "light-x", view->options.light_x + 2 * KEY_STEP * dx, "light-y",
                     view->options.light_y - 2 * KEY_STEP * dy, NULL);
}

/* The probe starts in the middle. A region reaches from where the probe was to where it is. */
static void move_probe(const Input *input, int dx, int dy, gboolean spans_region)
{
    const MsScene *scene = scene_of(input);
    MsMarks *marks = ms_inspection_move_marks(inspection_of(input));
    gboolean grows = marks->has_region && marks->to_x == marks->pin_x && marks->to_y == marks->pin_y;
    double x = marks->pinned ? marks->pin_x : scene->camera.x,
           y = marks->pinned ? marks->pin_y : scene->camera.y;
    int steps = spans_region ? KEY_REGION_STEP : marks->pinned;
    marks->pin_x = CLAMP(x + ldexp(steps * dx, scene->place.level), 0.5, scene->camera.width - 0.5);
    marks->pin_y = CLAMP(y + ldexp(steps * dy, scene->place.level), 0.5, scene->camera.height - 0.5);
    marks->pinned = TRUE;
    marks->hovering = FALSE;
    if (!spans_region)
        return;
    if (!grows) {
        marks->from_x = x;
        marks->from_y = y;
    }
    marks->to_x = marks->pin_x;
    marks->to_y = marks->pin_y;
    marks->has_region = TRUE;
    gtk_widget_activate_action(GTK_WIDGET(input->pane), "inspect.show-page", "s", "probe");
}

/* Arrows pan. With Shift they move the probe, with Ctrl the wipe or else the light, and with both a region's
 * corner. */
static gboolean on_key(Input *input, guint key, guint code, GdkModifierType held)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if ((!dx && !dy) || !is_ready(input) || held & GDK_ALT_MASK)
        return FALSE;
    if (held & GDK_SHIFT_MASK)
        move_probe(input, dx, dy, (held & GDK_CONTROL_MASK) != 0);
    else if (held & GDK_CONTROL_MASK)
        nudge(input, dx, dy);
    else
        ms_camera_pan(ms_inspection_move_camera(inspection_of(input)), -dx * KEY_PAN * scale_of(input),
                      -dy * KEY_PAN * scale_of(input));
    return TRUE;
}

static gpointer add(MsPane *pane, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(pane), controller);
    return controller;
}

void ms_pane_add_input(MsPane *pane)
{
    Input *input = g_new0(Input, 1);
    input->pane = pane;
    g_object_set_data_full(G_OBJECT(pane), "input", input, g_free);
    g_object_connect(add(pane, gtk_event_controller_motion_new()), "swapped-signal::enter", on_motion, input,
                     "swapped-signal::motion", on_motion, input, "swapped-signal::leave", on_leave, input,
                     NULL);
    g_object_connect(add(pane, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
                     "swapped-signal::scroll", on_scroll, input, NULL);
    g_object_connect(add(pane, gtk_gesture_zoom_new()), "swapped-signal::begin", on_pinch_begin, input,
                     "swapped-signal::scale-changed", on_pinch, input, NULL);
    g_object_connect(add(pane, g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL)),
                     "swapped-signal::drag-begin", on_drag_begin, input, "swapped-signal::drag-update",
                     on_drag_update, input, "swapped-signal::drag-end", on_drag_end, input, NULL);
    g_object_connect(add(pane, gtk_event_controller_key_new()), "swapped-signal::key-pressed", on_key, input,
                     NULL);
}
