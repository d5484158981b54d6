/* What goes into a file, texture or picture. Errors are about the source, and do not name it. */
#pragma once

#include "core/texture/choice.h"

typedef struct {
    MsImage *image;
    MsContainerOptions options; /* with which ms_image_save() writes it */
    MsChoice *choice;           /* NULL if nothing was encoded or copied */
    GArray *notices;            /* MsNotice */
} MsExport;

/* The request's recipe is aimed at `path`. With a picture's name, a format shows what that format does. */
MsExport *ms_export_new(const MsSource *source, const MsRequest *asked, const char *path,
                        const MsContext *context, GError **error);
/* The same from a candidate that the recipe has given already, or that is the source as stored. Mips that the
 * file cannot hold are left out. */
MsExport *ms_export_candidate(const MsSource *source, const MsCandidate *candidate, const MsRequest *asked,
                              const char *path, const MsContext *context, GError **error);
void ms_export_free(MsExport *export);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsExport, ms_export_free)
