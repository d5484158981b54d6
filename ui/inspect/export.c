#include "ui/inspect/export.h"

#include "core/base/output.h"
#include "core/base/path.h"
#include "core/picture/write.h"
#include "core/target/suit.h"
#include "ui/common/background.h"
#include "ui/inspect/memory.h"
#include "ui/inspect/shipment.h"

static const MsScene *scene_of(MsInspectPage *page)
{
    return &ms_inspect_page_get_inspection(page)->scene;
}

static GPtrArray *new_parcels(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ms_parcel_free);
}

static MsParcel *add_parcel(MsInspectPage *page, GPtrArray *parcels, const MsDelivery *delivery)
{
    MsParcel *parcel = ms_parcel_new(delivery->document, delivery->variant, delivery->path);
    g_autoptr(GArray) before = ms_memory_destinations(ms_inspect_page_get_settings(page), delivery->document);
    for (guint i = 0; i < before->len; i++)
        parcel->is_usual |= g_str_equal(g_array_index(before, MsDestination, i).path, delivery->path);
    g_ptr_array_add(parcels, parcel);
    return parcel;
}

void ms_export_files(MsInspectPage *page, const MsDelivery *deliveries, guint count)
{
    GPtrArray *parcels = new_parcels();
    for (guint i = 0; i < count; i++)
        add_parcel(page, parcels, &deliveries[i]);
    ms_ship(page, parcels);
}

/* What stands for the variant in choosing a type of file; NULL for the compared file. */
static const MsContender *contender_of(MsDocument *document, MsVariant variant)
{
    const MsListing *listing = document->listing;
    if (!listing || variant.format ||
        (variant.target && ms_document_get_shipped(document, variant.target, &variant)))
        return listing ? ms_listing_find(listing, variant) : NULL;
    for (guint i = 0; i < listing->platforms->len; i++)
        if (ms_listing_platform(listing, i)->target == variant.target &&
            ms_listing_platform(listing, i)->ranking)
            return ms_ranking_verdict(ms_listing_platform(listing, i)->ranking).contender;
    return NULL;
}

static MsShape shape_of(MsDocument *document, MsVariant variant)
{
    const MsContender *contender = contender_of(document, variant);
    return contender ? contender->shape
                     : (document->rival ? document->rival : document->source)->image->shape;
}

static gboolean can_hold(const MsContainer *container, MsVariant variant, const MsShape *shape)
{
    return container && ms_container_check(container, shape, NULL) &&
           ms_target_loads(variant.target, container, shape->format);
}

/* A chosen platform's own; otherwise the one used last, if it will do. */
static const MsContainer *usual_container(MsInspectPage *page, MsDocument *document, MsVariant variant)
{
    const MsContender *contender = contender_of(document, variant);
    MsShape shape = shape_of(document, variant);
    g_autofree char *name = g_settings_get_string(ms_inspect_page_get_settings(page), "container");
    if (!(variant.target && document->targets) && can_hold(ms_container_find(name), variant, &shape))
        return ms_container_find(name);
    return contender && variant.target ? contender->recipe.write.container : ms_usual_container(&shape);
}

static char *name_with_ending(MsDocument *document, const char *ending)
{
    const char *name = document->source->name, *dot = strrchr(name, '.');
    return g_strdup_printf("%.*s%s", (int)(dot && dot != name ? dot - name : (int)strlen(name)), name,
                           ending);
}

char *ms_export_name(MsInspectPage *page, MsDocument *document, MsVariant variant)
{
    gboolean might_clash = ms_opened_is_texture(document->source);
    return name_with_ending(document, ms_text("%s%s.%s", might_clash ? "-" : "",
                                              might_clash ? shape_of(document, variant).format->name : "",
                                              usual_container(page, document, variant)->name)
                                          .text);
}

static char *source_folder(MsDocument *document)
{
    return document->source->path ? g_path_get_dirname(document->source->path) : g_strdup(g_get_home_dir());
}

/* Where this source was last exported for that target, if such a file will do. Or else in the folder where
 * another was, or else in `fallback`. */
static char *usual_path(MsInspectPage *page, MsDocument *document, MsVariant variant, const char *fallback)
{
    GSettings *settings = ms_inspect_page_get_settings(page);
    g_autoptr(GArray) before = ms_memory_destinations(settings, document);
    g_autofree char *folder = ms_memory_folder(settings, variant.target),
                    *name = ms_export_name(page, document, variant);
    for (guint i = 0; i < before->len; i++) {
        const MsDestination *last = &g_array_index(before, MsDestination, i);
        MsShape shape = shape_of(document, variant);
        shape.levels = 1;
        if (last->variant.target == variant.target &&
            can_hold(ms_container_for_path(last->path), variant, &shape))
            return g_strdup(last->path);
    }
    return ms_path_join(folder ? folder : fallback, name);
}

