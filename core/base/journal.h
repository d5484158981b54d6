/* A file of lines that several processes append to and follow, under its lock. For one thread at a time.
 * Errors give only the system's words. */
#pragma once

#include <gio/gio.h>

typedef struct MsJournal MsJournal;

/* Touches nothing. */
MsJournal *ms_journal_new(const char *path);
void ms_journal_free(MsJournal *journal);

/* Waits for the lock, and gives what has been added since the last time. That is all of it, with *from_start
 * set, if the file has been replaced. `to_write` creates the file, and keeps readers out too. */
GBytes *ms_journal_lock(MsJournal *journal, gboolean to_write, gboolean *from_start, GError **error);
void ms_journal_unlock(MsJournal *journal);

/* These need the lock for writing. Whole lines are added, or nothing; an empty file gets `header` first. */
gboolean ms_journal_append(MsJournal *journal, const char *header, const char *lines, GError **error);
/* After this one, it can only be unlocked. */
gboolean ms_journal_replace(MsJournal *journal, GBytes *text);
