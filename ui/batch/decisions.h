/* A library's preset, which saves itself, follows its file, and can be undone. */
#pragma once

#include "core/preset/preset.h"

/* Anyone may read it. */
typedef struct {
    MsPreset *preset;         /* may be edited too, and then ms_decisions_commit() called */
    char *path;               /* NULL while there is no library */
    char *trouble;            /* why the file cannot be read or written; or NULL */
    gboolean unreadable;      /* so the preset is not the library's, and the file is left alone */
    GPtrArray *past, *future; /* texts, the nearest last */
    char *saved;              /* the text that the file has; NULL if there is no file */

    /*< private >*/
    char *text;
    GFileMonitor *monitor;
    void (*reloaded)(gpointer user_data);
    gpointer user_data;
} MsDecisions;

/* `reloaded` is called when somebody else has changed the file. */
MsDecisions *ms_decisions_new(void (*reloaded)(gpointer user_data), gpointer user_data);
void ms_decisions_free(MsDecisions *self);

/* Starts afresh with the preset at the path, which may be NULL; or, if there is none, with `otherwise`. Takes
 * both. */
void ms_decisions_open(MsDecisions *self, char *path, MsPreset *otherwise);
/* Makes the edits so far one step to undo, and saves. Gives whether there were any. */
gboolean ms_decisions_commit(MsDecisions *self);
/* Unless the file has it already. */
void ms_decisions_save(MsDecisions *self);
/* Undoes a step, or redoes one. There must be one. */
void ms_decisions_step(MsDecisions *self, gboolean forward);
