#include "ui/batch/page.h"

#include "core/base/error.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/preset/home.h"
#include "core/preset/override.h"
#include "core/recipe/command.h"
#include "ui/batch/choosers.h"
#include "ui/batch/details.h"
#include "ui/batch/handover.h"
#include "ui/batch/list.h"
#include "ui/batch/options.h"
#include "ui/batch/recent.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/panel/keys.h"

#define PATHS_A_REASON 20

struct _MsBatchPage {
    AdwBin parent_instance;
    GtkStack *states, *buttons;
    GtkLabel *summary, *activity, *omissions, *trouble;
    GtkWidget *passed_over, *trouble_bar;
    GtkButton *mend;
    GtkListBox *recent;
    GtkProgressBar *progress;
    MsBatchList *list;
    MsBatchDetails *details;
    MsBatchOptions *options;

    MsLibrary *library;
    MsHandover *handover;
    GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE(MsBatchPage, ms_batch_page, ADW_TYPE_BIN)

static GPtrArray *selected(MsBatchPage *self)
{
    return ms_batch_list_get_selected(self->list);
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
    static const char *const phases[] = {N_("Ranking %u of %u"), N_("Weighing %u of %u"),
                                         N_("Reading %u of %u"), N_("Converting %u of %u")};
    MsBatch *batch = self->library->batch;
    MsBatchProgress progress = batch ? ms_batch_progress(batch) : (MsBatchProgress){0};
    gboolean busy = activity != MS_WISH_NOTHING, counted = busy && progress.done < progress.count;
    g_autofree char *left = ms_time_left_text(counted ? progress.seconds_left : -1);
    MsText words = ms_text("%s", "");
    if (counted)
        words = ms_text(_(phases[progress.phase]), progress.done + 1, progress.count);
    else if (busy || self->library->watch)
        words = ms_text("%s", busy ? _("Looking for changes…") : _("Watching for changes"));
    if (*left)
        ms_text_add(&words, "%s", left);
    g_autofree char *notices = batch ? notices_text(batch) : NULL;
    ms_show_text(self->activity, *words.text ? words.text : notices);
    g_object_set(self->activity, "tooltip-text", notices && *notices ? notices : NULL, NULL);
    gtk_progress_bar_set_fraction(self->progress, counted ? progress.fraction : 0);
}

/* The first budget that is too small; FALSE if there is none, or it is not known yet. */
static gboolean find_shortfall(MsBatchPage *self, MsShortfall *shortfall)
{
    MsBatch *batch = ms_library_get_activity(self->library) == MS_WISH_NOTHING ? self->library->batch : NULL;
    g_autoptr(GArray) shortfalls = batch ? ms_batch_shortfalls(batch) : NULL;
    if (shortfalls && shortfalls->len > 0)
        *shortfall = g_array_index(shortfalls, MsShortfall, 0);
    return shortfalls && shortfalls->len > 0;
}

/* Gives whether a budget is too small. */
static gboolean show_trouble(MsBatchPage *self)
{
    MsShortfall shortfall = {0};
    gboolean too_small = find_shortfall(self, &shortfall);
    const char *of_preset = self->library->project->decisions->trouble;
    g_autofree char *text = too_small ? ms_shortfall_text(&shortfall) : NULL;
    g_autofree char *sentence = text ? ms_sentence(text) : g_strdup(of_preset);
    g_autofree char *least = ms_budget_text(MAX(shortfall.least.memory, shortfall.least.download));
    ms_show_text(self->trouble, sentence);
    gtk_button_set_label(self->mend, ms_text(_("_Use %s MiB"), least).text);
    gtk_widget_set_visible(GTK_WIDGET(self->mend), too_small);
    gtk_widget_set_visible(self->trouble_bar, sentence != NULL);
    return too_small;
}

static void refresh(MsBatchPage *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const MsProject *project = self->library->project;
    MsWish activity = ms_library_get_activity(self->library);
    gboolean converting = activity > MS_WISH_PLAN, may_convert = !show_trouble(self) && !converting;
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->library->rows)), chosen = selected(self)->len;
    g_autofree char *summary = ms_totals_text(&self->library->totals);
    gtk_stack_set_visible_child_name(self->states, *project->inputs ? "library" : "welcome");
    gtk_stack_set_visible_child_name(self->buttons, converting ? "cancel" : "convert");
    gtk_label_set_label(self->summary, summary);
    show_progress(self, activity);
    show_omissions(self);
    gtk_widget_action_set_enabled(widget, "batch.convert", may_convert && count > 0);
    gtk_widget_action_set_enabled(widget, "batch.cancel", converting);
    gtk_widget_action_set_enabled(widget, "batch.save-report", activity == MS_WISH_NOTHING && count > 0);
    gtk_widget_action_set_enabled(widget, "batch.convert-row", may_convert && chosen > 0);
    gtk_widget_action_set_enabled(widget, "batch.inspect", chosen == 1);
    gtk_widget_action_set_enabled(widget, "batch.copy-command", chosen == 1);
    gtk_widget_action_set_enabled(widget, "batch.undo", project->decisions->past->len > 0);
    gtk_widget_action_set_enabled(widget, "batch.redo", project->decisions->future->len > 0);
}

