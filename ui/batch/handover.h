/* Takes a row to Inspect, and is the button by which the choice that is made there goes back to it. */
#pragma once

#include "ui/batch/library.h"
#include "ui/inspect/page.h"

#define MS_TYPE_HANDOVER (ms_handover_get_type())
G_DECLARE_FINAL_TYPE(MsHandover, ms_handover, MS, HANDOVER, GtkButton)

/* It is visible while the texture on view is one of the library's. Emits "returned" with the MsBatchRow. */
MsHandover *ms_handover_new(MsLibrary *library, MsInspectPage *inspect);
/* Opens the row's source with its settings, in its format and at its size. */
void ms_handover_inspect(MsHandover *self, MsBatchRow *row);
