/* A tour of the active column's worst blocks. */
#pragma once

#include "ui/model/scene.h"

/* From 1 if the pin is in one of them, otherwise 0. */
int ms_scene_worst_rank(const MsScene *scene);
/* Pins and centres the block that many ranks on. Returns FALSE if they are not ranked yet. */
gboolean ms_scene_visit_worst(MsScene *scene, int steps);
