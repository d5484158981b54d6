/* A plane with its halvings, for drawing it small without aliasing. They are made on another thread,
 * and follow the plane's rows as those are published. Unlike mips, they are never exported. */
#pragma once

#include "core/image/image.h"

typedef struct MsPyramid MsPyramid;

/* The plane holds RGBA texels of any sample type, or single bytes. */
MsPyramid *ms_pyramid_new(MsPlane *plane);
MsPyramid *ms_pyramid_ref(MsPyramid *pyramid);
void ms_pyramid_unref(MsPyramid *pyramid);

/* Never used twice, unlike an address. */
guint ms_pyramid_serial(const MsPyramid *pyramid);
/* How many halvings suit this many pixels a texel. */
int ms_pyramid_step_for(const MsPyramid *pyramid, double zoom);
MsPlane *ms_pyramid_plane(const MsPyramid *pyramid, int step);

/* Halves the rows published since the last call. Blocks. */
void ms_pyramid_build(MsPyramid *pyramid);
/* The same in the background. Returns whether any published row still waits. */
gboolean ms_pyramid_catch_up(MsPyramid *pyramid);

MsSample ms_texel_sample(const MsPlane *plane);
/* A texel of such a plane, with integers scaled to 0 to 1. */
void ms_texel_read(const MsPlane *plane, int x, int y, float rgba[4]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPyramid, ms_pyramid_unref)
