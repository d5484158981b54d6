/* Tells when a batch's sources may have changed. It belongs to the default main context. */
#pragma once

#include "core/batch/batch.h"

typedef struct MsWatch MsWatch;

/* `changed` is called once the folders have been quiet for a moment. */
MsWatch *ms_watch_new(void (*changed)(gpointer user_data), gpointer user_data);
void ms_watch_free(MsWatch *watch);

/* Watches this plan's folders, in place of the last one's. A folder that is new counts as a change,
 * since files may have come between the walk and now. */
void ms_watch_follow(MsWatch *watch, const MsBatch *batch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsWatch, ms_watch_free)
