/* A picture or texture that is open. One from files is read again whenever one of them is saved. */
#pragma once

#include "core/base/timeline.h"
#include "core/texture/origin.h"

#include <gtk/gtk.h>

#define MS_TYPE_OPENED (ms_opened_get_type())
G_DECLARE_FINAL_TYPE(MsOpened, ms_opened, MS, OPENED, GObject)

/* Anyone may read it. Signals: "reloaded" with each new image, "changed" for the thumbnail and the trouble.
 */
struct _MsOpened {
    GObject parent_instance;
    char *name;
    MsOrigin *origin; /* NULL for one that is not made of local files */
    const char *path; /* likewise; the origin's name, so no file need be there */
    MsImage *image;   /* the last version that was sound */
    MsTimeline *timeline;
    GdkTexture *thumbnail; /* NULL at first */
    char *trouble;         /* why the file as it is now cannot be read; or NULL */

    /*< private >*/
    GFile *file;
    GBytes *bytes;
    GPtrArray *monitors;
    int max_size; /* atomic */
    guint settling;
    GCancellable *reloading;
};

MsOpened *ms_opened_new(GFile *file);
MsOpened *ms_opened_new_for_origin(MsOrigin *origin);
MsOpened *ms_opened_new_for_bytes(GBytes *bytes, const char *name);
/* Errors name the file. */
void ms_opened_load_async(MsOpened *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
gboolean ms_opened_load_finish(MsOpened *self, GAsyncResult *result, GError **error);

/* A longest side can enlarge the faces that a panorama gives, so a change to it has that read again. */
void ms_opened_set_max_size(MsOpened *self, int max_size);

/* Whether that is one of its files, by any name. */
gboolean ms_opened_reads(const MsOpened *self, const char *path);
/* Whether both are made of the same files in the same way. */
gboolean ms_opened_is_same(const MsOpened *a, const MsOpened *b);

/* Whether it was made for a GPU, rather than painted. */
gboolean ms_opened_is_texture(MsOpened *self);
