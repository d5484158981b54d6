#include "ui/batch/thumbnails.h"

#include "ui/common/background.h"
#include "ui/common/thumbnail.h"

#define MOST_KEPT 2000
/* Long enough for a scroll to pass by. */
#define PAUSE_MS 60

typedef struct {
    GdkTexture *texture; /* NULL if the file has none */
    guint64 stamp;
} Picture;

typedef struct {
    GtkWidget *view;
    GHashTable *pictures; /* by path */
    GQueue paths;         /* the oldest first */
    GHashTable *waiting;  /* MsBatchRow, by GtkImage */
    GCancellable *cancellable;
    gboolean drawing, awaits_frame;
    guint timer;
} Thumbnails;

typedef struct {
    Thumbnails *thumbnails; /* gone once it is cancelled */
    MsBatch *batch;
    const MsItem *item;
    int side;
    Picture picture;
} Drawing;

static void picture_free(gpointer picture)
{
    g_clear_object(&((Picture *)picture)->texture);
    g_free(picture);
}

/* Gives whether that is the picture to stay. */
static gboolean show_known(Thumbnails *self, GtkImage *image, const MsBatchRow *row)
{
    const Picture *picture = g_hash_table_lookup(self->pictures, row->content.item->input->path);
    guint64 stamp = row->content.status->source_stamp;
    gtk_image_set_from_paintable(image, picture ? GDK_PAINTABLE(picture->texture) : NULL);
    return picture && (!stamp || !picture->stamp || picture->stamp == stamp);
}

static void draw(gpointer data, const MsContext *context, GError **error)
{
    Drawing *drawing = data;
    const MsBatchInput *input = drawing->item->input;
    /* One thread, since the batch comes first. */
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"cpu", .threads = 1}, NULL);
    MsContext own = {devices, context->cancellable};
    if (!drawing->picture.stamp)
        drawing->picture.stamp = ms_batch_input_stamp(input);
    g_autoptr(MsImage) image = ms_batch_input_read(input, &own, NULL);
    if (image)
        drawing->picture.texture = ms_thumbnail_texture(&(MsSource){image, input->path},
                                                        &drawing->item->settings.request.recipe.prepare,
                                                        drawing->side, context->cancellable);
}

static void draw_nearest(Thumbnails *self);

static gboolean is_served(gpointer image, gpointer row, gpointer self)
{
    return show_known(self, image, row);
}

static void keep(Thumbnails *self, const Drawing *drawing)
{
    char *path = g_strdup(drawing->item->input->path);
    if (g_hash_table_insert(self->pictures, path, g_memdup2(&drawing->picture, sizeof(Picture))))
        g_queue_push_tail(&self->paths, path);
    if (self->paths.length > MOST_KEPT)
        g_hash_table_remove(self->pictures, g_queue_pop_head(&self->paths));
    g_hash_table_foreach_remove(self->waiting, is_served, self);
    self->drawing = FALSE;
    draw_nearest(self);
}

static void on_drawn(gpointer owner, gpointer data, const GError *error)
{
    g_autofree Drawing *drawing = data;
    if (error)
        g_clear_object(&drawing->picture.texture);
    else
        keep(drawing->thumbnails, drawing);
    ms_batch_unref(drawing->batch);
}

static void draw_nearest(Thumbnails *self)
{
    const MsBatchRow *nearest = NULL;
    double height = gtk_widget_get_height(self->view), least = height / 2;
    GHashTableIter waiting;
    g_hash_table_iter_init(&waiting, self->waiting);
    for (gpointer image = NULL, row = NULL;
         !self->drawing && g_hash_table_iter_next(&waiting, &image, &row);) {
        graphene_rect_t bounds;
        if (!gtk_widget_get_mapped(image) || !gtk_widget_compute_bounds(image, self->view, &bounds))
            continue;
        /* Negative within the view, and least at its top. */
        double distance = bounds.origin.y < 0 ? -bounds.origin.y : bounds.origin.y - height;
        if (distance < least) {
            least = distance;
            nearest = row;
        }
    }
    if (!nearest)
        return;
    Drawing drawing = {self,
                       ms_batch_ref(nearest->batch),
                       nearest->content.item,
                       MS_THUMBNAIL_SIDE * gtk_widget_get_scale_factor(self->view),
                       {.stamp = nearest->content.status->source_stamp}};
    self->drawing = TRUE;
    ms_in_background(NULL, (MsContext){.cancellable = self->cancellable}, draw, on_drawn,
                     g_memdup2(&drawing, sizeof drawing));
}

static void on_paused(gpointer self)
{
    ((Thumbnails *)self)->timer = 0;
    draw_nearest(self);
}

/* The pause starts with the frame that lays the rows out. */
static gboolean on_frame(GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
    Thumbnails *self = data;
    self->awaits_frame = FALSE;
    if (!self->timer)
        self->timer = g_timeout_add_once(PAUSE_MS, on_paused, self);
    return G_SOURCE_REMOVE;
}

static void draw_soon(GtkColumnView *view)
{
    Thumbnails *self = g_object_get_data(G_OBJECT(view), "thumbnails");
    if (!self->awaits_frame && g_hash_table_size(self->waiting) > 0) {
        self->awaits_frame = TRUE;
        gtk_widget_add_tick_callback(GTK_WIDGET(view), on_frame, self, NULL);
    }
}

void ms_thumbnails_show(GtkColumnView *view, GtkImage *image, MsBatchRow *row)
{
    Thumbnails *self = g_object_get_data(G_OBJECT(view), "thumbnails");
    if (!row || show_known(self, image, row)) {
        g_hash_table_remove(self->waiting, image);
        return;
    }
    g_hash_table_insert(self->waiting, image, row);
    draw_soon(view);
}

static void thumbnails_free(gpointer data)
{
    Thumbnails *self = data;
    g_cancellable_cancel(self->cancellable);
    g_object_unref(self->cancellable);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_queue_clear(&self->paths);
    g_hash_table_unref(self->pictures);
    g_hash_table_unref(self->waiting);
    g_free(self);
}

void ms_thumbnails_set_up(GtkColumnView *view)
{
    Thumbnails self = {GTK_WIDGET(view), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, picture_free),
                       G_QUEUE_INIT, g_hash_table_new(NULL, NULL), g_cancellable_new()};
    g_object_set_data_full(G_OBJECT(view), "thumbnails", g_memdup2(&self, sizeof self), thumbnails_free);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    g_signal_connect_object(scroll, "value-changed", G_CALLBACK(draw_soon), view, G_CONNECT_SWAPPED);
    g_signal_connect_object(scroll, "changed", G_CALLBACK(draw_soon), view, G_CONNECT_SWAPPED);
    g_signal_connect(view, "map", G_CALLBACK(draw_soon), NULL);
}
