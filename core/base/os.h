/* What the rest of core/base needs of the system. unix/ and windows/ each implement this, and those parts of
 * the other headers that have nothing in common. Calls that fail set errno. */
#pragma once

#include "core/base/file.h"

/* A descriptor, or a handle. */
typedef gintptr MsOsFile;
#define MS_OS_NO_FILE ((MsOsFile)-1)

/* Never waits for a pipe's writer, and leaves others free to change, replace or delete the file. */
MsOsFile ms_os_open(const char *path);
gboolean ms_os_close(MsOsFile file);
gboolean ms_os_status(MsOsFile file, MsFileStatus *status);
/* Follows a link. `is_link` is set even if that fails. */
gboolean ms_os_path_status(const char *path, MsFileStatus *status);
/* These give how many bytes they moved, or -1. */
gssize ms_os_read_at(MsOsFile file, gpointer data, gsize size, guint64 offset);
gssize ms_os_write_at(MsOsFile file, gconstpointer data, gsize size, guint64 offset);
gboolean ms_os_truncate(MsOsFile file, guint64 size);
gboolean ms_os_delete(const char *path);

/* An array of strings, without "." and "..". */
GPtrArray *ms_os_list(const char *folder);
/* With the folders above it. */
gboolean ms_os_make_folder(const char *folder);
gboolean ms_os_may_add_to(const char *folder);

/* A file that is being written in order to take a path's place, of which a killed process leaves nothing. */
typedef struct {
    const char *path;
    const char *temporary; /* a free name beside it, which it may have for a while */
    MsOsFile file;
    gboolean named; /* by that one */
} MsOsDraft;

gboolean ms_os_draft_open(MsOsDraft *draft);
/* Either closes it. Placing is one step, and keeps the permissions of a file that it replaces. */
gboolean ms_os_draft_place(MsOsDraft *draft);
void ms_os_draft_drop(MsOsDraft *draft);

typedef struct {
    MsOsFile file;
    gpointer turn; /* the system's own */
} MsOsLock;

/* Opens the file, which is no link, and waits for its lock. `to_write` creates it, and keeps readers out. */
gboolean ms_os_lock(MsOsLock *lock, const char *path, gboolean to_write);
/* Lets the holder replace the file. Afterwards it can only unlock. */
void ms_os_allow_replacing(MsOsLock *lock);
void ms_os_unlock(MsOsLock *lock);

/* Steps over one character of a path. Those that the system does not tell apart give the same number. */
guint32 ms_os_next_in_name(const char **at);

/* The words for a value of errno. */
const char *ms_os_error_text(int cause);

/* Both give NULL for what is missing. */
gpointer ms_os_open_opencl(void);
gpointer ms_os_symbol(gpointer library, const char *name);

/* Sets the locale and the standard streams up, and may give other arguments in place of main()'s. */
char **ms_os_start(char **argv);
void ms_os_bind_domain(const char *domain, const char *folder);
