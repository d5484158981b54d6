/* What Mipsmith has written into an output folder, and from what. An entry says that certain bytes
 * under a certain name are ours, which holds whether or not they got there; so it is added before the
 * file is, and no order of runs or crashes can make it false. Safe from any thread and process. */
#pragma once

#include "core/base/file.h"

#define MS_RECORD_NAME ".mipsmith-record"

typedef struct MsRecord MsRecord;

typedef struct {
    MsFingerprint output; /* its stamp is 0 until the file has been seen in place */
    MsFingerprint source;
    guint64 recipe;
    char *figures;     /* from ms_item_status_text() */
    char *source_path; /* from the folder; NULL if it is not known */
} MsEntry;

void ms_entry_clear(MsEntry *entry);

/* Starts empty, and touches nothing. */
MsRecord *ms_record_new(const char *folder);
void ms_record_free(MsRecord *record);

/* Reads what has been added to the file since the last time. */
void ms_record_catch_up(MsRecord *record);
/* Reads lines, which may be anything, as catching up does. */
void ms_record_read(MsRecord *record, GBytes *text, gboolean from_start);
/* What the user should know about the file, translated; or NULL. */
const char *ms_record_trouble(MsRecord *record);

/* Names are paths within the folder. */
gboolean ms_record_knows(MsRecord *record, const char *name);
/* Whether the last write to the name may have been cut short. */
gboolean ms_record_is_pending(MsRecord *record, const char *name);
/* Copies the entry that has the output's stamp or, if that is 0, its digest. */
gboolean ms_record_find(MsRecord *record, const char *name, MsFingerprint output, MsEntry *entry);
/* The path of the source that the name was last written from; NULL if that is not known. */
char *ms_record_source(MsRecord *record, const char *name);
/* The folder must exist. */
gboolean ms_record_add(MsRecord *record, const char *name, const MsEntry *entry, GError **error);
/* Writes the file anew if it is damaged, or much of it is out of date. */
void ms_record_tidy(MsRecord *record);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsEntry, ms_entry_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRecord, ms_record_free)
