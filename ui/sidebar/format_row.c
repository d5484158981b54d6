#include "ui/sidebar/format_row.h"

struct _MsFormatRow {
    GtkListBoxRow parent_instance;
    GtkLabel *key, *name, *memory, *psnr, *ssim, *time;
    GtkWidget *star, *progress;
};

G_DEFINE_FINAL_TYPE(MsFormatRow, ms_format_row, GTK_TYPE_LIST_BOX_ROW)

static void ms_format_row_class_init(MsFormatRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/format_row.ui");
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, key);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, name);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, memory);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, psnr);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, ssim);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, time);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, star);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, progress);
}

static void ms_format_row_init(MsFormatRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static char *remark_on(const MsOutcome *outcome, gboolean recommended)
{
    if (outcome && outcome->error)
        return g_strdup(outcome->error);
    const GArray *notices = outcome ? outcome->candidate->notices : NULL;
    const MsNotice *last =
        notices && notices->len ? &g_array_index(notices, MsNotice, notices->len - 1) : NULL;
    if (last)
        return ms_with_way_out(last->text, last->kind, ms_window_ways_out);
    return g_strdup(recommended ? _("Recommended: the smallest that reaches the target, or else the best")
                                : NULL);
}

void ms_format_row_show(MsFormatRow *self, const MsScene *scene, guint position, const MsFormat *recommended)
{
    const MsFormat *format = scene->document->formats->pdata[position];
    const MsOutcome *outcome = ms_document_get_outcome(scene->document, format);
    gboolean measured = outcome && !outcome->error;
    gboolean interim = measured && outcome->recipe.encode.quality != scene->document->recipe.encode.quality;
    double progress = ms_document_get_progress(scene->document, format);
    int column = ms_document_find_column(scene->document, format);
    MsShape shape = scene->document->base->picture->shape;
    shape.format = format;

    gtk_label_set_label(self->key, position < 9 ? ms_text("%u", position + 1).text : "");
    gtk_label_set_label(self->name, format->label);
    gtk_label_set_label(self->memory, ms_text_bytes(ms_shape_size(&shape)).text);
    gtk_label_set_label(self->psnr, ms_text_number(ms_outcome_metrics(outcome)->score, 2).text);
    gtk_label_set_label(self->ssim, ms_text_number(ms_outcome_metrics(outcome)->ssim, 3).text);
    gtk_label_set_label(self->time, progress >= 0 ? ms_text(_("%.0f%%"), 100 * progress).text
                                    : interim     ? ms_quality_label(outcome->recipe.encode.quality)
                                    : measured    ? ms_text_seconds(outcome->seconds).text
                                    : outcome     ? _("Failed")
                                                  : "–");
    gtk_widget_set_visible(self->star, format == recommended);
    gtk_widget_set_opacity(self->progress, progress >= 0);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), MAX(progress, 0));
    g_autofree char *remark = remark_on(outcome, format == recommended);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), remark);
    gtk_widget_set_name(GTK_WIDGET(self), format->name);
    ms_set_style(self->psnr, "dim-label", interim);
    ms_set_style(self, "on-view", column >= 0);
    ms_set_style(self, "active", column == scene->active);
}
