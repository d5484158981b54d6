#include "ui/stage/column_header.h"

#include "core/target/suit.h"

struct _MsColumnHeader {
    MsPanel parent_instance;
    int column;
    GtkWidget *chooser, *add, *remove, *progress, *star;
    GtkLabel *name, *title, *basis, *figures, *channels;
};

G_DEFINE_FINAL_TYPE(MsColumnHeader, ms_column_header, MS_TYPE_PANEL)

static void add_choice(GMenu *menu, int column, const char *label, MsVariant variant)
{
    g_autofree char *escaped = ms_escape_mnemonics(label);
    g_autoptr(GMenuItem) item = g_menu_item_new(escaped, NULL);
    g_menu_item_set_action_and_target(item, "inspect.set-column", "(i@" MS_VARIANT_TYPE ")", column,
                                      ms_variant_pack(variant));
    g_menu_append_item(menu, item);
}

/* Those that the platform loads. */
static void add_sizes(GMenu *menu, MsDocument *document, int column, MsVariant variant)
{
    const char *const labels[MS_MOST_HALVINGS + 1] = {_("Full Size, %d × %d"), _("Half Size, %d × %d"),
                                                      _("Quarter Size, %d × %d")};
    g_autoptr(GMenu) sizes = g_menu_new();
    for (variant.halvings = 0; variant.format && variant.halvings <= MS_MOST_HALVINGS; variant.halvings++) {
        const MsContender *contender = ms_listing_find(document->listing, variant);
        if (contender && ms_document_find_column(document, variant) < 0)
            add_choice(
                sizes, column,
                ms_text(labels[variant.halvings], contender->shape.width, contender->shape.height).text,
                variant);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(sizes));
}

static void add_listed(GMenu *menu, MsDocument *document, int column)
{
    const GArray *rows = document->listing->rows;
    for (guint i = 0; i < rows->len;) {
        const MsTarget *target = g_array_index(rows, MsVariant, i).target;
        g_autoptr(GMenu) section = g_menu_new();
        for (; i < rows->len && g_array_index(rows, MsVariant, i).target == target; i++) {
            MsVariant row = g_array_index(rows, MsVariant, i);
            if (row.halvings == 0 &&
                (column < document->column_count || ms_document_find_column(document, row) < 0))
                add_choice(section, column, row.format->label, row);
        }
        g_menu_append_section(menu, target ? _(target->label) : NULL, G_MENU_MODEL(section));
    }
}

