#include "ui/sidebar/file_panel.h"

#include "ui/sidebar/faults.h"

struct _MsFilePanel {
    MsPanel parent_instance;
    GtkWidget *rival_group, *levels_group;
    GtkLabel *rival_name, *rival_problems, *source_name, *source_problems;
    MsFaults *rival_faults, *source_faults;
    GtkGrid *rival_facts, *source_facts, *levels;
};

G_DEFINE_FINAL_TYPE(MsFilePanel, ms_file_panel, MS_TYPE_PANEL)

static MsText describe_size(const MsShape *shape)
{
    MsText text = shape->depth > 1 ? ms_text("%d × %d × %d", shape->width, shape->height, shape->depth)
                                   : ms_text("%d × %d", shape->width, shape->height);
    if (shape->faces == 6)
        ms_text_add(&text, "%s", _("cubemap"));
    if (shape->layers > 1)
        ms_text_add(&text, g_dngettext(GETTEXT_PACKAGE, "%d layer", "%d layers", (gulong)shape->layers),
                    shape->layers);
    return text;
}

static char *sentences_of(const MsImage *image, const MsOutcome *outcome)
{
    g_autoptr(GArray) notices = ms_image_notices(image);
    if (outcome && outcome->candidate)
        ms_tell_all(notices, outcome->candidate->notices);
    return ms_paragraphs(notices, MS_FOR_INFORMATION);
}

static void show_file(MsOpened *source, GtkLabel *name, GtkGrid *facts, GtkLabel *problems,
                      const MsOutcome *outcome)
{
    const MsImage *image = source->image;
    int row = 0;
    gtk_label_set_label(name, source->name);
    ms_table_set_row(facts, row++, _("Type"), image->type ? image->type : "", NULL);
    ms_table_set_row(facts, row++, _("Size"), describe_size(&image->shape).text, NULL);
    for (guint i = 0; i < image->facts->len; i++) {
        const MsFact *fact = image->facts->pdata[i];
        g_autofree char *label = g_utf8_make_valid(fact->label, -1),
                        *value = g_utf8_make_valid(fact->value, -1);
        ms_table_set_row(facts, row++, label, value, NULL);
    }
    ms_table_truncate(facts, row);
    g_autofree char *sentences = sentences_of(image, outcome);
    ms_show_text(problems, sentences);
}

static void show_levels(MsFilePanel *self, const MsScene *scene)
{
    gboolean has_alpha = scene->analysis.alpha != MS_ALPHA_OPAQUE;
    gtk_widget_set_visible(self->levels_group, has_alpha);
    if (!has_alpha)
        return;
    ms_table_set_row(self->levels, 0, "", scene->alone ? "" : _("Original"),
                     scene->alone ? "" : ms_scene_name(scene, scene->active), NULL);
    for (int level = 0; level < scene->shape.levels; level++) {
        MsText name = ms_text(_("Mip %d"), level);
        ms_text_add(&name, "%d × %d", ms_level_side(scene->shape.width, level),
                    ms_level_side(scene->shape.height, level));
        ms_table_set_row(self->levels, level + 1, name.text,
                         scene->alone ? ""
                                      : ms_text_percent(ms_scene_coverage(scene, MS_ORIGINAL, level)).text,
                         ms_text_percent(ms_scene_coverage(scene, scene->active, level)).text, NULL);
    }
    ms_table_truncate(self->levels, scene->shape.levels + 1);
}

static void ms_file_panel_refresh(MsPanel *panel, const MsScene *scene)
{
    MsFilePanel *self = MS_FILE_PANEL(panel);
    MsOpened *source = scene->document->source, *rival = scene->document->rival;
    const MsOutcome *outcome = ms_scene_outcome(scene, scene->active);
    gtk_widget_set_visible(self->rival_group, rival && rival != source);
    if (rival && rival != source)
        show_file(rival, self->rival_name, self->rival_facts, self->rival_problems, NULL);
    show_file(source, self->source_name, self->source_facts, self->source_problems, outcome);
    ms_faults_show(self->rival_faults, scene->document, rival != source ? rival : NULL);
    ms_faults_show(self->source_faults, scene->document, source);
    show_levels(self, scene);
}

static void ms_file_panel_class_init(MsFilePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->refresh = ms_file_panel_refresh;
    g_type_ensure(MS_TYPE_FAULTS);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/file_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, rival_group);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, levels_group);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, rival_name);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, rival_problems);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, source_name);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, source_problems);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, rival_facts);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, source_facts);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, rival_faults);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, source_faults);
    gtk_widget_class_bind_template_child(widget_class, MsFilePanel, levels);
}

static void ms_file_panel_init(MsFilePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
