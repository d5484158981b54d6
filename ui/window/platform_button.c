#include "ui/window/platform_button.h"

#include "core/base/error.h"
#include "ui/common/targets.h"
#include "ui/common/text.h"

static const MsTarget *target_of(gpointer check)
{
    return g_object_get_data(check, "target");
}

static void on_toggled(GSettings *settings, GtkCheckButton *check)
{
    MsTargets own = ms_target_bit(target_of(check)), others = ms_chosen_targets(settings) & ~own;
    ms_choose_targets(settings, others | (gtk_check_button_get_active(check) ? own : 0));
}

static void tick(GtkCheckButton *check, const char *key, GSettings *settings)
{
    gtk_check_button_set_active(check, ms_targets_have(ms_chosen_targets(settings), target_of(check)));
}

static void name_chosen(GtkLabel *label, const char *key, GSettings *settings)
{
    MsTargets chosen = ms_chosen_targets(settings);
    gtk_label_set_label(label, chosen ? ms_targets_label(chosen).text : _("Choose Platforms"));
}

static GtkWidget *new_check(const MsTarget *target, GSettings *settings)
{
    GtkBox *words =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", 8, NULL);
    gtk_box_append(words, g_object_new(GTK_TYPE_LABEL, "label", _(target->label), "xalign", 0.0, NULL));
    gtk_box_append(words, g_object_new(GTK_TYPE_LABEL, "label", _(target->summary), "xalign", 0.0,
                                       "css-classes", (const char *[]){"caption", "dim-label", NULL}, NULL));
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", words, "name",
                                    ms_text("ship-%s", target->name).text, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, _(target->label),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _(target->summary), -1);
    g_object_set_data(G_OBJECT(check), "target", (gpointer)target);
    tick(GTK_CHECK_BUTTON(check), NULL, settings);
    g_signal_connect_object(settings, "changed::targets", G_CALLBACK(tick), check, G_CONNECT_SWAPPED);
    g_signal_connect_object(check, "toggled", G_CALLBACK(on_toggled), settings, G_CONNECT_SWAPPED);
    return check;
}

/* In GTK 4.8 an arrow key would toggle the check that has the focus. */
static gboolean on_key(GtkWidget *checks, guint key)
{
    gboolean onward = key == GDK_KEY_Down || key == GDK_KEY_Right,
             back = key == GDK_KEY_Up || key == GDK_KEY_Left;
    if (onward || back)
        gtk_widget_child_focus(checks, onward ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD);
    return onward || back;
}

/* Not a menu, which would close at each tick. */
void ms_platform_button_set_up(GtkMenuButton *button, GSettings *settings)
{
    GtkLabel *label =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 26, NULL);
    name_chosen(label, NULL, settings);
    g_signal_connect_object(settings, "changed::targets", G_CALLBACK(name_chosen), label, G_CONNECT_SWAPPED);
    gtk_menu_button_set_child(button, GTK_WIDGET(label));
    GtkBox *checks = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    for (const MsTarget *target = ms_targets; target->name; target++)
        gtk_box_append(checks, new_check(target, settings));
    gtk_widget_add_controller(GTK_WIDGET(checks),
                              g_object_connect(gtk_event_controller_key_new(), "swapped-signal::key-pressed",
                                               on_key, checks, NULL));
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", checks, NULL));
}
