/* What leaves the Inspect page. Each asks for a name where it needs one, and ends with a toast. */
#pragma once

#include "ui/inspect/page.h"

typedef struct {
    MsDocument *document;
    MsVariant variant; /* with a target but no format, it means what ships there, once that is decided */
    const char *path;  /* its folder is made if need be */
} MsDelivery;

/* Under each variant's target. It asks once, about all that would be lost or replaced. */
void ms_export_files(MsInspectPage *page, const MsDelivery *deliveries, guint count);
/* The name, with its ending, that such a file of the document usually has. */
char *ms_export_name(MsInspectPage *page, MsDocument *document, MsVariant variant);

/* The active column's blocks, at the recipe's quality. */
void ms_export_texture(MsInspectPage *page);
/* A file for each platform. */
void ms_export_platforms(MsInspectPage *page);
/* The files of the source's last export, from the source and the recipe as they are now. */
void ms_export_again(MsInspectPage *page);
/* The stage as a PNG. */
void ms_export_comparison(MsInspectPage *page);
void ms_copy_command(MsInspectPage *page);
