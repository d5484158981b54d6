#include "core/picture/read.h"

#include "core/container/peek.h"
#include "core/picture/loader.h"

/* A smaller picture is decoded before a thread would pay for itself. */
#define STREAM_TEXELS (512 * 512)
/* What a checkout without Git LFS has in place of the file. */
#define LFS_POINTER "version https://git-lfs."

/* TGA has no signature, so it comes last. */
static const MsLoaderType *const types[] = {
    &ms_png_loader, &ms_jpeg_loader,     &ms_tiff_loader, &ms_webp_loader, &ms_psd_loader,
    &ms_exr_loader, &ms_radiance_loader, &ms_pnm_loader,  &ms_bmp_loader,  &ms_tga_loader,
};

/* One file on its way to an image. */
typedef struct {
    MsLoader loader;
    const MsContainer *container; /* in place of loader.type */
    MsTimeline *timeline;
    double start;
    GThread *thread;
    MsPlane *memory; /* behind the plane that the thread publishes to */
} Load;

static Load *load_new(const MsReading *reading)
{
    Load *load = g_new0(Load, 1);
    g_set_object(&load->loader.cancellable, reading->cancellable);
    load->loader.part = reading->part;
    load->loader.may_sketch = reading->sketches;
    load->timeline = reading->timeline ? ms_timeline_ref(reading->timeline) : NULL;
    load->start = ms_now();
    return load;
}

static void load_free(Load *load)
{
    g_atomic_int_set(&load->loader.abandoned, TRUE);
    g_clear_pointer(&load->thread, g_thread_join);
    ms_loader_clear(&load->loader);
    g_clear_pointer(&load->memory, ms_plane_unref);
    g_clear_pointer(&load->timeline, ms_timeline_unref);
    g_free(load);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Load, load_free)

/* Finds the file's type, and leaves the file at its start. */
static gboolean identify(Load *load, GError **error)
{
    MsLoader *loader = &load->loader;
    if (loader->size == 0)
        return ms_fail(error, MS_ERROR_DAMAGED, _("the file is empty; save it again"));
    guint8 start[MS_SIGNATURE_SIZE] = {0};
    if (!ms_loader_read(loader, start, MIN(sizeof start, loader->size), error) ||
        !ms_loader_seek(loader, 0, error))
        return FALSE;
    if (memcmp(start, LFS_POINTER, strlen(LFS_POINTER)) == 0)
        return ms_fail(error, MS_ERROR_DAMAGED,
                       _("this is only a Git LFS pointer; fetch the file with “git lfs pull”"));
    load->container = ms_container_recognise(start, sizeof start);
    if (load->container)
        return TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(types) && !loader->type; i++)
        if (types[i]->signature ? memcmp(start, types[i]->signature, strlen(types[i]->signature)) == 0
                                : types[i]->recognise(start))
            loader->type = types[i];
    if (memcmp(start, MS_Y4M_MAGIC, strlen(MS_Y4M_MAGIC)) == 0)
        return ms_fail(
            error, MS_ERROR_UNSUPPORTED,
            _("this is a Y4M video; convert it to numbered pictures, such as frame%%04d.png, first"));
    return loader->type ||
           ms_fail(error, MS_ERROR_UNSUPPORTED,
                   _("this is not a known kind of picture or texture; save it as PNG, TGA, TIFF or EXR"));
}

static gboolean decode(Load *load, GError **error)
{
    if (!ms_loader_decode(&load->loader, error))
        return FALSE;
    ms_timeline_add_since(load->timeline, "read", load->start, load->loader.size);
    return TRUE;
}

static gpointer decode_and_publish(gpointer data)
{
    Load *load = data;
    g_autoptr(GError) error = NULL;
    gboolean sound = decode(load, &error);
    ms_loader_clear(&load->loader);
    if (sound)
        ms_plane_publish(load->loader.shared, G_MAXINT);
    else
        ms_plane_fail(load->loader.shared, error);
    return NULL;
}

