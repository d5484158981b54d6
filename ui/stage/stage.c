#include "ui/stage/stage.h"

#include "ui/stage/column_header.h"
#include "ui/stage/legend.h"
#include "ui/stage/pane.h"

#define SLOTS (MS_MAX_COLUMNS + 1)

struct _MsStage {
    MsPanel parent_instance;
    GtkWidget *header_row, *picture_row, *heat_row, *legend, *floating_legend, *invitation;
    GtkWidget *headers[SLOTS], *pictures[SLOTS], *heats[SLOTS];
    gconstpointer document; /* only to tell when another one comes */
};

G_DEFINE_FINAL_TYPE(MsStage, ms_stage, MS_TYPE_PANEL)

static void name_pane(GtkWidget *pane, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(pane), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

gboolean ms_stage_take_focus(MsStage *self)
{
    const MsScene *scene = ms_panel_get_scene(self);
    return scene && gtk_widget_grab_focus(self->pictures[scene->alone]);
}

static void keep_focus(MsStage *self, const MsScene *scene)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (!focus || !gtk_widget_is_visible(focus) ||
        (scene->document != self->document && GTK_IS_BUTTON(focus)))
        ms_stage_take_focus(self);
    self->document = scene->document;
}

static void ms_stage_refresh(MsPanel *panel, const MsScene *scene)
{
    MsStage *self = MS_STAGE(panel);
    const MsViewOptions *options = scene->options;
    gboolean apart = options->layout == MS_LAYOUT_SIDE_BY_SIDE || scene->alone;
    gboolean has_row = apart && !scene->alone && options->heat == MS_HEAT_BELOW;
    /* The pitch check has a map of the original, which takes the legend's place. */
    gboolean pitch = options->heat_kind == MS_MAP_PITCH;
    gboolean on_picture =
        (options->heat == MS_HEAT_OVER || options->heat == MS_HEAT_ALONE) && (pitch || !scene->alone);
    /* Two formats are on their way, so the original need not change size when they come. */
    int columns = scene->column_count ? scene->column_count : 2;
    for (int column = MS_ORIGINAL; column < MS_MAX_COLUMNS; column++) {
        gboolean used = column == MS_ORIGINAL ? !scene->alone : column < columns;
        gtk_widget_set_visible(self->headers[column + 1], used);
        gtk_widget_set_visible(self->pictures[column + 1], used && (apart || column == MS_ORIGINAL));
        gtk_widget_set_visible(self->heats[column + 1], used && (pitch || column != MS_ORIGINAL));
        name_pane(self->pictures[column + 1], ms_scene_name(scene, column));
        name_pane(self->heats[column + 1], ms_text(_("Heatmap of %s"), ms_scene_name(scene, column)).text);
    }
    gtk_widget_set_visible(self->heat_row, has_row);
    gtk_widget_set_visible(self->legend, !pitch);
    gtk_widget_set_visible(self->floating_legend, on_picture || (has_row && pitch));
    gtk_widget_set_visible(self->invitation, scene->alone);
    keep_focus(self, scene);
}

static void ms_stage_class_init(MsStageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->refresh = ms_stage_refresh;
    g_type_ensure(MS_TYPE_LEGEND);
    gtk_widget_class_set_css_name(widget_class, "stage");
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/stage/stage.ui");
    gtk_widget_class_bind_template_child(widget_class, MsStage, header_row);
    gtk_widget_class_bind_template_child(widget_class, MsStage, picture_row);
    gtk_widget_class_bind_template_child(widget_class, MsStage, heat_row);
    gtk_widget_class_bind_template_child(widget_class, MsStage, legend);
    gtk_widget_class_bind_template_child(widget_class, MsStage, floating_legend);
    gtk_widget_class_bind_template_child(widget_class, MsStage, invitation);
}

static void ms_stage_init(MsStage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int slot = 0; slot < SLOTS; slot++) {
        gtk_box_append(GTK_BOX(self->header_row), self->headers[slot] = ms_column_header_new(slot - 1));
        gtk_box_append(GTK_BOX(self->picture_row),
                       self->pictures[slot] = GTK_WIDGET(ms_pane_new(slot - 1, FALSE)));
        gtk_box_append(GTK_BOX(self->heat_row), self->heats[slot] = GTK_WIDGET(ms_pane_new(slot - 1, TRUE)));
    }
}

GtkWidget *ms_stage_get_invitation(MsStage *self)
{
    return gtk_widget_get_mapped(self->invitation) ? self->invitation : NULL;
}

GdkTexture *ms_stage_capture(MsStage *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    float scale = (float)gtk_widget_get_scale_factor(widget);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, scale * gtk_widget_get_width(widget), scale * gtk_widget_get_height(widget));
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, bounds.size.width, bounds.size.height);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    return node ? gsk_renderer_render_texture(gtk_native_get_renderer(gtk_widget_get_native(widget)), node,
                                              &bounds)
                : NULL;
}
