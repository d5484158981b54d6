/* Queues the changes that need one texel at a time. */
#pragma once

#include "core/device/run.h"
#include "kernels/prepare/params.h"

/* Changes nothing but the swizzle, which is four of r g b a 0 1, or empty. */
ArrangeParams ms_arrangement(const char *swizzle);

/* At every level. The image comes back itself if there is nothing to do; otherwise only its shape
 * carries over. */
MsImage *ms_arrange(MsRun *run, MsImage *plain, const ArrangeParams *params, GError **error);
/* Grows an image of one level to the right and downward, repeating the edge. */
MsImage *ms_pad(MsRun *run, MsImage *top, int width, int height, GError **error);

/* Whether it neither swizzles nor inverts. */
static inline gboolean ms_keeps_channels(const ArrangeParams *params)
{
    const int *from = params->from;
    return !params->invert && from[0] == 0 && from[1] == 1 && from[2] == 2 && from[3] == 3;
}

/* Which channels hold something after the swizzle and the inversion. */
MsChannels ms_arranged_channels(MsChannels channels, const ArrangeParams *params);
