#include "ui/panel/panel.h"

#include "ui/panel/keyboard.h"

typedef struct {
    MsInspection *inspection;
    MsChange refreshing;
} MsPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(MsPanel, ms_panel, ADW_TYPE_BIN)

static MsPanelPrivate *private_of(gpointer panel)
{
    return ms_panel_get_instance_private(panel);
}

static void on_changed(MsPanel *self, MsChange changes)
{
    const MsScene *scene = ms_panel_get_scene(self);
    if (!scene || !gtk_widget_get_mapped(GTK_WIDGET(self)) ||
        !(changes & MS_PANEL_GET_CLASS(self)->interests))
        return;
    private_of(self)->refreshing = changes;
    MS_PANEL_GET_CLASS(self)->refresh(self, scene);
    private_of(self)->refreshing = 0;
}

static void ms_panel_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ms_panel_parent_class)->map(widget);
    on_changed(MS_PANEL(widget), MS_CHANGE_ANY);
}

static void ms_panel_finalize(GObject *object)
{
    g_clear_object(&private_of(object)->inspection);
    G_OBJECT_CLASS(ms_panel_parent_class)->finalize(object);
}

static void ms_panel_class_init(MsPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_panel_finalize;
    GTK_WIDGET_CLASS(klass)->map = ms_panel_map;
    klass->interests = MS_CHANGE_CONTENT;
}

static void ms_panel_init(MsPanel *self)
{
}

void ms_panels_bind(GtkWidget *widget, MsInspection *inspection)
{
    if (MS_IS_PANEL(widget)) {
        private_of(widget)->inspection = g_object_ref(inspection);
        g_signal_connect_object(inspection, "changed", G_CALLBACK(on_changed), widget, G_CONNECT_SWAPPED);
        if (MS_PANEL_GET_CLASS(widget)->bind)
            MS_PANEL_GET_CLASS(widget)->bind(MS_PANEL(widget), inspection->view);
    }
    if (GTK_IS_SPIN_BUTTON(widget) || GTK_IS_SCALE(widget))
        ms_lend_keyboard(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        ms_panels_bind(child, inspection);
}

MsInspection *ms_panel_get_inspection(gpointer panel)
{
    return private_of(panel)->inspection;
}

const MsScene *ms_panel_get_scene(gpointer panel)
{
    MsInspection *inspection = private_of(panel)->inspection;
    return inspection && inspection->scene.document ? &inspection->scene : NULL;
}

MsChange ms_panel_get_changes(gpointer panel)
{
    return private_of(panel)->refreshing;
}

gboolean ms_panel_is_refreshing(gpointer panel)
{
    return private_of(panel)->refreshing || !ms_panel_get_scene(panel);
}

static gboolean choice_to_option(GBinding *binding, const GValue *from, GValue *to, gpointer data)
{
    if (G_VALUE_HOLDS_ENUM(to))
        g_value_set_enum(to, (int)g_value_get_uint(from));
    else
        g_value_set_int(to, (int)g_value_get_uint(from));
    return TRUE;
}

void ms_bind_option(MsView *view, const char *option, gpointer control)
{
    gboolean chooses = GTK_IS_DROP_DOWN(control);
    g_object_bind_property_full(view, option, control, chooses ? "selected" : "value",
                                G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, NULL,
                                chooses ? choice_to_option : NULL, NULL, NULL);
}
