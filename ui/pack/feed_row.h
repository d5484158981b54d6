/* One channel of a texture that is being packed, and the map that fills it. */
#pragma once

#include "core/texture/origin.h"

#include <adwaita.h>

#define MS_TYPE_FEED_ROW (ms_feed_row_get_type())
G_DECLARE_FINAL_TYPE(MsFeedRow, ms_feed_row, MS, FEED_ROW, AdwActionRow)

/* Emits "changed", and "picked" with the path of a file that was chosen for it, or NULL to empty it. */
MsFeedRow *ms_feed_row_new(int channel);
/* What the layout has there, which may be none. */
void ms_feed_row_set_job(MsFeedRow *self, MsSlot job);
void ms_feed_row_set(MsFeedRow *self, MsFeed feed);
/* The path is the row's. */
MsFeed ms_feed_row_get(MsFeedRow *self);
/* Whether its file is known to be unreadable. */
gboolean ms_feed_row_is_broken(MsFeedRow *self);
