#include "ui/material/light_popover.h"

#include "ui/panel/panel.h"

struct _MsLightPopover {
    GtkPopover parent_instance;
    GtkLabel *sky_name, *exposure_label;
    GtkAdjustment *exposure;
};

G_DEFINE_FINAL_TYPE(MsLightPopover, ms_light_popover, GTK_TYPE_POPOVER)

static void refresh(MsLightPopover *self, const MsStudio *studio)
{
    gtk_label_set_label(self->sky_name, studio->sky ? studio->sky->name : _("Daylight"));
    gtk_label_set_label(self->exposure_label, ms_text(_("%+.1f stops"), studio->view->options.exposure).text);
}

static void ms_light_popover_class_init(MsLightPopoverClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/material/light_popover.ui");
    gtk_widget_class_bind_template_child(widget_class, MsLightPopover, sky_name);
    gtk_widget_class_bind_template_child(widget_class, MsLightPopover, exposure_label);
    gtk_widget_class_bind_template_child(widget_class, MsLightPopover, exposure);
}

static void ms_light_popover_init(MsLightPopover *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ms_light_popover_set_up(MsLightPopover *self, MsStudio *studio)
{
    ms_bind_option(studio->view, "exposure", self->exposure);
    g_signal_connect_object(studio, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}
