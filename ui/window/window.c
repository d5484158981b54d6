#include "ui/window/window.h"

#include "ui/batch/recent.h"
#include "ui/inspect/shipment.h"
#include "ui/model/address.h"
#include "ui/window/gather.h"
#include "ui/window/platform_button.h"
#include "ui/window/recent.h"
#include "ui/window/transfer.h"

/* Long enough to read a cause and a way out. */
#define TOAST_SECONDS(text) (3 + (guint)strlen(text) / 15)

struct _MsWindow {
    AdwApplicationWindow parent_instance;
    AdwViewStack *pages;
    AdwToastOverlay *toasts;
    MsInspectPage *inspect;
    MsMaterialPage *material;
    MsBatchPage *batch;
    GtkWidget *inspect_buttons, *export_material, *sidebar_button;
    AdwSplitButton *export_button;
    GtkMenuButton *platforms;
    GMenu *recent_menu, *libraries_menu;

    GSettings *settings;
    MsDeviceChoice *choice;
};

G_DEFINE_FINAL_TYPE(MsWindow, ms_window, ADW_TYPE_APPLICATION_WINDOW)

void ms_window_show_page(MsWindow *self, const char *name)
{
    adw_view_stack_set_visible_child_name(self->pages, name);
}

static void inspect(MsWindow *self, MsOpened *source, gboolean compare)
{
    adw_view_stack_set_visible_child(self->pages, GTK_WIDGET(self->inspect));
    ms_inspect_page_open(self->inspect, source, compare);
}

void ms_window_open(MsWindow *self, GFile *const *files, int count, gboolean compare)
{
    gboolean has_folder = ms_has_folder(files, count);
    if (has_folder)
        adw_view_stack_set_visible_child(self->pages, GTK_WIDGET(self->batch));
    MsKinship kinship = has_folder || compare ? MS_KIN_NONE : ms_kinship_of(files, count);
    if (kinship == MS_KIN_FACES) {
        ms_window_open_cubemap(self, files, count);
        return;
    }
    if (kinship == MS_KIN_MAPS) {
        ms_material_page_add(self->material, files, count, TRUE);
        ms_window_show_page(self, "material");
        return;
    }
    for (int i = 0; i < count; i++) {
        if (has_folder)
            ms_batch_page_add(self->batch, files[i]);
        else
            inspect(self, ms_opened_new(files[i]), compare);
    }
}

void ms_window_open_bytes(MsWindow *self, GBytes *bytes, const char *name)
{
    inspect(self, ms_opened_new_for_bytes(bytes, name), FALSE);
}

static void open_chosen(gpointer widget, GFile *const *files, int count)
{
    MsWindow *self = widget;
    if (gtk_widget_get_mapped(GTK_WIDGET(self->material)))
        ms_material_page_add(self->material, files, count, TRUE);
    else
        ms_window_open(self, files, count, FALSE);
}

static void open_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    ms_run_chooser_for_several(ms_new_open_chooser(widget, _("Open Textures")), open_chosen, widget);
}

static void cubemap_chosen(gpointer self, GFile *const *files, int count)
{
    ms_window_open_cubemap(self, files, count);
}

static void open_cubemap_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    ms_run_chooser_for_several(
        ms_new_open_chooser(widget, _("Choose Six Faces, or a Panorama, Cross or Strip")), cubemap_chosen,
        widget);
}

static void fold_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    ms_window_fold_current(MS_WINDOW(widget));
}

static void pack_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    ms_window_ask_to_pack(MS_WINDOW(widget));
}

static void page_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    ms_window_show_page(MS_WINDOW(widget), g_variant_get_string(parameter, NULL));
}

static GtkWidget *find_side_panel(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    GtkWidget *found = gtk_widget_has_css_class(widget, "side-panel") ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_side_panel(child);
    return found;
}

static gboolean focus_content(MsWindow *self, gpointer page)
{
    return page == self->inspect    ? ms_stage_take_focus(ms_inspect_page_get_stage(self->inspect))
           : page == self->material ? ms_material_page_take_focus(self->material)
                                    : ms_batch_page_take_focus(self->batch);
}

static void switch_focus_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GtkWidget *page = adw_view_stack_get_visible_child(MS_WINDOW(widget)->pages),
              *panel = find_side_panel(page);
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(widget));
    if (panel && !(focus && gtk_widget_is_ancestor(focus, panel)))
        gtk_widget_child_focus(panel, GTK_DIR_TAB_FORWARD);
    else if (!focus_content(MS_WINDOW(widget), page))
        gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
}

static void platforms_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gtk_menu_button_popup(MS_WINDOW(widget)->platforms);
}

