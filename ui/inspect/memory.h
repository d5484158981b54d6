/* What the artist set for each source, kept in the settings for the sources that were used last. A source
 * with no file is not remembered. */
#pragma once

#include "ui/model/document.h"

/* Turns an earlier release's target PSNR into a shift of the bar. */
void ms_memory_migrate(GSettings *settings);

/* Gives a new document its recipe and columns of last time, and keeps them from then on. It also has the
 * document follow the platforms and the bar, which are the same for all. */
void ms_memory_follow(GSettings *settings, MsDocument *document);

typedef struct {
    MsVariant variant;
    char *path;
    gboolean latest; /* the last export wrote it */
    guint accepted;  /* a hash of what the artist was told that it loses */
} MsDestination;

/* An array of MsDestination: where the source was last exported for each target. */
GArray *ms_memory_destinations(GSettings *settings, MsDocument *document);
/* In place of the one for its target. With `first`, it starts a new export. */
void ms_memory_add_destination(GSettings *settings, MsDocument *document, const MsDestination *destination,
                               gboolean first);
/* Where any source was last exported for the target, which may be NULL; or NULL. */
char *ms_memory_folder(GSettings *settings, const MsTarget *target);
