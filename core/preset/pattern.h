/* How a rule's pattern picks files. */
#pragma once

#include <glib.h>

/* The same for names that differ only in letter case or in how their accents are composed. */
char *ms_fold_name(const char *name);

/* A path within the library in the form that is matched, which starts with a slash. */
char *ms_pattern_subject(const char *name);
/* A pattern in that form, for GPatternSpec. */
char *ms_pattern_glob(const char *pattern);
/* The pattern that picks just this file. */
char *ms_pattern_for(const char *name);
/* Whether it is such a pattern. It may be NULL. */
gboolean ms_pattern_names_a_file(const char *pattern);
/* The pattern for when the library's files, which lay in its folder `from`, lie in `to`. Either may be empty.
 */
char *ms_pattern_move(const char *pattern, const char *from, const char *to);
