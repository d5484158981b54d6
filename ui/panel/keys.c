#include "ui/panel/keys.h"

static GtkShortcutController *shortcuts_of(GtkWidget *page)
{
    GtkShortcutController *shortcuts = g_object_get_data(G_OBJECT(page), "shortcuts");
    if (shortcuts)
        return shortcuts;
    shortcuts = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    gtk_shortcut_controller_set_scope(shortcuts, GTK_SHORTCUT_SCOPE_GLOBAL);
    gtk_widget_add_controller(page, GTK_EVENT_CONTROLLER(shortcuts));
    g_object_set_data(G_OBJECT(page), "shortcuts", shortcuts);
    return shortcuts;
}

static void add_shortcut(GtkWidget *page, const char *trigger, GtkShortcutAction *action, GVariant *target)
{
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), action);
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(shortcuts_of(page), shortcut);
}

void ms_add_key(GtkWidget *page, const char *trigger, const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(detailed_action, &name, &target, NULL);
    add_shortcut(page, trigger, gtk_named_action_new(name), target);
}

static gboolean step_heat(GtkWidget *page, GVariant *arguments, gpointer view)
{
    g_object_set(view, "heat", (MS_VIEW(view)->options.heat + 1) % MS_HEAT_HIDDEN, NULL);
    return TRUE;
}

static gboolean points_at_picture(GtkWidget *widget)
{
    gboolean found = FALSE;
    if (!gtk_widget_get_mapped(widget) || !(gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_PRELIGHT))
        return FALSE;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = points_at_picture(child);
    return found || g_str_equal(gtk_widget_get_css_name(widget), "pane");
}

static void show_original(GtkWidget *page, gboolean shown)
{
    g_object_set(g_object_get_data(G_OBJECT(page), "view"), "show-original", shown, NULL);
}

/* Space shows the original, except where the keyboard user means it for a control. */
static gboolean on_key_pressed(GtkWidget *page, guint key)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(page));
    gboolean for_control =
        focus && (GTK_IS_BUTTON(focus) || GTK_IS_CHECK_BUTTON(focus) || GTK_IS_SWITCH(focus) ||
                  GTK_IS_EDITABLE(focus) || gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER));
    if (key != GDK_KEY_space || !gtk_widget_get_mapped(page) || (for_control && !points_at_picture(page)))
        return FALSE;
    show_original(page, TRUE);
    return TRUE;
}

static void stop_showing_original(GtkWidget *page)
{
    show_original(page, FALSE);
}

static void on_key_released(GtkWidget *page, guint key)
{
    if (key == GDK_KEY_space)
        stop_showing_original(page);
}

void ms_add_comparing_keys(GtkWidget *page, MsView *view)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(page));
    g_object_set_data_full(G_OBJECT(page), "view", g_object_ref(view), g_object_unref);
    ms_add_key(page, "s", "view.layout::side-by-side");
    ms_add_key(page, "w", "view.layout::wipe");
    ms_add_key(page, "f", "view.layout::flip");
    add_shortcut(page, "h", gtk_callback_action_new(step_heat, view, NULL), NULL);

    GtkEventController *space = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(space, GTK_PHASE_CAPTURE);
    g_signal_connect_object(space, "key-pressed", G_CALLBACK(on_key_pressed), page, G_CONNECT_SWAPPED);
    g_signal_connect_object(space, "key-released", G_CALLBACK(on_key_released), page, G_CONNECT_SWAPPED);
    g_signal_connect_object(window, "notify::is-active", G_CALLBACK(stop_showing_original), page,
                            G_CONNECT_SWAPPED);
    gtk_widget_add_controller(window, space);
}
