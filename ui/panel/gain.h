/* The slider that brightens a heatmap's small errors. */
#pragma once

#include "ui/model/view.h"

#include <gtk/gtk.h>

#define MS_TYPE_GAIN (ms_gain_get_type())
G_DECLARE_FINAL_TYPE(MsGain, ms_gain, MS, GAIN, GtkBox)

void ms_gain_bind(MsGain *self, MsView *view);
