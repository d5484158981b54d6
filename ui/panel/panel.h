/* A part of the Inspect page that shows the scene, and refreshes itself while it is visible. */
#pragma once

#include "core/base/error.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/model/inspection.h"

#define MS_TYPE_PANEL (ms_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(MsPanel, ms_panel, MS, PANEL, AdwBin)

struct _MsPanelClass {
    AdwBinClass parent_class;
    MsChange interests;
    /* Optional; called once. */
    void (*bind)(MsPanel *panel, MsView *view);
    /* Called only while there is a document. */
    void (*refresh)(MsPanel *panel, const MsScene *scene);
};

/* Binds every panel among the widget and its descendants. */
void ms_panels_bind(GtkWidget *widget, MsInspection *inspection);
MsInspection *ms_panel_get_inspection(gpointer panel);
/* NULL while there is no document. */
const MsScene *ms_panel_get_scene(gpointer panel);
/* What the refresh under way is for. */
MsChange ms_panel_get_changes(gpointer panel);
/* Whether a control is being set from the scene, rather than by the user. */
gboolean ms_panel_is_refreshing(gpointer panel);

/* Keeps an adjustment's value, or a drop-down's choice, equal to a property of the view. */
void ms_bind_option(MsView *view, const char *option, gpointer control);
