#include "ui/stage/column_header.h"

struct _MsColumnHeader {
    MsPanel parent_instance;
    int column;
    GtkWidget *chooser, *add, *remove, *progress;
    GtkLabel *name, *title, *badge, *figures;
};

G_DEFINE_FINAL_TYPE(MsColumnHeader, ms_column_header, MS_TYPE_PANEL)

static void add_choice(GMenu *menu, int column, const char *label, const char *name)
{
    g_autofree char *escaped = ms_escape_mnemonics(label);
    g_autoptr(GMenuItem) item = g_menu_item_new(escaped, NULL);
    g_menu_item_set_action_and_target(item, "inspect.set-column", "(is)", column, name);
    g_menu_append_item(menu, item);
}

static void fill_menu(GtkMenuButton *button, gpointer data)
{
    MsColumnHeader *self = data;
    const MsScene *scene = ms_panel_get_scene(self);
    int column = GTK_WIDGET(button) == self->add ? scene->column_count : self->column;
    GPtrArray *listed = (GPtrArray *)scene->document->formats;
    MsOpened *rival = scene->document->rival;
    g_autoptr(GMenu) menu = g_menu_new(), rest = g_menu_new();
    if (rival)
        add_choice(menu, column, rival->name, "");
    for (guint i = 0; i < listed->len; i++)
        if (column < scene->column_count || ms_document_find_column(scene->document, listed->pdata[i]) < 0)
            add_choice(menu, column, ((const MsFormat *)listed->pdata[i])->label,
                       ((const MsFormat *)listed->pdata[i])->name);
    const char *const families[] = {[MS_FAMILY_PACKED] = _("Other Uncompressed Formats"),
                                    [MS_FAMILY_BC] = _("Other BC Formats"),
                                    [MS_FAMILY_ETC] = _("Other ETC Formats"),
                                    [MS_FAMILY_ASTC] = _("Other ASTC Formats")};
    for (MsFamily family = MS_FAMILY_PLAIN; family <= MS_FAMILY_ASTC; family++) {
        g_autoptr(GMenu) others = g_menu_new();
        for (const MsFormat *format = ms_formats; format->name; format++)
            if (format->family == family && !(format->flags & MS_FORMAT_READ_ONLY) &&
                !g_ptr_array_find(listed, format, NULL) &&
                (family != MS_FAMILY_ASTC || (format->sample == MS_SAMPLE_F32) == scene->analysis.hdr))
                add_choice(families[family] ? others : rest, column, format->label, format->name);
        if (families[family])
            g_menu_append_submenu(rest, families[family], G_MENU_MODEL(others));
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(rest));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* A texture is told of as its file has it, and a picture as it was prepared. */
static MsShape original_shape(const MsScene *scene)
{
    MsOpened *source = scene->document->source;
    return ms_opened_is_texture(source) ? ms_image_stored_shape(source->image) : scene->shape;
}

static MsText describe_level(const MsScene *scene)
{
    const MsShape *shape = &scene->shape;
    MsText text = ms_text("%d × %d", ms_level_side(shape->width, scene->place.level),
                          ms_level_side(shape->height, scene->place.level));
    MsShape original = original_shape(scene);
    ms_text_add(&text, "%s", ms_text_bytes(ms_shape_size(&original)).text);
    return text;
}

static MsText describe_outcome(const MsScene *scene, int column)
{
    const MsOutcome *outcome = ms_scene_outcome(scene, column);
    const MsMetrics *metrics = ms_scene_metrics(scene, column);
    MsText text = {""};
    if (scene->alone) {
        text = describe_level(scene);
        ms_text_add(&text, "%s", original_shape(scene).format->label);
        return text;
    }
    if (!outcome || outcome->error)
        return ms_text("%s", outcome ? _("Failed") : _("Working…"));
    if (scene->place.level > 0)
        ms_text_add(&text, _("Mip %d"), scene->place.level);
    if (metrics)
        ms_text_add(&text, "%s", ms_text_psnr(metrics->psnr).text);
    ms_text_add(&text, "%s", ms_text_bytes(ms_shape_size(&outcome->candidate->shape)).text);
    if (metrics && !isnan(metrics->angle_mean))
        ms_text_add(&text, _("%.2f° mean"), metrics->angle_mean);
    if (metrics && isfinite(metrics->channel_psnr[3]))
        ms_text_add(&text, _("alpha %.1f dB"), metrics->channel_psnr[3]);
    /* A column has room for three figures, and the list gives SSIM too. */
    if (metrics && !isnan(metrics->ssim) && isnan(metrics->angle_mean) && !isfinite(metrics->channel_psnr[3]))
        ms_text_add(&text, _("SSIM %.4f"), metrics->ssim);
    return text;
}

/* What the figures belong to. */
static MsText describe_basis(const MsScene *scene, int column)
{
    const MsOutcome *outcome = ms_scene_outcome(scene, column);
    MsText text = {""};
    if (outcome && outcome->recipe.encode.format)
        ms_text_add(&text, "%s", ms_quality_label(outcome->recipe.encode.quality));

    if (scene->columns[column].gpu_picture)
        ms_text_add(&text, "%s", _("GPU"));
    else if (scene->columns[column].gpu_trouble)
        ms_text_add(&text, "%s", _("Not on GPU"));
    return text;
}

static void refresh_column(MsColumnHeader *self, const MsScene *scene)
{
    int column = self->column;
    double progress = ms_document_get_progress(scene->document, scene->document->columns[column]);
    MsText figures = describe_outcome(scene, column);
    gtk_label_set_label(self->title, ms_scene_name(scene, column));
    gtk_label_set_label(self->figures, figures.text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->figures), figures.text);
    ms_show_text(self->badge, describe_basis(scene, column).text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->badge),
                                scene->columns[column].gpu_trouble
                                    ? scene->columns[column].gpu_trouble
                                    : _("The quality that this picture and its figures belong to"));
    ms_set_style(self->badge, "warning", progress >= 0 || scene->columns[column].gpu_trouble);
    ms_set_style(self, "active", column == scene->active && !scene->alone);
    gtk_widget_set_opacity(self->progress, progress >= 0);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), MAX(progress, 0));
    gtk_widget_set_visible(self->remove, scene->column_count > 1);
    gtk_widget_set_visible(self->add,
                           column == scene->column_count - 1 && scene->column_count < MS_MAX_COLUMNS);
}

