#include "ui/batch/recent.h"

#include "core/base/error.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#include <adwaita.h>

/* Inputs and output, the newest first. */
#define KEY "recent-libraries"
#define ACTION "win.open-library"
#define MOST_KEPT 100
#define MOST_SHOWN 5

static gboolean is_of(GVariant *entry, char *const *inputs)
{
    g_autofree const char **own = NULL;
    g_variant_get_child(entry, 0, "^a&ay", &own);
    gboolean same = g_strv_length((char **)own) == g_strv_length((char **)inputs);
    for (; same && *inputs; inputs++)
        same = g_strv_contains(own, *inputs);
    return same;
}

void ms_recent_libraries_add(GSettings *settings, char *const *inputs, const char *output)
{
    g_autoptr(GVariant) before = g_settings_get_value(settings, KEY);
    GVariantBuilder after = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(aayay)"));
    g_variant_builder_add(&after, "(^aay^ay)", inputs, output);
    for (gsize i = 0; i < MIN(g_variant_n_children(before), MOST_KEPT); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(before, i);
        if (!is_of(entry, inputs))
            g_variant_builder_add_value(&after, entry);
    }
    g_settings_set_value(settings, KEY, g_variant_builder_end(&after));
}

char *ms_recent_libraries_output(GSettings *settings, char *const *inputs)
{
    g_autoptr(GVariant) entries = g_settings_get_value(settings, KEY);
    char *output = NULL;
    for (gsize i = 0; i < g_variant_n_children(entries) && !output; i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(entries, i);
        if (is_of(entry, inputs))
            g_variant_get_child(entry, 1, "^ay", &output);
    }
    return output;
}

static void show_entry(gpointer holder, GVariant *inputs)
{
    g_autofree const char **paths = g_variant_get_bytestring_array(inputs, NULL);
    if (!*paths)
        return;
    guint others = g_strv_length((char **)paths + 1);
    g_autofree char *first = g_filename_display_basename(*paths), *parent = g_path_get_dirname(*paths);
    g_autofree char *name = others ? g_strdup_printf(_("%s and %u more"), first, others) : g_strdup(first);
    g_autofree char *label = ms_escape_mnemonics(name), *place = g_filename_display_name(parent);
    if (G_IS_MENU(holder)) {
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target_value(item, ACTION, inputs);
        g_menu_append_item(holder, item);
        return;
    }
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1, "subtitle-lines", 1,
                     "icon-name", "folder-pictures-symbolic", "activatable", TRUE, NULL);
    g_object_set(row, "title", name, "subtitle", place, "action-target", inputs, "action-name", ACTION, NULL);
    gtk_list_box_append(holder, row);
}

/* The holder is a menu or a list. */
static void fill(gpointer holder, const char *key, GSettings *settings)
{
    g_autoptr(GVariant) entries = g_settings_get_value(settings, KEY);
    gsize count = MIN(g_variant_n_children(entries), MOST_SHOWN);
    if (G_IS_MENU(holder)) {
        g_menu_remove_all(holder);
    } else {
        ms_list_clear(holder);
        gtk_widget_set_visible(holder, count > 0);
    }
    for (gsize i = 0; i < count; i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(entries, i),
                            inputs = g_variant_get_child_value(entry, 0);
        show_entry(holder, inputs);
    }
}

void ms_recent_libraries_show(GSettings *settings, gpointer holder)
{
    g_signal_connect_object(settings, "changed::" KEY, G_CALLBACK(fill), holder, G_CONNECT_SWAPPED);
    fill(holder, KEY, settings);
}

void ms_recent_libraries_clear(GSettings *settings)
{
    g_settings_reset(settings, KEY);
}
