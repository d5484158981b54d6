#include "ui/material/map_list.h"

#include "core/base/error.h"
#include "ui/common/targets.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/material/map_row.h"

struct _MsMapList {
    AdwBin parent_instance;
    GtkLabel *title, *trouble, *memory;
    GtkDropDown *platform;
    GtkListBox *rows;

    MsStudio *studio;
    GSettings *settings;
    GPtrArray *targets; /* that the platform menu lists; NULL while it is being filled */
};

G_DEFINE_FINAL_TYPE(MsMapList, ms_map_list, ADW_TYPE_BIN)

static void refresh_rows(MsMapList *self)
{
    int count = (int)self->studio->maps->len;
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, count));)
        gtk_list_box_remove(self->rows, GTK_WIDGET(row));
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(self->rows, i)) {
            GtkWidget *row = ms_map_row_new(self->studio, self->settings);
            gtk_widget_set_name(row, ms_text("map%d", i + 1).text);
            gtk_list_box_append(self->rows, row);
        }
        ms_map_row_refresh(MS_MAP_ROW(gtk_list_box_get_row_at_index(self->rows, i)));
    }
}

static MsText sum_memory(const MsStudio *studio)
{
    guint64 size = 0;
    for (guint i = 0; i < studio->maps->len; i++) {
        const MsStudioMap *map = studio->maps->pdata[i];
        const MsOutcome *outcome = ms_studio_outcome(studio, map);
        if (map->slot == MS_SLOT_NONE)
            continue;
        if (!outcome || outcome->error)
            return ms_text_number(NAN, 0);
        size += ms_shape_size(&outcome->candidate->shape);
    }
    return ms_text_bytes(size);
}

static void tell_of_map(GArray *troubles, const MsStudio *studio, const MsStudioMap *map)
{
    const MsOutcome *outcome = ms_studio_outcome(studio, map);
    const char *name = map->document->source->name, *trouble = ms_document_get_trouble(map->document);
    if (trouble || (outcome && outcome->error))
        ms_tell(troubles, MS_NOTICE_LOSS, "%s: %s", name, trouble ? trouble : outcome->error);
    if (map->slot != MS_SLOT_NONE && !outcome && !trouble && !ms_studio_is_busy(studio))
        ms_tell(troubles, MS_NOTICE_LOSS, _("This platform loads no format that suits %s; Inspect says why"),
                name);
    if (map->original.too_large)
        ms_tell(troubles, MS_NOTICE_LOSS, _("%s is too large for this graphics driver, so it is not drawn"),
                name);
    if (map->slot == MS_SLOT_PACKED && !(map->holds[0] | map->holds[1] | map->holds[2] | map->holds[3]))
        ms_tell(troubles, MS_NOTICE_LOSS,
                _("Nothing tells what the channels of %s hold; choose a layout in its menu"), name);
}

static void refresh(MsMapList *self)
{
    const MsStudio *studio = self->studio;
    refresh_rows(self);
    g_autoptr(GArray) troubles = ms_notices_new();
    for (guint i = 0; i < studio->maps->len; i++)
        tell_of_map(troubles, studio, studio->maps->pdata[i]);
    if (studio->sky_trouble)
        ms_tell(troubles, MS_NOTICE_LOSS, "%s", studio->sky_trouble);
    g_autoptr(GPtrArray) lines = ms_notices_texts(troubles, MS_FOR_INFORMATION, ms_window_ways_out);
    g_ptr_array_add(lines, NULL);
    g_autofree char *name = g_filename_display_basename(studio->stem ? studio->stem : ""),
                    *text = g_strjoinv("\n\n", (char **)lines->pdata);
    gtk_label_set_label(self->title, name);
    ms_show_text(self->trouble, text);
    gtk_label_set_label(self->memory, sum_memory(studio).text);
}

static void on_platform(MsMapList *self)
{
    if (self->targets)
        ms_studio_set_target(self->studio, self->targets->pdata[gtk_drop_down_get_selected(self->platform)]);
}

static void list_platforms(MsMapList *self)
{
    GPtrArray *targets = g_ptr_array_new();
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    MsTargets ranked = ms_targets_to_rank(ms_chosen_targets(self->settings));
    for (const MsTarget *target = NULL; (target = ms_targets_next(ranked, target));) {
        g_ptr_array_add(targets, (gpointer)target);
        gtk_string_list_append(labels, _(target->label));
    }
    guint kept = 0;
    g_ptr_array_find(targets, self->studio->target, &kept);
    g_clear_pointer(&self->targets, g_ptr_array_unref);
    gtk_drop_down_set_model(self->platform, G_LIST_MODEL(labels));
    gtk_drop_down_set_selected(self->platform, kept);
    gtk_widget_set_visible(GTK_WIDGET(self->platform), targets->len > 1);
    self->targets = targets;
    on_platform(self);
}

static void ms_map_list_finalize(GObject *object)
{
    g_clear_pointer(&MS_MAP_LIST(object)->targets, g_ptr_array_unref);
    g_clear_object(&MS_MAP_LIST(object)->studio);
    g_clear_object(&MS_MAP_LIST(object)->settings);
    G_OBJECT_CLASS(ms_map_list_parent_class)->finalize(object);
}

static void ms_map_list_class_init(MsMapListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_map_list_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/material/map_list.ui");
    gtk_widget_class_bind_template_child(widget_class, MsMapList, title);
    gtk_widget_class_bind_template_child(widget_class, MsMapList, trouble);
    gtk_widget_class_bind_template_child(widget_class, MsMapList, memory);
    gtk_widget_class_bind_template_child(widget_class, MsMapList, platform);
    gtk_widget_class_bind_template_child(widget_class, MsMapList, rows);
}

static void ms_map_list_init(MsMapList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ms_map_list_set_up(MsMapList *self, MsStudio *studio, GSettings *settings)
{
    self->studio = g_object_ref(studio);
    self->settings = g_object_ref(settings);
    g_signal_connect_object(self->platform, "notify::selected", G_CALLBACK(on_platform), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(settings, "changed::targets", G_CALLBACK(list_platforms), self,
                            G_CONNECT_SWAPPED);
    list_platforms(self);
    g_object_bind_property(studio->view, "sidebar", self, "visible", G_BINDING_SYNC_CREATE);
    g_signal_connect_object(studio, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}
