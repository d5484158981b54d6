/* Queues the filtering of plain images to other sizes. */
#pragma once

#include "core/device/run.h"
#include "core/recipe/recipe.h"

typedef struct {
    int meaning; /* MEANS_ flags */
    MsFilter filter;
    MsEdges edges;
} MsFiltering;

/* These take an image of one level. */
MsImage *ms_resize(MsRun *run, MsImage *top, int width, int height, const MsFiltering *how, GError **error);
/* Shares the top, and leaves the other levels to be filled with texels of that plain format. */
MsImage *ms_new_mip_chain(MsImage *top, const MsFormat *format, int levels);
/* Every level down to one texel, sharing the top. */
MsImage *ms_make_mips(MsRun *run, MsImage *top, const MsFiltering *how);
