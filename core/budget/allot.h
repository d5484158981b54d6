/* Shares out a number of bytes among textures. The same offers give the same answer on every machine. */
#pragma once

#include <glib.h>

/* One way to ship a texture. */
typedef struct {
    guint64 cost;
    int margin;      /* how far its score is above the texture's bar, in hundredths of a dB */
    gpointer option; /* the caller's */
} MsOffer;

/* `menus` has a GArray of MsOffer for each texture, none of them empty. Each is cut down to the one that is
 * taken, and the sum of their costs is returned. That is past the budget only if it is the least there is. */
guint64 ms_allot(GPtrArray *menus, guint64 budget);
