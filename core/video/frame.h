/* One frame in flight. It is filled again and again, so that neither the host nor a GPU has to find
 * memory for each frame. It belongs to one thread. */
#pragma once

#include "core/device/run.h"
#include "core/prepare/analysis.h"
#include "core/video/layout.h"

typedef struct {
    MsFrameSpec spec;
    guint64 number;                   /* in its stream, from 0 */
    MsPlane *packed[MS_FRAME_PLANES]; /* rows are padded to whole words */
    gboolean fresh;                   /* the planes do not hold an earlier frame */

    /*< private >*/
    gboolean has_met_gpu;
    MsPlane *rgba, *blocks;
} MsFrame;

/* Readies `packed` to be filled. Images that the frame gave earlier must be done with. */
gboolean ms_frame_begin(MsFrame *frame, MsDevices *devices, GError **error);
void ms_frame_clear(MsFrame *frame);

/* What any frame of this layout may hold. */
MsAnalysis ms_frame_analysis(const MsFrameSpec *spec, MsRole role);
/* Settles the role and the format, which must not change from frame to frame as guesses would. */
gboolean ms_frame_settle(const MsFrameSpec *spec, MsRecipe *recipe, GError **error);

/* The frame as upright RGBA. */
MsImage *ms_frame_picture(MsFrame *frame, const MsContext *context, GError **error);
/* The top level's blocks, by a settled recipe. Nothing else comes back from the device. */
MsImage *ms_frame_blocks(MsFrame *frame, const MsRecipe *recipe, const MsContext *context, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsFrame, ms_frame_clear)
