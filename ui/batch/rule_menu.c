#include "ui/batch/rule_menu.h"

#include "core/base/error.h"
#include "ui/common/text.h"

static GPtrArray *values_of(GtkDropDown *choice)
{
    return g_object_get_data(G_OBJECT(choice), "values");
}

static void add(GtkDropDown *choice, const char *value, const char *label)
{
    g_ptr_array_add(values_of(choice), g_strdup(value));
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(choice)), label);
}

const char *ms_rule_menu_key(GtkDropDown *choice)
{
    return strchr(gtk_widget_get_name(GTK_WIDGET(choice)), '.') + 1;
}

static void fill(GtkDropDown *choice)
{
    const char *key = ms_rule_menu_key(choice);
    g_object_set_data_full(G_OBJECT(choice), "values", g_ptr_array_new_with_free_func(g_free),
                           (GDestroyNotify)g_ptr_array_unref);
    g_ptr_array_add(values_of(choice), NULL);
    if (g_str_equal(key, "role")) {
        for (MsRole role = MS_ROLE_COLOR; role <= MS_ROLE_DATA; role++)
            add(choice, ms_role_name(role), ms_role_label(role));
    } else if (g_str_equal(key, "quality")) {
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++)
            add(choice, ms_quality_name(quality), ms_quality_label(quality));
    } else if (g_str_equal(key, "format")) {
        for (const MsFormat *format = ms_formats; format->name; format++)
            if (!(format->flags & MS_FORMAT_READ_ONLY) && !g_str_has_suffix(format->name, "-hdr"))
                add(choice, format->name, format->label);
    } else if (g_str_equal(key, "container")) {
        for (const MsContainer *const *container = ms_containers; *container; container++)
            add(choice, (*container)->name, (*container)->label);
    } else if (g_str_equal(key, "max-size")) {
        for (int side = 8192; side >= 256; side /= 2)
            add(choice, ms_text("%d", side).text, ms_text("%d", side).text);
    } else if (g_str_equal(key, "resize")) {
        add(choice, "multiple-of-4", _("Multiple of 4"));
        add(choice, "power-of-2", _("Power of 2"));
    } else {
        add(choice, "false", _("Yes"));
        add(choice, "true", _("No"));
    }
}

GPtrArray *ms_rule_menus_set_up(GtkWidget *within, GCallback chosen, gpointer owner)
{
    GPtrArray *choices = g_ptr_array_new();
    g_autoptr(GPtrArray) widgets = g_ptr_array_new();
    g_ptr_array_add(widgets, within);
    for (guint i = 0; i < widgets->len; i++) {
        GtkWidget *widget = widgets->pdata[i];
        if (GTK_IS_DROP_DOWN(widget)) {
            fill(GTK_DROP_DOWN(widget));
            g_signal_connect_object(widget, "notify::selected", chosen, owner, G_CONNECT_SWAPPED);
            g_ptr_array_add(choices, widget);
            continue;
        }
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child))
            g_ptr_array_add(widgets, child);
    }
    return choices;
}

void ms_rule_menu_show(GtkDropDown *choice, const MsRule *rule)
{
    const char *value = rule ? ms_rule_get(rule, ms_rule_menu_key(choice)) : NULL;
    GPtrArray *values = values_of(choice);
    guint index = 0;
    while (index < values->len && g_strcmp0(values->pdata[index], value) != 0)
        index++;
    /* A preset may say what the list does not offer. */
    if (index == values->len)
        add(choice, value, value);
    gtk_drop_down_set_selected(choice, index);
}

const char *ms_rule_menu_value(GtkDropDown *choice)
{
    return values_of(choice)->pdata[gtk_drop_down_get_selected(choice)];
}
