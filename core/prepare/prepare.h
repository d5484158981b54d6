/* Everything that happens to a picture before it is encoded. */
#pragma once

#include "core/device/run.h"
#include "core/prepare/analysis.h"

/* Queues the passes that turn each slice of a plain, upright image into the picture to encode, with
 * the mips that it asks for. The result has the source's sample type and the role's colour
 * space. It shares planes that need no change, and is not kept. */
MsImage *ms_prepare(MsRun *run, MsImage *plain, const MsPreparing *preparing, const MsAnalysis *analysis,
                    GError **error);

/* The values that preparing starts from, with no edits: colour straight and in sRGB's primaries, and normals
 * from 0 to 1 with their Z. The image comes back itself if it is that already. */
MsImage *ms_as_meant(MsRun *run, MsImage *plain, const MsAnalysis *analysis, GError **error);

/* Fails if the recipe cannot apply to such a source, as ms_prepare() then would. */
gboolean ms_check_preparing(const MsPreparing *preparing, const MsShape *source, GError **error);
/* The shape that preparing a source gives, in that format. */
MsShape ms_prepared_shape(const MsPreparing *preparing, const MsShape *source, const MsFormat *format);
gboolean ms_changes_size(const MsPreparing *preparing, const MsShape *shape);
/* Whether a texture's own mips are carried over. They may be painted by hand, or hold a light probe's blur.
 */
gboolean ms_keeps_mips(const MsPreparing *preparing, const MsShape *shape);

/* The lowest 8-bit alpha that passes the recipe's alpha test. */
int ms_cutoff_byte(const MsPreparing *preparing);

/* Any file's image as the plain, upright picture that it stands for, at every level: decoded, turned
 * over if bottom-up, unswizzled, with a DXT5nm's Z, and with straight alpha. It comes back itself if it is
 * that already. */
MsImage *ms_unpack(MsRun *run, MsImage *image, GError **error);
/* The same in a run of its own. A plain picture that needs nothing may still be loading afterwards. */
MsImage *ms_unpack_now(const MsContext *context, MsImage *image, GError **error);
/* Likewise, as finely as `source` needs: the image itself, or the one that it is measured against. */
MsImage *ms_unpack_for(const MsContext *context, MsImage *image, const MsImage *source, GError **error);
