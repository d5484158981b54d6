#include "ui/paint/cube.h"

#include "kernels/sky/params.h"

#include <math.h>

#define STEEPEST (G_PI_2 - 1e-3)

static MsBasis basis_of_face(int face)
{
    float side = face & 1 ? -1 : 1;
    MsBasis basis = {POINT_ON_CUBE(face, side, 1, 0), POINT_ON_CUBE(face, side, 0, -1),
                     POINT_ON_CUBE(face, side, 0, 0)};
    for (int i = 0; i < 3; i++) {
        basis.right[i] -= basis.ahead[i];
        basis.up[i] -= basis.ahead[i];
    }
    return basis;
}

static double dot(const float axis[3], const double direction[3])
{
    return axis[0] * direction[0] + axis[1] * direction[1] + axis[2] * direction[2];
}

static void look_through(const MsBasis *basis, double x, double y, double direction[3])
{
    for (int i = 0; i < 3; i++)
        direction[i] = basis->ahead[i] + x * basis->right[i] - y * basis->up[i];
}

static gboolean project(const MsBasis *basis, const double direction[3], double *x, double *y)
{
    double depth = dot(basis->ahead, direction);
    *x = dot(basis->right, direction) / MAX(depth, 1e-9);
    *y = -dot(basis->up, direction) / MAX(depth, 1e-9);
    return depth > 0;
}

static void direction_of(MsCubePoint point, double direction[3])
{
    MsBasis face = basis_of_face(point.face);
    look_through(&face, 2 * point.u - 1, 2 * point.v - 1, direction);
}

MsHeading ms_heading_turn(MsHeading heading, double yaw, double pitch)
{
    return (MsHeading){remainder(heading.yaw + yaw, 2 * G_PI),
                       CLAMP(heading.pitch + pitch, -STEEPEST, STEEPEST)};
}

MsBasis ms_basis_of(MsHeading heading)
{
    float across = (float)sin(heading.yaw), along = (float)cos(heading.yaw);
    float rise = (float)sin(heading.pitch), reach = (float)cos(heading.pitch);
    return (MsBasis){
        {along, 0, -across}, {-across * rise, reach, -along * rise}, {across * reach, rise, along * reach}};
}

MsHeading ms_heading_to(MsCubePoint point)
{
    double direction[3];
    direction_of(point, direction);
    return (MsHeading){atan2(direction[0], direction[2]),
                       atan2(direction[1], hypot(direction[0], direction[2]))};
}

MsCubePoint ms_cube_point_seen(const MsBasis *basis, double x, double y)
{
    double direction[3];
    look_through(basis, x, y, direction);
    int axis = fabs(direction[1]) > fabs(direction[0]);
    if (fabs(direction[2]) > fabs(direction[axis]))
        axis = 2;
    int face = 2 * axis + (direction[axis] < 0);
    MsBasis own = basis_of_face(face);
    project(&own, direction, &x, &y);
    return (MsCubePoint){face, (x + 1) / 2, (y + 1) / 2};
}

gboolean ms_cube_project(const MsBasis *basis, MsCubePoint point, double *x, double *y)
{
    double direction[3];
    direction_of(point, direction);
    return project(basis, direction, x, y);
}
