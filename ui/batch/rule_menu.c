#include "ui/batch/rule_menu.h"

#include "core/base/error.h"
#include "core/prepare/slot.h"
#include "ui/common/text.h"

/* Interned values, and their labels. */
typedef struct {
    GPtrArray *values, *labels;
} Entries;

static void add(Entries *entries, const char *value, const char *label)
{
    g_ptr_array_add(entries->values, (gpointer)g_intern_string(value));
    g_ptr_array_add(entries->labels, (gpointer)g_intern_string(label));
}

static void add_files(Entries *entries, const char *key, MsOffersFunc offers, gpointer data)
{
    for (const MsFormat *format = ms_formats; g_str_equal(key, "format") && format->name; format++)
        if (!(format->flags & MS_FORMAT_READ_ONLY) && !ms_format_is_twin(format) &&
            offers(key, format->name, data))
            add(entries, format->name, format->label);
    for (const MsContainer *const *container = ms_containers; g_str_equal(key, "container") && *container;
         container++)
        if (offers(key, (*container)->name, data))
            add(entries, (*container)->name, (*container)->label);
}

static void add_choices(Entries *entries, const char *key)
{
    if (g_str_equal(key, "role")) {
        for (MsRole role = MS_ROLE_COLOR; role <= MS_ROLE_DATA; role++)
            add(entries, ms_role_name(role), ms_role_label(role));
    } else if (g_str_equal(key, "kind")) {
        for (MsKind kind = MS_KIND_SURFACE; kind < MS_KINDS; kind++)
            add(entries, ms_kind_name(kind), ms_kind_label(kind));
    } else if (g_str_equal(key, "quality")) {
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++)
            add(entries, ms_quality_name(quality), ms_quality_label(quality));
    } else if (g_str_equal(key, "max-size")) {
        add(entries, "0", _("Full Size"));
        for (int side = 8192; side >= 64; side /= 2)
            add(entries, ms_text("%d", side).text, ms_text("%d", side).text);
    } else if (g_str_equal(key, "resize")) {
        add(entries, "multiple-of-4", _("Multiple of 4"));
        add(entries, "power-of-2", _("Power of 2"));
    } else if (g_str_equal(key, "no-mips")) {
        add(entries, "false", _("Yes"));
        add(entries, "true", _("No"));
    } else if (g_str_equal(key, "pack-as")) {
        for (const MsChannelLayout *layout = ms_channel_layouts; layout->name; layout++)
            add(entries, layout->name, _(layout->label));
    }
}

const char *ms_rule_menu_key(GtkDropDown *menu)
{
    return strchr(gtk_widget_get_name(GTK_WIDGET(menu)), '.') + 1;
}

GtkDropDown *ms_rule_menu_new(const char *prefix, const char *key, const char *label, const char *unset,
                              GCallback chosen, gpointer owner)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new((const char *[]){unset, NULL});
    GtkDropDown *menu = g_object_new(GTK_TYPE_DROP_DOWN, "name", ms_text("%s.%s", prefix, key).text, "model",
                                     labels, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(menu), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    g_signal_connect_object(menu, "notify::selected", chosen, owner, G_CONNECT_SWAPPED);
    return menu;
}

void ms_rule_menu_show(GtkDropDown *menu, const char *value, MsOffersFunc offers, gpointer data)
{
    GtkStringList *model = GTK_STRING_LIST(gtk_drop_down_get_model(menu));
    g_autoptr(GPtrArray) values = g_ptr_array_new(), labels = g_ptr_array_new();
    Entries entries = {values, labels};
    g_ptr_array_add(values, NULL);
    add_files(&entries, ms_rule_menu_key(menu), offers, data);
    add_choices(&entries, ms_rule_menu_key(menu));
    /* A preset may say what the list does not offer. */
    guint index = values->len;
    if (!g_ptr_array_find(values, g_intern_string(value), &index))
        add(&entries, value, *value ? value : _("Mixed"));

    const GPtrArray *before = g_object_get_data(G_OBJECT(menu), "values");
    if (!before || before->len != values->len ||
        memcmp(before->pdata, values->pdata, values->len * sizeof(gpointer)) != 0) {
        g_object_set_data_full(G_OBJECT(menu), "values", g_ptr_array_ref(values),
                               (GDestroyNotify)g_ptr_array_unref);
        g_ptr_array_add(labels, NULL);
        gtk_string_list_splice(model, 1, g_list_model_get_n_items(G_LIST_MODEL(model)) - 1,
                               (const char *const *)labels->pdata);
    }
    gtk_drop_down_set_selected(menu, index);
}

const char *ms_rule_menu_value(GtkDropDown *menu)
{
    return ((GPtrArray *)g_object_get_data(G_OBJECT(menu), "values"))
        ->pdata[gtk_drop_down_get_selected(menu)];
}
