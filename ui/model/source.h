/* A picture or texture that is open. One from a file is read again whenever the file is saved. */
#pragma once

#include "core/base/timeline.h"
#include "core/image/image.h"

#include <gtk/gtk.h>

#define MS_TYPE_SOURCE (ms_source_get_type())
G_DECLARE_FINAL_TYPE(MsSource, ms_source, MS, SOURCE, GObject)

/* Signals: "reloaded" with each new image, "changed" for the thumbnail and the trouble. */

MsSource *ms_source_new(GFile *file);
MsSource *ms_source_new_for_bytes(GBytes *bytes, const char *name);
/* Errors name the file. */
void ms_source_load_async(MsSource *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
gboolean ms_source_load_finish(MsSource *self, GAsyncResult *result, GError **error);

const char *ms_source_get_name(MsSource *self);
/* NULL for one that is not a local file. */
const char *ms_source_get_path(MsSource *self);

/* The last version that was sound. */
MsImage *ms_source_get_image(MsSource *self);
MsTimeline *ms_source_get_timeline(MsSource *self);
/* Whether it was made for a GPU, rather than painted. */
gboolean ms_source_is_texture(MsSource *self);
/* Why the file as it is now cannot be read; or NULL. */
const char *ms_source_get_trouble(MsSource *self);
/* NULL at first. */
GdkTexture *ms_source_get_thumbnail(MsSource *self);
