#include "ui/timing/status_bar.h"

#include "ui/timing/chart.h"

struct _MsStatusBar {
    MsPanel parent_instance;
    GtkLabel *readout, *device_name;
    GtkWidget *strip;
    GtkMenuButton *device;
    GArray *spans;
};

G_DEFINE_FINAL_TYPE(MsStatusBar, ms_status_bar, MS_TYPE_PANEL)

static void add_texel(GString *text, const MsScene *scene, const MsPlane *plane, MsSpot spot)
{
    float rgba[4];
    ms_texel_read(plane, spot.x, spot.y, rgba);
    for (int c = 0; c < (scene->analysis.needed & MS_ALPHA || rgba[3] != 1 ? 4 : 3); c++)
        g_string_append_printf(text, " %s", ms_text_sample(rgba[c], ms_texel_sample(plane), FALSE).text);
}

static void show_readout(MsStatusBar *self, const MsScene *scene)
{
    MsProbe probe;
    gboolean probing = ms_scene_probe(scene, &probe);
    ms_set_style(self->readout, "dim-label", !probing);
    if (!probing) {
        gtk_label_set_label(self->readout,
                            ms_scene_is_lit(scene)
                                ? _("Drag to move the light, Ctrl-drag to pan")
                                : _("Scroll to zoom, drag to pan, hold Space for the original"));
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%d, %d\u2003", probe.spot.x, probe.spot.y);
    if (probe.original)
        add_texel(text, scene, probe.original, probe.spot);
    if (probe.original && probe.plane)
        g_string_append(text, " →");
    if (probe.plane)
        add_texel(text, scene, probe.plane, probe.spot);
    gtk_label_set_label(self->readout, text->str);
}

static void ms_status_bar_refresh(MsPanel *panel, const MsScene *scene)
{
    MsStatusBar *self = MS_STATUS_BAR(panel);
    show_readout(self, scene);
    if (!(ms_panel_get_changes(self) & MS_CHANGE_CONTENT))
        return;
    g_array_unref(self->spans);
    self->spans = ms_scene_spans(scene);
    gtk_widget_queue_draw(self->strip);
}

static void draw_strip(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
    ms_draw_timeline_strip(GTK_WIDGET(area), cr, MS_STATUS_BAR(self)->spans, width, height);
}

static void ms_status_bar_finalize(GObject *object)
{
    g_array_unref(MS_STATUS_BAR(object)->spans);
    G_OBJECT_CLASS(ms_status_bar_parent_class)->finalize(object);
}

static void ms_status_bar_class_init(MsStatusBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_status_bar_finalize;
    MS_PANEL_CLASS(klass)->interests = MS_CHANGE_POINTING;
    MS_PANEL_CLASS(klass)->refresh = ms_status_bar_refresh;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/timing/status_bar.ui");
    gtk_widget_class_bind_template_child(widget_class, MsStatusBar, readout);
    gtk_widget_class_bind_template_child(widget_class, MsStatusBar, strip);
    gtk_widget_class_bind_template_child(widget_class, MsStatusBar, device);
    gtk_widget_class_bind_template_child(widget_class, MsStatusBar, device_name);
}

static void ms_status_bar_init(MsStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->spans = g_array_new(FALSE, FALSE, sizeof(MsSpan));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->strip), draw_strip, self, NULL);
}

void ms_status_bar_show_device(MsStatusBar *self, MsDeviceChoice *choice)
{
    if (!gtk_menu_button_get_menu_model(self->device))
        gtk_menu_button_set_menu_model(self->device, G_MENU_MODEL(choice->menu));
    gtk_label_set_label(self->device_name,
                        ms_text(_("Device: %s"), ms_device_choice_describe(choice).text).text);

    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    ms_devices_take_notices(choice->devices, notices);
    for (guint i = 0; i < notices->len; i++) {
        g_autofree char *sentence = ms_sentence(notices->pdata[i]);
        ms_toast(GTK_WIDGET(self), "%s", sentence);
    }
}
