/* Where the camera and the light stand. Every version of a material is seen through the same rig. */
#pragma once

#include "ui/paint/render.h"

/* It starts with ms_rig_reset(). Each solid keeps a camera of its own. */
typedef struct {
    MsHeading views[MS_SOLID_COUNT], sun;
    double gaps[MS_SOLID_COUNT]; /* between the camera and the solid */
} MsRig;

void ms_rig_reset(MsRig *rig);
/* For a drag rightward and downward, in shares of the view's shorter side. */
void ms_rig_turn(MsRig *rig, MsSolid solid, double across, double down);
void ms_rig_move_light(MsRig *rig, double across, double down);
/* Above 1 comes nearer. */
void ms_rig_zoom(MsRig *rig, MsSolid solid, double factor);
/* Fills in the camera and the light, for the shot's solid. */
void ms_rig_aim(const MsRig *rig, MsShot *shot);

#define MS_RIG_ZOOM_STEP 1.25
