#include "ui/material/map_row.h"

#include "core/base/error.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/material/corrections.h"

#define ACTION(name) static void name(GSimpleAction *action, GVariant *parameter, gpointer self)

struct _MsMapRow {
    GtkListBoxRow parent_instance;
    GtkImage *thumbnail;
    GtkLabel *slot, *format, *name, *figures;
    GtkMenuButton *slot_button, *format_button;
    GtkSwitch *compressed;

    MsStudio *studio;
    GSettings *settings;
    GSimpleActionGroup *actions;
};

G_DEFINE_FINAL_TYPE(MsMapRow, ms_map_row, GTK_TYPE_LIST_BOX_ROW)

static MsStudioMap *map_of(MsMapRow *self)
{
    return self->studio->maps->pdata[gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(self))];
}

/* A job is a slot, and what its channels hold: five MsSlot, a byte each. */
static GVariant *job_of(MsSlot slot, const MsSlot holds[4])
{
    guint64 job = slot;
    for (int c = 0; holds && c < 4; c++)
        job |= (guint64)holds[c] << 8 * (c + 1);
    return g_variant_new_uint64(job);
}

ACTION(set_job)
{
    MsMapRow *row = self;
    MsStudioMap *map = map_of(row);
    MsSlot slots[5];
    for (int i = 0; i < 5; i++)
        slots[i] = (MsSlot)(g_variant_get_uint64(parameter) >> 8 * i & 0xFF);
    MsStudioMap *old = ms_studio_find(row->studio, slots[0]);
    ms_studio_assign(row->studio, map, slots[0], slots + 1, NULL);
    if (old)
        ms_corrections_save(row->settings, old);
    ms_corrections_save(row->settings, map);
}

ACTION(turn_green)
{
    MsStudioMap *map = map_of(self);
    map->green = ms_map_has_green_down(map) ? MS_GREEN_UP : MS_GREEN_DOWN;
    ms_corrections_save(MS_MAP_ROW(self)->settings, map);
    ms_studio_touch(MS_MAP_ROW(self)->studio);
}

ACTION(set_format)
{
    MsDocument *document = map_of(self)->document;
    MsVariant variant = ms_variant_unpack(parameter);
    if (variant.format)
        ms_document_show(document, variant);
    else
        ms_document_set_active(document, ms_document_find_column(document, variant));
    gtk_switch_set_active(MS_MAP_ROW(self)->compressed, TRUE);
}

ACTION(inspect)
{
    gtk_widget_activate_action(self, "material.inspect", "i", gtk_list_box_row_get_index(self));
}

ACTION(remove_map)
{
    ms_studio_remove(MS_MAP_ROW(self)->studio, map_of(self));
}

static void add_item(GMenu *menu, const char *label, const char *action, GVariant *target)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

static void fill_jobs(GtkMenuButton *button, gpointer self)
{
    g_autoptr(GMenu) menu = g_menu_new(), slots = g_menu_new(), packs = g_menu_new(), rest = g_menu_new();
    for (MsSlot slot = MS_SLOT_COLOUR; slot < MS_SLOTS; slot++)
        if (slot != MS_SLOT_PACKED)
            add_item(slots, ms_slot_label(slot), "map.job", job_of(slot, NULL));
    for (const MsChannelLayout *layout = ms_channel_layouts; layout->name; layout++)
        if (layout->holds[0] != MS_SLOT_COLOUR)
            add_item(packs, _(layout->label), "map.job", job_of(MS_SLOT_PACKED, layout->holds));
    g_menu_append_submenu(slots, ms_slot_label(MS_SLOT_PACKED), G_MENU_MODEL(packs));
    add_item(slots, _("Not Used"), "map.job", job_of(MS_SLOT_NONE, NULL));
    if (map_of(self)->slot == MS_SLOT_NORMAL)
        g_menu_append(rest, _("_Green Points Down (DirectX)"), "map.green-down");
    g_menu_append(rest, _("Show in _Inspect"), "map.inspect");
    g_menu_append(rest, _("_Remove"), "map.remove");
    g_autofree char *reason = map_of(self)->slot ? ms_sentence(map_of(self)->reason) : NULL;
    g_menu_append_section(menu, reason, G_MENU_MODEL(slots));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(rest));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void add_figures(MsText *text, const MsOutcome *outcome)
{
    if (!outcome || outcome->error) {
        ms_text_add(text, "%s", outcome ? _("Failed") : _("Working…"));
        return;
    }
    if (!isnan(ms_outcome_score(outcome)))
        ms_text_add(text, "%s", ms_text_psnr(ms_outcome_score(outcome)).text);
    ms_text_add(text, "%s", ms_text_bytes(ms_shape_size(&outcome->candidate->shape)).text);
}

static MsText name_variant(MsDocument *document, MsVariant variant)
{
    return ms_text(ms_document_is_starred(document, variant) ? "%s ★" : "%s", ms_variant_name(variant));
}

