/* Takes parcels out together: waits for their formats, makes them, asks once about all that would be lost or
 * replaced, and only then writes. It ends with a toast. */
#pragma once

#include "ui/inspect/page.h"
#include "ui/inspect/parcel.h"

/* Takes an array of MsParcel, which frees them. */
void ms_ship(MsInspectPage *page, GPtrArray *parcels);

/* Whether a file is still to be written. */
gboolean ms_is_shipping(void);
