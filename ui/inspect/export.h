/* What leaves the Inspect page. Each asks for a name where it needs one, and ends with a toast. */
#pragma once

#include "ui/inspect/page.h"

/* The active column's blocks, at the recipe's quality. */
void ms_export_texture(MsInspectPage *page);
/* The stage as a PNG. */
void ms_export_comparison(MsInspectPage *page);
void ms_copy_command(MsInspectPage *page);

/* Whether a file is still to be written. */
gboolean ms_export_is_running(void);
