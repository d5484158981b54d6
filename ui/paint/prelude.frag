/* What shade.h takes for granted. */
#define SHADE_FN
#define floorf floor
#define powf pow
#define sqrtf sqrt

uniform sampler2D ramp;

vec4 heat_color(float level)
{
    return texelFetch(ramp, ivec2(int(level * 255.0 + 0.5), 0), 0);
}
