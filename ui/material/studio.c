#include "ui/material/studio.h"

#include "core/base/error.h"
#include "core/texture/beside.h"
#include "ui/common/background.h"
#include "ui/material/daylight.h"

G_DEFINE_FINAL_TYPE(MsStudio, ms_studio, G_TYPE_OBJECT)

typedef struct {
    MsImage *image; /* NULL for daylight */
    char *name;
    MsPrepared *light;
} Lighting;

static MsStudioMap *map_at(const MsStudio *self, guint index)
{
    return index < self->maps->len ? self->maps->pdata[index] : NULL;
}

static MsLayer *layer_behind(const MsStudio *self)
{
    MsStudioMap *map;
    if (ms_layer_is_behind(&self->light))
        return (MsLayer *)&self->light;
    for (guint i = 0; (map = map_at(self, i)); i++)
        if (ms_layer_is_behind(&map->original) || ms_layer_is_behind(&map->compressed))
            return ms_layer_is_behind(&map->original) ? &map->original : &map->compressed;
    return NULL;
}

/* One picture is drawn for all the layers that were behind together. */
static gboolean upload(gpointer data)
{
    MsStudio *self = data;
    MsLayer *layer = layer_behind(self);
    if (layer) {
        ms_layer_advance(layer);
        return G_SOURCE_CONTINUE;
    }
    self->uploading = 0;
    ms_studio_touch(self);
    return G_SOURCE_REMOVE;
}

static void make_light(gpointer data, const MsContext *context, GError **error)
{
    Lighting *lighting = data;
    if (lighting->image || (lighting->image = ms_daylight_new(error)))
        lighting->light = ms_sky_light(&(MsSource){lighting->image, lighting->name}, context, error);
}

static void on_lit(gpointer owner, gpointer data, const GError *error)
{
    MsStudio *self = owner;
    g_autofree Lighting *lighting = data;
    if (!error)
        ms_layer_set(&self->light, lighting->light->picture, 0, ms_prepared_sampling(lighting->light));
    else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        self->sky_trouble = g_strdup_printf("%s: %s", lighting->name, error->message);
    g_clear_pointer(&lighting->image, ms_image_unref);
    g_clear_pointer(&lighting->light, ms_prepared_unref);
    g_free(lighting->name);
    self->lights_coming--;
    ms_studio_touch(self);
}

static void start_lighting(MsStudio *self, MsDevices *devices)
{
    Lighting lighting = {self->sky ? ms_image_ref(self->sky->image) : NULL,
                         g_strdup(self->sky ? self->sky->name : _("Daylight"))};
    self->lighting = g_cancellable_new();
    self->lights_coming++;
    ms_in_background(self, (MsContext){devices, self->lighting}, make_light, on_lit,
                     g_memdup2(&lighting, sizeof lighting));
}

static void forget_light(MsStudio *self)
{
    g_cancellable_cancel(self->lighting);
    g_clear_object(&self->lighting);
    g_clear_pointer(&self->sky_trouble, g_free);
}

static void relight(MsStudio *self)
{
    forget_light(self);
    ms_studio_touch(self);
}

static void set_awake(MsStudioMap *map, gboolean awake)
{
    if (map->awake != awake)
        ms_document_set_awake(map->document, map->awake = awake);
}

/* Names have had their say. The texels may still show that a file with a plain name holds normals. */
static void follow_analysis(MsStudio *self, MsStudioMap *map)
{
    const MsAnalysis *analysis = &map->document->base->analysis;
    MsRecipe recipe = map->document->recipe;
    MsRole wanted = ms_role_in_slot(map->slot, analysis->role);
    map->needs_role &= wanted != analysis->role;
    if (map->needs_role) {
        /* The guess is tried first, so that a cutout which goes back to being the colour is a cutout again.
         */
        map->needs_role = recipe.prepare.role != MS_ROLE_AUTO;
        recipe.prepare.role = map->needs_role ? MS_ROLE_AUTO : wanted;
        ms_document_set_recipe(map->document, &recipe);
    } else if (!map->chosen && map->slot == MS_SLOT_COLOUR && analysis->role == MS_ROLE_NORMAL &&
               !ms_studio_find(self, MS_SLOT_NORMAL)) {
        ms_studio_assign(self, map, MS_SLOT_NORMAL, NULL, analysis->reason);
    }
}

/* A smaller texture is decoded at the original's size, and its own texels are that picture's lower levels. */
static int own_level(const MsOutcome *outcome)
{
    return ms_level_drawn(&outcome->decoded->shape, &outcome->candidate->shape, 0);
}

static void follow_platform(MsStudio *self, MsStudioMap *map)
{
    MsVariant star;
    if (self->active && ms_studio_column(self, map) < 0 &&
        ms_document_get_star(map->document, self->target, &star))
        ms_document_show(map->document, star);
}

static void follow_pictures(MsStudio *self, MsStudioMap *map)
{
    const MsPrepared *base = map->document->base;
    const MsOutcome *outcome = ms_studio_outcome(self, map);
    ms_layer_set(&map->original, base->picture, 0, ms_prepared_sampling(base));
    if (outcome && outcome->decoded && outcome->candidate->blocks)
        ms_layer_set(&map->compressed, outcome->decoded, own_level(outcome),
                     ms_candidate_sampling(outcome->candidate));
    else if (outcome && outcome->error)
        ms_layer_clear(&map->compressed);
}

