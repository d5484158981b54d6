#include "tests/conformance/sampler.h"

#include "tests/support/mesa.h"

#define GL(type, name) ((type)test_mesa_function(#name))

static const char vertex_source[] =
    "#version 330\n"
    "void main() {\n"
    "    gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);\n"
    "}\n";

/* Slices lie one above another in the picture that is drawn. */
static const char fragment_template[] =
    "#version 330\n"
    "#extension GL_ARB_texture_cube_map_array : enable\n"
    "uniform %s image;\n"
    "uniform vec4 size;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    int slice = int(gl_FragCoord.y / size.y);\n"
    "    vec2 place = vec2(gl_FragCoord.x, gl_FragCoord.y - slice * size.y) / size.xy;\n"
    "    float s = 2 * place.x - 1, t = 2 * place.y - 1;\n"
    "    vec3 ways[6] = vec3[](vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t), vec3(s, -1, -t),\n"
    "                          vec3(s, -t, 1), vec3(-s, -t, -1));\n"
    "    color = textureLod(image, %s, size.w);\n"
    "}\n";

typedef struct {
    GLenum target;
    const char *sampler, *coordinates;
    GLuint program;
} Kind;

static Kind kinds[] = {
    {GL_TEXTURE_2D, "sampler2D", "place"},
    {GL_TEXTURE_2D_ARRAY, "sampler2DArray", "vec3(place, slice)"},
    {GL_TEXTURE_3D, "sampler3D", "vec3(place, (slice + 0.5) / size.z)"},
    {GL_TEXTURE_CUBE_MAP, "samplerCube", "ways[slice]"},
    {GL_TEXTURE_CUBE_MAP_ARRAY, "samplerCubeArray", "vec4(ways[slice % 6], slice / 6)"},
};

static void attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = GL(PFNGLCREATESHADERPROC, glCreateShader)(stage);
    GL(PFNGLSHADERSOURCEPROC, glShaderSource)(shader, 1, &source, NULL);
    GL(PFNGLCOMPILESHADERPROC, glCompileShader)(shader);
    GL(PFNGLATTACHSHADERPROC, glAttachShader)(program, shader);
}

static GLuint program_for(GLenum target)
{
    Kind *kind = kinds;
    while (kind->target != target)
        kind++;
    if (!kind->program) {
        g_autofree char *fragment_source =
            g_strdup_printf(fragment_template, kind->sampler, kind->coordinates);
        kind->program = GL(PFNGLCREATEPROGRAMPROC, glCreateProgram)();
        attach(kind->program, GL_VERTEX_SHADER, vertex_source);
        attach(kind->program, GL_FRAGMENT_SHADER, fragment_source);
        GL(PFNGLLINKPROGRAMPROC, glLinkProgram)(kind->program);
    }
    return kind->program;
}

/* One of floats, larger than any level that is drawn. */
static void bind_canvas(void)
{
    static GLuint canvas, frame, vertices;
    if (canvas)
        return;
    GL(PFNGLGENRENDERBUFFERSPROC, glGenRenderbuffers)(1, &canvas);
    GL(PFNGLBINDRENDERBUFFERPROC, glBindRenderbuffer)(GL_RENDERBUFFER, canvas);
    GL(PFNGLRENDERBUFFERSTORAGEPROC, glRenderbufferStorage)(GL_RENDERBUFFER, GL_RGBA32F, 64, 128);
    GL(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)(1, &frame);
    GL(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)(GL_FRAMEBUFFER, frame);
    PFNGLFRAMEBUFFERRENDERBUFFERPROC connect =
        GL(PFNGLFRAMEBUFFERRENDERBUFFERPROC, glFramebufferRenderbuffer);
    connect(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, canvas);
    GL(PFNGLGENVERTEXARRAYSPROC, glGenVertexArrays)(1, &vertices);
    GL(PFNGLBINDVERTEXARRAYPROC, glBindVertexArray)(vertices);
}

static int slices_at(const Loaded *loaded, int level)
{
    return MAX(loaded->layers, 1) * loaded->faces * side_at(loaded->depth, level);
}

