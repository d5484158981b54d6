#include "ui/batch/handover.h"

#include "core/base/error.h"
#include "core/preset/override.h"

struct _MsHandover {
    GtkButton parent_instance;
    MsLibrary *library;
    MsInspectPage *inspect;
    MsBatchRow *arriving; /* until Inspect has opened it */

    GPtrArray *rows; /* those of the source below, in that plan */
    char *path;
    MsBatch *batch;
};

G_DEFINE_FINAL_TYPE(MsHandover, ms_handover, GTK_TYPE_BUTTON)

static MsDocument *document_of(MsHandover *self)
{
    return ms_inspect_page_get_inspection(self->inspect)->scene.document;
}

static void find_rows(MsHandover *self)
{
    const char *path = document_of(self) ? document_of(self)->source->path : NULL;
    MsBatch *batch = self->library->batch;
    if (g_strcmp0(path, self->path) == 0 && batch == self->batch)
        return;
    g_free(self->path);
    g_clear_pointer(&self->batch, ms_batch_unref);
    self->path = g_strdup(path);
    self->batch = batch ? ms_batch_ref(batch) : NULL;
    g_ptr_array_set_size(self->rows, 0);
    for (guint i = 0; path && batch && i < ms_batch_items(batch)->len; i++) {
        const MsItem *item = ms_batch_items(batch)->pdata[i];
        if (g_str_equal(item->input->path, path))
            g_ptr_array_add(self->rows, g_object_ref(ms_library_row_of(self->library, item)));
    }
}

/* That of the column's own target, or else the first that loads its format; or NULL. */
static MsBatchRow *row_for(MsHandover *self, MsRequest *request)
{
    MsBatchRow *found = NULL;
    gboolean chosen = self->rows->len > 0 && ms_inspect_page_get_request(self->inspect, request) &&
                      request->recipe.encode.format;
    for (guint i = 0; chosen && i < self->rows->len; i++) {
        MsBatchRow *row = self->rows->pdata[i];
        if ((!found || row->content.item->target == request->target) &&
            ms_report_could_take(&row->content, request->recipe.encode.format))
            found = row;
    }
    return found;
}

static void show_row(MsHandover *self, const MsReportRow *row)
{
    MsRequest request = row->item->settings.request;
    MsRecipe shipped = ms_report_recipe(row);
    request.recipe.encode.rdo = shipped.encode.rdo;
    request.recipe.encode.format = shipped.encode.format;
    request.recipe.prepare.no_mips |= !shipped.write.container->mips;
    ms_inspect_page_show_request(self->inspect, &request);
    if (row->status->option.halvings > 0 && !ms_document_is_alone(document_of(self)))
        ms_document_show(document_of(self),
                         (MsVariant){request.target, shipped.encode.format, row->status->option.halvings});
}

static void refresh(MsHandover *self)
{
    find_rows(self);
    if (self->arriving && g_strcmp0(self->path, self->arriving->content.item->input->path) == 0) {
        g_autoptr(MsBatchRow) row = g_steal_pointer(&self->arriving);
        show_row(self, &row->content);
    }
    gtk_widget_set_visible(GTK_WIDGET(self), self->rows->len > 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self), row_for(self, &(MsRequest){0}) != NULL);
}

void ms_handover_inspect(MsHandover *self, MsBatchRow *row)
{
    g_set_object(&self->arriving, row);
    gtk_widget_activate_action(GTK_WIDGET(self->inspect), "win.page", "s", "inspect");
    ms_inspect_page_open(self->inspect, ms_opened_new_for_origin(row->content.item->input->origin), FALSE);
    refresh(self);
}

static void ms_handover_clicked(GtkButton *button)
{
    MsHandover *self = MS_HANDOVER(button);
    MsRequest chosen = {0};
    MsBatchRow *row = row_for(self, &chosen);
    if (!row)
        return;
    const MsItem *item = row->content.item;
    MsPreset *preset = ms_project_preset(self->library->project);
    MsRecipe has = ms_preset_settings(preset, item->target, item->input->name).request.recipe;
    /* These are the library's to say. */
    chosen.recipe.write = has.write;
    chosen.recipe.choose.pick = has.choose.pick;
    chosen.recipe.choose.bar = has.choose.bar;
    ms_override_recipe(preset, item->input->name, item->target, &has, &chosen.recipe);
    ms_library_commit_overrides(self->library);
    g_signal_emit_by_name(self, "returned", row);
}

static void ms_handover_finalize(GObject *object)
{
    MsHandover *self = MS_HANDOVER(object);
    g_clear_object(&self->arriving);
    g_ptr_array_unref(self->rows);
    g_free(self->path);
    g_clear_pointer(&self->batch, ms_batch_unref);
    g_object_unref(self->library);
    G_OBJECT_CLASS(ms_handover_parent_class)->finalize(object);
}

static void ms_handover_class_init(MsHandoverClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_handover_finalize;
    GTK_BUTTON_CLASS(klass)->clicked = ms_handover_clicked;
    g_signal_new("returned", MS_TYPE_HANDOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 MS_TYPE_BATCH_ROW);
}

static void ms_handover_init(MsHandover *self)
{
    self->rows = g_ptr_array_new_with_free_func(g_object_unref);
}

MsHandover *ms_handover_new(MsLibrary *library, MsInspectPage *inspect)
{
    MsHandover *self =
        g_object_new(MS_TYPE_HANDOVER, "name", "use_in_batch", "label", _("_Use in Batch"), "use-underline",
                     TRUE, "visible", FALSE, "tooltip-text",
                     _("Give its row the highlighted format and size, and these settings"), NULL);
    self->library = g_object_ref(library);
    self->inspect = inspect;
    g_signal_connect_object(library, "progressed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(ms_inspect_page_get_inspection(inspect), "changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    return self;
}
