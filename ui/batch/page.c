#include "ui/batch/page.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/batch/choosers.h"
#include "ui/batch/details.h"
#include "ui/batch/options.h"
#include "ui/batch/table.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#define PATHS_A_REASON 20

struct _MsBatchPage {
    AdwBin parent_instance;
    GtkStack *states, *contents, *buttons;
    GtkColumnView *table;
    GtkEditable *search;
    GtkToggleButton *only_notes;
    GtkLabel *summary, *activity, *omissions;
    GtkWidget *passed_over;
    GtkProgressBar *progress;
    MsBatchDetails *details;
    MsBatchOptions *options;

    MsLibrary *library;
    MsInspectPage *inspect;
    GCancellable *cancellable;
    GtkSingleSelection *selection;
    GtkFilter *filter;
    char *sought;          /* the search, folded */
    MsBatchRow *inspected; /* until Inspect has opened it */
};

G_DEFINE_FINAL_TYPE(MsBatchPage, ms_batch_page, ADW_TYPE_BIN)

static MsBatchRow *selected_row(MsBatchPage *self)
{
    return gtk_single_selection_get_selected_item(self->selection);
}

/* What the user should know about the folder and the preset. */
static char *notices_text(MsBatch *batch)
{
    GString *text = g_string_new(ms_batch_notice(batch));
    const GPtrArray *notices = ms_batch_preset_notices(batch);
    for (guint i = 0; i < notices->len; i++) {
        g_autofree char *notice = ms_printable(notices->pdata[i]);
        g_string_append_printf(text, "%s%s", text->len ? " · " : "", notice);
    }
    return g_string_free(text, FALSE);
}

static void show_omissions(MsBatchPage *self)
{
    MsBatch *batch = self->library->batch;
    g_auto(GStrv) lines = batch ? ms_omissions_lines(ms_batch_omissions(batch), PATHS_A_REASON) : NULL;
    g_autofree char *text = lines ? g_strjoinv("\n\n", lines) : NULL;
    ms_show_text(self->omissions, text);
    gtk_widget_set_visible(self->passed_over, text && *text);
}

static void show_progress(MsBatchPage *self, MsWish activity)
{
    MsBatch *batch = self->library->batch;
    MsBatchProgress progress = batch ? ms_batch_progress(batch) : (MsBatchProgress){0};
    gboolean busy = activity != MS_WISH_NOTHING, counted = busy && progress.done < progress.count;
    g_autofree char *left = ms_time_left_text(counted ? progress.seconds_left : -1);
    MsText words = ms_text("%s", "");
    if (counted)
        words = ms_text(activity == MS_WISH_PLAN ? _("Reading %u of %u") : _("Converting %u of %u"),
                        progress.done + 1, progress.count);
    else if (busy || self->library->watch)
        words = ms_text("%s", busy ? _("Looking for changes…") : _("Watching for changes"));
    if (*left)
        ms_text_add(&words, "%s", left);
    g_autofree char *notices = batch ? notices_text(batch) : NULL;
    ms_show_text(self->activity, *words.text ? words.text : notices);
    g_object_set(self->activity, "tooltip-text", notices && *notices ? notices : NULL, NULL);
    gtk_progress_bar_set_fraction(self->progress, counted ? progress.fraction : 0);
}

static void refresh(MsBatchPage *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    MsWish activity = ms_library_get_activity(self->library);
    gboolean converting = activity > MS_WISH_PLAN;
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->library->rows));
    const MsReportRow *row = selected_row(self) ? &selected_row(self)->content : NULL;
    g_autofree char *summary = ms_totals_text(&self->library->totals);
    gtk_stack_set_visible_child_name(self->states, self->library->inputs->len ? "library" : "welcome");
    gtk_stack_set_visible_child_name(self->contents,
                                     count || activity != MS_WISH_NOTHING ? "table" : "empty");
    gtk_stack_set_visible_child_name(self->buttons, converting ? "cancel" : "convert");
    gtk_label_set_label(self->summary, summary);
    show_progress(self, activity);
    show_omissions(self);
    gtk_widget_action_set_enabled(widget, "batch.convert", !converting && count > 0);
    gtk_widget_action_set_enabled(widget, "batch.cancel", converting);
    gtk_widget_action_set_enabled(widget, "batch.save-report", activity == MS_WISH_NOTHING && count > 0);
    gtk_widget_action_set_enabled(widget, "batch.convert-row", !converting && row && !row->item->hopeless);
    gtk_widget_action_set_enabled(widget, "batch.inspect", row != NULL);
    gtk_widget_action_set_enabled(widget, "batch.copy-command", row != NULL);
}

static void on_selected(MsBatchPage *self)
{
    ms_batch_details_set_row(self->details, selected_row(self));
    refresh(self);
}

static gboolean needs_attention(const MsItemStatus *status)
{
    g_autoptr(GPtrArray) weighty = ms_notices_texts(status->notices, MS_NEEDS_ATTENTION, ms_window_ways_out);
    return status->problem || weighty->len > 0;
}

