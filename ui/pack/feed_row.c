#include "ui/pack/feed_row.h"

#include "core/base/error.h"
#include "core/base/path.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/model/opened.h"

struct _MsFeedRow {
    AdwActionRow parent_instance;
    GtkLabel *letter;
    GtkImage *thumbnail;
    GtkDropDown *channel;
    GtkToggleButton *invert;
    GtkWidget *clear;

    int index;
    MsSlot job;
    MsOpened *map; /* NULL for a constant */
    char *trouble;
};

G_DEFINE_FINAL_TYPE(MsFeedRow, ms_feed_row, ADW_TYPE_ACTION_ROW)

static const char *const channel_labels[] = {N_("Grey"), N_("Red"), N_("Green"), N_("Blue"), N_("Alpha")};

MsFeed ms_feed_row_get(MsFeedRow *self)
{
    return (MsFeed){self->map ? self->map->path : NULL,
                    (int)gtk_drop_down_get_selected(self->channel) + MS_ANY_CHANNEL,
                    gtk_toggle_button_get_active(self->invert)};
}

gboolean ms_feed_row_is_broken(MsFeedRow *self)
{
    return self->trouble != NULL;
}

static MsText describe(MsFeedRow *self)
{
    gboolean inverted = gtk_toggle_button_get_active(self->invert);
    if (!self->map)
        return ms_text("%s", inverted ? _("No map, so white throughout") : _("No map, so black throughout"));
    MsText text = ms_text("%s", self->map->name);
    if (self->map->image)
        ms_text_add(&text, "%d × %d", self->map->image->shape.width, self->map->image->shape.height);
    return text;
}

static const char *title_of(MsFeedRow *self)
{
    if (self->map && gtk_toggle_button_get_active(self->invert) && ms_slot_opposite(self->job))
        return self->job == MS_SLOT_ROUGHNESS ? _("Roughness, from Gloss") : _("Gloss, from Roughness");
    return self->job ? ms_slot_label(self->job) : _(channel_labels[self->index + 1]);
}

static void on_edited(MsFeedRow *self)
{
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), title_of(self));
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self), self->trouble ? self->trouble : describe(self).text);
    ms_set_style(self, "error", self->trouble != NULL);
    gtk_image_set_from_paintable(self->thumbnail, self->map ? GDK_PAINTABLE(self->map->thumbnail) : NULL);
    ms_set_style(self->thumbnail, "white", !self->map && gtk_toggle_button_get_active(self->invert));
    ms_set_style(self->thumbnail, "black", !self->map && !gtk_toggle_button_get_active(self->invert));
    gtk_widget_set_sensitive(GTK_WIDGET(self->channel), self->map != NULL);
    gtk_widget_set_sensitive(self->clear, self->map != NULL);
    g_signal_emit_by_name(self, "changed");
}

static void on_read(GObject *map, GAsyncResult *result, gpointer data)
{
    g_autoptr(MsFeedRow) self = data;
    g_autoptr(GError) error = NULL;
    ms_opened_load_finish(MS_OPENED(map), result, &error);
    if (MS_OPENED(map) != self->map)
        return;
    self->trouble = error ? g_strdup(error->message) : NULL;
    on_edited(self);
}

static void on_reloaded(MsFeedRow *self)
{
    g_clear_pointer(&self->trouble, g_free);
}

static void forget_map(MsFeedRow *self)
{
    if (self->map)
        g_signal_handlers_disconnect_by_data(self->map, self);
    g_clear_object(&self->map);
    g_clear_pointer(&self->trouble, g_free);
}

void ms_feed_row_set(MsFeedRow *self, MsFeed feed)
{
    if (g_strcmp0(feed.path, ms_feed_row_get(self).path) != 0) {
        g_autoptr(GFile) file = feed.path ? g_file_new_for_path(feed.path) : NULL;
        forget_map(self);
        if (file) {
            self->map = ms_opened_new(file);
            g_signal_connect_swapped(self->map, "changed", G_CALLBACK(on_edited), self);
            g_signal_connect_swapped(self->map, "reloaded", G_CALLBACK(on_reloaded), self);
            ms_opened_load_async(self->map, NULL, on_read, g_object_ref(self));
        }
    }
    gtk_drop_down_set_selected(self->channel, feed.path ? (guint)(feed.channel - MS_ANY_CHANNEL) : 0);
    gtk_toggle_button_set_active(self->invert, feed.invert);
    on_edited(self);
}

void ms_feed_row_set_job(MsFeedRow *self, MsSlot job)
{
    self->job = job;
    on_edited(self);
}

static void on_chosen(gpointer self, GFile *file)
{
    if (ms_local_path(self, file))
        g_signal_emit_by_name(self, "picked", ms_path_of(file));
}

static void on_choose(MsFeedRow *self)
{
    ms_run_chooser(ms_new_open_chooser(self, _("Choose a Map")), on_chosen, self);
}

static void on_clear(MsFeedRow *self)
{
    g_signal_emit_by_name(self, "picked", NULL);
}

static void ms_feed_row_dispose(GObject *object)
{
    forget_map(MS_FEED_ROW(object));
    G_OBJECT_CLASS(ms_feed_row_parent_class)->dispose(object);
}

static void ms_feed_row_class_init(MsFeedRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_feed_row_dispose;
    g_signal_new("changed", MS_TYPE_FEED_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("picked", MS_TYPE_FEED_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/pack/feed_row.ui");
    gtk_widget_class_bind_template_child(widget_class, MsFeedRow, letter);
    gtk_widget_class_bind_template_child(widget_class, MsFeedRow, thumbnail);
    gtk_widget_class_bind_template_child(widget_class, MsFeedRow, channel);
    gtk_widget_class_bind_template_child(widget_class, MsFeedRow, invert);
    gtk_widget_class_bind_template_child(widget_class, MsFeedRow, clear);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_choose);
    gtk_widget_class_bind_template_callback(widget_class, on_clear);
}

static void ms_feed_row_init(MsFeedRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) channels = gtk_string_list_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(channel_labels); i++)
        gtk_string_list_append(channels, _(channel_labels[i]));
    gtk_drop_down_set_model(self->channel, G_LIST_MODEL(channels));
}

MsFeedRow *ms_feed_row_new(int channel)
{
    static const char *const styles[4] = {"red", "green", "blue", "alpha"};
    MsFeedRow *self = g_object_new(MS_TYPE_FEED_ROW, "name", ms_text("%s-feed", styles[channel]).text, NULL);
    self->index = channel;
    gtk_label_set_label(self->letter, (const char[]){"RGBA"[channel], '\0'});
    gtk_widget_add_css_class(GTK_WIDGET(self->letter), styles[channel]);
    return self;
}
