/* Every step of the active column's job, with its device, time and speed. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_STEPS (ms_steps_get_type())
G_DECLARE_FINAL_TYPE(MsSteps, ms_steps, MS, STEPS, MsPanel)
