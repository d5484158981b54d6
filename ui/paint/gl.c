#undef G_LOG_DOMAIN
#define G_LOG_DOMAIN "mipsmith-gl"

#include "ui/paint/gl.h"

#include "core/measure/heatmap.h"

static GdkGLContext *create_context(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkGLContext) context = gdk_display_create_gl_context(gdk_display_get_default(), &error);
    if (!context || !gdk_gl_context_realize(context, &error)) {
        g_debug("drawing through Cairo: %s", error->message);
        return NULL;
    }
    gdk_gl_context_make_current(context);
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 32 : 30))
        return NULL;
    GLuint no_vertices;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    /* OpenGL ES always filters across the edges of faces. */
    if (epoxy_is_desktop_gl())
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return g_steal_pointer(&context);
}

GdkGLContext *ms_gl_context(void)
{
    static GdkGLContext *context;
    static gboolean tried;
    if (!tried)
        context = create_context();
    tried = TRUE;
    return context;
}

static GdkGLContext *share_context(GtkGLArea *area)
{
    return g_object_ref(ms_gl_context());
}

GtkWidget *ms_gl_area_new(void)
{
    return g_object_connect(gtk_gl_area_new(), "signal::create-context", share_context, NULL, NULL);
}

static void attach_shader(GLuint program, GLenum kind, const char *const *files)
{
    g_autoptr(GString) text =
        g_string_new(epoxy_is_desktop_gl() ? "#version 150\n"
                                           : "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                             "precision highp sampler2D;\nprecision highp samplerCube;\n");
    for (; *files; files++) {
        g_autofree char *path = g_strconcat(MS_RESOURCES "/paint/", *files, NULL);
        g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
        g_string_append(text, g_bytes_get_data(bytes, NULL));
    }
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, (const char *const *)&text->str, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (*log)
        g_debug("%s", log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint ms_gl_program(const char *vertices, const char *const *files)
{
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, (const char *const[]){vertices, NULL});
    attach_shader(program, GL_FRAGMENT_SHADER, files);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    glDeleteProgram(program);
    return 0;
}

GLint ms_gl_uniform(const char *name)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}

void ms_gl_bind_ramp(void)
{
    static GLuint ramp;
    glActiveTexture(GL_TEXTURE1);
    if (!ramp) {
        ramp = ms_gl_new_texture();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, MS_HEAT_STEPS, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     ms_heat_colors());
    }
    glBindTexture(GL_TEXTURE_2D, ramp);
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(ms_gl_uniform("ramp"), 1);
}

GLuint ms_gl_new_texture(void)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    ms_gl_set_filter(GL_TEXTURE_2D, GL_NEAREST);
    return texture;
}

void ms_gl_set_filter(GLenum target, GLint filter)
{
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
}

void ms_gl_fill(void)
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
