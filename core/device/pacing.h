/* How far each stage may go, so that rows exist before they are read and do not pile up. Private to
 * the device layer. */
#pragma once

#include "core/device/stage.h"

/* The grid row up to which the stage's inputs allow it to go. If *awaited is NULL, it gets an outside
 * plane that is still being filled. */
int ms_stage_limit(const MsStage *stage, MsPlane **awaited);

/* On the CPU, a large plane that only the run knows of never exists whole: its stage stays just ahead
 * of its readers, and the rows behind them are given back. */
int ms_stage_paced(const MsStage *stage, int limit, int threads);
void ms_stage_discard_spent(const MsStage *stage);