static void ask_name(MsInspectPage *page, const char *title, const char *path, MsChosenFunc chosen)
{
    g_autofree char *name = g_filename_display_basename(path), *parent = g_path_get_dirname(path);
    g_autoptr(GFile) folder = g_file_new_for_path(parent);
    GtkFileChooser *chooser = ms_new_chooser(page, title, GTK_FILE_CHOOSER_ACTION_SAVE, name);
    if (ms_is_folder(parent))
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    ms_run_chooser(chooser, chosen, page);
}

/* The chooser asks before replacing the name that was typed, but cannot know of an ending added here. */
static void on_texture_named(gpointer page, GFile *file)
{
    MsDocument *document = scene_of(page)->document;
    const char *typed = ms_local_path(page, file);
    if (!typed || !document)
        return;
    MsVariant variant = document->columns[document->active];
    gboolean whole = ms_container_for_path(typed) || ms_picture_type_for_path(typed);
    g_autofree char *path =
        g_strconcat(typed, whole ? NULL : ".", usual_container(page, document, variant)->name, NULL);
    GPtrArray *parcels = new_parcels();
    add_parcel(page, parcels, &(MsDelivery){document, variant, path})->may_replace = whole;
    ms_ship(page, parcels);
}

static char *active_path(MsInspectPage *page)
{
    MsDocument *document = scene_of(page)->document;
    g_autofree char *folder = source_folder(document);
    return usual_path(page, document, document->columns[document->active], folder);
}

void ms_export_texture(MsInspectPage *page)
{
    MsDocument *document = scene_of(page)->document;
    if (document->column_count == 0)
        return;
    /* A star that comes while the chooser is open must not change what its title says. */
    MsVariant variant = document->columns[document->active];
    ms_document_set_column(document, document->active, variant);
    const MsFormat *format = shape_of(document, variant).format;
    g_autoptr(GString) endings = g_string_new(NULL);
    for (const MsContainer *const *container = ms_containers; *container; container++)
        if (ms_target_loads(document->targets ? variant.target : NULL, *container, format))
            g_string_append_printf(endings, ".%s, ", (*container)->name);
    g_string_append(endings, ".png");
    g_autofree char *path = active_path(page);
    ask_name(page, ms_text(_("Export %s (%s)"), format->label, endings->str).text, path, on_texture_named);
}

/* For each platform that loads something. With a `folder`, or else where each was written before; several get
 * a subfolder each, as in a batch. */
static GPtrArray *platform_parcels(MsInspectPage *page, const char *folder)
{
    MsDocument *document = scene_of(page)->document;
    const MsListing *listing = document->listing;
    GPtrArray *parcels = new_parcels();
    g_autofree char *beside = source_folder(document);
    for (guint i = 0; i < listing->platforms->len; i++) {
        const MsPlatform *platform = ms_listing_platform(listing, i);
        MsVariant shipped = {platform->target};
        if (!platform->ranking)
            continue;
        g_autofree char *own = ms_path_join(folder ? folder : beside,
                                            listing->platforms->len > 1 ? platform->target->name : NULL);
        g_autofree char *name = ms_export_name(page, document, shipped), *plain = ms_path_join(own, name);
        g_autofree char *usual = usual_path(page, document, shipped, own);
        gboolean taken = FALSE;
        for (guint j = 0; j < parcels->len; j++)
            taken |= g_str_equal(((MsParcel *)parcels->pdata[j])->path, usual);
        add_parcel(page, parcels, &(MsDelivery){document, shipped, folder || taken ? plain : usual});
    }
    return parcels;
}

static void on_folder_chosen(gpointer page, GFile *folder)
{
    if (ms_local_path(page, folder) && scene_of(page)->document && scene_of(page)->document->listing)
        ms_ship(page, platform_parcels(page, ms_path_of(folder)));
}