static gboolean is_shown(gpointer object, gpointer data)
{
    MsBatchPage *self = data;
    const MsReportRow *row = &MS_BATCH_ROW(object)->content;
    if (gtk_toggle_button_get_active(self->only_notes) && !needs_attention(row->status))
        return FALSE;
    g_autofree char *name = self->sought && *self->sought ? ms_fold_name(ms_report_output(row)->name) : NULL;
    return !name || strstr(name, self->sought) || strstr(row->item->input->name, self->sought);
}

static void refilter(MsBatchPage *self)
{
    g_free(self->sought);
    self->sought = ms_fold_name(gtk_editable_get_text(self->search));
    gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static void on_judged(MsBatchPage *self)
{
    ms_batch_table_sort(self->table);
    if (gtk_toggle_button_get_active(self->only_notes))
        refilter(self);
}

static void on_failed(MsBatchPage *self, const char *message)
{
    ms_toast(GTK_WIDGET(self), "%s", message);
}

static void on_kept(MsBatchPage *self, guint count)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
        ms_text(g_dngettext(GETTEXT_PACKAGE, "Replace %u File?", "Replace %u Files?", count), count).text,
        _("Some outputs are read-only, were not written by Mipsmith, were edited since, or were made from "
          "other "
          "sources. Replacing them loses what they hold now.")));
    adw_message_dialog_add_responses(dialog, "keep", _("_Keep"), "replace", _("_Replace"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, "keep");
    adw_message_dialog_set_close_response(dialog, "keep");
    g_signal_connect_object(dialog, "response::replace", G_CALLBACK(ms_library_replace_kept), self->library,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void inspect(MsBatchPage *self)
{
    g_set_object(&self->inspected, selected_row(self));
    if (!self->inspected)
        return;
    g_autoptr(GFile) file = g_file_new_for_path(self->inspected->content.item->input->path);
    g_autofree char *uri = g_file_get_uri(file);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.open-path", "s", uri);
}

static void on_activated(MsBatchPage *self, guint position)
{
    gtk_single_selection_set_selected(self->selection, position);
    inspect(self);
}

/* Preparing puts the role's usual formats on view. */
static void show_once_prepared(MsDocument *document, const MsFormat *format)
{
    if (!ms_document_is_prepared(document))
        return;
    g_signal_handlers_disconnect_by_func(document, show_once_prepared, (gpointer)format);
    ms_document_show(document, (MsVariant){.format = format});
}

/* Shows the picture with the row's settings, and in its format. */
static void on_opened(MsBatchPage *self, const char *path)
{
    const MsReportRow *row = self->inspected ? &self->inspected->content : NULL;
    if (!row || !g_str_equal(path, row->item->input->path))
        return;
    MsDocument *document = ms_inspect_page_get_inspection(self->inspect)->scene.document;
    MsRecipe recipe = row->item->settings.request.recipe;
    const MsFormat *format = ms_report_recipe(row).encode.format;
    recipe.prepare.invert = ms_report_recipe(row).prepare.invert;
    recipe.prepare.no_mips |= !recipe.write.container->mips;
    recipe.encode.format = NULL;
    recipe.write.container = NULL;
    ms_document_set_recipe(document, &recipe);
    if (format && !ms_document_is_alone(document)) {
        g_signal_connect(document, "changed", G_CALLBACK(show_once_prepared), (gpointer)format);
        show_once_prepared(document, format);
    }
    g_clear_object(&self->inspected);
}

static void copy_command(MsBatchPage *self)
{
    g_autofree char *command = ms_report_command(&selected_row(self)->content);
    ms_copy_command_line(self, command);
}

static void convert(MsBatchPage *self)
{
    ms_library_convert(self->library, NULL);
}

static void convert_row(MsBatchPage *self)
{
    ms_library_convert(self->library, selected_row(self));
}

static void cancel(MsBatchPage *self)
{
    ms_library_cancel(self->library);
}

static void clear_rules(MsBatchPage *self)
{
    const GPtrArray *rules = self->library->preset->rules;
    for (guint i = 1; i < rules->len; i++)
        g_ptr_array_set_size(((MsRule *)rules->pdata[i])->settings, 0);
    ms_library_changed(self->library);
}

static void find(MsBatchPage *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static const struct {
    const char *name;
    void (*run)(MsBatchPage *self);
    const char *keys;
} actions[] = {
    {"batch.add", ms_batch_choose_inputs},
    {"batch.choose-output", ms_batch_choose_output},
    {"batch.open-preset", ms_batch_open_preset},
    {"batch.save-preset", ms_batch_save_preset},
    {"batch.save-report", ms_batch_save_report},
    {"batch.clear-rules", clear_rules},
    {"batch.convert", convert, "<Control>Return"},
    {"batch.convert-row", convert_row, "<Control>r"},
    {"batch.cancel", cancel, "Escape"},
    {"batch.inspect", inspect},
    {"batch.copy-command", copy_command},
    {"batch.find", find, "<Control>f"},
};

static void run_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(name, actions[i].name))
            actions[i].run(MS_BATCH_PAGE(widget));
}

static void remove_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    MsLibrary *library = MS_BATCH_PAGE(widget)->library;
    guint first = 0, count = 0;
    g_variant_get(parameter, "(uu)", &first, &count);
    while (count-- > 0 && first < library->inputs->len)
        ms_library_remove(library, first);
}

