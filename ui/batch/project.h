/* Which library is open: its inputs, its output folder and its decisions, all of which come back next time.
 */
#pragma once

#include "ui/batch/decisions.h"

#define MS_TYPE_PROJECT (ms_project_get_type())
G_DECLARE_FINAL_TYPE(MsProject, ms_project, MS, PROJECT, GObject)

/* Anyone may read it. Emits "changed". Its targets and its bar are those of the settings, which Inspect has
 * too. */
struct _MsProject {
    GObject parent_instance;
    GStrv inputs; /* paths */
    char *output; /* NULL while there is no input */
    MsDecisions *decisions;

    /*< private >*/
    GSettings *settings;
    GStrvBuilder *arriving;
    gboolean dropped;
    gboolean telling; /* the settings what the preset has */
    guint settler;
};

MsProject *ms_project_new(GSettings *settings);

void ms_project_open(MsProject *self, char *const *inputs);
/* Paths that come at once join the library together. If they were `dropped`, and have decisions of their own,
 * they are opened in its place. */
void ms_project_add(MsProject *self, const char *path, gboolean dropped);
void ms_project_remove(MsProject *self, guint first, guint count);
void ms_project_set_output(MsProject *self, const char *folder);

/* It may be edited, and then ms_project_commit() called. */
MsPreset *ms_project_preset(MsProject *self);
void ms_project_commit(MsProject *self);
void ms_project_take_preset(MsProject *self, MsPreset *preset);
/* Undoes a step, or redoes one. There must be one. */
void ms_project_step(MsProject *self, gboolean forward);
