/* Tells Mipsmith's own outputs from sources, by the records in the folders above them. Paths are real ones.
 * Private to this folder. */
#pragma once

#include "core/batch/record.h"

typedef struct MsLineage MsLineage;

/* Borrows the record of the batch's own output folder, which is NULL if it does not exist. */
MsLineage *ms_lineage_new(const char *output, MsRecord *record);
void ms_lineage_free(MsLineage *lineage);

/* The output folder whose record knows the file, which lives as long as the lineage; or NULL. */
const char *ms_lineage_folder(MsLineage *lineage, const char *path);
/* Notes one of the batch's sources. */
void ms_lineage_add_source(MsLineage *lineage, const char *path);
/* Whether the file is a recorded output of a source that has been noted. */
gboolean ms_lineage_has_source(MsLineage *lineage, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLineage, ms_lineage_free)
