#include "ui/material/rig.h"

#define NEAREST 0.05
#define FARTHEST 60
#define LOWEST_OVER_FLOOR 0.05

/* Of a ball around each solid. */
static const double reaches[MS_SOLID_COUNT] = {1, 1.08, 0};
/* The sun is behind the viewer's left shoulder; over the floor it is ahead, where it gives a highlight. */
static const MsRig start = {
    {{0, -0.12}, {-0.5, -0.4}, {1.3 - G_PI, -0.3}}, {0.75 - G_PI, 0.6}, {2.15, 2.2, 2.6}};

void ms_rig_reset(MsRig *rig)
{
    *rig = start;
}

void ms_rig_turn(MsRig *rig, MsSolid solid, double across, double down)
{
    /* From close by, the surface then keeps up with the pointer. */
    double speed = solid == MS_SOLID_FLOOR ? 1 : MIN(0.75 * rig->gaps[solid], 2);
    MsHeading *view = &rig->views[solid];
    *view = ms_heading_turn(*view, speed * across, -speed * down);
    if (solid == MS_SOLID_FLOOR)
        view->pitch = MIN(view->pitch, -LOWEST_OVER_FLOOR);
}

void ms_rig_move_light(MsRig *rig, double across, double down)
{
    rig->sun = ms_heading_turn(rig->sun, -G_PI * across, -G_PI * down);
}

void ms_rig_zoom(MsRig *rig, MsSolid solid, double factor)
{
    double nearest = solid == MS_SOLID_FLOOR ? 6 * NEAREST : NEAREST;
    rig->gaps[solid] = CLAMP(rig->gaps[solid] / factor, nearest, FARTHEST);
}

void ms_rig_aim(const MsRig *rig, MsShot *shot)
{
    shot->view = rig->views[shot->solid];
    shot->distance = reaches[shot->solid] + rig->gaps[shot->solid];
    shot->sun = rig->sun;
    /* A panorama's brightest part is most often near its middle. */
    shot->sky_turn = rig->sun.yaw;
}
