/* Sources that the window makes of several files, or of one that is folded: packs and cubemaps. */
#pragma once

#include "ui/window/window.h"

/* Starts from the maps on view. */
void ms_window_ask_to_pack(MsWindow *window);
/* Six faces, or one panorama, cross or strip. */
void ms_window_open_cubemap(MsWindow *window, GFile *const *files, int count);
/* The current texture, if it is a file. */
void ms_window_fold_current(MsWindow *window);

typedef enum { MS_KIN_NONE, MS_KIN_MAPS, MS_KIN_FACES } MsKinship;

/* What the names of files that come together say that they are. */
MsKinship ms_kinship_of(GFile *const *files, int count);
gboolean ms_has_folder(GFile *const *files, int count);