static void on_selected(MsBatchPage *self)
{
    ms_batch_details_set_rows(self->details, selected(self));
    refresh(self);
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
    ms_handover_inspect(self->handover, selected(self)->pdata[0]);
}

static void on_returned(MsBatchPage *self, MsBatchRow *row)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.page", "s", "batch");
    ms_batch_list_select(self->list, row);
}

static void copy_command(MsBatchPage *self)
{
    g_autofree char *command = ms_report_command(&MS_BATCH_ROW(selected(self)->pdata[0])->content);
    ms_copy_command_line(self, command);
}

static void convert(MsBatchPage *self)
{
    ms_library_convert(self->library, NULL);
}

static void convert_row(MsBatchPage *self)
{
    ms_library_convert(self->library, selected(self));
}

static void cancel(MsBatchPage *self)
{
    ms_library_cancel(self->library);
}

static void find(MsBatchPage *self)
{
    ms_batch_list_find(self->list);
}

static void copy_library_command(MsBatchPage *self)
{
    const MsProject *project = self->library->project;
    g_autofree char *command = ms_library_command(project->inputs, project->output, project->decisions->path);
    ms_decisions_save(project->decisions);
    ms_copy_command_line(self, command);
}

static void mend(MsBatchPage *self)
{
    MsShortfall shortfall = {0};
    if (!find_shortfall(self, &shortfall))
        return;
    g_autofree char *least = ms_budget_text(MAX(shortfall.least.memory, shortfall.least.download));
    ms_override_budget(ms_project_preset(self->library->project), shortfall.target, !shortfall.least.memory,
                       least, NULL);
    ms_project_commit(self->library->project);
}

static void undo(MsBatchPage *self)
{
    ms_project_step(self->library->project, FALSE);
}

static void redo(MsBatchPage *self)
{
    ms_project_step(self->library->project, TRUE);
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
    {"batch.copy-library-command", copy_library_command},
    {"batch.mend", mend},
    {"batch.undo", undo, "<Control>z"},
    {"batch.redo", redo, "<Control><Shift>z|<Control>y"},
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

    guint first = 0, count = 0;
    g_variant_get(parameter, "(uu)", &first, &count);
    ms_project_remove(MS_BATCH_PAGE(widget)->library->project, first, count);
}

void ms_batch_page_add(MsBatchPage *self, GFile *file)
{
    const char *path = ms_local_path(self, file);
    if (path)
        ms_project_add(self->library->project, path, TRUE);
}

MsLibrary *ms_batch_page_get_library(MsBatchPage *self)
{
    return self->library;
}

GCancellable *ms_batch_page_get_cancellable(MsBatchPage *self)
{
    return self->cancellable;
}

GtkWidget *ms_batch_page_get_return_button(MsBatchPage *self)
{
    return GTK_WIDGET(self->handover);
}

static void follow(MsBatchPage *self, gpointer object, const char *signal, GCallback callback)
{
    g_signal_connect_object(object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void add_keys(MsBatchPage *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        if (actions[i].keys)
            ms_add_key(GTK_WIDGET(self), actions[i].keys, actions[i].name);
}

void ms_batch_page_set_up(MsBatchPage *self, MsDeviceChoice *devices, MsInspectPage *inspect_page)
{
    GSettings *settings = ms_inspect_page_get_settings(inspect_page);
    self->library = ms_library_new(devices, settings);
    self->handover = g_object_ref_sink(ms_handover_new(self->library, inspect_page));
    ms_batch_list_set_up(self->list, self->library);
    ms_batch_details_set_up(self->details, self->library);
    ms_batch_options_set_up(self->options, self->library);
    g_object_bind_property(ms_inspect_page_get_inspection(inspect_page)->view, "sidebar", self->options,
                           "visible", G_BINDING_SYNC_CREATE);
    ms_recent_libraries_show(settings, self->recent);
    follow(self, self->library, "progressed", G_CALLBACK(refresh));
    follow(self, self->library, "failed", G_CALLBACK(on_failed));
    follow(self, self->library, "kept", G_CALLBACK(on_kept));
    follow(self, self->list, "selected", G_CALLBACK(on_selected));
    follow(self, self->handover, "returned", G_CALLBACK(on_returned));
    add_keys(self);
    refresh(self);
}

static void ms_batch_page_dispose(GObject *object)
{
    MsBatchPage *self = MS_BATCH_PAGE(object);
    g_cancellable_cancel(self->cancellable);
    if (self->library) {
        ms_library_close(self->library);
        g_signal_handlers_disconnect_by_data(self->list, self);
    }
    g_clear_object(&self->library);
    g_clear_object(&self->handover);
    g_clear_object(&self->cancellable);
    G_OBJECT_CLASS(ms_batch_page_parent_class)->dispose(object);
}

gboolean ms_batch_page_take_focus(MsBatchPage *self)
{
    return ms_batch_list_take_focus(self->list);
}

static void ms_batch_page_class_init(MsBatchPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_batch_page_dispose;
    g_type_ensure(MS_TYPE_BATCH_DETAILS);
    g_type_ensure(MS_TYPE_BATCH_LIST);
    g_type_ensure(MS_TYPE_BATCH_OPTIONS);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/page.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, states);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, list);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, buttons);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, trouble);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, trouble_bar);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, mend);
    gtk_widget_class_bind_template_child(widget_class, MsBatchPage, recent);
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