/* The image's plane owns the load, so dropping its last reference stops the thread. */
static MsImage *stream(Load *load)
{
    MsImage *image = g_steal_pointer(&load->loader.image);
    MsPlane *memory = load->memory = image->planes->pdata[0];
    MsPlane *shared = ms_plane_new_for_data(memory->width, memory->height, memory->texel_size, memory->pitch,
                                            memory->data, (GDestroyNotify)load_free, load);
    ms_plane_publish(shared, 0);
    image->planes->pdata[0] = load->loader.shared = shared;
    load->thread = g_thread_new("read", decode_and_publish, load);
    return image;
}

static MsImage *read_texture(Load *load, GError **error)
{
    g_autoptr(GBytes) bytes = ms_loader_bytes(&load->loader, load->loader.size, error);
    MsImage *image = bytes ? ms_container_read(load->container, bytes, load->loader.may_sketch, error) : NULL;
    if (image)
        ms_timeline_add_since(load->timeline, "read", load->start, load->loader.size);
    return image;
}

/* Takes the load, leaving NULL, if a thread goes on with it. */
static MsImage *run(Load **load, gboolean may_stream, GError **error)
{
    MsLoader *loader = &(*load)->loader;
    if (!identify(*load, error))
        return NULL;
    if ((*load)->container)
        return read_texture(*load, error);
    loader->state = g_malloc0(loader->type->state_size);
    if (!loader->type->open(loader, error))
        return NULL;
    if (may_stream && loader->streams && loader->width * loader->height > STREAM_TEXELS)
        return stream(g_steal_pointer(load));
    return decode(*load, error) ? g_steal_pointer(&loader->image) : NULL;
}

MsImage *ms_image_load(const char *path, const MsReading *reading, GError **error)
{
    g_autoptr(Load) load = load_new(reading);
    load->loader.file = ms_input_open(path, &load->loader.size, error);
    return load->loader.file ? run(&load, reading->streams && !reading->sketches, error) : NULL;
}

MsImage *ms_image_read(const char *path, MsTimeline *timeline, GCancellable *cancellable, GError **error)
{
    return ms_image_load(path, &(MsReading){.timeline = timeline, .cancellable = cancellable}, error);
}

MsImage *ms_image_load_bytes(GBytes *bytes, const MsReading *reading, GError **error)
{
    g_autoptr(Load) load = load_new(reading);
    load->loader.file = ms_input_open_bytes(bytes, &load->loader.size);
    return run(&load, FALSE, error);
}

MsImage *ms_image_read_bytes(GBytes *bytes, GCancellable *cancellable, GError **error)
{
    return ms_image_load_bytes(bytes, &(MsReading){.cancellable = cancellable}, error);
}

guint64 ms_image_foresee_size(GBytes *bytes)
{
    g_autoptr(Load) load = load_new(&(MsReading){.sketches = TRUE});
    MsLoader *loader = &load->loader;
    loader->file = ms_input_open_bytes(bytes, &loader->size);
    if (!identify(load, NULL))
        return 0;
    if (load->container)
        return ms_texture_foresee_size(load->container, bytes);
    loader->state = g_malloc0(loader->type->state_size);
    return loader->type->open(loader, NULL) ? ms_shape_size(&loader->image->shape) : 0;
}

gboolean ms_file_is_image(const char *path)
{
    g_autoptr(Load) load = load_new(&(MsReading){0});
    load->loader.file = ms_input_open(path, &load->loader.size, NULL);
    return load->loader.file && identify(load, NULL);
}

const char *const ms_picture_suffixes[] = {"png",  "jpg", "jpeg", "tga", "bmp", "tif",  "tiff",
                                           "webp", "psd", "psb",  "exr", "hdr", "rgbe", "pfm",
                                           "ppm",  "pgm", "pbm",  "pnm", "pam", NULL};

gboolean ms_has_image_suffix(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *suffix = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(ms_picture_suffixes, suffix) || ms_container_for_path(path);
}