static void show_material_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    MsWindow *self = MS_WINDOW(widget);
    MsDocument *document = ms_inspect_page_get_inspection(self->inspect)->scene.document;
    if (document)
        ms_material_page_show(self->material, document);
    ms_window_show_page(self, "material");
}

static void open_path_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    const char *address = g_variant_get_string(parameter, NULL);
    g_autoptr(MsOrigin) origin = ms_gathered_at(address);
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(address);
    inspect(MS_WINDOW(widget), origin ? ms_opened_new_for_origin(origin) : ms_opened_new(file), FALSE);
}

static void open_library_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    g_auto(GStrv) inputs = g_variant_dup_bytestring_array(parameter, NULL);
    ms_project_open(ms_batch_page_get_library(MS_WINDOW(widget)->batch)->project, inputs);
    ms_window_show_page(MS_WINDOW(widget), "batch");
}

static void open_sample_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data(MS_RESOURCES "/sample.png", 0, NULL);
    ms_window_open_bytes(MS_WINDOW(widget), bytes, "sample.png");
}

static void paste_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    ms_window_paste(MS_WINDOW(widget));
}

static void clear_recent_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    ms_recent_clear(MS_WINDOW(widget)->settings);
    ms_recent_libraries_clear(MS_WINDOW(widget)->settings);
}

/* The newest matters most, so it does not wait behind the others. */
static void show_toast(MsWindow *self, const char *text)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "natural-wrap-mode", GTK_NATURAL_WRAP_NONE, "max-width-chars", 100, NULL);
    AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "custom-title", label, "timeout", TOAST_SECONDS(text),
                                   "priority", ADW_TOAST_PRIORITY_HIGH, NULL);
    adw_toast_overlay_add_toast(self->toasts, toast);
}

static void toast_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    show_toast(MS_WINDOW(widget), g_variant_get_string(parameter, NULL));
}

/* For several platforms it writes them all, and otherwise the active column. */
static void label_export(AdwSplitButton *button, MsDocument *document)
{
    gboolean several = ms_document_has_several_targets(document) && !document->rival;
    MsVariant active = document->column_count > 0 ? document->columns[document->active] : MS_COMPARED_FILE;
    MsText label = several         ? ms_text("%s", _("_Export for Platforms…"))
                   : active.format ? ms_text(_("_Export %s…"), ms_variant_name(active))
                                   : ms_text("%s", _("_Export…"));
    if (g_strcmp0(label.text, adw_split_button_get_label(button)) == 0)
        return;
    g_object_set(button, "label", label.text, "action-name",
                 several ? "inspect.export-platforms" : "inspect.export", "tooltip-text",
                 several ? _("Write a file for each platform (Ctrl+Shift+E)")
                         : _("Write the highlighted format’s blocks to a file (Ctrl+E)"),
                 NULL);
}

static void refresh_header(MsWindow *self)
{
    const MsScene *scene = &ms_inspect_page_get_inspection(self->inspect)->scene;
    const char *name = scene->document ? scene->document->source->name : _("Mipsmith");
    if (g_strcmp0(name, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), name);
    if (scene->document)
        label_export(self->export_button, scene->document);
    gpointer page = adw_view_stack_get_visible_child(self->pages);
    gboolean has_texture = page == self->inspect && scene->document;
    gboolean has_material =
        page == self->material && ms_material_page_get_studio(self->material)->maps->len > 0;
    gboolean has_library = page == self->batch && *ms_batch_page_get_library(self->batch)->project->inputs;
    gtk_widget_set_visible(self->inspect_buttons, has_texture);
    gtk_widget_set_visible(self->export_material, has_material);
    gtk_widget_set_visible(self->sidebar_button, has_texture || has_material || has_library);
}

static void destroy_window(gpointer window)
{
    gtk_window_destroy(window);
    g_object_unref(window);
}

/* The dialog still uses its parent after this returns. */
static void on_stop_exporting(GtkWindow *window)
{
    g_idle_add_once(destroy_window, g_object_ref(window));
}

