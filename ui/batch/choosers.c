#include "ui/batch/choosers.h"

#include "core/base/error.h"
#include "ui/common/background.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#define PRESET_SUFFIX "mipsmith"

/* A file that is read or written in the background. */
typedef struct {
    MsBatchPage *page; /* may be gone once the chore is cancelled */
    char *path;
    MsPreset *preset; /* read, or to write */
    gboolean writes;
    MsBatch *batch; /* to report on */
} Chore;

static void chore_free(Chore *chore)
{
    g_free(chore->path);

    g_clear_pointer(&chore->preset, ms_preset_free);
    g_clear_pointer(&chore->batch, ms_batch_unref);
    g_free(chore);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chore, chore_free)

static void do_chore(gpointer data, const MsContext *context, GError **error)
{
    Chore *chore = data;
    if (chore->batch)
        ms_report_html(chore->batch, chore->path, ms_window_ways_out, context, error);
    else if (chore->writes)
        ms_preset_save(chore->preset, chore->path, error);
    else
        chore->preset = ms_preset_load(chore->path, error);
}

static void on_chore_done(gpointer owner, gpointer data, const GError *error)
{
    g_autoptr(Chore) chore = data;
    gpointer page = chore->page;
    g_autofree char *name = g_filename_display_basename(chore->path);
    g_application_release(g_application_get_default());
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    if (error)
        ms_toast(page, "%s: %s", name, error->message);
    else if (chore->preset && !chore->writes)
        ms_project_take_preset(ms_batch_page_get_library(page)->project, g_steal_pointer(&chore->preset));
    else
        ms_toast(page, _("Saved %s"), name);
}

static void start_chore(MsBatchPage *page, GFile *file, Chore wanted)
{
    g_autoptr(Chore) chore = g_memdup2(&wanted, sizeof wanted);
    chore->page = page;
    if (!(chore->path = g_strdup(ms_local_path(page, file))))
        return;
    MsContext context = {ms_batch_page_get_library(page)->choice->devices,
                         ms_batch_page_get_cancellable(page)};
    g_application_hold(g_application_get_default());
    ms_in_background(NULL, context, do_chore, on_chore_done, g_steal_pointer(&chore));
}

static void on_input_chosen(gpointer page, GFile *file)
{
    const char *path = ms_local_path(page, file);
    if (path)
        ms_project_add(ms_batch_page_get_library(page)->project, path, FALSE);
}

void ms_batch_choose_inputs(MsBatchPage *page)
{
    GtkFileChooser *chooser =
        ms_new_chooser(page, _("Add Folders"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL);
    gtk_file_chooser_set_select_multiple(chooser, TRUE);
    ms_run_chooser(chooser, on_input_chosen, page);
}

static void on_output_chosen(gpointer page, GFile *file)
{
    const char *path = ms_local_path(page, file);
    if (path)
        ms_project_set_output(ms_batch_page_get_library(page)->project, path);
}

void ms_batch_choose_output(MsBatchPage *page)
{
    ms_run_chooser(ms_new_chooser(page, _("Output Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL),
                   on_output_chosen, page);
}

static void on_preset_chosen(gpointer page, GFile *file)
{
    start_chore(page, file, (Chore){0});
}

void ms_batch_open_preset(MsBatchPage *page)
{
    ms_run_chooser(ms_new_chooser(page, _("Open Preset"), GTK_FILE_CHOOSER_ACTION_OPEN, NULL),
                   on_preset_chosen, page);
}

static void on_preset_named(gpointer page, GFile *file)
{
    start_chore(
        page, file,
        (Chore){.preset = ms_preset_copy(ms_project_preset(ms_batch_page_get_library(page)->project)), TRUE});
}

void ms_batch_save_preset(MsBatchPage *page)
{
    ms_run_chooser(
        ms_new_chooser(page, _("Save Preset"), GTK_FILE_CHOOSER_ACTION_SAVE, "textures." PRESET_SUFFIX),
        on_preset_named, page);
}

static void on_report_named(gpointer page, GFile *file)
{
    MsLibrary *library = ms_batch_page_get_library(page);
    if (!library->batch)
        return;
    ms_toast(page, "%s", _("Making the report’s pictures…"));
    start_chore(page, file, (Chore){.batch = ms_batch_ref(library->batch)});
}

void ms_batch_save_report(MsBatchPage *page)
{
    ms_run_chooser(ms_new_chooser(page, _("Save Report"), GTK_FILE_CHOOSER_ACTION_SAVE, _("report.html")),
                   on_report_named, page);
}
