/* Directions as a cubemap knows them: seen from inside, x is to the right, y up and z ahead. */
#pragma once

#include <glib.h>

/* In radians: to the right of +z, and up from the horizon. */
typedef struct {
    double yaw, pitch;
} MsHeading;

/* The columns of a matrix that takes what a viewer sees to the world. */
typedef struct {
    float right[3], up[3], ahead[3];
} MsBasis;

/* `u` and `v` run from 0 to 1, rightward and downward. */
typedef struct {
    int face;
    double u, v;
} MsCubePoint;

/* It stops just short of the poles. */
MsHeading ms_heading_turn(MsHeading heading, double yaw, double pitch);
MsBasis ms_basis_of(MsHeading heading);
MsHeading ms_heading_to(MsCubePoint point);

/* Offsets are from the middle of a view, rightward and downward, in focal lengths. */
MsCubePoint ms_cube_point_seen(const MsBasis *basis, double x, double y);
/* FALSE if it lies behind. */
gboolean ms_cube_project(const MsBasis *basis, MsCubePoint point, double *x, double *y);