static gboolean ms_window_close_request(GtkWindow *window)
{
    if (!ms_is_shipping())
        return GTK_WINDOW_CLASS(ms_window_parent_class)->close_request(window);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        window, _("Stop Exporting?"),
        _("A texture is still being encoded. If you close now, its file is left as it was.")));
    adw_message_dialog_add_responses(dialog, "wait", _("_Keep Exporting"), "stop", _("_Close"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_close_response(dialog, "wait");
    g_signal_connect_object(dialog, "response::stop", G_CALLBACK(on_stop_exporting), window,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
    return TRUE;
}

static void ms_window_finalize(GObject *object)
{
    g_clear_object(&MS_WINDOW(object)->choice);
    g_clear_object(&MS_WINDOW(object)->settings);
    G_OBJECT_CLASS(ms_window_parent_class)->finalize(object);
}

static void ms_window_class_init(MsWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_window_finalize;
    GTK_WINDOW_CLASS(klass)->close_request = ms_window_close_request;
    g_type_ensure(MS_TYPE_INSPECT_PAGE);
    g_type_ensure(MS_TYPE_MATERIAL_PAGE);
    g_type_ensure(MS_TYPE_BATCH_PAGE);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/window/window.ui");
    gtk_widget_class_bind_template_child(widget_class, MsWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, inspect);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, material);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, export_material);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, sidebar_button);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, batch);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, inspect_buttons);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, platforms);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, MsWindow, libraries_menu);
    gtk_widget_class_install_action(widget_class, "win.open", NULL, open_action);
    gtk_widget_class_install_action(widget_class, "win.open-path", "s", open_path_action);
    gtk_widget_class_install_action(widget_class, "win.open-library", "aay", open_library_action);
    gtk_widget_class_install_action(widget_class, "win.open-sample", NULL, open_sample_action);
    gtk_widget_class_install_action(widget_class, "win.open-cubemap", NULL, open_cubemap_action);
    gtk_widget_class_install_action(widget_class, "win.fold", NULL, fold_action);
    gtk_widget_class_install_action(widget_class, "win.pack", NULL, pack_action);
    gtk_widget_class_install_action(widget_class, "win.page", "s", page_action);
    gtk_widget_class_install_action(widget_class, "win.switch-focus", NULL, switch_focus_action);
    gtk_widget_class_install_action(widget_class, "win.platforms", NULL, platforms_action);
    gtk_widget_class_install_action(widget_class, "win.show-material", NULL, show_material_action);
    gtk_widget_class_install_action(widget_class, "win.paste", NULL, paste_action);
    gtk_widget_class_install_action(widget_class, "win.clear-recent", NULL, clear_recent_action);
    gtk_widget_class_install_action(widget_class, "win.toast", "s", toast_action);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "win.open", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_p, GDK_CONTROL_MASK, "win.pack", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_p, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "win.platforms", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F6, 0, "win.switch-focus", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F9, 0, "view.sidebar", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_1, GDK_ALT_MASK, "win.page", "s", "inspect");
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_2, GDK_ALT_MASK, "win.page", "s", "material");
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_3, GDK_ALT_MASK, "win.page", "s", "batch");
}

static void ms_window_init(MsWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->settings = g_settings_new(MS_APP_ID);
    g_settings_bind(self->settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(self->settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(self->settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
    ms_recent_fill_menu(self->settings, self->recent_menu);
    ms_recent_libraries_show(self->settings, self->libraries_menu);
    ms_platform_button_set_up(self->platforms, self->settings);

    self->choice = g_object_new(MS_TYPE_DEVICE_CHOICE, NULL);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(self->choice->action));
    g_signal_connect_object(self->choice, "failed", G_CALLBACK(show_toast), self, G_CONNECT_SWAPPED);

    ms_inspect_page_set_up(self->inspect, self->choice, self->settings);
    ms_material_page_set_up(self->material, self->inspect);
    g_signal_connect_object(ms_material_page_get_studio(self->material), "changed",
                            G_CALLBACK(refresh_header), self, G_CONNECT_SWAPPED);
    ms_batch_page_set_up(self->batch, self->choice, self->inspect);
    g_signal_connect_object(ms_batch_page_get_library(self->batch)->project, "changed",
                            G_CALLBACK(refresh_header), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->inspect, "gathered", G_CALLBACK(ms_recent_add_gathered), self->settings,
                            G_CONNECT_SWAPPED);
    gtk_box_prepend(GTK_BOX(self->inspect_buttons), ms_batch_page_get_return_button(self->batch));
    g_signal_connect_object(self->inspect, "opened", G_CALLBACK(ms_recent_add), self->settings,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(ms_inspect_page_get_inspection(self->inspect), "changed",
                            G_CALLBACK(refresh_header), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->pages, "notify::visible-child", G_CALLBACK(refresh_header), self,
                            G_CONNECT_SWAPPED);
    ms_window_accept_drops(self);
    refresh_header(self);
}

MsWindow *ms_window_new(GtkApplication *application)
{
    return g_object_new(MS_TYPE_WINDOW, "application", application, NULL);
}

MsInspectPage *ms_window_get_inspect_page(MsWindow *self)
{
    return self->inspect;
}

MsMaterialPage *ms_window_get_material_page(MsWindow *self)
{
    return self->material;
}

MsBatchPage *ms_window_get_batch_page(MsWindow *self)
{
    return self->batch;
}