static void fill_formats(GtkMenuButton *button, gpointer self)
{
    MsDocument *document = map_of(self)->document;
    g_autoptr(GMenu) menu = g_menu_new(), formats = g_menu_new();
    if (ms_document_find_column(document, MS_COMPARED_FILE) >= 0)
        add_item(formats, _("As the File Stores It"), "map.format", ms_variant_pack(MS_COMPARED_FILE));
    for (guint i = 0; document->listing && i < document->listing->rows->len; i++) {
        MsVariant row = g_array_index(document->listing->rows, MsVariant, i);
        MsText text = name_variant(document, row);
        add_figures(&text, ms_document_get_outcome(document, row));
        if (row.target == MS_MAP_ROW(self)->studio->target || !row.target)
            add_item(formats, text.text, "map.format", ms_variant_pack(row));
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(formats));
    g_menu_append(menu, _("Other Formats and Sizes in _Inspect"), "map.inspect");
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void set_state(MsMapRow *self, const char *name, GVariant *state)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name)),
                              state);
}

static MsText describe_job(const MsStudioMap *map)
{
    MsText text = ms_text(_("%s: %s"), ms_slot_label(map->slot), map->reason);
    for (int c = 0; c < 4; c++)
        if (map->holds[c])
            ms_text_add(&text, "%c: %s", "RGBA"[c], ms_slot_label(map->holds[c]));
    return text;
}

void ms_map_row_refresh(MsMapRow *self)
{
    const MsStudioMap *map = map_of(self);
    const MsOpened *source = map->document->source;
    const MsOutcome *outcome = ms_studio_outcome(self->studio, map);
    int column = ms_studio_column(self->studio, map);
    MsVariant variant = column < 0 ? MS_COMPARED_FILE : map->document->columns[column];
    gboolean used = map->slot != MS_SLOT_NONE;
    const MsFormat *format = outcome && outcome->candidate ? outcome->candidate->shape.format : NULL;
    MsText figures = ms_text("%d × %d", source->image->shape.width, source->image->shape.height);
    if (used)
        add_figures(&figures, outcome);
    gtk_image_set_from_paintable(self->thumbnail, GDK_PAINTABLE(source->thumbnail));
    gtk_label_set_label(self->slot, used ? ms_slot_label(map->slot) : _("Not Used"));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->slot_button),
                                used ? describe_job(map).text : _("Choose what this map is for"));
    gtk_label_set_label(self->name, source->name);
    gtk_label_set_label(self->format, variant.format ? name_variant(map->document, variant).text
                                      : format       ? format->label
                                                     : "…");
    gtk_label_set_label(self->figures, figures.text);
    gtk_widget_set_visible(GTK_WIDGET(self->format_button), used);
    gtk_widget_set_visible(GTK_WIDGET(self->compressed), used);
    gtk_widget_set_sensitive(GTK_WIDGET(self->compressed), map->slot != MS_SLOT_HEIGHT);
    gtk_switch_set_active(self->compressed, !map->bypassed);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->compressed), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   ms_text(_("Show %s compressed"), source->name).text, -1);
    set_state(self, "job", job_of(map->slot, map->slot == MS_SLOT_PACKED ? map->holds : NULL));
    set_state(self, "format", ms_variant_pack(variant));
    set_state(self, "green-down", g_variant_new_boolean(ms_map_has_green_down(map)));
}

static void on_switched(MsMapRow *self)
{
    map_of(self)->bypassed = !gtk_switch_get_active(self->compressed);
    ms_studio_touch(self->studio);
}

static void ms_map_row_finalize(GObject *object)
{
    g_object_unref(MS_MAP_ROW(object)->actions);
    g_object_unref(MS_MAP_ROW(object)->settings);
    g_object_unref(MS_MAP_ROW(object)->studio);
    G_OBJECT_CLASS(ms_map_row_parent_class)->finalize(object);
}

static void ms_map_row_class_init(MsMapRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_map_row_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/material/map_row.ui");
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, thumbnail);
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, slot);
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, format);
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, name);
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, figures);
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, slot_button);
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, format_button);
    gtk_widget_class_bind_template_child(widget_class, MsMapRow, compressed);
    gtk_widget_class_bind_template_callback(widget_class, on_switched);
}

static void ms_map_row_init(MsMapRow *self)
{
    static const GActionEntry entries[] = {{"job", set_job, "t", "uint64 0"},
                                           {"format", set_format, MS_VARIANT_TYPE, "('', '', 0)"},
                                           {"green-down", turn_green, NULL, "false"},
                                           {"inspect", inspect},
                                           {"remove", remove_map}};
    gtk_widget_init_template(GTK_WIDGET(self));
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "map", G_ACTION_GROUP(self->actions));
    gtk_menu_button_set_create_popup_func(self->slot_button, fill_jobs, self, NULL);
    gtk_menu_button_set_create_popup_func(self->format_button, fill_formats, self, NULL);
}

GtkWidget *ms_map_row_new(MsStudio *studio, GSettings *settings)
{
    MsMapRow *self = g_object_new(MS_TYPE_MAP_ROW, NULL);
    self->studio = g_object_ref(studio);
    self->settings = g_object_ref(settings);
    return GTK_WIDGET(self);
}
