#include "ui/pack/dialog.h"

#include "core/base/error.h"
#include "core/base/path.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/model/siblings.h"
#include "ui/pack/feed_row.h"

struct _MsPackDialog {
    AdwWindow parent_instance;
    AdwComboRow *layout;
    GtkListBox *rows;
    GtkLabel *verdict;
    GtkWidget *pack;

    MsFeedRow *feeds[4];
    GSettings *settings;
    MsMaterial *material; /* every map that it has been given, for filling another layout */
};

G_DEFINE_FINAL_TYPE(MsPackDialog, ms_pack_dialog, ADW_TYPE_WINDOW)

/* The table's last row, which has no name and holds nothing, is the artist's own layout. */
static const MsChannelLayout *layout_of(MsPackDialog *self)
{
    return &ms_channel_layouts[adw_combo_row_get_selected(self->layout)];
}

static gboolean same_feeds(const MsFeed *a, const MsFeed *b)
{
    for (int c = 0; c < 4; c++)
        if (g_strcmp0(a[c].path, b[c].path) != 0 || a[c].invert != b[c].invert ||
            (a[c].path && a[c].channel != b[c].channel))
            return FALSE;
    return TRUE;
}

static MsOrigin *origin_by_layout(MsPackDialog *self)
{
    return layout_of(self)->name ? ms_origin_new_layout(self->material, layout_of(self), NULL) : NULL;
}

/* NULL while it has no map. A layout also gives the result its name. */
static MsOrigin *origin_of(MsPackDialog *self)
{
    MsFeed feeds[4];
    for (int c = 0; c < 4; c++)
        feeds[c] = ms_feed_row_get(self->feeds[c]);
    g_autoptr(MsOrigin) named = origin_by_layout(self);
    return named && same_feeds(named->feeds, feeds) ? g_steal_pointer(&named)
                                                    : ms_origin_new_pack(feeds, NULL);
}

static void refresh(MsPackDialog *self)
{
    g_autoptr(MsOrigin) origin = origin_of(self);
    g_autofree char *name = origin ? g_filename_display_basename(origin->name) : NULL;
    g_autofree char *verdict =
        origin
            ? g_strdup_printf(_("Opens as %s, and is packed again whenever one of its maps is saved."), name)
            : g_strdup(_("Drop a map on a channel, or drop several at once to place them by their names."));
    gboolean sound = origin != NULL;
    for (int c = 0; c < 4; c++)
        sound &= !ms_feed_row_is_broken(self->feeds[c]);
    gtk_label_set_label(self->verdict, verdict);
    gtk_widget_set_sensitive(self->pack, sound);
}

static MsFeed neutral_feed(MsSlot job)
{
    return (MsFeed){NULL, MS_ANY_CHANNEL, ms_slot_neutral(job)};
}

static void show_jobs(MsPackDialog *self)
{
    for (int c = 0; c < 4; c++)
        ms_feed_row_set_job(self->feeds[c], layout_of(self)->holds[c]);
}

static void fill(MsPackDialog *self)
{
    g_autoptr(MsOrigin) origin = origin_by_layout(self);
    for (int c = 0; layout_of(self)->name && c < 4; c++)
        ms_feed_row_set(self->feeds[c], origin ? origin->feeds[c] : neutral_feed(layout_of(self)->holds[c]));
}

static void on_layout(MsPackDialog *self)
{
    if (!self->settings)
        return;
    show_jobs(self);
    fill(self);
}

void ms_pack_dialog_offer(MsPackDialog *self, const MsMaterial *material)
{
    for (MsSlot slot = MS_SLOT_COLOUR; slot < MS_SLOTS; slot++) {
        const MsMaterialFile *file = &material->files[slot];
        if (file->path && ms_slot_opposite(slot) && !material->files[ms_slot_opposite(slot)].path)
            ms_material_set(self->material, ms_slot_opposite(slot), NULL, NULL);
        if (file->path)
            ms_material_set(self->material, slot, file->path, file->holds);
    }
    g_free(self->material->stem);
    self->material->stem = g_strdup(material->stem);
    fill(self);
    gtk_widget_grab_focus(self->pack);
}

static void on_found(gpointer self, const MsMaterial *material)
{
    if (gtk_widget_get_visible(self) && ms_material_count(MS_PACK_DIALOG(self)->material) == 0)
        ms_pack_dialog_offer(self, material);
}

void ms_pack_dialog_offer_around(MsPackDialog *self, const char *path)
{
    ms_find_siblings(path, on_found, self);
}

/* By a pack's name, which has a layout's suffix or else is its colour map's. */
static guint find_layout(const MsMaterial *named)
{
    const MsChannelLayout *held = ms_channel_layout_holding(named->files[MS_SLOT_PACKED].holds),
                          *layout = ms_channel_layouts;
    while (layout->name && layout != held && (layout->suffix || !named->files[MS_SLOT_COLOUR].path))
        layout++;
    return (guint)(layout - ms_channel_layouts);
}

void ms_pack_dialog_edit(MsPackDialog *self, const MsOrigin *pack)
{
    g_autoptr(MsMaterial) material = ms_material_of(pack->paths),
                          named = ms_material_of((char *[]){pack->name, NULL});
    ms_material_set(material, MS_SLOT_COLOUR, named->files[MS_SLOT_COLOUR].path ? pack->feeds[0].path : NULL,
                    NULL);
    g_free(material->stem);
    material->stem = g_strdup(named->stem);
    adw_combo_row_set_selected(self->layout, find_layout(named));
    ms_pack_dialog_offer(self, material);
    for (int c = 0; c < 4; c++) {
        const MsFeed *feed = &pack->feeds[c];
        MsSlot job = layout_of(self)->holds[c], stored = feed->invert ? ms_slot_opposite(job) : job;
        /* A map whose name says nothing keeps its job in another layout. */
        if (stored && feed->path && feed->channel == MS_ANY_CHANNEL)
            ms_material_set(self->material, stored, feed->path, NULL);
        ms_feed_row_set(self->feeds[c], *feed);
    }
}

