/* How textures are shown. Nothing here changes what is exported. Each field is a property, named with
 * dashes, so that actions, widgets and settings can be bound to it. */
#pragma once

#include <glib-object.h>

typedef enum { MS_LAYOUT_SIDE_BY_SIDE, MS_LAYOUT_WIPE, MS_LAYOUT_FLIP } MsViewLayout;
typedef enum { MS_HEAT_BELOW, MS_HEAT_OVER, MS_HEAT_ALONE, MS_HEAT_HIDDEN } MsHeatPlacement;

typedef struct {
    int layout;    /* MsViewLayout */
    int solo;      /* as in Look */
    int backdrop;  /* likewise */
    int heat;      /* MsHeatPlacement */
    int heat_kind; /* MsMapKind */
    int solid;     /* MsSolid */
    int repeats, anisotropy;
    int level, face, layer, depth;
    gboolean cross, inside, bilinear, grid, tiled, lit, sun, alpha_test, blend_mask, gpu_decoder,
        show_original, sidebar, timeline;
    gboolean details; /* figures that take longer are on view */

    double gain;     /* of heatmaps, in doublings */
    double exposure; /* in stops */
    double pitch;
    double wipe; /* 0 to 1 across the pane */
    double light_x, light_y;
} MsViewOptions;

#define MS_TYPE_VIEW (ms_view_get_type())
G_DECLARE_FINAL_TYPE(MsView, ms_view, MS, VIEW, GObject)

struct _MsView {
    GObject parent_instance;
    MsViewOptions options;
};
