/* A rectangle of equal elements (texels, blocks or sums) in host memory. It fills from the top, and
 * rows that are published never change, so one thread may fill it while others read. */
#pragma once

#include <gio/gio.h>

typedef struct {
    int width, height; /* in elements */
    int texel_size;    /* bytes an element */
    gsize pitch;       /* bytes from row to row; ms_plane_new() pads rows only to a multiple of 4 */
    guint8 *data;
    int first_row;   /* that `data` starts with; above 0 only in a run's transient planes */
    gboolean pinned; /* a GPU can reach the memory without staging */

    /*< private >*/
    int references;
    GDestroyNotify release;
    gpointer owner;
    GMutex lock;
    GCond changed;
    int rows;
    GError *error;
    GData *mirrors; /* on devices */
} MsPlane;

/* Uninitialised, and counted as fully published. `data` is NULL if memory ran out; a run reports that. */
MsPlane *ms_plane_new(int width, int height, int texel_size);
/* Over memory that lives until release(owner), aligned to 4 bytes. */
MsPlane *ms_plane_new_for_data(int width, int height, int texel_size, gsize pitch, gpointer data,
                               GDestroyNotify release, gpointer owner);
MsPlane *ms_plane_ref(MsPlane *plane);
void ms_plane_unref(MsPlane *plane);

static inline guint8 *ms_plane_row(const MsPlane *plane, int y)
{
    return plane->data + (gsize)(y - plane->first_row) * plane->pitch;
}

/* Kernels read and write whole words, so the last one of a row may hold padding. */
static inline gsize ms_plane_row_words(const MsPlane *plane)
{
    return ((gsize)plane->width * (gsize)plane->texel_size + 3) / 4;
}

static inline gsize ms_plane_size(const MsPlane *plane)
{
    return (gsize)plane->height * plane->pitch;
}

/* The whole memory, holding a reference to the plane. */
GBytes *ms_plane_bytes(MsPlane *plane);

/* Forgets the rows above `first`, and moves the published ones below them to the start of the memory. Later
 * rows then reuse pages that are mapped and in the cache. Nobody else may be using the plane. */
void ms_plane_slide(MsPlane *plane, int first);
/* Gives the memory back to the system, as far as it can. Every row becomes undefined. */
void ms_plane_discard_all(MsPlane *plane);

/* Declares that the first `rows` rows are final. Whoever fills a shared plane starts with 0. */
void ms_plane_publish(MsPlane *plane, int rows);
/* Declares that no more rows will come. */
void ms_plane_fail(MsPlane *plane, const GError *error);
int ms_plane_rows(MsPlane *plane);
/* Blocks until `rows` rows, or all, are published. */
gboolean ms_plane_wait(MsPlane *plane, int rows, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPlane, ms_plane_unref)
