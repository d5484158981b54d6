#include "ui/panel/layouts.h"

struct _MsLayouts {
    GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE(MsLayouts, ms_layouts, GTK_TYPE_BOX)

static void ms_layouts_class_init(MsLayoutsClass *klass)
{
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass), MS_RESOURCES "/panel/layouts.ui");
}

static void ms_layouts_init(MsLayouts *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
