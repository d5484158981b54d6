#include "ui/panel/keyboard.h"

static void give_back(GtkWidget *field)
{
    gtk_widget_activate_action(field, "inspect.focus-picture", NULL);
}

static gboolean give_back_once(gpointer field)
{
    give_back(field);
    return G_SOURCE_REMOVE;
}

/* The control takes the focus after this, whatever its "focus-on-click" says. */
static void on_pressed(GtkWidget *field, int presses, double x, double y)
{
    if (!GTK_IS_TEXT(gtk_widget_pick(field, x, y, GTK_PICK_INSENSITIVE)))
        g_idle_add_full(G_PRIORITY_HIGH, give_back_once, g_object_ref(field), g_object_unref);
}

static gboolean on_key(GtkWidget *field, guint key, guint code, GdkModifierType held,
                       GtkEventControllerKey *controller)
{
    gunichar letter = gdk_keyval_to_unicode(key);
    gboolean is_mark = letter == '.' || letter == ',';
    gboolean is_foreign = g_unichar_isalpha(letter) || key == GDK_KEY_Escape ||
                          (is_mark && gtk_spin_button_get_digits(GTK_SPIN_BUTTON(field)) == 0);
    if (!is_foreign || held & GDK_CONTROL_MASK)
        return FALSE;
    give_back(field);
    gtk_event_controller_key_forward(controller, GTK_WIDGET(gtk_widget_get_root(field)));
    return TRUE;
}

static void capture(GtkWidget *field, gpointer controller, const char *signal, GCallback callback)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(controller, signal, callback, field);
    gtk_widget_add_controller(field, controller);
}

void ms_lend_keyboard(GtkWidget *control)
{
    capture(control, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed));
    if (!GTK_IS_SPIN_BUTTON(control))
        return;
    capture(control, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    g_signal_connect_object(gtk_editable_get_delegate(GTK_EDITABLE(control)), "activate",
                            G_CALLBACK(give_back), control, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
