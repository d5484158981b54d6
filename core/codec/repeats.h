/* The first and last of the RDO passes, which see more of a plane than the search does. Private to this
 * folder.
 *
 * Plain blocks that are equal cost next to nothing however far apart they are, so they must stay equal. The
 * first pass tells the search what each costs as a repeat, and the last gives a repeat whatever its first
 * instance, its leader, has become. Both work on sections of several regions, as long as zstd's window. */
#pragma once

#include "core/device/pass.h"

/* The parameters of both. The grid has one column, and a row for each section. */
typedef struct {
    int words, halved; /* of a unit */
    int strip, columns, region_rows, section_regions;
    int places; /* in a strip that hold a unit */
} MsRdoLayout;

/* The words in a row of the plan: those of kernels/rdo/params.h, and then each block's leader. */
int ms_rdo_plan_width(const MsRdoLayout *layout);
/* From the plain blocks to the plan, and to a ledger with no place decided. */
gboolean ms_rdo_plan(const MsPass *pass, const Launch *tile, GError **error);
/* From the plan and the last ledger to blocks. */
gboolean ms_rdo_collect(const MsPass *pass, const Launch *tile, GError **error);
