#include "ui/inspect/page.h"

#include "ui/inspect/actions.h"
#include "ui/inspect/filmstrip.h"
#include "ui/inspect/memory.h"
#include "ui/sidebar/file_panel.h"
#include "ui/sidebar/formats_panel.h"
#include "ui/sidebar/probe_panel.h"
#include "ui/sidebar/recipe_panel.h"
#include "ui/stage/role_bar.h"
#include "ui/stage/toolbar.h"
#include "ui/timing/status_bar.h"
#include "ui/timing/steps.h"

/* Of the page's width. */
#define COMPARE_ZONE 0.3

typedef struct {
    MsOpened *source;
    gboolean compare;
    MsFetchedFunc fetched; /* or NULL */
    gpointer owner;
} Opening;

struct _MsInspectPage {
    AdwBin parent_instance;
    GtkStack *states, *sidebar_pages;
    GtkWidget *filmstrip, *sidebar, *role_bar, *trouble, *reading, *drop_zones, *open_zone, *compare_zone;
    GtkLabel *trouble_label, *reading_label, *compare_label;
    GtkListView *thumbnails;
    MsStage *stage;
    MsStatusBar *status_bar;

    MsInspection *inspection;
    MsDeviceChoice *choice;
    GSettings *settings;
    GListStore *documents;
    GtkSingleSelection *selection;
    GQueue openings; /* the first is being read */
    GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE(MsInspectPage, ms_inspect_page, ADW_TYPE_BIN)

static MsDocument *current(MsInspectPage *self)
{
    return self->inspection->scene.document;
}

static guint count_documents(MsInspectPage *self)
{
    return g_list_model_get_n_items(G_LIST_MODEL(self->documents));
}

/* Borrowed; NULL past the last. */
static MsDocument *document_at(MsInspectPage *self, guint position)
{
    g_autoptr(MsDocument) document = g_list_model_get_item(G_LIST_MODEL(self->documents), position);
    return document;
}

static void refresh(MsInspectPage *self)
{
    const Opening *opening = g_queue_peek_head(&self->openings);
    const char *trouble = current(self) ? ms_document_get_trouble(current(self)) : NULL;
    g_autofree char *sentence = trouble ? ms_sentence(trouble) : NULL;
    gtk_stack_set_visible_child_name(self->states, current(self) ? "texture"
                                                   : opening     ? "reading"
                                                                 : "welcome");
    gtk_widget_set_visible(self->filmstrip, count_documents(self) > 1);
    gtk_widget_set_visible(self->role_bar, current(self) && ms_role_bar_is_needed(&self->inspection->scene));
    gtk_widget_set_visible(self->trouble, trouble != NULL);
    gtk_label_set_label(self->trouble_label, sentence);
    ms_status_bar_show_device(self->status_bar, self->choice);
    gtk_widget_set_visible(self->reading, opening != NULL);
    if (opening)
        gtk_label_set_label(self->reading_label, ms_text(_("Reading %s…"), opening->source->name).text);
}

static void on_inspection_changed(MsInspectPage *self, MsChange changes)
{
    if (changes & MS_CHANGE_CONTENT)
        refresh(self);
}

static void on_selected(MsInspectPage *self)
{
    ms_inspection_set_document(self->inspection, gtk_single_selection_get_selected_item(self->selection));
}

gboolean ms_inspect_page_may_write(MsInspectPage *self, const char *path)
{
    guint position = 0;
    while (document_at(self, position) && !ms_opened_reads(document_at(self, position)->source, path))
        position++;
    g_autofree char *name = g_filename_display_basename(path);
    if (document_at(self, position))
        ms_toast(GTK_WIDGET(self),
                 _("%s is open as an original, so it was not replaced; choose another name"), name);
    return !document_at(self, position);
}

static MsDocument *add_document(MsInspectPage *self, MsOpened *source)
{
    for (guint i = 0; document_at(self, i); i++)
        if (ms_opened_is_same(document_at(self, i)->source, source))
            return document_at(self, i);
    g_autoptr(MsDocument) document = ms_document_new(source, self->choice->devices);
    ms_memory_follow(self->settings, document);
    g_list_store_append(self->documents, document);
    return document;
}

void ms_inspect_page_show(MsInspectPage *self, MsDocument *document)
{
    guint position = count_documents(self);
    if (!g_list_store_find(self->documents, document, &position))
        g_list_store_append(self->documents, document);
    gtk_single_selection_set_selected(self->selection, position);
    gtk_stack_set_visible_child_name(self->sidebar_pages,
                                     ms_document_is_alone(document) ? "file" : "formats");
}

static void free_opening(gpointer opening)
{
    g_object_unref(((Opening *)opening)->source);
    g_free(opening);
}

static void read_next(MsInspectPage *self);

static void on_read(GObject *object, GAsyncResult *result, gpointer data)
{
    MsOpened *source = MS_OPENED(object);
    g_autoptr(GError) error = NULL;
    gboolean sound = ms_opened_load_finish(source, result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    MsInspectPage *self = data;
    Opening *opening = g_queue_peek_head(&self->openings);
    if (opening->fetched)
        opening->fetched(opening->owner, sound ? add_document(self, source) : NULL);
    else if (sound && opening->compare && current(self))
        ms_document_compare_with(current(self), source, &error);
    else if (sound)
        ms_inspect_page_show(self, add_document(self, source));
    if (error)
        ms_toast(GTK_WIDGET(self), "%s", error->message);
    else if (source->origin && source->origin->gathering == MS_GATHER_NONE)
        g_signal_emit_by_name(self, "opened", source->path);
    else if (source->origin)
        g_signal_emit_by_name(self, "gathered", source->origin);
    free_opening(g_queue_pop_head(&self->openings));
    read_next(self);
}

static void read_next(MsInspectPage *self)
{
    const Opening *opening = g_queue_peek_head(&self->openings);
    if (opening)
        ms_opened_load_async(opening->source, self->cancellable, on_read, self);
    refresh(self);
}

static void queue(MsInspectPage *self, Opening opening)
{
    g_queue_push_tail(&self->openings, g_memdup2(&opening, sizeof opening));
    if (self->openings.length == 1)
        read_next(self);
}

void ms_inspect_page_open(MsInspectPage *self, MsOpened *source, gboolean compare)
{
    queue(self, (Opening){source, compare});
}

void ms_inspect_page_fetch(MsInspectPage *self, MsOpened *source, MsFetchedFunc fetched, gpointer owner)
{
    queue(self, (Opening){source, FALSE, fetched, owner});
}

void ms_inspect_page_close_current(MsInspectPage *self)
{
    if (current(self))
        g_list_store_remove(self->documents, gtk_single_selection_get_selected(self->selection));
    on_selected(self);
}

void ms_inspect_page_step(MsInspectPage *self, int step)
{
    guint count = count_documents(self);
    if (count > 0)
        gtk_single_selection_set_selected(
            self->selection, (gtk_single_selection_get_selected(self->selection) + count + step) % count);
}

gboolean ms_inspect_page_get_request(MsInspectPage *self, MsRequest *request)
{
    MsDocument *document = current(self);
    gboolean known = document && ms_document_is_prepared(document) &&
                     document->columns[document->active].format &&
                     ms_listing_find(document->listing, document->columns[document->active]);
    if (known)
        *request = ms_listing_request(document->listing, document->columns[document->active]);
    return known;
}

void ms_inspect_page_show_request(MsInspectPage *self, const MsRequest *request)
{
    MsDocument *document = current(self);
    MsRecipe recipe = request->recipe;
    MsVariant variant = {request->target, g_steal_pointer(&recipe.encode.format)};
    recipe.write.container = NULL;
    recipe.choose = (MsChoosing){.kind = recipe.choose.kind, .bar = document->recipe.choose.bar};
    ms_document_set_recipe(document, &recipe);
    if (variant.format && !ms_document_is_alone(document))
        ms_document_show(document, variant);
}

gboolean ms_inspect_page_aim_drop(MsInspectPage *self, double x)
{
    GtkWidget *page = GTK_WIDGET(self), *invitation = ms_stage_get_invitation(self->stage);
    gboolean can_compare = current(self) && gtk_widget_get_mapped(page);
    double width = gtk_widget_get_width(page), border = width * (1 - COMPARE_ZONE), y;
    if (invitation)
        gtk_widget_translate_coordinates(invitation, page, 0, 0, &border, &y);
    gboolean compares = can_compare && x >= border;
    gtk_widget_set_visible(self->drop_zones, !isnan(x));
    gtk_widget_set_visible(self->compare_zone, can_compare);
    gtk_widget_set_size_request(self->compare_zone, (int)(width - border), -1);
    ms_set_style(self->open_zone, "aimed", !compares);
    ms_set_style(self->compare_zone, "aimed", compares);
    if (can_compare)
        gtk_label_set_label(self->compare_label,
                            ms_text(_("Compare with %s"), current(self)->source->name).text);
    return compares;
}

void ms_inspect_page_show_sidebar_page(MsInspectPage *self, const char *name)
{
    gtk_stack_set_visible_child_name(self->sidebar_pages, name);
}

static void on_devices_changed(MsInspectPage *self)
{
    ms_status_bar_show_device(self->status_bar, self->choice);
    for (guint i = 0; document_at(self, i); i++)
        ms_document_set_devices(document_at(self, i), self->choice->devices);
}

void ms_inspect_page_set_up(MsInspectPage *self, MsDeviceChoice *devices, GSettings *settings)
{
    static const char *const remembered[] = {"layout", "heat", "backdrop", "bilinear", "sidebar", "timeline"};
    MsView *view = self->inspection->view;
    self->choice = g_object_ref(devices);
    self->settings = g_object_ref(settings);
    ms_memory_migrate(settings);
    for (gsize i = 0; i < G_N_ELEMENTS(remembered); i++)
        g_settings_bind(settings, remembered[i], view, remembered[i], G_SETTINGS_BIND_DEFAULT);
    g_object_bind_property(view, "sidebar", self->sidebar, "visible", G_BINDING_SYNC_CREATE);
    g_signal_connect_object(devices, "changed", G_CALLBACK(on_devices_changed), self, G_CONNECT_SWAPPED);
    on_devices_changed(self);
    ms_inspect_add_actions(self);
    refresh(self);
}

static void ms_inspect_page_dispose(GObject *object)
{
    MsInspectPage *self = MS_INSPECT_PAGE(object);
    g_cancellable_cancel(self->cancellable);
    g_queue_clear_full(&self->openings, free_opening);
    g_signal_handlers_disconnect_by_data(self->selection, self);
    g_signal_handlers_disconnect_by_data(self->inspection, self);
    ms_inspection_set_document(self->inspection, NULL);
    G_OBJECT_CLASS(ms_inspect_page_parent_class)->dispose(object);
}

static void ms_inspect_page_finalize(GObject *object)
{
    MsInspectPage *self = MS_INSPECT_PAGE(object);
    g_clear_object(&self->selection);
    g_clear_object(&self->inspection);
    g_clear_object(&self->choice);
    g_clear_object(&self->settings);
    g_clear_object(&self->cancellable);
    G_OBJECT_CLASS(ms_inspect_page_parent_class)->finalize(object);
}

static void ms_inspect_page_class_init(MsInspectPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_inspect_page_dispose;
    G_OBJECT_CLASS(klass)->finalize = ms_inspect_page_finalize;
    g_signal_new("gathered", MS_TYPE_INSPECT_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("opened", MS_TYPE_INSPECT_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    const GType parts[] = {MS_TYPE_TOOLBAR,       MS_TYPE_ROLE_BAR,     MS_TYPE_STAGE,
                           MS_TYPE_FORMATS_PANEL, MS_TYPE_RECIPE_PANEL, MS_TYPE_PROBE_PANEL,
                           MS_TYPE_FILE_PANEL,    MS_TYPE_STATUS_BAR,   MS_TYPE_STEPS};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        g_type_ensure(parts[i]);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/inspect/page.ui");
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, states);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, sidebar_pages);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, filmstrip);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, sidebar);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, role_bar);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, trouble);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, reading);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, drop_zones);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, open_zone);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, compare_zone);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, trouble_label);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, reading_label);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, compare_label);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, thumbnails);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, stage);
    gtk_widget_class_bind_template_child(widget_class, MsInspectPage, status_bar);
}

static void ms_inspect_page_init(MsInspectPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->cancellable = g_cancellable_new();
    self->inspection = g_object_new(MS_TYPE_INSPECTION, NULL);
    self->documents = g_list_store_new(MS_TYPE_DOCUMENT);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->documents));
    ms_filmstrip_set_up(self->thumbnails, self->selection);
    g_signal_connect_swapped(self->selection, "notify::selected-item", G_CALLBACK(on_selected), self);
    g_signal_connect_swapped(self->inspection, "changed", G_CALLBACK(on_inspection_changed), self);
    ms_panels_bind(GTK_WIDGET(self), self->inspection);
}

MsInspection *ms_inspect_page_get_inspection(MsInspectPage *self)
{
    return self->inspection;
}

GSettings *ms_inspect_page_get_settings(MsInspectPage *self)
{
    return self->settings;
}

MsStage *ms_inspect_page_get_stage(MsInspectPage *self)
{
    return self->stage;
}
