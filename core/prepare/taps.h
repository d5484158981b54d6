/* The weights that filter one axis of a picture to another length. */
#pragma once

#include "core/device/pass.h"
#include "core/recipe/recipe.h"

typedef struct {
    MsPlane *table; /* laid out as kernels/prepare/params.h says */
    int count;      /* taps a texel */
    int margin;     /* source texels read on either side of those that a texel covers */
    gboolean wrap;
} MsTaps;

/* Equal lengths give one tap. Each texel's weights add up to exactly 1. */
MsTaps ms_taps_new(int from, int to, MsFilter filter, MsEdges edges);
void ms_taps_clear(MsTaps *taps);

int ms_taps_first(const MsTaps *taps, int texel);
float ms_taps_weight(const MsTaps *taps, int texel, int tap);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsTaps, ms_taps_clear)