static void ms_column_header_refresh(MsPanel *panel, const MsScene *scene)
{
    MsColumnHeader *self = MS_COLUMN_HEADER(panel);
    if (self->column == MS_ORIGINAL) {
        MsText text = describe_level(scene);
        ms_text_add(&text, "%s", scene->document->source->name);
        gtk_label_set_label(self->figures, text.text);
        return;
    }
    gtk_widget_set_opacity(adw_bin_get_child(ADW_BIN(self)), self->column < scene->column_count);
    gtk_widget_set_sensitive(GTK_WIDGET(self), self->column < scene->column_count);
    if (self->column < scene->column_count)
        refresh_column(self, scene);
}

static void on_pressed(MsColumnHeader *self)
{
    if (self->column != MS_ORIGINAL)
        ms_document_set_active(ms_panel_get_scene(self)->document, self->column);
}

static void ms_column_header_class_init(MsColumnHeaderClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->interests = MS_CHANGE_CONTENT | MS_CHANGE_PROGRESS;
    MS_PANEL_CLASS(klass)->refresh = ms_column_header_refresh;
    gtk_widget_class_set_css_name(widget_class, "columnheader");
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/stage/column_header.ui");
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, chooser);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, add);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, remove);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, progress);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, name);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, title);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, badge);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, figures);
    gtk_widget_class_bind_template_callback(widget_class, on_pressed);
}

static void ms_column_header_init(MsColumnHeader *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->chooser), fill_menu, self, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->add), fill_menu, self, NULL);
}

GtkWidget *ms_column_header_new(int column)
{
    MsColumnHeader *self =
        g_object_new(MS_TYPE_COLUMN_HEADER, "name", ms_text("header%d", column + 1).text, NULL);
    self->column = column;
    gtk_widget_set_visible(GTK_WIDGET(self->name), column == MS_ORIGINAL);
    gtk_widget_set_visible(self->chooser, column != MS_ORIGINAL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->remove), "i", column);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->remove), "inspect.remove-column");
    return GTK_WIDGET(self);
}
