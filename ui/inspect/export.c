#include "ui/inspect/export.h"

#include "core/base/output.h"
#include "core/picture/write.h"
#include "core/recipe/command.h"
#include "core/target/suit.h"
#include "core/texture/export.h"
#include "core/texture/save.h"
#include "ui/common/background.h"

typedef struct {
    GWeakRef page;
    char *path, *name;
    GdkTexture *capture; /* the stage; or NULL for a texture, which is the rest */
    MsImage *source;
    char *source_name;
    MsRecipe recipe;
    MsCandidate *candidate;
    MsExport *export;
} Saving;

static int running;

gboolean ms_export_is_running(void)
{
    return running > 0;
}

static const MsScene *scene_of(MsInspectPage *page)
{
    return &ms_inspect_page_get_inspection(page)->scene;
}

static void tell_written(GtkWidget *page, const Saving *saving)
{
    g_autofree char *losses =
        saving->export ? ms_paragraphs(saving->export->notices, MS_NEEDS_ATTENTION) : NULL;
    gboolean drops_mips =
        saving->export && saving->export->image->shape.levels < saving->candidate->shape.levels;
    g_autofree char *words = g_strdup_printf(
        drops_mips ? _("Wrote %s, without the mips that its type cannot hold") : _("Wrote %s"), saving->name);
    if (!losses || !*losses) {
        ms_toast(page, "%s", words);
        return;
    }
    /* A toast would cut them short, and be gone before they were read. */
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(page)), words, losses);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_OK"));
    adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void finish(gpointer owner, gpointer data, const GError *error)
{
    Saving *saving = data;
    g_autoptr(GtkWidget) page = g_weak_ref_get(&saving->page);
    g_autofree char *why =
        error ? ms_with_way_out(error->message, ms_error_kind(error), ms_window_ways_out) : NULL;
    if (page && why)
        ms_toast(page, _("%s was not written: %s"), saving->name, why);
    else if (page)
        tell_written(page, saving);
    g_weak_ref_clear(&saving->page);
    g_clear_object(&saving->capture);
    g_clear_pointer(&saving->source, ms_image_unref);
    g_clear_pointer(&saving->candidate, ms_candidate_free);
    g_clear_pointer(&saving->export, ms_export_free);
    g_free(saving->source_name);
    g_free(saving->path);
    g_free(saving->name);
    g_free(saving);
    running--;
}

static void write_texture(gpointer data, const MsContext *context, GError **error)
{
    Saving *saving = data;
    saving->export = ms_export_candidate(&(MsSource){saving->source, saving->source_name}, saving->candidate,
                                         &(MsRequest){saving->recipe}, saving->path, context, error);
    if (saving->export)
        ms_image_save(saving->export->image, saving->path, &saving->recipe.write.options, context, error);
}

static void write_capture(gpointer data, const MsContext *context, GError **error)
{
    const Saving *saving = data;
    g_autoptr(GPtrArray) parts = ms_parts_new();
    g_ptr_array_add(parts, gdk_texture_save_to_png_bytes(saving->capture));
    ms_write_file(saving->path, parts, NULL, error);
}

static void on_encoded(GObject *document, GAsyncResult *result, gpointer data)
{
    Saving *saving = data;
    g_autoptr(GError) error = NULL;
    saving->candidate = ms_document_encode_finish(MS_DOCUMENT(document), result, &error);
    if (saving->candidate)
        ms_in_background(NULL, (MsContext){MS_DOCUMENT(document)->devices}, write_texture, finish, saving);
    else
        finish(NULL, saving, error);
}

/* NULL, after a toast, if the file must not be written. */
static Saving *new_saving(MsInspectPage *page, GFile *file)
{
    const char *path = g_file_peek_path(file);
    if (!path) {
        ms_toast(GTK_WIDGET(page), "%s", _("That place is not a local folder; choose one that is"));
        return NULL;
    }
    g_autofree char *name = g_filename_display_basename(path);
    if (ms_inspect_page_has_file(page, path)) {
        ms_toast(GTK_WIDGET(page),
                 _("%s is open as an original, so it was not replaced; choose another name"), name);
        return NULL;
    }
    Saving *saving = g_new(Saving, 1);
    *saving = (Saving){.path = g_strdup(path), .name = g_steal_pointer(&name)};
    g_weak_ref_init(&saving->page, page);
    running++;
    return saving;
}

static const MsFormat *active_format(const MsScene *scene)
{
    const MsFormat *format = scene->document->columns[scene->active];
    return format ? format : scene->document->rival->image->shape.format;
}

/* What the active column was made from, and how. The compared file is taken as it is stored. */
static MsOpened *active_source(const MsScene *scene, MsRecipe *recipe)
{
    gboolean as_stored = !scene->document->columns[scene->active];
    *recipe = as_stored ? MS_RECIPE_DEFAULT : scene->document->recipe;
    recipe->encode.format = active_format(scene);
    recipe->write = scene->document->recipe.write;
    return as_stored ? scene->document->rival : scene->document->source;
}

/* The one used last, if it can hold the texture. */
static const MsContainer *usual_container(MsInspectPage *page)
{
    MsShape shape = scene_of(page)->shape;
    shape.format = active_format(scene_of(page));
    g_autofree char *name = g_settings_get_string(ms_inspect_page_get_settings(page), "container");
    const MsContainer *last = ms_container_find(name);
    return last && ms_container_check(last, &shape, NULL) ? last : ms_usual_container(&shape);
}

