#include "ui/inspect/actions.h"

#include "ui/inspect/export.h"
#include "ui/panel/keys.h"

#define ACTION(name) static void name(GSimpleAction *action, GVariant *parameter, gpointer page)

static MsInspection *inspection_of(gpointer page)
{
    return ms_inspect_page_get_inspection(page);
}

static const MsScene *scene_of(gpointer page)
{
    return &inspection_of(page)->scene;
}

static MsView *view_of(gpointer page)
{
    return inspection_of(page)->view;
}

ACTION(set_column)
{
    int column;
    g_autoptr(GVariant) variant = NULL;
    g_variant_get(parameter, "(i@" MS_VARIANT_TYPE ")", &column, &variant);
    ms_document_set_column(scene_of(page)->document, column, ms_variant_unpack(variant));
}

ACTION(remove_column)
{
    ms_document_remove_column(scene_of(page)->document, g_variant_get_int32(parameter));
}

ACTION(show_listed)
{
    const MsListing *listing = scene_of(page)->document->listing;
    guint position = (guint)g_variant_get_int32(parameter);
    if (listing && position < listing->rows->len)
        ms_document_show(scene_of(page)->document, g_array_index(listing->rows, MsVariant, position));
}

ACTION(step_size)
{
    MsDocument *document = scene_of(page)->document;
    MsVariant variant = document->columns[document->active];
    variant.halvings = CLAMP(variant.halvings - g_variant_get_int32(parameter), 0, MS_MOST_HALVINGS);
    if (document->column_count > 0 && variant.format)
        ms_document_set_column(document, document->active, variant);
}

static void set_key(gpointer page, const char *key, const char *value)
{
    MsRecipe recipe = scene_of(page)->document->recipe;
    ms_recipe_set(&recipe, key, value, NULL);
    ms_document_set_recipe(scene_of(page)->document, &recipe);
}

ACTION(set)
{
    const char *key, *value;
    g_variant_get(parameter, "(&s&s)", &key, &value);
    set_key(page, key, value);
}

/* The action has the name of a recipe's key, and its value as its state. */
ACTION(choose)
{
    set_key(page, g_action_get_name(G_ACTION(action)), g_variant_get_string(parameter, NULL));
}

ACTION(shift_bar)
{
    g_settings_set_value(ms_inspect_page_get_settings(page), "bar", parameter);
}

/* What the Formats page sets stays. */
ACTION(reset_recipe)
{
    const MsRecipe *before = &scene_of(page)->document->recipe;
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode.rdo = before->encode.rdo;
    recipe.prepare.role = before->prepare.role;
    recipe.choose = before->choose;
    ms_document_set_recipe(scene_of(page)->document, &recipe);
}

static void zoom_to(gpointer page, double zoom)
{
    MsCamera *camera = ms_inspection_move_camera(inspection_of(page));
    if (zoom == 1)
        ms_camera_look_at(camera, camera->x, camera->y, zoom);
    else
        ms_camera_zoom_about(camera, zoom, camera->pane_width / 2, camera->pane_height / 2);
}

/* 0 fits. */
ACTION(zoom)
{
    zoom_to(page, g_variant_get_int32(parameter));
}

ACTION(step_zoom)
{
    zoom_to(page, ms_camera_next_zoom(&scene_of(page)->camera, g_variant_get_int32(parameter) > 0));
}

ACTION(step_level)
{
    const MsScene *scene = scene_of(page);
    int level = scene->place.level + g_variant_get_int32(parameter);
    g_object_set(view_of(page), "level", CLAMP(level, 0, scene->shape.levels - 1), NULL);
}

ACTION(step_worst)
{
    ms_inspection_step_worst(inspection_of(page), g_variant_get_int32(parameter));
    ms_inspect_page_show_sidebar_page(page, "probe");
}

ACTION(step_texture)
{
    ms_inspect_page_step(page, g_variant_get_int32(parameter));
}

/* The same key again goes back to all channels. */
ACTION(toggle_solo)
{
    int solo = g_variant_get_int32(parameter);
    g_object_set(view_of(page), "solo", scene_of(page)->options->solo == solo ? 0 : solo, NULL);
}

ACTION(clear_marks)
{
    MsMarks *marks = ms_inspection_move_marks(inspection_of(page));
    marks->pinned = marks->has_region = marks->ranks_blocks = FALSE;
}

ACTION(focus_picture)
{
    ms_stage_take_focus(ms_inspect_page_get_stage(page));
}

ACTION(show_page)
{
    ms_inspect_page_show_sidebar_page(page, g_variant_get_string(parameter, NULL));
}

static void compare_with(gpointer page, GFile *file)
{
    ms_inspect_page_open(page, ms_opened_new(file), TRUE);
}

ACTION(compare)
{
    ms_run_chooser(ms_new_open_chooser(page, _("Compare With")), compare_with, page);
}

ACTION(close_texture)
{
    ms_inspect_page_close_current(page);
}

ACTION(export_texture)
{
    ms_export_texture(page);
}

ACTION(export_platforms)
{
    ms_export_platforms(page);
}

ACTION(export_again)
{
    ms_export_again(page);
}