char *ms_batch_page_path_of(MsBatchPage *self, GFile *file)
{
    char *path = g_file_get_path(file);
    if (!path)
        ms_toast(GTK_WIDGET(self), "%s", _("A batch needs its files on a disk; mount or copy them first"));
    return path;
}

void ms_batch_page_add(MsBatchPage *self, GFile *file)
{
    g_autofree char *path = ms_batch_page_path_of(self, file);
    if (path)
        ms_library_add(self->library, path);
}

MsLibrary *ms_batch_page_get_library(MsBatchPage *self)
{
    return self->library;
}

GCancellable *ms_batch_page_get_cancellable(MsBatchPage *self)
{
    return self->cancellable;
}

static void follow(MsBatchPage *self, gpointer object, const char *signal, GCallback callback)
{
    g_signal_connect_object(object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void add_keys(MsBatchPage *self)
{
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(shortcuts), GTK_SHORTCUT_SCOPE_GLOBAL);
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        if (actions[i].keys)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(shortcuts),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(actions[i].keys),
                                 gtk_named_action_new(actions[i].name)));
    gtk_widget_add_controller(GTK_WIDGET(self), shortcuts);
}

void ms_batch_page_set_up(MsBatchPage *self, MsDeviceChoice *devices, MsInspectPage *inspect_page)
{
    self->library = ms_library_new(devices);
    self->inspect = inspect_page;
    ms_batch_details_set_up(self->details, self->library);
    ms_batch_options_set_up(self->options, self->library);
    ms_batch_table_add_columns(self->table);

    self->filter = GTK_FILTER(gtk_custom_filter_new(is_shown, self, NULL));
    GtkSortListModel *sorted = gtk_sort_list_model_new(g_object_ref(G_LIST_MODEL(self->library->rows)),
                                                       g_object_ref(gtk_column_view_get_sorter(self->table)));
    g_autoptr(GtkFilterListModel) shown = gtk_filter_list_model_new(G_LIST_MODEL(sorted), self->filter);
    self->selection =
        g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(shown));
    gtk_column_view_set_model(self->table, GTK_SELECTION_MODEL(self->selection));

    follow(self, self->library, "progressed", G_CALLBACK(refresh));
    follow(self, self->library, "judged", G_CALLBACK(on_judged));
    follow(self, self->library, "failed", G_CALLBACK(on_failed));
    follow(self, self->library, "kept", G_CALLBACK(on_kept));
    follow(self, self->selection, "notify::selected-item", G_CALLBACK(on_selected));
    follow(self, self->table, "activate", G_CALLBACK(on_activated));
    follow(self, self->search, "search-changed", G_CALLBACK(refilter));
    follow(self, self->only_notes, "toggled", G_CALLBACK(refilter));
    follow(self, inspect_page, "opened", G_CALLBACK(on_opened));
    add_keys(self);
    refresh(self);
}

static void ms_batch_page_dispose(GObject *object)
{
    MsBatchPage *self = MS_BATCH_PAGE(object);
    g_cancellable_cancel(self->cancellable);
    if (self->library) {
        ms_library_close(self->library);
        g_signal_handlers_disconnect_by_data(self->selection, self);
        /* A table that goes resorts its rows, and the filter would ask widgets that went before it. */
        gtk_custom_filter_set_filter_func(GTK_CUSTOM_FILTER(self->filter), NULL, NULL, NULL);
    }
    g_clear_object(&self->library);
    g_clear_object(&self->selection);
    g_clear_object(&self->cancellable);
    g_clear_object(&self->inspected);
    g_clear_pointer(&self->sought, g_free);
    G_OBJECT_CLASS(ms_batch_page_parent_class)->dispose(object);
}

static void ms_batch_page_class_init(MsBatchPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_batch_page_dispose;
    g_type_ensure(MS_TYPE_BATCH_DETAILS);
    g_type_ensure(MS_TYPE_BATCH_OPTIONS);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/page.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, states);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, contents);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, buttons);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, table);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, search);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, only_notes);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, summary);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, activity);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, omissions);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, passed_over);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, progress);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, details);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, options);
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i].name, NULL, run_action);
    gtk_widget_class_install_action(widget_class, "batch.remove", "(uu)", remove_action);
}

static void ms_batch_page_init(MsBatchPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->cancellable = g_cancellable_new();
}
