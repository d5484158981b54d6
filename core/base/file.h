/* Looks at files and folders: what they are, whether they have changed, and what they hold. Errors do not
 * name the file. */
#pragma once

#include "core/base/path.h"

#include <gio/gio.h>

typedef enum { MS_FILE_NONE, MS_FILE_ORDINARY, MS_FILE_FOLDER, MS_FILE_SPECIAL } MsFileKind;

/* The same by whatever name a file is reached. A later file may take over that of a deleted one. */
typedef struct {
    guint64 volume, number;
} MsFileId;

/* All but `is_link` is about what a link leads to, and is 0 if there is nothing. */
typedef struct {
    MsFileKind kind;
    gboolean is_link;
    guint64 size;
    MsFileId id;
    /* Stands for its identity, size and times, among them the change time, which no program can set back. */
    guint64 stamp;
    gint64 changed; /* that time, in microseconds since 1970 */
} MsFileStatus;

/* The error says why the kind is MS_FILE_NONE. */
MsFileStatus ms_file_status(const char *path, GError **error);
gboolean ms_file_exists(const char *path);
gboolean ms_is_ordinary_file(const char *path);
gboolean ms_is_folder(const char *path);
gboolean ms_file_id_equal(MsFileId a, MsFileId b);
/* Whether both names lead to one existing file. */
gboolean ms_same_file(const char *a, const char *b);
/* Whether it exists, and is either marked read-only or closed to this user's writing. */
gboolean ms_file_is_read_only(const char *path);

/* The names in a folder, in order of their bytes. */
GPtrArray *ms_list_folder(const char *path, GError **error);

/* Tells whether a file has changed: quickly by its stamp, and surely by its digest. */
typedef struct {
    guint64 digest;
    guint64 stamp; /* 0 if it cannot vouch for the content */
} MsFingerprint;

/* The whole of an ordinary file. */
GBytes *ms_load_file(const char *path, MsFingerprint *print, GCancellable *cancellable, GError **error);
/* No more than its first `size` bytes; NULL if it cannot be read. */
GBytes *ms_load_start(const char *path, gsize size);
/* Reads it without keeping the content, for a file that is only ever replaced whole. */
gboolean ms_fingerprint_file(const char *path, MsFingerprint *print, GCancellable *cancellable);
