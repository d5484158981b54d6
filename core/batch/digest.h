/* Tells whether a file has changed: quickly by its stamp, and surely by its digest. */
#pragma once

#include <gio/gio.h>
#include <sys/stat.h>

/* Changes with any code that can change an output's bytes. The build generates it. */
extern const char ms_encoder_version[];

/* CRC-64. Start from 0, and pass the result on to add more. */
guint64 ms_digest(guint64 so_far, gconstpointer data, gsize size);
guint64 ms_digest_parts(const GPtrArray *parts);

/* Stands for a file's inode, size and times, among them the change time, which no program can set
 * back. Never 0. */
guint64 ms_stamp(const struct stat *status);
/* 0 if there is no such file. */
guint64 ms_stamp_of(const char *path);

typedef struct {
    guint64 digest;
    guint64 stamp; /* 0 if it cannot vouch for the content */
} MsFingerprint;

/* The whole of an ordinary file. The error does not name it. */
GBytes *ms_load_file(const char *path, MsFingerprint *print, GCancellable *cancellable, GError **error);
/* The same without keeping the content, for a file that is only ever replaced whole. */
gboolean ms_fingerprint_file(const char *path, MsFingerprint *print, GCancellable *cancellable);