static char *name_with_ending(const MsScene *scene, const char *ending)
{
    const char *name = scene->document->source->name, *dot = strrchr(name, '.');
    return g_strdup_printf("%.*s%s", (int)(dot && dot != name ? dot - name : (int)strlen(name)), name,
                           ending);
}

static char *texture_name(MsInspectPage *page)
{
    const MsScene *scene = scene_of(page);
    gboolean might_clash = ms_opened_is_texture(scene->document->source);
    return name_with_ending(scene, ms_text("%s%s.%s", might_clash ? "-" : "",
                                           might_clash ? active_format(scene)->name : "",
                                           usual_container(page)->name)
                                       .text);
}

static void export_to(MsInspectPage *page, GFile *file)
{
    const MsScene *scene = scene_of(page);
    Saving *saving = scene->document ? new_saving(page, file) : NULL;
    if (!saving)
        return;
    const MsContainer *container = ms_container_for_path(saving->path);
    MsShape shape = scene->shape;
    shape.format = active_format(scene);
    shape.levels = 1;
    g_autoptr(GError) error = NULL;
    if (container && !ms_container_check(container, &shape, &error)) {
        finish(NULL, saving, error);
        return;
    }
    if (container)
        g_settings_set_string(ms_inspect_page_get_settings(page), "container", container->name);
    MsOpened *source = active_source(scene, &saving->recipe);
    saving->source = ms_image_ref(source->image);
    saving->source_name = g_strdup(source->name);
    saving->recipe.write.container = container;
    const MsOutcome *outcome = ms_scene_outcome(scene, scene->active);
    if (!outcome ||
        (outcome->recipe.encode.format && outcome->recipe.encode.quality != saving->recipe.encode.quality))
        ms_toast(GTK_WIDGET(page), _("%s will be written when encoding is done"), saving->name);
    ms_document_encode_async(scene->document, scene->document->columns[scene->active], on_encoded, saving);
}

static void on_replace(MsInspectPage *page, const char *response, GObject *dialog)
{
    export_to(page, g_object_get_data(dialog, "file"));
}

/* The chooser asks before replacing the name that was typed, but cannot know of an ending added here. */
static void on_texture_named(gpointer page, GFile *typed)
{
    const char *path = g_file_peek_path(typed);
    if (!path || !scene_of(page)->document || ms_container_for_path(path) || ms_picture_type_for_path(path)) {
        export_to(page, typed);
        return;
    }
    g_autofree char *whole = g_strconcat(path, ".", usual_container(page)->name, NULL),
                    *name = g_filename_display_basename(whole);
    g_autoptr(GFile) file = g_file_new_for_path(whole);
    if (!g_file_test(whole, G_FILE_TEST_EXISTS)) {
        export_to(page, file);
        return;
    }
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(page)), _("Replace File?"), NULL));
    adw_message_dialog_format_body(dialog, _("A file named “%s” already exists."), name);
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "replace", _("_Replace"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
    g_object_set_data_full(G_OBJECT(dialog), "file", g_steal_pointer(&file), g_object_unref);
    g_signal_connect_object(dialog, "response::replace", G_CALLBACK(on_replace), page, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void ask_name(MsInspectPage *page, const char *title, const char *name, MsChosenFunc chosen)
{
    GtkFileChooser *chooser = ms_new_chooser(page, title, GTK_FILE_CHOOSER_ACTION_SAVE, name);
    const char *path = scene_of(page)->document->source->path;
    g_autoptr(GFile) source = path ? g_file_new_for_path(path) : NULL,
                     folder = source ? g_file_get_parent(source) : NULL;
    if (folder)
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    ms_run_chooser(chooser, chosen, page);
}

void ms_export_texture(MsInspectPage *page)
{
    if (scene_of(page)->column_count == 0)
        return;
    const MsFormat *format = active_format(scene_of(page));
    g_autoptr(GString) endings = g_string_new(NULL);
    for (const MsContainer *const *container = ms_containers; *container; container++)
        if (ms_container_holds(*container, format))
            g_string_append_printf(endings, ".%s, ", (*container)->name);
    g_autofree char *name = texture_name(page);
    ask_name(page, ms_text(_("Export %s as %s.png"), format->label, endings->str).text, name,
             on_texture_named);
}

static void on_comparison_named(gpointer page, GFile *file)
{
    g_autoptr(GdkTexture) capture = ms_stage_capture(ms_inspect_page_get_stage(page));
    Saving *saving = capture ? new_saving(page, file) : NULL;
    if (!saving)
        return;
    /* Through memory, since only the main thread may read the renderer's texture. */
    int width = gdk_texture_get_width(capture), height = gdk_texture_get_height(capture);
    gsize pitch = (gsize)width * 4;
    guchar *pixels = g_malloc(pitch * height);
    gdk_texture_download(capture, pixels, pitch);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, pitch * height);
    saving->capture = gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, pitch);
    ms_in_background(NULL, (MsContext){0}, write_capture, finish, saving);
}

void ms_export_comparison(MsInspectPage *page)
{
    g_autofree char *name = name_with_ending(scene_of(page), _("-comparison.png"));
    ask_name(page, _("Save Comparison"), name, on_comparison_named);
}

void ms_copy_command(MsInspectPage *page)
{
    const MsScene *scene = scene_of(page);
    if (scene->column_count == 0)
        return;
    MsRecipe recipe;
    MsOpened *source = active_source(scene, &recipe);
    const char *input = source->path ? source->path : source->name;
    g_autofree char *name = texture_name(page), *folder = g_path_get_dirname(input),
                    *output = g_build_filename(folder, name, NULL);
    g_autofree char *command = ms_command_for(input, output, &recipe, NULL);
    ms_copy_command_line(page, command);
}