static void add_families(GMenu *menu, const MsScene *scene, int column)
{
    const char *const families[] = {[MS_FAMILY_PACKED] = _("Uncompressed"),
                                    [MS_FAMILY_BC] = _("BC"),
                                    [MS_FAMILY_ETC] = _("ETC"),
                                    [MS_FAMILY_ASTC] = _("ASTC"),
                                    [MS_FAMILY_BASIS] = _("Basis Universal")};
    g_autoptr(GMenu) all = g_menu_new(), section = g_menu_new();
    for (MsFamily family = MS_FAMILY_PACKED; family < G_N_ELEMENTS(families); family++) {
        g_autoptr(GMenu) members = g_menu_new();
        for (const MsFormat *format = ms_formats; format->name; format++)
            if (MAX(format->family, MS_FAMILY_PACKED) == family && !(format->flags & MS_FORMAT_READ_ONLY) &&
                ms_format_for(format, &scene->analysis) == format &&
                (family != MS_FAMILY_ASTC || (format->sample == MS_SAMPLE_F32) == scene->analysis.hdr))
                add_choice(members, column, format->label, (MsVariant){.format = format});
        g_menu_append_submenu(all, families[family], G_MENU_MODEL(members));
    }
    g_menu_append_submenu(section, _("All Formats"), G_MENU_MODEL(all));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

static void fill_menu(GtkMenuButton *button, gpointer data)
{
    MsColumnHeader *self = data;
    const MsScene *scene = ms_panel_get_scene(self);
    MsDocument *document = scene->document;
    int column = GTK_WIDGET(button) == self->add ? scene->column_count : self->column;
    g_autoptr(GMenu) menu = g_menu_new();
    if (document->rival)
        add_choice(menu, column, document->rival->name, MS_COMPARED_FILE);
    if (document->listing) {
        add_sizes(menu, document, column, document->columns[self->column]);
        add_listed(menu, document, column);
        add_families(menu, scene, column);
    }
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

/* In `words` for a tooltip, and otherwise as short as a column needs. */
static MsText describe_outcome(const MsScene *scene, int column, gboolean words)
{
    const MsOutcome *outcome = ms_scene_outcome(scene, column);
    MsText text = {""};
    if (scene->alone) {
        text = describe_level(scene);
        ms_text_add(&text, "%s", original_shape(scene).format->label);
        return text;
    }
    if (!outcome || outcome->error)
        return ms_text("%s", outcome ? _("Failed") : _("Working…"));
    MsMetrics metrics = ms_scene_metrics(scene, column);
    const MsShape *shape = &outcome->candidate->shape;
    if (scene->place.level > 0)
        ms_text_add(&text, _("Mip %d"), scene->place.level);
    if (!isnan(metrics.score))
        ms_text_add(&text, words ? _("score %s") : "%s", ms_text_psnr(metrics.score).text);
    ms_text_add(&text,
                !words                                     ? "%s"
                : shape->format->family == MS_FAMILY_BASIS ? _("%s of memory once transcoded")
                                                           : _("%s of memory"),
                ms_text_bytes(ms_shape_size(shape)).text);
    if (outcome->download)
        ms_text_add(&text, words ? _("%s to download") : "↓\u2009%s", ms_text_bytes(outcome->download).text);
    if (!isnan(metrics.angle_mean))
        ms_text_add(&text, words ? _("%.2f° mean error") : "%.2f°", metrics.angle_mean);
    if (shape->width != scene->shape.width && (words || !outcome->recipe.encode.format))
        ms_text_add(&text, "%d × %d", shape->width, shape->height);
    return text;
}

/* Masks that are packed together are unrelated, so each has a figure. */
static gboolean has_packed_channels(const MsScene *scene)
{
    return !scene->alone && scene->analysis.role == MS_ROLE_DATA &&
           __builtin_popcount(scene->analysis.needed) > 1;
}

static MsText describe_channels(const MsScene *scene, int column)
{
    const char *const letters[] = {_("R"), _("G"), _("B"), _("A")};
    MsMetrics metrics = ms_scene_metrics(scene, column);
    MsText text = {""};
    for (int c = 0; c < 4; c++)
        if (scene->analysis.needed >> c & 1)
            ms_text_add(&text, "%s %s", letters[c], ms_text_number(metrics.channel_psnr[c], 1).text);
    return text;
}

/* What the figures belong to. */
static MsText describe_basis(const MsScene *scene, int column)
{
    const MsOutcome *outcome = ms_scene_outcome(scene, column);
    const MsTarget *target = scene->document->columns[column].target;
    gboolean names_target = target && ms_document_has_several_targets(scene->document);
    MsText text = ms_text("%s", names_target ? _(target->label) : "");
    const MsEncoding *encoding =
        outcome && outcome->candidate && !outcome->candidate->copied ? &outcome->recipe.encode : NULL;
    if (encoding && encoding->quality != MS_RECIPE_DEFAULT.encode.quality)
        ms_text_add(&text, "%s", ms_quality_label(encoding->quality));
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
    MsVariant variant = scene->document->columns[column];
    gtk_label_set_label(self->title, ms_scene_name(scene, column));
    gtk_label_set_label(self->figures, describe_outcome(scene, column, FALSE).text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->figures), describe_outcome(scene, column, TRUE).text);
    ms_show_text(self->channels, has_packed_channels(scene) ? describe_channels(scene, column).text : NULL);
    gtk_widget_set_visible(self->star, ms_document_is_starred(scene->document, variant));
    gtk_label_set_label(self->basis, describe_basis(scene, column).text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->basis), scene->columns[column].gpu_trouble
                                                             ? scene->columns[column].gpu_trouble
                                                             : describe_basis(scene, column).text);
    ms_set_style(self->basis, "warning", progress >= 0 || scene->columns[column].gpu_trouble);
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
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, basis);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, figures);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, channels);
    gtk_widget_class_bind_template_child(widget_class, MsColumnHeader, star);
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
