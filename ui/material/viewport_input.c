#include "ui/material/viewport_input.h"

#include "ui/panel/pen.h"

/* As a share of the view. */
#define KEY_STEP 0.05
/* Pixels of two-finger scrolling that count as a notch of the wheel. */
#define PIXELS_A_NOTCH 40

typedef enum { DRAG_CAMERA, DRAG_LIGHT, DRAG_WIPE } Drag;

typedef struct {
    MsViewport *viewport;
    MsStudio *studio;
    Drag drag;
    double start_x, last_x, last_y, last_pinch;
} Input;

static MsSolid solid_of(const Input *input)
{
    return (MsSolid)input->studio->view->options.solid;
}

static gboolean grips_wipe(const Input *input, double x)
{
    double wipe = ms_viewport_get_wipe(input->viewport);
    return wipe >= 0 && fabs(x - wipe) <= MS_WIPE_GRIP;
}

static void move(const Input *input, Drag drag, double across, double down)
{
    if (drag == DRAG_LIGHT)
        ms_rig_move_light(ms_studio_move(input->studio), across, down);
    else
        ms_rig_turn(ms_studio_move(input->studio), solid_of(input), across, down);
}

static void on_motion(Input *input, double x)
{
    gtk_widget_set_cursor_from_name(GTK_WIDGET(input->viewport),
                                    grips_wipe(input, x) ? "col-resize" : "grab");
}

static void on_drag_begin(Input *input, double x, double y, GtkGestureSingle *gesture)
{
    gboolean lights =
        gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY ||
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_SHIFT_MASK;
    *input = (Input){input->viewport, input->studio,
                     lights                 ? DRAG_LIGHT
                     : grips_wipe(input, x) ? DRAG_WIPE
                                            : DRAG_CAMERA,
                     x};
    gtk_widget_grab_focus(GTK_WIDGET(input->viewport));
}

static void on_drag_update(Input *input, double dx, double dy)
{
    double width = gtk_widget_get_width(GTK_WIDGET(input->viewport));
    double side = MIN(width / ms_viewport_count_cells(&input->studio->view->options),
                      gtk_widget_get_height(GTK_WIDGET(input->viewport)));
    if (input->drag == DRAG_WIPE)
        g_object_set(input->studio->view, "wipe", CLAMP((input->start_x + dx) / width, 0, 1), NULL);
    else
        move(input, input->drag, (dx - input->last_x) / side, (dy - input->last_y) / side);
    input->last_x = dx;
    input->last_y = dy;
}

static gboolean on_scroll(Input *input, double dx, double dy, GtkEventControllerScroll *controller)
{
    double notches =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL ? dy : dy / PIXELS_A_NOTCH;
    ms_rig_zoom(ms_studio_move(input->studio), solid_of(input), pow(MS_RIG_ZOOM_STEP, -notches));
    return TRUE;
}

static void on_pinch_begin(Input *input)
{
    input->last_pinch = 1;
}

static void on_pinch(Input *input, double factor)
{
    if (input->last_pinch > 0)
        ms_rig_zoom(ms_studio_move(input->studio), solid_of(input), factor / input->last_pinch);
    input->last_pinch = factor;
}

/* Arrows turn the solid; with Shift they move the light, and with Ctrl the wipe. */
static gboolean on_key(Input *input, guint key, guint code, GdkModifierType held)
{
    MsView *view = input->studio->view;
    double across = KEY_STEP * ((key == GDK_KEY_Right) - (key == GDK_KEY_Left));
    double down = KEY_STEP * ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));
    if ((across == 0 && down == 0) || held & GDK_ALT_MASK)
        return FALSE;
    if (held & GDK_CONTROL_MASK)
        g_object_set(view, "wipe", CLAMP(view->options.wipe + across, 0, 1), NULL);
    else
        move(input, held & GDK_SHIFT_MASK ? DRAG_LIGHT : DRAG_CAMERA, across, down);
    return TRUE;
}

void ms_viewport_add_input(MsViewport *viewport)
{
    GtkWidget *widget = GTK_WIDGET(viewport);
    Input *input = g_memdup2(&(Input){viewport, ms_viewport_get_studio(viewport)}, sizeof(Input));
    g_object_set_data_full(G_OBJECT(viewport), "input", input, g_free);
    gtk_widget_add_controller(widget, g_object_connect(gtk_event_controller_motion_new(),
                                                       "swapped-signal::motion", on_motion, input, NULL));
    gtk_widget_add_controller(widget,
                              g_object_connect(g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL),
                                               "swapped-signal::drag-begin", on_drag_begin, input,
                                               "swapped-signal::drag-update", on_drag_update, input, NULL));
    gtk_widget_add_controller(
        widget, g_object_connect(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                                 "swapped-signal::scroll", on_scroll, input, NULL));
    gtk_widget_add_controller(widget, g_object_connect(gtk_gesture_zoom_new(), "swapped-signal::begin",
                                                       on_pinch_begin, input, "swapped-signal::scale-changed",
                                                       on_pinch, input, NULL));
    gtk_widget_add_controller(widget, g_object_connect(gtk_event_controller_key_new(),
                                                       "swapped-signal::key-pressed", on_key, input, NULL));
}
