#include "ui/model/document_private.h"

#include "core/base/error.h"
#include "core/texture/beside.h"
#include "core/texture/compare.h"
#include "ui/common/devices.h"

G_DEFINE_FINAL_TYPE(MsDocument, ms_document, G_TYPE_OBJECT)

static void ms_document_finalize(GObject *object)
{
    MsDocument *self = MS_DOCUMENT(object);
    g_queue_clear_full(&self->outcomes, (GDestroyNotify)ms_outcome_free);
    g_clear_pointer(&self->preparing, ms_outcome_free);
    g_clear_pointer(&self->base, ms_prepared_unref);
    g_ptr_array_unref(self->attempts);
    g_clear_pointer(&self->listing, ms_listing_free);
    g_clear_object(&self->source);
    g_clear_object(&self->rival);
    ms_set_devices(&self->devices, NULL);
    G_OBJECT_CLASS(ms_document_parent_class)->finalize(object);
}

static void ms_document_class_init(MsDocumentClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_document_finalize;
    g_signal_new("changed", MS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ms_document_init(MsDocument *self)
{
    self->recipe = MS_RECIPE_DEFAULT;
    self->attempts = g_ptr_array_new();
}

static void on_reloaded(MsDocument *self, MsOpened *source)
{
    if (source == self->source)
        ms_document_outdate(self);
    else if (source == self->rival)
        ms_document_forget_rival(self);
}

static void watch(MsDocument *self, MsOpened **slot, MsOpened *source)
{
    g_set_object(slot, source);
    g_signal_connect_object(source, "reloaded", G_CALLBACK(on_reloaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(source, "changed", G_CALLBACK(ms_document_schedule), self, G_CONNECT_SWAPPED);
}

MsDocument *ms_document_new(MsOpened *source, MsDevices *devices)
{
    MsDocument *self = g_object_new(MS_TYPE_DOCUMENT, NULL);
    watch(self, &self->source, source);
    ms_set_devices(&self->devices, devices);
    if (ms_opened_is_texture(source)) {
        self->rival = g_object_ref(source);
        self->column_count = 1;
        self->pinned[0] = TRUE;
    }
    return self;
}

void ms_document_set_devices(MsDocument *self, MsDevices *devices)
{
    ms_set_devices(&self->devices, devices);
    ms_document_outdate(self);
}

static int awake_documents;

int ms_count_awake_documents(void)
{
    return awake_documents;
}

void ms_document_set_awake(MsDocument *self, gboolean awake)
{
    awake_documents -= self->wakers > 0;
    self->wakers += awake ? 1 : -1;
    awake_documents += self->wakers > 0;
    if (self->wakers == 0)
        g_clear_pointer(&self->base, ms_prepared_unref);
    ms_document_schedule(self);
}

gboolean ms_document_is_alone(MsDocument *self)
{
    return self->rival == self->source && self->column_count == 1 && !self->columns[0].format;
}

gboolean ms_document_compare_with(MsDocument *self, MsOpened *other, GError **error)
{
    gboolean alone = ms_document_is_alone(self);
    MsOpened *original = alone ? other : self->source, *rival = alone ? self->source : other;
    MsShape ours = original->image->shape, theirs = rival->image->shape;
    MsPreparing preparing = ms_original_preparing(&self->recipe.prepare, &ours);
    ours = ms_prepared_shape(&preparing, &ours, ours.format);
    if (!ms_opened_is_texture(rival))
        theirs = ms_prepared_shape(&preparing, &theirs, theirs.format);
    if (!ms_check_comparable(&ours, &theirs, error)) {
        g_prefix_error(error, _("%s and %s: "), original->name, rival->name);
        return FALSE;
    }
    if (alone) {
        watch(self, &self->source, other);
        ms_document_outdate(self);
        return TRUE;
    }
    watch(self, &self->rival, other);
    self->columns[0] = MS_COMPARED_FILE;
    self->pinned[0] = TRUE;
    self->column_count = 1;
    self->active = 0;
    ms_document_forget_rival(self);
    return TRUE;
}

void ms_document_set_recipe(MsDocument *self, const MsRecipe *recipe)
{
    if (ms_recipe_equal(recipe, &self->recipe))
        return;
    /* A format must not change under the hand that trades its quality for size. */
    for (int column = 0; recipe->encode.rdo != self->recipe.encode.rdo && column < self->column_count;
         column++)
        self->pinned[column] = TRUE;
    self->recipe = *recipe;
    ms_opened_set_max_size(self->source, recipe->prepare.max_size);
    ms_document_relist(self);
    ms_document_schedule(self);
}

const char *ms_document_get_trouble(MsDocument *self)
{
    if (self->source->trouble)
        return self->source->trouble;
    if (self->rival && self->rival->trouble)
        return self->rival->trouble;
    return self->preparing ? self->preparing->error : NULL;
}

void ms_document_set_plotted(MsDocument *self, gboolean plotted)
{
    self->plotted = plotted;
    ms_document_schedule(self);
}
