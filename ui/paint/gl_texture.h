/* A whole plain image with its mips, as a game would hand it to the GPU. It goes there a little at a time. */
#pragma once

#include "core/image/image.h"

/* Zero for none. Unlike OpenGL's names, serials are never used twice. */
typedef struct {
    guint name, serial;
    int levels;
} MsGlHandle;

typedef struct {
    MsGlHandle handle;
    MsImage *image;
    gboolean srgb;

    /*< private >*/
    int skipped;          /* levels that are not wanted, or too large for the driver */
    int level, face, row; /* to upload next */
} MsGlTexture;

/* From that level on, of a cubemap or else of the first slice. With `srgb`, the sampler turns integers into
 * linear light. NULL if the driver takes no level of it. */
MsGlTexture *ms_gl_texture_new(MsImage *plain, int first_level, gboolean srgb);
/* Works for a few milliseconds. Returns whether it is whole. */
gboolean ms_gl_texture_upload(MsGlTexture *texture);
void ms_gl_texture_free(MsGlTexture *texture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsGlTexture, ms_gl_texture_free)
