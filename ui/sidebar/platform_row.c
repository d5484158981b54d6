#include "ui/sidebar/platform_row.h"

#include "ui/common/mends.h"

struct _MsPlatformRow {
    GtkListBoxRow parent_instance;
    GtkLabel *title, *reason, *warning;
    GtkWidget *trouble_box, *mends;
};

G_DEFINE_FINAL_TYPE(MsPlatformRow, ms_platform_row, GTK_TYPE_LIST_BOX_ROW)

static void keep_decibels_whole(GtkLabel *label)
{
    const char *text = gtk_label_get_text(label), *unit = strstr(text, " dB");
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    if (unit && unit != text) {
        PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
        whole->start_index = (guint)(unit - text) - 1;
        whole->end_index = (guint)(unit - text) + 3;
        pango_attr_list_insert(attributes, whole);
    }
    gtk_label_set_attributes(label, attributes);
}

void ms_platform_row_show(MsPlatformRow *self, const MsPlatform *platform)
{
    gboolean ranks = platform && platform->ranking;
    g_autofree char *reason = ranks ? ms_ranking_reason(platform->ranking) : NULL;
    g_autofree char *warning = platform ? ms_paragraphs(platform->notices, MS_NEEDS_ATTENTION) : NULL;
    MsText title = ms_text("%s", platform ? _(platform->target->label) : _("Other Formats"));
    if (ranks && ms_ranking_at(platform->ranking, 0)->shape.format->family == MS_FAMILY_BASIS)
        ms_text_add(&title, "%s", _("memory once transcoded"));
    gtk_label_set_label(self->title, title.text);
    ms_show_text(self->reason, ranks && !reason ? _("Trying formats…") : reason);
    keep_decibels_whole(self->reason);
    gtk_label_set_label(self->warning, warning);
    gtk_widget_set_visible(self->trouble_box, warning && *warning);
    GtkWidget *button = gtk_widget_get_first_child(self->mends);
    for (const MsMend *mend = ms_mends; platform && button;
         mend++, button = gtk_widget_get_next_sibling(button))
        gtk_widget_set_visible(button, ms_mend_applies(mend, platform->notices));
}

static void ms_platform_row_class_init(MsPlatformRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/platform_row.ui");
    gtk_widget_class_bind_template_child(widget_class, MsPlatformRow, title);
    gtk_widget_class_bind_template_child(widget_class, MsPlatformRow, reason);
    gtk_widget_class_bind_template_child(widget_class, MsPlatformRow, warning);
    gtk_widget_class_bind_template_child(widget_class, MsPlatformRow, trouble_box);
    gtk_widget_class_bind_template_child(widget_class, MsPlatformRow, mends);
}

static void ms_platform_row_init(MsPlatformRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (const MsMend *mend = ms_mends; mend->label; mend++)
        gtk_box_append(GTK_BOX(self->mends),
                       g_object_new(GTK_TYPE_BUTTON, "label", _(mend->label), "tooltip-text", _(mend->effect),
                                    "action-target", g_variant_new("(ss)", mend->key, mend->value),
                                    "action-name", "inspect.set", "focus-on-click", FALSE, NULL));
}
