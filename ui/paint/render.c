#include "ui/paint/render.h"

#include "ui/paint/albedo.h"
#include "ui/paint/gl.h"

#include <math.h>

/* In halves of the view's shorter side: an angle of 40 degrees across it. */
#define FOCAL_LENGTH 2.75f
#define SAMPLES 4
/* Of the sphere, as in solid.vert. */
#define RINGS 48

enum { SKY_UNIT = MS_TERM_COUNT, ALBEDO_UNIT };

/* What a missing map is taken for: glossy grey, since highlights show the other maps' faults best. */
static const float plain_values[MS_TERM_COUNT] = {
    [MS_TERM_OCCLUSION] = 1, [MS_TERM_ROUGHNESS] = 0.35f, [MS_TERM_OPACITY] = 1, [MS_TERM_COLOUR] = 0.3f};

static struct {
    gboolean tried;
    GLuint solid, backdrop, compare, albedo;
    GLuint framebuffer, samples; /* where every picture is drawn, before it is resolved into its own */
    int width, height;
    float anisotropy;
} renderer;

gboolean ms_render_works(void)
{
    if (!renderer.tried && ms_gl_context()) {
        gdk_gl_context_make_current(ms_gl_context());
        renderer.solid = MS_GL_SHADING("solid.vert", "world.frag", "solid.frag");
        renderer.backdrop = MS_GL_SHADING("fill.vert", "world.frag", "backdrop.frag");
        renderer.compare = MS_GL_SHADING("fill.vert", "compare.frag");
        g_autofree float *albedo = ms_albedo_table();
        renderer.albedo = ms_gl_new_texture();
        ms_gl_set_filter(GL_TEXTURE_2D, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16F, MS_ALBEDO_SIDE, MS_ALBEDO_SIDE, 0, GL_RG, GL_FLOAT, albedo);
        glGenFramebuffers(1, &renderer.framebuffer);
        glGenRenderbuffers(1, &renderer.samples);
        if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
            glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &renderer.anisotropy);
    }
    renderer.tried = TRUE;
    return renderer.solid && renderer.backdrop && renderer.compare;
}

static void bind_unit(const char *sampler, int unit, GLenum target, GLuint texture)
{
    glUniform1i(ms_gl_uniform(sampler), unit);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

static void use_world(GLuint program, const MsShot *shot)
{
    MsBasis view = ms_basis_of(shot->view), sky = ms_basis_of((MsHeading){shot->sky_turn});
    float focal = FOCAL_LENGTH * (float)MIN(shot->width, shot->height);
    glUseProgram(program);
    glUniformMatrix3fv(ms_gl_uniform("view"), 1, GL_FALSE, (const float *)&view);
    glUniformMatrix3fv(ms_gl_uniform("sky_turn"), 1, GL_FALSE, (const float *)&sky);
    glUniform2f(ms_gl_uniform("lens"), focal / (float)shot->width, focal / (float)shot->height);
    glUniform2f(ms_gl_uniform("pixels"), (float)shot->width, (float)shot->height);
    glUniform1f(ms_gl_uniform("range"), (float)shot->distance);
    glUniform3fv(ms_gl_uniform("sun"), 1, ms_basis_of(shot->sun).ahead);
    glUniform1f(ms_gl_uniform("sunlight"), shot->sunlight);
    glUniform1f(ms_gl_uniform("exposure"), shot->exposure);
    glUniform1f(ms_gl_uniform("last_level"), (float)shot->sky.levels - 1);
    bind_unit("sky", SKY_UNIT, GL_TEXTURE_CUBE_MAP, shot->sky.name);
}

static gboolean keeps(const MsSupply *supply, int channel)
{
    return supply->texture.name && supply->kept & 1U << channel;
}

static void bind_map(MsTerm term, GLuint texture, int anisotropy)
{
    static const char *const samplers[MS_TERM_COUNT] = {"occlusion_map", "roughness_map", "metal_map",
                                                        "opacity_map",   "colour_map",    "emission_map",
                                                        "normal_map"};
    bind_unit(samplers[term], (int)term, GL_TEXTURE_2D, texture);
    if (texture && renderer.anisotropy > 0)
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                        MIN((float)anisotropy, renderer.anisotropy));
}

/* Each value is a constant plus a matrix times each map's texel, so a map that holds several is read once. */
static void supply_masks(const MsSurface *surface, int anisotropy)
{
    float constants[4], picks[MS_TERM_COLOUR + 1][4][4] = {0};
    for (MsTerm term = 0; term < MS_TERM_COLOUR; term++) {
        const MsSupply *supply = &surface->supplies[term];
        MsTerm reader = MS_TERM_COLOUR;
        while (surface->supplies[reader].texture.name != supply->texture.name)
            reader--;
        bind_map(term, reader == term ? supply->texture.name : 0, anisotropy);
        float sign = supply->inverted ? -1 : 1, missing = supply->channel == 3 && !keeps(supply, 3);
        constants[term] =
            supply->texture.name ? (float)supply->inverted + sign * missing : plain_values[term];
        picks[reader][supply->channel][term] = keeps(supply, supply->channel) ? sign : 0;
    }
    glUniform4fv(ms_gl_uniform("mask_constants"), 1, constants);
    glUniformMatrix4fv(ms_gl_uniform("mask_picks"), G_N_ELEMENTS(picks), GL_FALSE, (const float *)picks);
}

