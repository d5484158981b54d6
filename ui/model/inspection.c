#include "ui/model/inspection.h"

#include "core/texture/rules.h"
#include "ui/model/worst.h"

#define TICK_MS 15
/* Bands arrive faster than anyone can read a progress bar, and drawing takes time from the encoders. */
#define PROGRESS_TICKS 4

G_DEFINE_FINAL_TYPE(MsInspection, ms_inspection, G_TYPE_OBJECT)
static G_DEFINE_QUARK(ms_camera, camera)

    static MsColumn *column_at(MsInspection *self, int column)
{
    return column == MS_ORIGINAL ? &self->scene.original : &self->scene.columns[column];
}

static gboolean announce_now(gpointer data);

static void announce(MsInspection *self, MsChange change)
{
    self->changes |= change;
    if (!self->announcing)
        self->announcing = g_idle_add_full(G_PRIORITY_HIGH_IDLE, announce_now, self, NULL);
}

static gboolean advance(MsInspection *self)
{
    MsScene *scene = &self->scene;
    gboolean more = scene->document && ms_document_is_busy(scene->document);
    for (int i = MS_ORIGINAL; scene->document && i < scene->column_count; i++) {
        MsImage *live =
            i == MS_ORIGINAL ? NULL : ms_document_get_live(scene->document, scene->document->columns[i]);
        const MsSheet *before = column_at(self, i)->shown;
        more |= ms_column_advance(column_at(self, i), live, scene->place);
        if (column_at(self, i)->shown != before)
            announce(self, MS_CHANGE_PROGRESS);
    }
    return more;
}

static gboolean tick(gpointer data)
{
    MsInspection *self = data;
    if (++self->ticks % PROGRESS_TICKS == 0)
        announce(self, MS_CHANGE_PROGRESS);
    if (advance(self))
        return G_SOURCE_CONTINUE;
    self->ticking = 0;
    return G_SOURCE_REMOVE;
}

static void ask_questions(MsInspection *self, int number)
{
    MsColumn *column = column_at(self, number);
    /* Between pictures the old answers stay, so that nothing blinks. */
    if (!column->picture || !ms_document_is_prepared(self->scene.document))
        return;
    for (MsTopic topic = 0; topic < MS_TOPIC_COUNT; topic++)
        ms_column_ask(column, topic, ms_scene_question(&self->scene, number, topic),
                      self->scene.document->devices);
}

static gboolean announce_now(gpointer data)
{
    MsInspection *self = data;
    self->announcing = 0;
    if (advance(self) && !self->ticking)
        self->ticking = g_timeout_add(TICK_MS, tick, self);
    for (int i = MS_ORIGINAL; self->scene.document && i < self->scene.column_count; i++)
        ask_questions(self, i);
    if (self->worst_steps &&
        (!self->scene.marks.ranks_blocks || ms_scene_visit_worst(&self->scene, self->worst_steps))) {
        self->worst_steps = 0;
        announce(self, MS_CHANGE_POINTING);
    }
    MsChange changes = self->changes;
    self->changes = 0;
    g_signal_emit_by_name(self, "changed", changes);
    return G_SOURCE_REMOVE;
}

static MsPlace place_for(const MsViewOptions *options, const MsShape *shape)
{
    MsPlace place = {MIN(options->level, shape->levels - 1),
                     .cross = (options->cross || options->inside) && shape->faces == 6};
    int depth = ms_level_side(shape->depth, place.level),
        face = place.cross ? 0 : MIN(options->face, shape->faces - 1);
    place.slice = (MIN(options->layer, shape->layers - 1) * shape->faces + face) * depth +
                  MIN(options->depth >> place.level, depth - 1);
    return place;
}

/* A kind that the user picked stays, if it can. */
static void suit_heat_kind(MsInspection *self, const MsPrepared *base)
{
    MsMapKind usual = ms_usual_map(&base->analysis, base->picture->shape.format->sample);
    MsMapKind before = self->usual_heat;
    self->usual_heat = usual;
    if (usual != before && self->scene.options->heat_kind == (int)before)
        g_object_set(self->view, "heat-kind", usual, NULL);
}