static void on_plan_answered(MsInspectPage *page, const char *response, GObject *dialog)
{
    if (g_str_equal(response, "export"))
        ms_ship(page, g_object_steal_data(dialog, "parcels"));
    else if (g_str_equal(response, "folder"))
        ms_run_chooser(
            ms_new_chooser(page, _("Export to Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL),
            on_folder_chosen, page);
}

static GtkWidget *new_plan_row(MsDocument *document, const MsPlatform *platform, const MsParcel *parcel)
{
    MsVariant shipped;
    const char *name = _(platform->target->label);
    gboolean known = ms_document_get_shipped(document, platform->target, &shipped);
    gboolean starred = known && ms_document_is_starred(document, shipped);
    MsText title =
        !parcel ? ms_text(_("%s: nothing"), name)
        : known ? ms_text(starred ? _("%s: %s") : _("%s: %s, as you chose"), name, ms_variant_name(shipped))
                : ms_text(_("%s: the star, once it is found"), name);
    g_autofree char *subtitle =
        parcel ? g_filename_display_name(parcel->path) : ms_paragraphs(platform->notices, MS_FOR_INFORMATION);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "focusable", FALSE, NULL);
    g_object_set(row, "title", title.text, "subtitle", subtitle, NULL);
    return row;
}

void ms_export_platforms(MsInspectPage *page)
{
    MsDocument *document = scene_of(page)->document;
    if (!document->listing)
        return;
    GPtrArray *parcels = platform_parcels(page, NULL);
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                                    (const char *[]){"boxed-list", NULL}, NULL);
    for (guint i = 0, next = 0; i < document->listing->platforms->len; i++) {
        const MsPlatform *platform = ms_listing_platform(document->listing, i);
        gtk_list_box_append(
            list, new_plan_row(document, platform, platform->ranking ? parcels->pdata[next++] : NULL));
    }
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(page))), _("Export for Platforms"), NULL));
    adw_message_dialog_set_extra_child(dialog, GTK_WIDGET(list));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "folder", _("Other _Folder…"), "export",
                                     _("_Export"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "export", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_response_enabled(dialog, "export", parcels->len > 0);
    adw_message_dialog_set_response_enabled(dialog, "folder", parcels->len > 0);
    adw_message_dialog_set_default_response(dialog, "export");
    g_object_set_data_full(G_OBJECT(dialog), "parcels", parcels, (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_plan_answered), page, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

void ms_export_again(MsInspectPage *page)
{
    MsDocument *document = scene_of(page)->document;
    g_autoptr(GArray) before = ms_memory_destinations(ms_inspect_page_get_settings(page), document);
    g_autoptr(GPtrArray) parcels = new_parcels();
    for (guint i = 0; i < before->len; i++) {
        const MsDestination *last = &g_array_index(before, MsDestination, i);
        if (last->latest)
            add_parcel(page, parcels, &(MsDelivery){document, last->variant, last->path})->accepted =
                last->accepted;
    }
    if (parcels->len > 0)
        ms_ship(page, g_steal_pointer(&parcels));
    else
        (ms_document_has_several_targets(document) ? ms_export_platforms : ms_export_texture)(page);
}

typedef struct {
    char *path;
    GdkTexture *picture;
} Capture;

static void write_capture(gpointer data, const MsContext *context, GError **error)
{
    const Capture *capture = data;
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    g_ptr_array_add(chunks, gdk_texture_save_to_png_bytes(capture->picture));
    ms_write_file(capture->path, chunks, NULL, error);
}

static void on_capture_written(gpointer page, gpointer data, const GError *error)
{
    g_autofree Capture *capture = data;
    g_autofree char *path = capture->path, *name = g_filename_display_basename(path);
    g_object_unref(capture->picture);
    if (error)
        ms_toast(page, _("%s was not written: %s"), name, error->message);
    else
        ms_toast(page, _("Wrote %s"), name);
}

static void on_comparison_named(gpointer page, GFile *file)
{
    g_autoptr(GdkTexture) shown = ms_stage_capture(ms_inspect_page_get_stage(page));
    const char *path = ms_local_path(page, file);
    if (!shown || !path || !ms_inspect_page_may_write(page, path))
        return;
    /* Through memory, since only the main thread may read the renderer's texture. */
    int width = gdk_texture_get_width(shown), height = gdk_texture_get_height(shown);
    gsize pitch = (gsize)width * 4;
    guchar *pixels = g_malloc(pitch * height);
    gdk_texture_download(shown, pixels, pitch);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, pitch * height);
    Capture capture = {g_strdup(path),
                       gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, pitch)};
    ms_in_background(page, (MsContext){0}, write_capture, on_capture_written,
                     g_memdup2(&capture, sizeof capture));
}

void ms_export_comparison(MsInspectPage *page)
{
    MsDocument *document = scene_of(page)->document;
    g_autofree char *name = name_with_ending(document, _("-comparison.png")),
                    *folder = source_folder(document), *path = ms_path_join(folder, name);
    ask_name(page, _("Save Comparison"), path, on_comparison_named);
}

void ms_copy_command(MsInspectPage *page)
{
    MsDocument *document = scene_of(page)->document;
    if (document->column_count == 0)
        return;
    g_autofree char *path = active_path(page);
    g_autoptr(MsParcel) parcel = ms_parcel_new(document, document->columns[document->active], path);
    g_autoptr(GError) error = NULL;
    g_autofree char *command = ms_parcel_plan(parcel, &error) ? ms_parcel_command(parcel) : NULL;
    if (command)
        ms_copy_command_line(page, command);
    else
        ms_toast(GTK_WIDGET(page), _("There is no such command: %s"), error->message);
}
