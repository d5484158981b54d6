#include "ui/material/actions.h"

#include "core/base/file.h"
#include "ui/inspect/export.h"
#include "ui/inspect/memory.h"
#include "ui/material/intake.h"
#include "ui/panel/keys.h"

#define ACTION(name) static void name(GSimpleAction *action, GVariant *parameter, gpointer page)

static MsStudio *studio_of(gpointer page)
{
    return ms_material_page_get_studio(page);
}

static MsInspectPage *inspect_of(gpointer page)
{
    return ms_material_page_get_inspect_page(page);
}

/* NULL past the last. */
static MsStudioMap *map_at(gpointer page, GVariant *index)
{
    const GPtrArray *maps = studio_of(page)->maps;
    return (guint)g_variant_get_int32(index) < maps->len ? maps->pdata[g_variant_get_int32(index)] : NULL;
}

static void on_maps_chosen(gpointer page, GFile *const *files, int count)
{
    ms_material_page_add(page, files, count, FALSE);
}

ACTION(add)
{
    ms_run_chooser_for_several(ms_new_open_chooser(page, _("Open Maps")), on_maps_chosen, page);
}

static void on_sky_chosen(gpointer page, GFile *file)
{
    ms_material_page_choose_sky(page, file);
}

ACTION(choose_sky)
{
    ms_run_chooser(ms_new_open_chooser(page, _("Choose a Sky")), on_sky_chosen, page);
}

ACTION(use_daylight)
{
    ms_studio_take_sky(studio_of(page), NULL, ms_inspect_page_get_settings(inspect_of(page)));
}

ACTION(bypass)
{
    MsStudioMap *map = map_at(page, parameter);
    if (map)
        map->bypassed = !map->bypassed;
    ms_studio_touch(studio_of(page));
}

ACTION(inspect)
{
    ms_inspect_page_show(inspect_of(page), map_at(page, parameter)->document);
    gtk_widget_activate_action(page, "win.page", "s", "inspect");
}

ACTION(next_solid)
{
    MsView *view = studio_of(page)->view;
    g_object_set(view, "solid", (view->options.solid + 1) % MS_SOLID_COUNT, NULL);
}

ACTION(step_zoom)
{
    ms_rig_zoom(ms_studio_move(studio_of(page)), (MsSolid)studio_of(page)->view->options.solid,
                pow(MS_RIG_ZOOM_STEP, g_variant_get_int32(parameter)));
}

ACTION(reset)
{
    ms_rig_reset(ms_studio_move(studio_of(page)));
}

ACTION(close_material)
{
    ms_studio_clear(studio_of(page));
}

/* A column that only follows the star may not have reached it yet. */
static MsVariant variant_to_ship(const MsStudio *studio, const MsStudioMap *map)
{
    int column = ms_studio_column(studio, map);
    return column >= 0 && map->document->pinned[column] ? map->document->columns[column]
                                                        : (MsVariant){studio->target};
}

/* Maps from different folders may have one name. */
static char *path_in(const char *folder, const char *name, MsSlot slot, GPtrArray *taken)
{
    g_autofree char *path = ms_path_join(folder, name),
                    *own = g_strconcat(ms_slot_name(slot), "-", name, NULL);
    gboolean clashes = g_ptr_array_find_with_equal_func(taken, path, g_str_equal, NULL);
    g_ptr_array_add(taken, clashes ? ms_path_join(folder, own) : g_steal_pointer(&path));
    return taken->pdata[taken->len - 1];
}

static void on_folder_chosen(gpointer page, GFile *folder)
{
    const MsStudio *studio = studio_of(page);
    if (!ms_local_path(page, folder))
        return;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree MsDelivery *deliveries = g_new(MsDelivery, studio->maps->len);
    for (guint i = 0; i < studio->maps->len; i++) {
        const MsStudioMap *map = studio->maps->pdata[i];
        if (map->slot == MS_SLOT_NONE)
            break;
        MsVariant variant = variant_to_ship(studio, map);
        g_autofree char *name = ms_export_name(inspect_of(page), map->document, variant);
        deliveries[i] =
            (MsDelivery){map->document, variant, path_in(ms_path_of(folder), name, map->slot, paths)};
    }
    if (paths->len > 0)
        ms_export_files(inspect_of(page), deliveries, paths->len);
}

ACTION(export_material)
{
    const MsStudio *studio = studio_of(page);
    GtkFileChooser *chooser =
        ms_new_chooser(page, ms_text(_("Export the Material for %s"), _(studio->target->label)).text,
                       GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL);
    g_autofree char *last = ms_memory_folder(ms_inspect_page_get_settings(inspect_of(page)), studio->target),
                    *own = g_path_get_dirname(studio->stem);
    g_autoptr(GFile) folder = g_file_new_for_path(last && ms_is_folder(last) ? last : own);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    ms_run_chooser(chooser, on_folder_chosen, page);
}

static const GActionEntry entries[] = {
    {"add", add},
    {"choose-sky", choose_sky},
    {"daylight", use_daylight},
    {"bypass", bypass, "i"},
    {"inspect", inspect, "i"},
    {"next-solid", next_solid},
    {"step-zoom", step_zoom, "i"},
    {"reset", reset},
    {"close", close_material},
    {"export", export_material},

};

/* ui/window/shortcuts.ui tells the user of these. */
static const char *const keys[][2] = {
    {"c", "material.next-solid"},
    {"l", "view.sun"},
    {"plus|equal|KP_Add|<Control>plus|<Control>equal", "material.step-zoom(1)"},
    {"minus|KP_Subtract|<Control>minus", "material.step-zoom(-1)"},
    {"0|KP_0|<Control>0", "material.reset"},
    {"<Control>w", "material.close"},
    {"<Control>e", "material.export"},
};

static void update_actions(GActionMap *actions, MsStudio *studio)
{
    const MsStudioMap *first = studio->maps->len > 0 ? studio->maps->pdata[0] : NULL;
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, "export")),
                                first && first->slot != MS_SLOT_NONE);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, "daylight")),
                                studio->sky != NULL);
}

void ms_material_add_actions(MsMaterialPage *page)
{
    GtkWidget *widget = GTK_WIDGET(page);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), page);
    g_signal_connect_object(studio_of(page), "changed", G_CALLBACK(update_actions), actions,
                            G_CONNECT_SWAPPED);
    gtk_widget_insert_action_group(GTK_WIDGET(gtk_widget_get_root(widget)), "material",
                                   G_ACTION_GROUP(actions));
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        ms_add_key(widget, keys[i][0], keys[i][1]);
    for (int digit = 1; digit <= 9; digit++)
        ms_add_key(widget, ms_text("%d|KP_%d", digit, digit).text,
                   ms_text("material.bypass(%d)", digit - 1).text);
    ms_add_comparing_keys(widget, studio_of(page)->view);
}
