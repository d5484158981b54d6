/* Another version of a texture, drawn so that it can be laid texel for texel beside the original. */
#pragma once

#include "core/texture/prepared.h"

/* How the original is prepared that the versions of a recipe are judged against: a longest side shrinks them,
 * and not it. */
MsPreparing ms_original_preparing(const MsPreparing *preparing, const MsShape *source);

/* Whether a version that was prepared so has to be drawn anew: its size is another, or its target has turned
 * it over or inverted it. */
gboolean ms_needs_drawing(const MsPrepared *own, const MsPrepared *original);

/* Queues the plain picture as a GPU would draw it in the original's place, at each of the original's levels
 * that it reaches down to. `own` is what it was encoded from, or NULL for a file that is taken as it is. */
MsImage *ms_draw_beside(MsRun *run, MsImage *plain, const MsPrepared *own, const MsPrepared *original,
                        GError **error);

/* The score of a file that is larger than the original, as comparing the two gives it: the original is the
 * one that is enlarged. NAN after an error. */
double ms_score_larger(MsImage *plain, const MsPrepared *original, const MsContext *context, GError **error);

/* The level of a texture of that shape that is drawn for a level of the original: the smallest that is no
 * smaller, or else the top one. */
int ms_level_drawn(const MsShape *shape, const MsShape *original, int level);
