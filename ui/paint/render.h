/* Draws a material with glTF's metallic-roughness shading. Every call needs ms_render_works(). */
#pragma once

#include "ui/paint/cube.h"
#include "ui/paint/gl_texture.h"

typedef enum { MS_SOLID_SPHERE, MS_SOLID_CUBE, MS_SOLID_FLOOR, MS_SOLID_COUNT } MsSolid;

/* The first four are single values, in the order of the shader's `masks`. */
typedef enum {
    MS_TERM_OCCLUSION,
    MS_TERM_ROUGHNESS,
    MS_TERM_METAL,
    MS_TERM_OPACITY,
    MS_TERM_COLOUR,
    MS_TERM_EMISSION,
    MS_TERM_NORMAL,
    MS_TERM_COUNT,
} MsTerm;

typedef struct {
    MsGlHandle texture; /* with none, the term has a plain value */
    MsChannels kept;    /* by the format. A sampler gives 0 for other colour, and 1 for alpha. */
    int channel;        /* 0 to 3, for a single value */
    gboolean inverted;  /* gloss for roughness; of a normal, its green */
} MsSupply;

/* This and MsShot have no padding, so that they compare as bytes. */
typedef struct {
    MsSupply supplies[MS_TERM_COUNT];
    float cutoff; /* of the alpha test; 0 blends instead */
    gboolean premultiplied;
} MsSurface;

/* The sphere's radius is 1, and the camera looks at its middle. */
typedef struct {
    MsHeading view;
    MsHeading sun; /* toward it */
    double sky_turn, distance;
    MsGlHandle sky; /* a cubemap whose levels are for even steps of roughness, from 0 to 1 */
    MsSolid solid;
    float sunlight; /* that falls on a surface which faces the sun */
    float exposure; /* multiplies all light */
    float repeats;  /* of the maps across the solid */
    int anisotropy;
    int width, height; /* in pixels */
} MsShot;

/* A finished picture, in sRGB. It starts at zero. */
typedef struct {
    guint texture, framebuffer;
    MsShot shot;
    MsSurface surface;
} MsRendering;

gboolean ms_render_works(void);

/* Does nothing if it holds that picture already. Leaves the framebuffer as it found it. */
void ms_render(MsRendering *rendering, const MsShot *shot, const MsSurface *surface);
void ms_rendering_clear(MsRendering *rendering);

/* Copies a rendering to that distance from the left of the current framebuffer. `heat` is as in Look, and
 * then it shows the largest difference from `original` in any channel, with `full` (of 255) the brightest. */
void ms_rendering_show(const MsRendering *rendering, const MsRendering *original, int left, int heat,
                       double full);
