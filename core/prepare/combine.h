/* Makes one picture from channels of several. */
#pragma once

#include "core/device/run.h"
#include "core/prepare/material.h"

/* What fills one channel of a pack. */
typedef struct {
    const char *path; /* NULL for a constant, which is 0, or 1 if inverted */
    int channel;      /* 0 to 3, or MS_ANY_CHANNEL for the one that the file's map is in */
    gboolean invert;
} MsFeed;

/* Whether red, green and blue are one file's, in their places, or no file's. Otherwise each is a map. */
gboolean ms_feeds_keep_colour(const MsFeed feeds[4]);

/* The pieces are plain, upright and whole, and have the feeds' paths for names. The result has the greatest
 * width, height and precision among them. Its facts name each channel's source. */
MsImage *ms_combine_channels(const MsSource *pieces, int count, const MsFeed feeds[4],
                             const MsContext *context, GError **error);
