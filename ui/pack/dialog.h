/* Asks which map goes into which channel. */
#pragma once

#include "core/texture/origin.h"

#include <adwaita.h>

#define MS_TYPE_PACK_DIALOG (ms_pack_dialog_get_type())
G_DECLARE_FINAL_TYPE(MsPackDialog, ms_pack_dialog, MS, PACK_DIALOG, AdwWindow)

/* It starts with the last layout. Emits "packed" with an MsOrigin and the four MsSlot that it holds, and
 * closes. */
MsPackDialog *ms_pack_dialog_new(GtkWindow *parent, GSettings *settings);
/* Fills the layout's channels from these maps, and from those that it has already. */
void ms_pack_dialog_offer(MsPackDialog *self, const MsMaterial *material);
/* The same for a file's material, once that is found. */
void ms_pack_dialog_offer_around(MsPackDialog *self, const char *path);
/* Shows a pack that was made before. */
void ms_pack_dialog_edit(MsPackDialog *self, const MsOrigin *pack);
