#include "tests/unit/prepare/sphere.h"

#include <math.h>

double cosine_between(Direction a, Direction b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Direction unit(Direction d)
{
    double length = sqrt(cosine_between(d, d));
    return (Direction){d.x / length, d.y / length, d.z / length};
}

Direction cube_direction(int face, int x, int y, int side)
{
    double s = (2 * x + 1.0) / side - 1, t = (2 * y + 1.0) / side - 1;
    const Direction faces[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return unit(faces[face]);
}

static double solid_angle(int x, int y, int side)
{
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, lower = corner / 2;
        double s = 2.0 * (x + right) / side - 1, t = 2.0 * (y + lower) / side - 1;
        sum += (right == lower ? 1 : -1) * atan2(s * t, sqrt(s * s + t * t + 1));
    }
    return sum;
}

float *float_texel(const MsImage *image, int level, int face, int x, int y)
{
    return (float *)ms_plane_row(ms_image_plane(image, level, face), y) + 4 * x;
}

MsImage *paint_panorama(int width, SkyFunc sky)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), width, width / 2}, NULL);
    for (int y = 0; y < width / 2; y++) {
        for (int x = 0; x < width; x++) {
            double east = (2 * x + 1.0 - width) / width * G_PI, down = (2 * y + 1.0) / width * G_PI;
            sky((Direction){sin(down) * sin(east), cos(down), sin(down) * cos(east)},
                float_texel(image, 0, 0, x, y));
        }
    }
    return image;
}

MsImage *paint_cubemap(int side, SkyFunc sky)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), side, side, .faces = 6}, NULL);
    for (int face = 0; face < 6; face++)
        for (int i = 0; i < side * side; i++)
            sky(cube_direction(face, i % side, i / side, side),
                float_texel(image, 0, face, i % side, i / side));
    return image;
}

double cube_flux(const MsImage *cubemap, int level, int channel)
{
    int side = ms_level_side(cubemap->shape.width, level);
    double sum = 0;
    for (int i = 0; i < side * side; i++) {
        double angle = solid_angle(i % side, i / side, side);
        for (int face = 0; face < 6; face++)
            sum += angle * float_texel(cubemap, level, face, i % side, i / side)[channel];
    }
    return sum;
}

typedef struct {
    Direction from;
    double angle;
    const float *light;
} Patch;

static void integrate(const Patch *patches, int count, Direction normal, double alpha, double mean[3])
{
    double sums[3] = {0}, total = 0;
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        double lit = cosine_between(normal, patch->from);
        if (lit <= 0)
            continue;
        Direction half = {normal.x + patch->from.x, normal.y + patch->from.y, normal.z + patch->from.z};
        double facing = cosine_between(normal, half);
        double root = facing * facing / cosine_between(half, half) * (alpha * alpha - 1) + 1;
        double weight = alpha * alpha / (G_PI * root * root) * lit * patch->angle;
        for (int c = 0; c < 3; c++)
            sums[c] += weight * patch->light[c];
        total += weight;
    }
    for (int c = 0; c < 3; c++)
        mean[c] = sums[c] / total;
}

static int brightest_texel(const MsImage *image, int level)
{
    int side = ms_level_side(image->shape.width, level), best = 0;
    float most = 0;
    for (int i = 0; i < 6 * side * side; i++) {
        float green = float_texel(image, level, i / side / side, i % side, i / side % side)[1];
        best = green > most ? i : best;
        most = MAX(most, green);
    }
    return best;
}

double prefilter_error(const MsImage *prefiltered, int level, int texels)
{
    int top = prefiltered->shape.width, side = ms_level_side(top, level), count = 6 * top * top;
    g_autofree Patch *patches = g_new(Patch, count);
    for (int i = 0; i < count; i++) {
        int face = i / top / top, x = i % top, y = i / top % top;
        patches[i] = (Patch){cube_direction(face, x, y, top),
                             face ? patches[i - top * top].angle : solid_angle(x, y, top),
                             float_texel(prefiltered, 0, face, x, y)};
    }
    double roughness = level / (prefiltered->shape.levels - 1.0), worst = 0;
    int all = 6 * side * side, first = brightest_texel(prefiltered, level);
    for (int n = 0; n < MIN(texels, all); n++) {
        /* Some neighbours of the brightest, and then steps of a prime. */
        int i = (first + (n < texels / 4 || texels >= all ? n : n * 7919)) % all;
        int face = i / side / side, x = i % side, y = i / side % side;
        double mean[3];
        integrate(patches, count, cube_direction(face, x, y, side), roughness * roughness, mean);
        for (int c = 0; c < 3; c++)
            worst = fmax(worst, fabs(float_texel(prefiltered, level, face, x, y)[c] / mean[c] - 1));
    }
    return worst;
}
