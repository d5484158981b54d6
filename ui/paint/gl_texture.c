#include "ui/paint/gl_texture.h"

#include "ui/paint/gl.h"

#include <math.h>

#define BYTES_A_TURN (2 << 20)

static GLenum target_of(const MsGlTexture *texture)
{
    return texture->image->shape.faces == 6 ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

static GLenum face_target(const MsGlTexture *texture, int face)
{
    return target_of(texture) == GL_TEXTURE_2D ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
}

static gboolean has_bytes(const MsGlTexture *texture)
{
    return texture->image->shape.format->sample == MS_SAMPLE_U8;
}

static void allocate(const MsGlTexture *texture)
{
    const MsShape *shape = &texture->image->shape;
    GLenum target = target_of(texture);
    GLint stored = !has_bytes(texture) ? GL_RGBA16F : texture->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    glBindTexture(target, texture->handle.name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, texture->handle.levels - 1);
    for (int level = texture->skipped; level < shape->levels; level++)
        for (int face = 0; face < shape->faces; face++)
            glTexImage2D(face_target(texture, face), level - texture->skipped, stored,
                         ms_level_side(shape->width, level), ms_level_side(shape->height, level), 0, GL_RGBA,
                         has_bytes(texture) ? GL_UNSIGNED_BYTE : GL_FLOAT, NULL);
}

MsGlTexture *ms_gl_texture_new(MsImage *plain, int first_level, gboolean srgb)
{
    static guint serials;
    const MsShape *shape = &plain->shape;
    gdk_gl_context_make_current(ms_gl_context());
    GLint largest;
    glGetIntegerv(shape->faces == 6 ? GL_MAX_CUBE_MAP_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE, &largest);
    int skipped = first_level;
    while (ms_level_side(MAX(shape->width, shape->height), skipped) > largest)
        skipped++;
    if (skipped >= shape->levels)
        return NULL;
    MsGlTexture *texture = g_new(MsGlTexture, 1);
    *texture =
        (MsGlTexture){{0, ++serials, shape->levels - skipped}, ms_image_ref(plain), srgb, skipped, skipped};
    glGenTextures(1, &texture->handle.name);
    allocate(texture);
    return texture;
}

static const float *light_of_words(void)
{
    static float light[65536];
    for (int word = light[65535] == 0 ? 0 : 65536; word < 65536; word++) {
        float value = (float)word / 65535;
        light[word] = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
    return light;
}

/* OpenGL ES has no 16-bit textures, and nobody has them in sRGB. */
static float *widen(const MsPlane *plane, int first, int count, gboolean srgb)
{
    const float *light = srgb ? light_of_words() : NULL;
    float *floats = g_new(float, (gsize)count * plane->width * 4), *to = floats;
    for (int y = first; y < first + count; y++) {
        const guint16 *from = (const guint16 *)ms_plane_row(plane, y);
        for (int i = 0; i < plane->width * 4; i++)
            *to++ = light && i % 4 < 3 ? light[from[i]] : (float)from[i] * (1.0f / 65535);
    }
    return floats;
}

gboolean ms_gl_texture_upload(MsGlTexture *texture)
{
    const MsShape *shape = &texture->image->shape;
    gdk_gl_context_make_current(ms_gl_context());
    glBindTexture(target_of(texture), texture->handle.name);
    for (gssize room = BYTES_A_TURN; room > 0 && texture->level < shape->levels;) {
        const MsPlane *plane = ms_image_plane(texture->image, texture->level, texture->face);
        int count = (int)MIN(room / (gssize)plane->pitch + 1, plane->height - texture->row);
        g_autofree float *widened =
            shape->format->sample == MS_SAMPLE_U16 ? widen(plane, texture->row, count, texture->srgb) : NULL;
        glPixelStorei(GL_UNPACK_ROW_LENGTH, widened ? 0 : (GLint)(plane->pitch / plane->texel_size));
        glTexSubImage2D(face_target(texture, texture->face), texture->level - texture->skipped, 0,
                        texture->row, plane->width, count, GL_RGBA,
                        has_bytes(texture) ? GL_UNSIGNED_BYTE : GL_FLOAT,
                        widened ? (const void *)widened : ms_plane_row(plane, texture->row));
        room -= count * (gssize)plane->pitch;
        texture->row = (texture->row + count) % plane->height;
        texture->face = (texture->face + (texture->row == 0)) % shape->faces;
        texture->level += texture->row == 0 && texture->face == 0;
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return texture->level == shape->levels;
}

void ms_gl_texture_free(MsGlTexture *texture)
{
    gdk_gl_context_make_current(ms_gl_context());
    glDeleteTextures(1, &texture->handle.name);
    ms_image_unref(texture->image);
    g_free(texture);
}