static gboolean announce(gpointer data)
{
    MsStudio *self = data;
    MsStudioMap *map;
    gboolean draws = self->active && self->maps->len > 0 && ms_render_works();
    self->announcing = 0;
    for (guint i = 0; (map = map_at(self, i)); i++) {
        set_awake(map, map->slot != MS_SLOT_NONE);
        if (!map->awake || !ms_document_is_prepared(map->document))
            continue;
        if (draws && map->slot != MS_SLOT_HEIGHT)
            follow_pictures(self, map);
        follow_platform(self, map);
        follow_analysis(self, map);
    }
    if (draws && !self->lighting)
        start_lighting(self, map_at(self, 0)->document->devices);
    if (layer_behind(self) && !self->uploading)
        self->uploading = g_idle_add(upload, self);
    g_signal_emit_by_name(self, "changed");
    return G_SOURCE_REMOVE;
}

void ms_studio_touch(MsStudio *self)
{
    if (!self->announcing && self->view)
        self->announcing = g_idle_add_full(G_PRIORITY_HIGH_IDLE, announce, self, NULL);
}

void ms_studio_set_active(MsStudio *self, gboolean active)
{
    self->active = active;
    ms_studio_touch(self);
}

MsRig *ms_studio_move(MsStudio *self)
{
    g_signal_emit_by_name(self, "moved");
    return &self->rig;
}

void ms_studio_set_target(MsStudio *self, const MsTarget *target)
{
    self->target = target;
    ms_studio_touch(self);
}

void ms_studio_set_sky(MsStudio *self, MsOpened *sky)
{
    if (self->sky)
        g_signal_handlers_disconnect_by_data(self->sky, self);
    if (g_set_object(&self->sky, sky))
        relight(self);
    if (sky)
        g_signal_connect_swapped(sky, "reloaded", G_CALLBACK(relight), self);
}

MsStudioMap *ms_studio_find(const MsStudio *self, MsSlot slot)
{
    MsStudioMap *map = NULL;
    for (guint i = 0; slot != MS_SLOT_NONE && (map = map_at(self, i)) && map->slot != slot; i++)
        continue;
    return map;
}

MsStudioMap *ms_studio_add(MsStudio *self, MsDocument *document, const char *stem)
{
    MsStudioMap *map;
    for (guint i = 0; (map = map_at(self, i)); i++)
        if (map->document == document)
            return map;
    map = g_new(MsStudioMap, 1);
    *map = (MsStudioMap){g_object_ref(document)};
    g_ptr_array_add(self->maps, map);
    ms_document_show_stars(document);
    if (!self->stem)
        self->stem = g_strdup(stem);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(ms_studio_touch), self);
    ms_studio_touch(self);
    return map;
}

void ms_studio_remove(MsStudio *self, MsStudioMap *map)
{
    g_signal_handlers_disconnect_by_data(map->document, self);
    g_ptr_array_remove(self->maps, map);
    set_awake(map, FALSE);
    ms_layer_clear(&map->original);
    ms_layer_clear(&map->compressed);
    g_object_unref(map->document);
    g_free(map);
    if (self->maps->len == 0)
        g_clear_pointer(&self->stem, g_free);
    ms_studio_touch(self);
}

void ms_studio_clear(MsStudio *self)
{
    while (self->maps->len > 0)
        ms_studio_remove(self, map_at(self, 0));
}

static int by_slot(gconstpointer a, gconstpointer b)
{
    int first = (int)(*(MsStudioMap *const *)a)->slot, second = (int)(*(MsStudioMap *const *)b)->slot;
    return (first ? first : MS_SLOTS) - (second ? second : MS_SLOTS);
}

void ms_studio_assign(MsStudio *self, MsStudioMap *map, MsSlot slot, const MsSlot holds[4],
                      const char *reason)
{
    MsStudioMap *old = ms_studio_find(self, slot);
    if (old) {
        old->slot = MS_SLOT_NONE;
        old->reason = NULL;
    }
    map->slot = slot;
    map->chosen = map->needs_role = !reason;
    map->reason = reason ? reason : _("it was chosen");
    memmove(map->holds, holds ? holds : (const MsSlot[4]){0}, sizeof map->holds);
    g_ptr_array_sort(self->maps, by_slot);
    ms_studio_touch(self);
}

gboolean ms_studio_is_busy(const MsStudio *self)
{
    gboolean busy = self->announcing || self->uploading || self->lights_coming > 0;
    for (guint i = 0; i < self->maps->len; i++)
        busy |= ms_document_is_busy(map_at(self, i)->document);
    return busy;
}

static void ms_studio_dispose(GObject *object)
{
    MsStudio *self = MS_STUDIO(object);
    g_clear_object(&self->view);
    ms_studio_clear(self);
    ms_studio_set_sky(self, NULL);
    forget_light(self);
    ms_layer_clear(&self->light);
    g_clear_handle_id(&self->announcing, g_source_remove);
    g_clear_handle_id(&self->uploading, g_source_remove);
    G_OBJECT_CLASS(ms_studio_parent_class)->dispose(object);
}

static void ms_studio_finalize(GObject *object)
{
    g_ptr_array_unref(MS_STUDIO(object)->maps);
    G_OBJECT_CLASS(ms_studio_parent_class)->finalize(object);
}

static void ms_studio_class_init(MsStudioClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = ms_studio_dispose;
    G_OBJECT_CLASS(klass)->finalize = ms_studio_finalize;
    g_signal_new("changed", MS_TYPE_STUDIO, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("moved", MS_TYPE_STUDIO, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ms_studio_init(MsStudio *self)
{
    self->maps = g_ptr_array_new();
    ms_rig_reset(&self->rig);
}

MsStudio *ms_studio_new(MsView *view)
{
    MsStudio *self = g_object_new(MS_TYPE_STUDIO, NULL);
    self->view = g_object_ref(view);
    g_signal_connect_object(view, "notify", G_CALLBACK(ms_studio_touch), self, G_CONNECT_SWAPPED);
    return self;
}
