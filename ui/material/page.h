/* The Material page: maps that belong together, lit as a game would light them. */
#pragma once

#include "ui/inspect/page.h"
#include "ui/material/studio.h"

#define MS_TYPE_MATERIAL_PAGE (ms_material_page_get_type())
G_DECLARE_FINAL_TYPE(MsMaterialPage, ms_material_page, MS, MATERIAL_PAGE, AdwBin)

/* Once the page is in its window, to which it adds the action group "material". Files are read through
 * `inspect`, and stay open there. */
void ms_material_page_set_up(MsMaterialPage *self, MsInspectPage *inspect);

/* Reads them as maps or skies, as ms_studio_take() does. */
void ms_material_page_add(MsMaterialPage *self, GFile *const *files, int count, gboolean replacing);
/* Shows the material that an open texture belongs to. */
void ms_material_page_show(MsMaterialPage *self, MsDocument *document);
/* Takes the source, as ms_studio_take_pack() does once it is read. */
void ms_material_page_add_pack(MsMaterialPage *self, MsOpened *pack, const MsSlot holds[4]);
void ms_material_page_choose_sky(MsMaterialPage *self, GFile *file);
/* Shows whether a drag is over the window. */
void ms_material_page_aim_drop(MsMaterialPage *self, gboolean aimed);

MsStudio *ms_material_page_get_studio(MsMaterialPage *self);
MsInspectPage *ms_material_page_get_inspect_page(MsMaterialPage *self);
/* For the picture; FALSE if there is none. */
gboolean ms_material_page_take_focus(MsMaterialPage *self);
