/* What is wrong with a shipped texture for the chosen platforms, each fault with the button that mends it. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_FAULTS (ms_faults_get_type())
G_DECLARE_FINAL_TYPE(MsFaults, ms_faults, MS, FAULTS, AdwBin)

/* The file is the document's source or its rival. It is examined in the background, and only anew if it or
 * the platforms have changed. For a picture nothing is shown. */
void ms_faults_show(MsFaults *self, MsDocument *document, MsOpened *file);
