#include "ui/panel/gain.h"

#include "ui/panel/panel.h"

struct _MsGain {
    GtkBox parent_instance;
    GtkAdjustment *doublings;
    GtkLabel *factor;
};

G_DEFINE_FINAL_TYPE(MsGain, ms_gain, GTK_TYPE_BOX)

static void show_factor(MsGain *self)
{
    gtk_label_set_label(self->factor, ms_text("×%.3g", exp2(gtk_adjustment_get_value(self->doublings))).text);
}

static void ms_gain_class_init(MsGainClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/panel/gain.ui");
    gtk_widget_class_bind_template_child(widget_class, MsGain, doublings);
    gtk_widget_class_bind_template_child(widget_class, MsGain, factor);
    gtk_widget_class_bind_template_callback(widget_class, show_factor);
}

static void ms_gain_init(MsGain *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    show_factor(self);
}

void ms_gain_bind(MsGain *self, MsView *view)
{
    ms_bind_option(view, "gain", self->doublings);
}
