#include "ui/stage/role_bar.h"

#include "core/texture/sampling.h"

struct _MsRoleBar {
    MsPanel parent_instance;
    GtkWidget *alpha_group, *cutout_group, *normal_group, *hdr_group, *cube_group, *layer_group, *depth_group;
    GtkWidget *blend_mask, *cross, *fold;
    GtkDropDown *backdrop, *face;
    GtkAdjustment *cutoff, *exposure, *layer, *depth;
    GtkToggleButton *invert_green, *prefilter;
    GtkLabel *coverage, *cutoff_label, *exposure_label;
};

G_DEFINE_FINAL_TYPE(MsRoleBar, ms_role_bar, MS_TYPE_PANEL)

static gboolean has_alpha(const MsScene *scene)
{
    return scene->analysis.alpha != MS_ALPHA_OPAQUE;
}

static gboolean is_sky_to_fold(const MsScene *scene)
{
    const MsOpened *source = scene->document->source;
    return source->origin && source->origin->gathering == MS_GATHER_NONE &&
           ms_is_flat_sky(&(MsSource){source->image, source->name});
}

gboolean ms_role_bar_is_needed(const MsScene *scene)
{
    return has_alpha(scene) || is_sky_to_fold(scene) || scene->analysis.role == MS_ROLE_CUTOUT ||
           scene->analysis.role == MS_ROLE_NORMAL || scene->shape.format->sample == MS_SAMPLE_F32 ||
           ms_shape_slices(&scene->shape, 0) > 1;
}

static MsText coverage_of(const MsScene *scene, int column)
{
    return ms_text_percent(ms_scene_coverage(scene, column, scene->place.level));
}

static void limit(GtkAdjustment *adjustment, int count)
{
    gtk_adjustment_set_upper(adjustment, count - 1);
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment));
}

static void ms_role_bar_refresh(MsPanel *panel, const MsScene *scene)
{
    MsRoleBar *self = MS_ROLE_BAR(panel);
    const MsRecipe *recipe = &scene->document->recipe;
    gtk_widget_set_visible(self->alpha_group, has_alpha(scene));
    gtk_widget_set_visible(self->blend_mask, !scene->analysis.alpha_is_opacity);
    gtk_widget_set_sensitive(GTK_WIDGET(self->backdrop),
                             scene->analysis.alpha_is_opacity || scene->options->blend_mask);
    gtk_widget_set_visible(self->cutout_group, scene->analysis.role == MS_ROLE_CUTOUT);
    gtk_widget_set_visible(self->normal_group, scene->analysis.role == MS_ROLE_NORMAL);
    gtk_widget_set_visible(self->hdr_group, scene->shape.format->sample == MS_SAMPLE_F32);
    gtk_widget_set_visible(self->cube_group, scene->shape.faces == 6);
    gtk_widget_set_visible(self->layer_group, scene->shape.layers > 1);
    gtk_widget_set_visible(self->depth_group, scene->shape.depth > 1);
    gtk_widget_set_visible(GTK_WIDGET(self->invert_green), !scene->alone);
    gtk_widget_set_visible(self->fold, is_sky_to_fold(scene));
    gtk_widget_set_visible(GTK_WIDGET(self->prefilter), !scene->alone);
    gtk_toggle_button_set_active(self->prefilter, recipe->prepare.prefilter);
    gtk_widget_set_sensitive(self->cross, !scene->camera.inside);
    gtk_widget_set_sensitive(GTK_WIDGET(self->face), !scene->place.cross);
    limit(self->layer, scene->shape.layers);
    limit(self->depth, scene->shape.depth);
    gtk_adjustment_set_value(self->cutoff, recipe->prepare.alpha_cutoff);
    gtk_toggle_button_set_active(self->invert_green, (recipe->prepare.invert & MS_GREEN) != 0);
    gtk_label_set_label(self->cutoff_label, ms_text_number(recipe->prepare.alpha_cutoff, 2).text);
    gtk_label_set_label(self->exposure_label, ms_text(_("%+.1f stops"), scene->options->exposure).text);
    MsText coverage = scene->alone ? ms_text(_("Coverage %s"), coverage_of(scene, 0).text)
                                   : ms_text(_("Coverage %s → %s"), coverage_of(scene, MS_ORIGINAL).text,
                                             coverage_of(scene, scene->active).text);
    gtk_label_set_label(self->coverage, coverage.text);
}

static void on_recipe_edited(MsRoleBar *self)
{
    if (ms_panel_is_refreshing(self))
        return;
    MsDocument *document = ms_panel_get_scene(self)->document;
    MsRecipe recipe = document->recipe;
    recipe.prepare.alpha_cutoff = round(100 * gtk_adjustment_get_value(self->cutoff)) / 100;
    recipe.prepare.invert = (recipe.prepare.invert & ~MS_GREEN) |
                            (gtk_toggle_button_get_active(self->invert_green) ? MS_GREEN : 0);
    recipe.prepare.prefilter = gtk_toggle_button_get_active(self->prefilter);
    ms_document_set_recipe(document, &recipe);
}

static void ms_role_bar_bind(MsPanel *panel, MsView *view)
{
    MsRoleBar *self = MS_ROLE_BAR(panel);
    ms_bind_option(view, "backdrop", self->backdrop);
    ms_bind_option(view, "exposure", self->exposure);
    ms_bind_option(view, "face", self->face);
    ms_bind_option(view, "layer", self->layer);
    ms_bind_option(view, "depth", self->depth);
}

static void ms_role_bar_class_init(MsRoleBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->bind = ms_role_bar_bind;
    MS_PANEL_CLASS(klass)->refresh = ms_role_bar_refresh;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/stage/role_bar.ui");
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, alpha_group);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, cutout_group);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, normal_group);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, hdr_group);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, cube_group);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, layer_group);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, depth_group);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, backdrop);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, face);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, cutoff);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, exposure);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, layer);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, depth);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, invert_green);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, coverage);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, cutoff_label);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, exposure_label);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, blend_mask);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, cross);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, fold);
    gtk_widget_class_bind_template_child(widget_class, MsRoleBar, prefilter);
    gtk_widget_class_bind_template_callback(widget_class, on_recipe_edited);
}

static void ms_role_bar_init(MsRoleBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
