/* The one OpenGL context that every view draws with, so that they share programs and tiles. For the
 * main thread only. */
#pragma once

#include <epoxy/gl.h>
#include <gtk/gtk.h>

/* NULL if the display has no OpenGL 3.2 or OpenGL ES 3. */
GdkGLContext *ms_gl_context(void);

/* A GtkGLArea that draws with it. */
GtkWidget *ms_gl_area_new(void);

/* Links a vertex shader, and a fragment shader made of several files, ending with NULL. All are under
 * ui/paint. Gives 0 on failure. */
GLuint ms_gl_program(const char *vertices, const char *const *files);
/* The same, with the fragment shader's files after shade.h and what that needs. */
#define MS_GL_SHADING(vertices, ...) \
    ms_gl_program(vertices, (const char *const[]){"prelude.frag", "look.h", "shade.h", __VA_ARGS__, NULL})
/* Of the current program. */
GLint ms_gl_uniform(const char *name);
/* Gives it the heatmaps' colours, on texture unit 1. */
void ms_gl_bind_ramp(void);
/* Bound, with no mips and clamped edges. */
GLuint ms_gl_new_texture(void);
void ms_gl_set_filter(GLenum target, GLint filter);
/* Runs the current program on every pixel of the viewport. */
void ms_gl_fill(void);
