/* What the tests of batches share. Every function asserts that it succeeds. */
#pragma once

#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

/* A new folder with art/0.png, art/sub/1.png and so on, all different. */
char *new_library(int count, int side);
/* "0" or "sub/1" between the two strings. */
char *nth_name(const char *before, int index, const char *after);
/* Each seed gives another picture. */
void paint(const char *folder, const char *name, int width, int height, guint32 seed);

/* Runs "convert" with --json and these words, split at spaces, and demands the status. */
CliOutcome *convert_batch(const char *folder, const char *words, int status);
gint64 total(CliOutcome *outcome, const char *state);
/* The same in one step. */
gint64 convert_and_count(const char *folder, const char *words, int status, const char *state);
/* The report's object for the output of this path. */
JsonObject *row_for(CliOutcome *outcome, const char *output);
const char *text_in(CliOutcome *outcome, const char *output, const char *key);

/* Starts "convert" likewise, with no --json. `set_up` runs in the child, and may be NULL. */
GSubprocess *start_convert(const char *folder, const char *words, GSpawnChildSetupFunc set_up);
/* Waits, and gives the exit status, or -1 if a signal ended it. `err` may be NULL. */
int finish_convert(GSubprocess *process, char **err);

/* Files at any depth, hidden ones too. */
int count_files(const char *folder, const char *name);
gboolean same_content(const char *folder, const char *a, const char *b);

/* The limit is only there to end a failing test. */
#define AWAIT(condition)                                                     \
    for (gint64 began = g_get_monotonic_time(); !(condition); g_usleep(200)) \
    g_assert_cmpint(g_get_monotonic_time() - began, <, 120 * G_TIME_SPAN_SECOND)