static void follow_document(MsInspection *self)
{
    MsScene *scene = &self->scene;
    const MsPrepared *base = scene->document->base;
    MsImage *source = scene->document->source->image;
    scene->alone = ms_document_is_alone(scene->document);
    scene->column_count = scene->document->column_count;
    scene->active = scene->document->active;
    scene->analysis = base ? base->analysis : (MsAnalysis){0};
    scene->shape = base && !scene->alone ? base->picture->shape : source->shape;
    if (scene->marks.hovered >= scene->column_count)
        scene->marks.hovered = MS_ORIGINAL;

    gboolean cross = scene->place.cross;
    scene->place = place_for(scene->options, &scene->shape);
    double width, height;
    ms_place_extent(scene->place, &scene->shape, &width, &height);
    int copies = scene->options->tiled && !scene->place.cross ? 3 : 1;
    if (cross != scene->place.cross && scene->original.picture)
        ms_camera_fit(&scene->camera);
    ms_camera_set_inside(&scene->camera, scene->place.cross && scene->options->inside);
    if (base || !scene->camera.moved)
        ms_camera_set_sheet(&scene->camera, width, height, copies);

    /* A painted picture need not wait for its mips to be seen. */
    gboolean painted = !ms_opened_is_texture(scene->document->source);
    ms_column_set_picture(&scene->original, base ? base->picture : painted ? source : NULL, NULL);
    for (int i = 0; i < MS_MAX_COLUMNS; i++) {
        const MsOutcome *outcome =
            ms_document_is_prepared(scene->document) ? ms_scene_outcome(scene, i) : NULL;
        if (i >= scene->column_count || (outcome && outcome->error))
            ms_column_reset(&scene->columns[i]);
        else
            ms_column_set_outcome(&scene->columns[i], outcome, scene->options->gpu_decoder);
    }
    if (base)
        suit_heat_kind(self, base);
}

static void update(gpointer data)
{
    MsInspection *self = data;
    if (self->scene.document)
        follow_document(self);
    announce(self, MS_CHANGE_ANY);
}

static void ms_inspection_dispose(GObject *object)
{
    MsInspection *self = MS_INSPECTION(object);
    ms_inspection_set_document(self, NULL);
    g_clear_handle_id(&self->announcing, g_source_remove);
    g_clear_handle_id(&self->ticking, g_source_remove);
    g_clear_object(&self->view);
    G_OBJECT_CLASS(ms_inspection_parent_class)->dispose(object);
}

static void ms_inspection_class_init(MsInspectionClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = ms_inspection_dispose;
    g_signal_new("changed", MS_TYPE_INSPECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_UINT);
}

static void ms_inspection_init(MsInspection *self)
{
    self->view = g_object_new(MS_TYPE_VIEW, NULL);
    self->scene.options = &self->view->options;
    g_signal_connect_object(self->view, "notify", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    for (int i = MS_ORIGINAL; i < MS_MAX_COLUMNS; i++)
        *column_at(self, i) = (MsColumn){.changed = update, .owner = self};
}

void ms_inspection_set_document(MsInspection *self, MsDocument *document)
{
    MsScene *scene = &self->scene;
    MsCamera camera = scene->camera;
    if (document == scene->document)
        return;
    if (scene->document) {
        g_signal_handlers_disconnect_by_data(scene->document, self);
        g_object_set_qdata_full(G_OBJECT(scene->document), camera_quark(), g_memdup2(&camera, sizeof camera),
                                g_free);
        ms_document_set_plotted(scene->document, FALSE);
        ms_document_set_awake(scene->document, FALSE);
    }
    for (int i = MS_ORIGINAL; i < MS_MAX_COLUMNS; i++)
        ms_column_reset(column_at(self, i));
    g_set_object(&scene->document, document);
    scene->marks = (MsMarks){0};
    if (document) {
        const MsCamera *kept = g_object_get_qdata(G_OBJECT(document), camera_quark());
        scene->camera = kept ? *kept : (MsCamera){0};
        ms_camera_set_pane(&scene->camera, camera.pane_width, camera.pane_height);
        g_signal_connect_swapped(document, "changed", G_CALLBACK(update), self);
        ms_document_set_plotted(document, TRUE);
        ms_document_set_awake(document, TRUE);
        g_object_set(self->view, "level", 0, NULL);
    }
    update(self);
}

MsCamera *ms_inspection_move_camera(MsInspection *self)
{
    announce(self, MS_CHANGE_POINTING);
    return &self->scene.camera;
}

MsMarks *ms_inspection_move_marks(MsInspection *self)
{
    announce(self, MS_CHANGE_POINTING);
    return &self->scene.marks;
}

void ms_inspection_step_worst(MsInspection *self, int step)
{
    ms_inspection_move_marks(self)->ranks_blocks = TRUE;
    self->worst_steps += step;
}
