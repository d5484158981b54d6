#include "ui/paint/gl_decode.h"

#include "core/base/error.h"
#include "ui/paint/gl.h"

/* Blocks a side of the square that one turn decodes. */
#define TURN 128

typedef struct {
    MsImage *encoded, *decoded;
    gboolean rebuild_z;
    guint plane;
    int column, row; /* in blocks */
} Decoding;

static void free_decoding(gpointer data)
{
    Decoding *decoding = data;
    ms_image_unref(decoding->encoded);
    g_clear_pointer(&decoding->decoded, ms_image_unref);
    g_free(decoding);
}

static void use_program(const Decoding *decoding)
{
    static GLuint program;
    if (!program)
        program = ms_gl_program("fill.vert", (const char *const[]){"decode.frag", NULL});
    const MsFormat *format = decoding->encoded->shape.format;
    glUseProgram(program);
    glUniform1i(ms_gl_uniform("is_signed"),
                format->flags & MS_FORMAT_SIGNED && format->sample != MS_SAMPLE_F32);
    glUniform1i(ms_gl_uniform("is_grey"), format->channels == MS_RED);
    glUniform1i(ms_gl_uniform("rebuilds_z"), decoding->rebuild_z);
}

static GLuint upload_blocks(const Decoding *decoding)
{
    const MsFormat *format = decoding->encoded->shape.format;
    const MsPlane *blocks = decoding->encoded->planes->pdata[decoding->plane];
    int columns = MIN(TURN, blocks->width - decoding->column),
        rows = MIN(TURN, blocks->height - decoding->row);
    gsize row_size = (gsize)columns * format->block_size;
    g_autofree guint8 *packed = g_malloc(row_size * rows);
    for (int y = 0; y < rows; y++)
        memcpy(packed + y * row_size,
               ms_plane_row(blocks, decoding->row + y) + decoding->column * format->block_size, row_size);
    /* Desktop OpenGL knows ETC1 only as the part of ETC2 that it is. */
    GLenum code = (format->family == MS_FAMILY_ETC && format->superset ? ms_format_superset(format) : format)
                      ->gl.linear;
    GLuint texture = ms_gl_new_texture();
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, code, columns * format->block_width, rows * format->block_height,
                           0, (GLsizei)(row_size * rows), packed);
    return texture;
}

static gboolean decode_square(const Decoding *decoding)
{
    const MsFormat *format = decoding->encoded->shape.format;
    MsPlane *texels = decoding->decoded->planes->pdata[decoding->plane];
    int x = decoding->column * format->block_width, y = decoding->row * format->block_height;
    int width = MIN(TURN * format->block_width, texels->width - x);
    int height = MIN(TURN * format->block_height, texels->height - y);
    gboolean real = format->sample == MS_SAMPLE_F32;
    GLenum type = real ? GL_FLOAT : GL_UNSIGNED_BYTE;

    gdk_gl_context_make_current(ms_gl_context());
    glGetError();
    GLuint framebuffer, textures[2] = {ms_gl_new_texture()};
    glTexImage2D(GL_TEXTURE_2D, 0, real ? GL_RGBA32F : GL_RGBA8, width, height, 0, GL_RGBA, type, NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[0], 0);
    textures[1] = upload_blocks(decoding);
    use_program(decoding);
    glViewport(0, 0, width, height);
    ms_gl_fill();
    glPixelStorei(GL_PACK_ROW_LENGTH, texels->width);
    glReadPixels(0, 0, width, height, GL_RGBA, type, ms_plane_row(texels, y) + (gsize)x * texels->texel_size);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(2, textures);
    return glGetError() == GL_NO_ERROR;
}

/* Whether the format is more than what a sampler does, or than what this driver's samplers do. */
static gboolean beyond_sampler(const MsFormat *format)
{
    if (!ms_gl_context() || !ms_format_is_compressed(format) || format->flags & MS_FORMAT_YCOCG ||
        format->family == MS_FAMILY_BASIS)
        return TRUE;
    gdk_gl_context_make_current(ms_gl_context());
    return format->family == MS_FAMILY_ASTC && format->sample == MS_SAMPLE_F32 &&
           !epoxy_has_gl_extension("GL_KHR_texture_compression_astc_hdr");
}

static gboolean take_turn(gpointer data)
{
    GTask *task = data;
    Decoding *decoding = g_task_get_task_data(task);
    const MsFormat *format = decoding->encoded->shape.format;
    if (g_task_return_error_if_cancelled(task))
        return G_SOURCE_REMOVE;
    if (beyond_sampler(format) || !decode_square(decoding)) {
        g_task_return_new_error(task, MS_ERROR, MS_ERROR_UNSUPPORTED,
                                _("This graphics driver cannot decode %s by itself"), format->label);
        return G_SOURCE_REMOVE;
    }
    const MsPlane *blocks = decoding->encoded->planes->pdata[decoding->plane];
    if ((decoding->column += TURN) < blocks->width)
        return G_SOURCE_CONTINUE;
    decoding->column = 0;
    if ((decoding->row += TURN) < blocks->height)
        return G_SOURCE_CONTINUE;
    decoding->row = 0;
    if (++decoding->plane < decoding->encoded->planes->len)
        return G_SOURCE_CONTINUE;
    g_task_return_pointer(task, ms_image_ref(decoding->decoded), (GDestroyNotify)ms_image_unref);
    return G_SOURCE_REMOVE;
}

void ms_gl_decode_async(MsImage *encoded, gboolean rebuild_z, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
    MsShape shape = encoded->shape;
    shape.format = ms_format_plain(shape.format->sample == MS_SAMPLE_F32 ? MS_SAMPLE_F32 : MS_SAMPLE_U8);
    GError *error = NULL;
    Decoding decoding = {ms_image_ref(encoded), ms_image_new(shape, &error), rebuild_z};
    g_task_set_task_data(task, g_memdup2(&decoding, sizeof decoding), free_decoding);
    if (!decoding.decoded) {
        g_task_return_error(task, error);
        return;
    }
    ms_image_copy_meaning(decoding.decoded, encoded);
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, take_turn, g_steal_pointer(&task), g_object_unref);
}

MsImage *ms_gl_decode_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
