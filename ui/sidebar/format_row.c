#include "ui/sidebar/format_row.h"

struct _MsFormatRow {
    GtkListBoxRow parent_instance;
    GtkLabel *key, *name, *memory, *download, *score;
    GtkWidget *star, *progress;
    guint position;
};

G_DEFINE_FINAL_TYPE(MsFormatRow, ms_format_row, GTK_TYPE_LIST_BOX_ROW)

static void ms_format_row_class_init(MsFormatRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/format_row.ui");
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, key);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, name);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, memory);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, download);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, score);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, star);
    gtk_widget_class_bind_template_child(widget_class, MsFormatRow, progress);
}

static void ms_format_row_init(MsFormatRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

MsFormatRow *ms_format_row_new(GtkSizeGroup *const widths[MS_FIGURE_COUNT])
{
    MsFormatRow *self = g_object_new(MS_TYPE_FORMAT_ROW, NULL);
    GtkLabel *figures[MS_FIGURE_COUNT] = {self->memory, self->download, self->score};
    for (int i = 0; i < MS_FIGURE_COUNT; i++)
        gtk_size_group_add_widget(widths[i], GTK_WIDGET(figures[i]));
    return self;
}

guint ms_format_row_get_position(MsFormatRow *self)
{
    return self->position;
}

/* What the row has no room for, a line each. */
static char *remarks_on(const MsContender *contender, const MsOutcome *outcome)
{
    g_autoptr(GArray) remarks = ms_notices_new();
    if (outcome && outcome->error)
        return ms_sentence(outcome->error);
    if (outcome && !outcome->candidate->copied)
        ms_tell(remarks, MS_NOTICE_REMARK, _("Encoding took %s."), ms_text_seconds(outcome->seconds).text);
    if (contender->shape.format->family == MS_FAMILY_BASIS)
        ms_tell(remarks, MS_NOTICE_REMARK, "%s", _("Its memory is what it takes once transcoded."));
    if (contender->standing == MS_LISTED_ONLY)
        ms_tell(remarks, MS_NOTICE_REMARK, "%s",
                _("It does not suit such a texture, so it gets no star whatever its score."));
    if (contender->objection)
        ms_tell(remarks, MS_NOTICE_REMARK, "%s", contender->objection);
    if (outcome)
        ms_tell_all(remarks, outcome->candidate->notices);
    return remarks->len ? ms_paragraphs(remarks, MS_FOR_INFORMATION) : NULL;
}

void ms_format_row_show(MsFormatRow *self, const MsScene *scene, guint position)
{
    MsDocument *document = scene->document;
    MsVariant variant = g_array_index(document->listing->rows, MsVariant, position);
    const MsContender *contender = ms_listing_find(document->listing, variant);
    const MsOutcome *outcome = ms_document_get_outcome(document, variant);
    gboolean measured = outcome && !outcome->error;
    gboolean stands_in = measured && ms_document_is_stand_in(document, variant, outcome);
    gboolean starred = ms_document_is_starred(document, variant);
    double progress = ms_document_get_progress(document, variant);
    int column = ms_document_find_column(document, variant);

    self->position = position;
    gtk_label_set_label(self->key, position < 9 ? ms_text("%u", position + 1).text : "");
    gtk_label_set_label(self->name, ms_variant_name(variant));
    gtk_label_set_label(self->memory, ms_text_bytes(ms_shape_size(&contender->shape)).text);
    gtk_label_set_label(self->download, outcome && outcome->error      ? _("Failed")
                                        : outcome && outcome->download ? ms_text_bytes(outcome->download).text
                                                                       : "–");
    gtk_label_set_label(self->score, ms_text_score(ms_outcome_score(outcome)).text);
    gtk_widget_set_visible(self->star, starred);
    gtk_widget_set_opacity(self->progress, progress >= 0);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), MAX(progress, 0));
    g_autofree char *remarks = remarks_on(contender, outcome);
    if (g_strcmp0(remarks, gtk_widget_get_tooltip_text(GTK_WIDGET(self))) != 0)
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), remarks);
    gtk_widget_set_name(GTK_WIDGET(self), variant.halvings ? ms_variant_name(variant) : variant.format->name);
    MsText spoken = ms_text(starred ? _("%s, recommended: memory %s, download %s, score %s")
                                    : _("%s: memory %s, download %s, score %s"),
                            ms_variant_name(variant), gtk_label_get_label(self->memory),
                            gtk_label_get_label(self->download), gtk_label_get_label(self->score));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken.text, -1);
    ms_set_style(self->download, "dim-label", stands_in);
    ms_set_style(self->score, "dim-label", stands_in);
    ms_set_style(self, "unfit", contender->standing == MS_LISTED_ONLY);
    ms_set_style(self, "on-view", column >= 0);
    ms_set_style(self, "active", column == scene->active);
}
