/* Builds cubemaps and arrays from whole pictures, as ms_unpack() gives them. Their mips come along if all
 * have as many. Planes are shared where they need no change, and 8-bit pictures among 16-bit ones are
 * widened. An error names the piece at fault; the result's facts and problems say what was assumed. */
#pragma once

#include "core/image/image.h"

/* Whether they are six, up to a NULL, and each names a face of its own. */
gboolean ms_names_tell_faces(char *const *paths);

/* The path without the word that ends its name and tells a face: "sky.png" for "sky_posx.png". If nothing
 * else is left, it has its folder's name. */
char *ms_name_without_face(const char *path);

/* From six faces, in the order +X -X +Y -Y +Z -Z unless their names tell another (sky_posx, sky_nx); or from
 * one cross or strip. */
MsImage *ms_assemble_cubemap(const MsSource *pieces, int count, GError **error);

/* A layer for each of at least one piece, or for each of its layers. Cubemaps make an array of cubemaps. */
MsImage *ms_assemble_array(const MsSource *pieces, int count, GError **error);