/* The name may say that the file has the channel's job in one of its own, or as its opposite. */
static void pick(MsPackDialog *self, const char *path, MsFeedRow *row)
{
    int channel = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
    MsSlot job = layout_of(self)->holds[channel];
    g_autoptr(MsMaterial) named = ms_material_of((char *[]){(char *)path, NULL});
    MsMaterialValue value = ms_material_value(named, job);
    gboolean told =
        value.file && (value.channel == MS_ANY_CHANNEL || named->files[value.file].holds[value.channel]);
    if (!told)
        value = (MsMaterialValue){job, MS_ANY_CHANNEL};
    if (job && value.channel == MS_ANY_CHANNEL) {
        if (ms_slot_opposite(job))
            ms_material_set(self->material, ms_slot_opposite(value.file), NULL, NULL);
        ms_material_set(self->material, value.file, path, NULL);
    }
    if (path && !*self->material->stem) {
        g_free(self->material->stem);
        self->material->stem = g_strdup(named->stem);
    }
    /* Colour takes three channels. */
    for (int c = 0; c < 4; c++)
        if (c == channel || (job && layout_of(self)->holds[c] == job))
            ms_feed_row_set(self->feeds[c],
                            path ? (MsFeed){path, job == MS_SLOT_COLOUR ? c : value.channel, value.invert}
                                 : neutral_feed(job));
}

/* With no layout to place them by, files fill the empty channels in turn. */
static void take_several(MsPackDialog *self, char *const *paths)
{
    g_autoptr(MsMaterial) material = ms_material_of(paths);
    ms_pack_dialog_offer(self, material);
    for (int c = 0; !layout_of(self)->name && c < 4 && *paths; c++)
        if (!ms_feed_row_get(self->feeds[c]).path)
            pick(self, *paths++, self->feeds[c]);
}

static gboolean on_drop(MsPackDialog *self, const GValue *value, double x, double y,
                        GtkEventController *target)
{
    GtkWidget *widget = gtk_event_controller_get_widget(target);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const GSList *link = g_value_get_boxed(value); link; link = link->next)
        if (ms_path_of(link->data))
            g_ptr_array_add(paths, (char *)ms_path_of(link->data));
    if (paths->len == 1 && MS_IS_FEED_ROW(widget))
        pick(self, paths->pdata[0], MS_FEED_ROW(widget));
    else if (paths->len > 0)
        take_several(self, (char **)paths->pdata);
    return paths->len > 0;
}

static void accept_drops(MsPackDialog *self, GtkWidget *widget)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}

static void on_pack(MsPackDialog *self)
{
    g_autoptr(MsOrigin) origin = origin_of(self);
    g_settings_set_string(self->settings, "pack-layout", layout_of(self)->name ? layout_of(self)->name : "");
    g_signal_emit_by_name(self, "packed", origin, layout_of(self)->holds);
    gtk_window_close(GTK_WINDOW(self));
}

static void ms_pack_dialog_finalize(GObject *object)
{
    g_object_unref(MS_PACK_DIALOG(object)->settings);
    ms_material_free(MS_PACK_DIALOG(object)->material);
    G_OBJECT_CLASS(ms_pack_dialog_parent_class)->finalize(object);
}

static void ms_pack_dialog_class_init(MsPackDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_pack_dialog_finalize;
    g_signal_new("packed", MS_TYPE_PACK_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_POINTER, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/pack/dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, MsPackDialog, layout);
    gtk_widget_class_bind_template_child(widget_class, MsPackDialog, rows);
    gtk_widget_class_bind_template_child(widget_class, MsPackDialog, verdict);
    gtk_widget_class_bind_template_child(widget_class, MsPackDialog, pack);
    gtk_widget_class_bind_template_callback(widget_class, on_layout);
    gtk_widget_class_bind_template_callback(widget_class, on_pack);
}

static void ms_pack_dialog_init(MsPackDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->material = ms_material_of((char *[]){NULL});
    for (int c = 0; c < 4; c++) {
        self->feeds[c] = ms_feed_row_new(c);
        gtk_list_box_append(self->rows, GTK_WIDGET(self->feeds[c]));
        g_signal_connect_object(self->feeds[c], "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
        g_signal_connect_object(self->feeds[c], "picked", G_CALLBACK(pick), self, G_CONNECT_SWAPPED);
        accept_drops(self, GTK_WIDGET(self->feeds[c]));
    }
    accept_drops(self, adw_window_get_content(ADW_WINDOW(self)));
}

MsPackDialog *ms_pack_dialog_new(GtkWindow *parent, GSettings *settings)
{
    MsPackDialog *self = g_object_new(MS_TYPE_PACK_DIALOG, "transient-for", parent, NULL);
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    const MsChannelLayout *own = ms_channel_layouts;
    for (; own->name; own++)
        gtk_string_list_append(labels, _(own->label));
    gtk_string_list_append(labels, _("Your Own"));
    g_autofree char *name = g_settings_get_string(settings, "pack-layout");
    const MsChannelLayout *last = ms_channel_layout_find(name);
    adw_combo_row_set_model(self->layout, G_LIST_MODEL(labels));
    adw_combo_row_set_selected(self->layout, (guint)((last ? last : own) - ms_channel_layouts));
    self->settings = g_object_ref(settings);
    ms_feed_row_set(self->feeds[3], neutral_feed(MS_SLOT_ALPHA));
    on_layout(self);
    return self;
}
