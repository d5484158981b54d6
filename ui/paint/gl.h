/* The one OpenGL context that every view draws with, so that they share programs and tiles. For the
 * main thread only. */
#pragma once

#include <epoxy/gl.h>
#include <gtk/gtk.h>

/* NULL if the display has no OpenGL 3.2 or OpenGL ES 3. */
GdkGLContext *ms_gl_context(void);

/* Links a fragment shader made of these files under ui/paint, ending with NULL. Gives 0 on failure. */
GLuint ms_gl_program(const char *const *files);
/* Bound, with no mips and clamped edges. */
GLuint ms_gl_new_texture(void);
void ms_gl_set_filter(GLint filter);
/* Runs the current program on every pixel of the viewport. */
void ms_gl_fill(void);
