#include "ui/model/document_private.h"

#include "core/base/error.h"
#include "core/target/suit.h"
#include "core/texture/choice.h"
#include "ui/common/devices.h"

G_DEFINE_FINAL_TYPE(MsDocument, ms_document, G_TYPE_OBJECT)

static void ms_document_finalize(GObject *object)
{
    MsDocument *self = MS_DOCUMENT(object);
    g_queue_clear_full(&self->outcomes, (GDestroyNotify)ms_outcome_free);
    g_clear_pointer(&self->preparing, ms_outcome_free);
    g_clear_pointer(&self->base, ms_prepared_unref);
    g_ptr_array_unref(self->attempts);
    g_ptr_array_unref(self->formats);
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
    self->formats = g_ptr_array_new();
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
    }
    return self;
}

void ms_document_set_devices(MsDocument *self, MsDevices *devices)
{
    ms_set_devices(&self->devices, devices);
    ms_document_outdate(self);
}

void ms_document_set_awake(MsDocument *self, gboolean awake)
{
    self->awake = awake;
    if (!awake)
        g_clear_pointer(&self->base, ms_prepared_unref);
    ms_document_schedule(self);
}

gboolean ms_document_is_alone(MsDocument *self)
{
    return self->rival == self->source && self->column_count == 1 && !self->columns[0];
}

gboolean ms_document_compare_with(MsDocument *self, MsOpened *other, GError **error)
{
    gboolean alone = ms_document_is_alone(self);
    MsOpened *original = alone ? other : self->source, *rival = alone ? self->source : other;
    MsShape ours = original->image->shape, theirs = rival->image->shape;
    ours = ms_prepared_shape(&self->recipe.prepare, &ours, ours.format);
    if (!ms_opened_is_texture(rival))
        theirs = ms_prepared_shape(&self->recipe.prepare, &theirs, theirs.format);
    if (ours.width != theirs.width || ours.height != theirs.height)
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("%s is %dx%d but %s is %dx%d; only pictures of one size can be compared"),
                       original->name, ours.width, ours.height, rival->name, theirs.width, theirs.height);
    if (alone) {
        watch(self, &self->source, other);
        ms_document_outdate(self);
        return TRUE;
    }
    watch(self, &self->rival, other);
    self->columns[0] = NULL;
    self->column_count = 1;
    self->active = 0;
    ms_document_forget_rival(self);
    return TRUE;
}

void ms_document_set_recipe(MsDocument *self, const MsRecipe *recipe)
{
    if (ms_recipe_equal(recipe, &self->recipe))
        return;
    self->recipe = *recipe;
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

static void list_format(MsDocument *self, const MsFormat *format)
{
    if (format && !g_ptr_array_find(self->formats, format, NULL))
        g_ptr_array_add(self->formats, (gpointer)format);
}

void ms_document_suit_formats(MsDocument *self)
{
    g_ptr_array_unref(self->formats);
    self->formats = ms_suitable_formats(&self->base->analysis);
    const MsFormat *usual[2] = {0};
    memcpy(usual, self->formats->pdata, sizeof *usual * MIN(self->formats->len, 2));
    if (memcmp(usual, self->usual, sizeof usual) != 0 && ms_document_find_column(self, NULL) < 0) {
        memcpy(self->columns, usual, sizeof usual);
        self->column_count = (int)MIN(self->formats->len, 2);
        self->active = 0;
    }
    memcpy(self->usual, usual, sizeof usual);
    for (int column = 0; column < self->column_count; column++)
        list_format(self, self->columns[column]);
}

const MsFormat *ms_document_recommend(MsDocument *self, double psnr)
{
    g_autoptr(GArray) contenders = g_array_new(FALSE, FALSE, sizeof(MsContender));
    for (guint i = 0; i < self->formats->len; i++) {
        const MsOutcome *outcome = ms_document_get_outcome(self, self->formats->pdata[i]);
        const MsCandidate *made = outcome ? outcome->candidate : NULL;
        if (!made || !(made->metrics.score > 0) || !ms_format_keeps(made->shape.format, &made->analysis))
            continue;
        guint place = contenders->len;
        while (place > 0 && ms_shape_size(&g_array_index(contenders, MsContender, place - 1).shape) >
                                ms_shape_size(&made->shape))
            place--;
        g_array_insert_vals(contenders, place,
                            &(MsContender){.shape = made->shape, .score = made->metrics.score}, 1);
    }
    MsRanking ranking = {.request.min_psnr = psnr, .bar.score = psnr, .contenders = contenders};
    return contenders->len > 0 && self->base ? ms_ranking_verdict(&ranking).contender->shape.format : NULL;
}

int ms_document_find_column(MsDocument *self, const MsFormat *format)
{
    for (int column = 0; column < self->column_count; column++)
        if (self->columns[column] == format)
            return column;
    return -1;
}

void ms_document_set_column(MsDocument *self, int column, const MsFormat *format)
{
    g_return_if_fail(column <= self->column_count && column < MS_MAX_COLUMNS);
    int before = ms_document_find_column(self, format);
    if (before >= 0 && column == self->column_count)
        column = before;
    else if (before >= 0)
        self->columns[before] = self->columns[column];
    self->columns[column] = format;
    self->column_count = MAX(self->column_count, column + 1);
    list_format(self, format);
    ms_document_set_active(self, column);
}

void ms_document_remove_column(MsDocument *self, int column)
{
    g_return_if_fail(column < self->column_count && self->column_count > 1);
    self->column_count--;
    memmove(self->columns + column, self->columns + column + 1,
            sizeof *self->columns * (self->column_count - column));
    ms_document_set_active(self, MAX(self->active - (self->active >= column), 0));
}

void ms_document_set_active(MsDocument *self, int column)
{
    self->active = MAX(MIN(column, self->column_count - 1), 0);
    ms_document_schedule(self);
}

void ms_document_show_format(MsDocument *self, const MsFormat *format)
{
    int column = ms_document_find_column(self, format);
    /* The compared file keeps its place: the format is meant to be judged against it. */
    if (column < 0 && self->column_count > 0 && !self->columns[self->active])
        column = self->column_count == 1 ? 1 : (self->active + 1) % self->column_count;
    ms_document_set_column(self, column < 0 ? self->active : column, format);
}