ACTION(save_comparison)
{
    ms_export_comparison(page);
}

ACTION(copy_command)
{
    ms_copy_command(page);
}

static const GActionEntry entries[] = {
    {"set-column", set_column, "(i" MS_VARIANT_TYPE ")"},
    {"remove-column", remove_column, "i"},
    {"show-listed", show_listed, "i"},
    {"step-size", step_size, "i"},
    {"set", set, "(ss)"},
    {"role", choose, "s", "''"},
    {"kind", choose, "s", "''"},
    {"shift-bar", shift_bar, "i"},
    {"reset-recipe", reset_recipe},
    {"zoom", zoom, "i"},
    {"step-zoom", step_zoom, "i"},
    {"step-level", step_level, "i"},
    {"step-worst", step_worst, "i"},
    {"step-texture", step_texture, "i"},
    {"toggle-solo", toggle_solo, "i"},
    {"clear-marks", clear_marks},
    {"focus-picture", focus_picture},
    {"show-page", show_page, "s"},
    {"compare", compare},
    {"close", close_texture},
    {"export", export_texture},
    {"export-platforms", export_platforms},
    {"export-again", export_again},
    {"save-comparison", save_comparison},
    {"copy-command", copy_command},
};

/* ui/window/shortcuts.ui tells the user of these. */
static const char *const keys[][2] = {
    {"r", "inspect.toggle-solo(1)"},
    {"g", "inspect.toggle-solo(2)"},
    {"b", "inspect.toggle-solo(3)"},
    {"a", "inspect.toggle-solo(4)"},
    {"k", "view.grid"},
    {"t", "view.tiled"},
    {"i", "view.bilinear"},
    {"l", "view.lit"},
    {"o", "view.inside"},
    {"m", "win.show-material"},
    {"n", "inspect.step-worst(1)"},
    {"<Shift>n", "inspect.step-worst(-1)"},
    {"bracketleft", "inspect.step-size(-1)"},
    {"bracketright", "inspect.step-size(1)"},
    {"period", "inspect.step-level(1)"},
    {"comma", "inspect.step-level(-1)"},
    {"plus|equal|KP_Add|<Control>plus|<Control>equal", "inspect.step-zoom(1)"},
    {"minus|KP_Subtract|<Control>minus", "inspect.step-zoom(-1)"},
    {"0|KP_0|<Control>0", "inspect.zoom(0)"},
    {"<Control>1", "inspect.zoom(1)"},
    {"Escape", "inspect.clear-marks"},
    {"<Control>t", "view.timeline"},
    {"<Control>Page_Down", "inspect.step-texture(1)"},
    {"<Control>Page_Up", "inspect.step-texture(-1)"},
    {"<Control>w", "inspect.close"},
    {"<Control>e", "inspect.export"},
    {"<Control><Shift>e", "inspect.export-platforms"},
    {"F5", "inspect.export-again"},
    {"<Control><Shift>o", "inspect.compare"},
    {"<Control><Shift>s", "inspect.save-comparison"},
    {"<Control><Shift>c", "inspect.copy-command"},
};

static void add_keys(MsInspectPage *page)
{
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        ms_add_key(GTK_WIDGET(page), keys[i][0], keys[i][1]);
    for (int digit = 1; digit <= 9; digit++)
        ms_add_key(GTK_WIDGET(page), ms_text("%d|KP_%d", digit, digit).text,
                   ms_text("inspect.show-listed(%d)", digit - 1).text);
    ms_add_comparing_keys(GTK_WIDGET(page), view_of(page));
}

static void update_actions(GActionMap *actions, MsChange changes, MsInspection *inspection)
{
    MsDocument *document = inspection->scene.document;
    for (gsize i = 0; changes & MS_CHANGE_CONTENT && i < G_N_ELEMENTS(entries); i++) {
        GSimpleAction *action = G_SIMPLE_ACTION(g_action_map_lookup_action(actions, entries[i].name));
        g_simple_action_set_enabled(action, document != NULL);
        if (document && entries[i].activate == choose)
            g_simple_action_set_state(
                action, g_variant_new_take_string(ms_recipe_get(&document->recipe, entries[i].name)));
    }
}

void ms_inspect_add_actions(MsInspectPage *page)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(page)));
    g_autoptr(GSimpleActionGroup) options = g_simple_action_group_new(),
                                  actions = g_simple_action_group_new();
    guint count;
    g_autofree GParamSpec **properties =
        g_object_class_list_properties(G_OBJECT_GET_CLASS(view_of(page)), &count);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GPropertyAction) action =
            g_property_action_new(properties[i]->name, view_of(page), properties[i]->name);
        g_action_map_add_action(G_ACTION_MAP(options), G_ACTION(action));
    }
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), page);
    g_signal_connect_object(inspection_of(page), "changed", G_CALLBACK(update_actions), actions,
                            G_CONNECT_SWAPPED);
    update_actions(G_ACTION_MAP(actions), MS_CHANGE_ANY, inspection_of(page));
    gtk_widget_insert_action_group(window, "view", G_ACTION_GROUP(options));
    gtk_widget_insert_action_group(window, "inspect", G_ACTION_GROUP(actions));
    add_keys(page);
}
