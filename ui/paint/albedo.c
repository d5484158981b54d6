/* Half vectors are drawn by GGX's distribution on a Fibonacci spiral, so the distribution cancels, and what
 * is left to average is masking times Schlick's Fresnel term. */
#include "ui/paint/albedo.h"

#include <glib.h>
#include <math.h>

#define DRAWS 512
#define GOLDEN_ANGLE 2.39996323f

static void add_reflection(float cell[2], float alpha2, float nv, float nh, float hx)
{
    float vh = sqrtf(1 - nv * nv) * hx + nv * nh, nl = 2 * vh * nh - nv;
    if (nl <= 0)
        return;
    float seen =
        0.5f / (nl * sqrtf(nv * nv * (1 - alpha2) + alpha2) + nv * sqrtf(nl * nl * (1 - alpha2) + alpha2));
    float weight = 4 * seen * nl * vh / nh / DRAWS, grazing = 1 - vh;
    float fresnel = grazing * grazing * grazing * grazing * grazing;
    cell[0] += weight * (1 - fresnel);
    cell[1] += weight * fresnel;
}

float *ms_albedo_table(void)
{
    float(*table)[MS_ALBEDO_SIDE][2] = g_malloc0(MS_ALBEDO_SIDE * sizeof *table);
    for (int row = 0; row < MS_ALBEDO_SIDE; row++) {
        float alpha2 = powf((float)row / (MS_ALBEDO_SIDE - 1), 4);
        for (int i = 0; i < DRAWS; i++) {
            float share = ((float)i + 0.5f) / DRAWS, nh2 = (1 - share) / (1 - share + alpha2 * share);
            float hx = sqrtf(1 - nh2) * cosf(GOLDEN_ANGLE * (float)i);
            for (int column = 0; column < MS_ALBEDO_SIDE; column++)
                add_reflection(table[row][column], alpha2, MAX((float)column, 0.1f) / (MS_ALBEDO_SIDE - 1),
                               sqrtf(nh2), hx);
        }
    }
    return (float *)table;
}
