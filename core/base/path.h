/* Paths, as text. Those given may be spelt in any way that the system takes. Those made here have only "/"
 * between their parts, so that names, records and reports are the same on every system. */
#pragma once

#include <gio/gio.h>

/* Changes the path in place, and returns it. */
char *ms_path_with_slashes(char *path);
/* It lasts as long as the file. NULL for one that is not on a disk. Not for two threads at once. */
const char *ms_path_of(GFile *file);
char *ms_path_join(const char *folder, const char *name);
/* Without "." and "..". A relative path starts from the absolute `folder`, or the current one for NULL. */
char *ms_absolute_path(const char *path, const char *folder);
/* The absolute path with no link in it; NULL if there is no such file. */
char *ms_real_path(const char *path);

/* For a GHashTable of paths or names. Letter case counts only where it does for the system. */
guint ms_path_hash(gconstpointer path);
gboolean ms_path_equal(gconstpointer a, gconstpointer b);
/* The rest of `path`, if it is `folder` or lies in it; else NULL. Both are absolute, or NULL. */
const char *ms_path_within(const char *path, const char *folder);
/* The way from one real path, a folder, to another; or all of that, if it is on another drive. */
char *ms_path_from(const char *folder, const char *path);

/* Replaces each path that has * or ? with those that it matches, if any, where no shell has done so. Takes
 * the array. */
GStrv ms_expand_wildcards(GStrv paths);
/* The word as it has to be typed into a POSIX shell or, on Windows, into PowerShell. */
char *ms_shell_quote(const char *word);