static void supply_light(const MsSupply *supply, MsTerm term, const char *uniform)
{
    glUniform4f(ms_gl_uniform(uniform), (float)keeps(supply, 0), (float)keeps(supply, 1),
                (float)keeps(supply, 2), supply->texture.name ? 0 : plain_values[term]);
}

static void draw_solid(const MsShot *shot, const MsSurface *surface)
{
    static const int quads[MS_SOLID_COUNT] = {2 * RINGS * RINGS, 6, 1};
    const MsSupply *supplies = surface->supplies, *normal = &supplies[MS_TERM_NORMAL];
    use_world(renderer.solid, shot);
    bind_unit("albedo", ALBEDO_UNIT, GL_TEXTURE_2D, renderer.albedo);
    supply_masks(surface, shot->anisotropy);
    for (MsTerm term = MS_TERM_COLOUR; term < MS_TERM_COUNT; term++)
        bind_map(term, supplies[term].texture.name, shot->anisotropy);
    supply_light(&supplies[MS_TERM_COLOUR], MS_TERM_COLOUR, "colour_kept");
    supply_light(&supplies[MS_TERM_EMISSION], MS_TERM_EMISSION, "emission_kept");
    glUniform4f(ms_gl_uniform("normal_kept"), (float)keeps(normal, 0), (float)keeps(normal, 1),
                (float)keeps(normal, 2), normal->inverted ? -1 : 1);
    glUniform1f(ms_gl_uniform("cutoff"), surface->cutoff);
    glUniform1i(ms_gl_uniform("premultiplied"), surface->premultiplied);
    glUniform1i(ms_gl_uniform("solid"), (int)shot->solid);
    glUniform1f(ms_gl_uniform("repeats"), shot->repeats);

    /* The solids are convex, so the far side and then the near one need no depth test. */
    glEnable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int front = !supplies[MS_TERM_OPACITY].texture.name; front < 2; front++) {
        glCullFace(front ? GL_BACK : GL_FRONT);
        glDrawArrays(GL_TRIANGLES, 0, 6 * quads[shot->solid]);
    }
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
}

static void make_room(MsRendering *rendering, int width, int height)
{
    if (!rendering->texture) {
        rendering->texture = ms_gl_new_texture();
        glGenFramebuffers(1, &rendering->framebuffer);
    }
    if (rendering->shot.width != width || rendering->shot.height != height) {
        glBindTexture(GL_TEXTURE_2D, rendering->texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        glBindFramebuffer(GL_FRAMEBUFFER, rendering->framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, rendering->texture, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, renderer.framebuffer);
    if (renderer.width == width && renderer.height == height)
        return;
    GLint most;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    glBindRenderbuffer(GL_RENDERBUFFER, renderer.samples);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, MIN(most, SAMPLES), GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderer.samples);
    renderer.width = width;
    renderer.height = height;
}

static gboolean holds(const MsRendering *rendering, const MsShot *shot, const MsSurface *surface)
{
    return memcmp((const char *)&rendering->shot, (const char *)shot, sizeof *shot) == 0 &&
           memcmp((const char *)&rendering->surface, (const char *)surface, sizeof *surface) == 0;
}

void ms_render(MsRendering *rendering, const MsShot *shot, const MsSurface *surface)
{
    if (holds(rendering, shot, surface))
        return;
    GLint before;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &before);
    make_room(rendering, shot->width, shot->height);
    rendering->shot = *shot;
    rendering->surface = *surface;
    glViewport(0, 0, shot->width, shot->height);
    use_world(renderer.backdrop, shot);
    ms_gl_fill();
    draw_solid(shot, surface);
    glActiveTexture(GL_TEXTURE0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, rendering->framebuffer);
    glBlitFramebuffer(0, 0, shot->width, shot->height, 0, 0, shot->width, shot->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)before);
}

void ms_rendering_clear(MsRendering *rendering)
{
    if (rendering->texture) {
        gdk_gl_context_make_current(ms_gl_context());
        glDeleteFramebuffers(1, &rendering->framebuffer);
        glDeleteTextures(1, &rendering->texture);
    }
    *rendering = (MsRendering){0};
}

void ms_rendering_show(const MsRendering *rendering, const MsRendering *original, int left, int heat,
                       double full)
{
    glViewport(left, 0, rendering->shot.width, rendering->shot.height);
    glUseProgram(renderer.compare);
    ms_gl_bind_ramp();
    bind_unit("original", 2, GL_TEXTURE_2D, heat ? original->texture : 0);
    bind_unit("picture", 0, GL_TEXTURE_2D, rendering->texture);
    glUniform1i(ms_gl_uniform("left"), left);
    glUniform1f(ms_gl_uniform("heat"), (float)heat);
    glUniform1f(ms_gl_uniform("gain"), (float)(255 / full));
    ms_gl_fill();
}
