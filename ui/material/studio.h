/* The material on view: its maps, the sky that lights it, and the camera. The maps are Inspect's documents,
 * so each has one recipe and one format on both pages. */
#pragma once

#include "core/prepare/material.h"
#include "ui/material/layer.h"
#include "ui/material/rig.h"
#include "ui/model/document.h"
#include "ui/model/view.h"

typedef struct {
    MsDocument *document;
    MsSlot slot;        /* none for a file that is only listed */
    MsSlot holds[4];    /* as in MsMaterialFile */
    const char *reason; /* likewise */
    gboolean chosen;    /* the artist set the slot */
    gboolean bypassed;  /* its original stands in on the compressed side */
    MsGreen green;      /* as the artist set it */
    MsLayer original, compressed;

    /*< private >*/
    gboolean awake, needs_role;
} MsStudioMap;

#define MS_TYPE_STUDIO (ms_studio_get_type())
G_DECLARE_FINAL_TYPE(MsStudio, ms_studio, MS, STUDIO, GObject)

/* Anyone may read it. Emits "changed" at most once for each turn of the main loop, and "moved" for the rig.
 */
struct _MsStudio {
    GObject parent_instance;
    MsView *view;
    const MsTarget *target; /* the platform whose formats are shown */
    char *stem;             /* as in MsMaterial; NULL with no maps */
    GPtrArray *maps;        /* MsStudioMap, in the order of their slots, and then those with none */
    MsOpened *sky;          /* NULL for daylight */
    char *sky_trouble;
    MsLayer light;
    MsRig rig;
    guint uploading; /* not 0 while pictures are on their way to the GPU */

    /*< private >*/
    gboolean active;
    GCancellable *lighting; /* NULL until the light for this sky is begun */
    int lights_coming;
    guint announcing;
};

MsStudio *ms_studio_new(MsView *view);
/* Only while it is active does anything go to the GPU. */
void ms_studio_set_active(MsStudio *self, gboolean active);
/* To be called after a change to a map's `bypassed` or `green`. */
void ms_studio_touch(MsStudio *self);
/* Gives the rig to change at once, and announces the change. */
MsRig *ms_studio_move(MsStudio *self);
void ms_studio_set_target(MsStudio *self, const MsTarget *target);
void ms_studio_set_sky(MsStudio *self, MsOpened *sky);

void ms_studio_clear(MsStudio *self);
/* Gives the document's map, which has no slot if it is new. */
MsStudioMap *ms_studio_add(MsStudio *self, MsDocument *document, const char *stem);
void ms_studio_remove(MsStudio *self, MsStudioMap *map);
/* The slot's old map is left with none. With no reason it is the artist's choice, and the map's role follows.
 */
void ms_studio_assign(MsStudio *self, MsStudioMap *map, MsSlot slot, const MsSlot holds[4],
                      const char *reason);
/* NULL if the slot is empty. */
MsStudioMap *ms_studio_find(const MsStudio *self, MsSlot slot);
MsMaterial *ms_studio_material(const MsStudio *self);

/* Its document's column for the platform; -1 until there is one. */
int ms_studio_column(const MsStudio *self, const MsStudioMap *map);
/* Of that column, or NULL. */
const MsOutcome *ms_studio_outcome(const MsStudio *self, const MsStudioMap *map);
gboolean ms_map_has_green_down(const MsStudioMap *map);
/* Whether a map or the light is still to change. */
gboolean ms_studio_is_busy(const MsStudio *self);

/* With no size. */
MsShot ms_studio_shot(const MsStudio *self);
MsSurface ms_studio_surface(const MsStudio *self, gboolean original);