static GLenum target_of(const Loaded *loaded)
{
    if (loaded->faces > 1)
        return loaded->layers ? GL_TEXTURE_CUBE_MAP_ARRAY : GL_TEXTURE_CUBE_MAP;
    /* OpenGL has no volumes of most block formats; an array of the same slices stands in. */
    if (loaded->depth)
        return loaded->type ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY;
    return loaded->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

static void upload(const Loaded *loaded, GLenum target, int level, const guint8 *data, GLsizei size)
{
    GLsizei width = side_at(loaded->width, level), height = side_at(loaded->height, level);
    GLsizei slices = slices_at(loaded, level);
    gboolean flat = !loaded->layers && !loaded->depth;
    PFNGLTEXIMAGE2DPROC texels_2d = GL(PFNGLTEXIMAGE2DPROC, glTexImage2D);
    PFNGLTEXIMAGE3DPROC texels_3d = GL(PFNGLTEXIMAGE3DPROC, glTexImage3D);
    PFNGLCOMPRESSEDTEXIMAGE2DPROC blocks_2d = GL(PFNGLCOMPRESSEDTEXIMAGE2DPROC, glCompressedTexImage2D);
    PFNGLCOMPRESSEDTEXIMAGE3DPROC blocks_3d = GL(PFNGLCOMPRESSEDTEXIMAGE3DPROC, glCompressedTexImage3D);
    if (loaded->type && flat)
        texels_2d(target, level, (GLint)loaded->format, width, height, 0, loaded->order, loaded->type, data);
    else if (loaded->type)
        texels_3d(target, level, (GLint)loaded->format, width, height, slices, 0, loaded->order, loaded->type,
                  data);
    else if (flat)
        blocks_2d(target, level, loaded->format, width, height, 0, size, data);
    else
        blocks_3d(target, level, loaded->format, width, height, slices, 0, size, data);
}

static void upload_level(const Loaded *loaded, GLenum target, int level)
{
    const GByteArray *data = loaded->data[level];
    if (target != GL_TEXTURE_CUBE_MAP)
        upload(loaded, target, level, data->data, (GLsizei)data->len);
    else
        for (GLenum face = 0; face < 6; face++)
            upload(loaded, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, data->data + face * data->len / 6,
                   (GLsizei)data->len / 6);
}

static float *draw_level(const Loaded *loaded, GLenum target, int level, int lod)
{
    int width = side_at(loaded->width, level), height = side_at(loaded->height, level),
        slices = slices_at(loaded, level);
    GLuint program = program_for(target);
    GL(PFNGLUSEPROGRAMPROC, glUseProgram)(program);
    GLint size = GL(PFNGLGETUNIFORMLOCATIONPROC, glGetUniformLocation)(program, "size");
    GL(PFNGLUNIFORM4FPROC, glUniform4f)(size, width, height, slices, lod);
    GL(PFNGLVIEWPORTPROC, glViewport)(0, 0, width, height * slices);
    GL(PFNGLDRAWARRAYSPROC, glDrawArrays)(GL_TRIANGLES, 0, 3);

    float *texels = g_malloc_n((gsize)width * height * slices, 4 * sizeof *texels);
    GL(PFNGLREADPIXELSPROC, glReadPixels)(0, 0, width, height * slices, GL_RGBA, GL_FLOAT, texels);
    g_assert_cmphex(GL(PFNGLGETERRORPROC, glGetError)(), ==, GL_NO_ERROR);
    return texels;
}

GPtrArray *sample_through_mesa(const Loaded *loaded)
{
    test_mesa_start();
    bind_canvas();
    GLenum target = target_of(loaded);
    GLuint texture = 0;
    GL(PFNGLGENTEXTURESPROC, glGenTextures)(1, &texture);
    GL(PFNGLBINDTEXTUREPROC, glBindTexture)(target, texture);
    PFNGLTEXPARAMETERIPROC set = GL(PFNGLTEXPARAMETERIPROC, glTexParameteri);
    set(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    set(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    set(target, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    set(target, GL_TEXTURE_MAX_LEVEL, loaded->levels - 1);
    GL(PFNGLPIXELSTOREIPROC, glPixelStorei)(GL_UNPACK_ALIGNMENT, loaded->row_alignment);
    for (int level = 0; level < loaded->levels; level++)
        upload_level(loaded, target, level);

    /* An array's layers do not halve, so one that stands in for a volume has only one level at a time. */
    gboolean stands_in = loaded->depth && target != GL_TEXTURE_3D;
    GPtrArray *levels = g_ptr_array_new_with_free_func(g_free);
    for (int level = 0; level < loaded->levels; level++) {
        if (stands_in) {
            set(target, GL_TEXTURE_BASE_LEVEL, level);
            set(target, GL_TEXTURE_MAX_LEVEL, level);
        }
        g_ptr_array_add(levels, draw_level(loaded, target, level, stands_in ? 0 : level));
    }
    GL(PFNGLPIXELSTOREIPROC, glPixelStorei)(GL_UNPACK_ALIGNMENT, 4);
    GL(PFNGLDELETETEXTURESPROC, glDeleteTextures)(1, &texture);
    return levels;
}
