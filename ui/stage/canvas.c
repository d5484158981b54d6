#include "ui/stage/canvas.h"

#include "ui/paint/gl.h"
#include "ui/paint/gl_painter.h"
#include "ui/paint/soft_painter.h"

static G_DEFINE_QUARK(ms_patches, patches)

    static const GArray *patches_of(gpointer canvas)
{
    return g_object_get_qdata(canvas, patches_quark());
}

static gboolean render(GtkGLArea *area)
{
    GtkWidget *widget = GTK_WIDGET(area);
    int scale = gtk_widget_get_scale_factor(widget), height = scale * gtk_widget_get_height(widget);
    /* The area sets the viewport only when it is resized, but the context is shared. */
    glViewport(0, 0, scale * gtk_widget_get_width(widget), height);
    ms_gl_paint((const MsPatch *)patches_of(area)->data, (int)patches_of(area)->len, height);
    return TRUE;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    const GArray *patches = patches_of(area);
    cairo_surface_t *surface =
        ms_soft_paint((const MsPatch *)patches->data, (int)patches->len, scale * width, scale * height);
    cairo_surface_set_device_scale(surface, scale, scale);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(surface);
}

GtkWidget *ms_canvas_new(void)
{
    GtkWidget *canvas = ms_gl_painter_works() ? ms_gl_area_new() : gtk_drawing_area_new();
    if (GTK_IS_GL_AREA(canvas)) {

        g_signal_connect(canvas, "render", G_CALLBACK(render), NULL);
    } else {
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(canvas), draw, NULL, NULL);
    }
    ms_canvas_set_patches(canvas, g_array_new(FALSE, FALSE, sizeof(MsPatch)));
    return canvas;
}

static void release(gpointer patch)
{
    ms_pyramid_unref(((MsPatch *)patch)->pyramid);
}

void ms_canvas_set_patches(GtkWidget *canvas, GArray *patches)
{
    const GArray *before = patches_of(canvas);
    if (!before || before->len != patches->len ||
        (patches->len > 0 && memcmp(before->data, patches->data, patches->len * sizeof(MsPatch)) != 0))
        gtk_widget_queue_draw(canvas);
    for (guint i = 0; i < patches->len; i++)
        ms_pyramid_ref(g_array_index(patches, MsPatch, i).pyramid);
    g_array_set_clear_func(patches, release);
    g_object_set_qdata_full(G_OBJECT(canvas), patches_quark(), patches, (GDestroyNotify)g_array_unref);
}
