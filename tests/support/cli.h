/* Runs the real mipsmith-cli. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct {
    int status;
    char *out, *err;
    JsonNode *json; /* parsed on demand */
} CliOutcome;

/* Arguments up to a NULL, run in `folder`. */
CliOutcome *test_cli(const char *folder, ...) G_GNUC_NULL_TERMINATED;
CliOutcome *test_cli_words(const char *folder, char **words);
/* The same, demanding status 0. */
#define test_cli_ok(...) cli_outcome_free(cli_outcome_demand(test_cli(__VA_ARGS__), 0))
CliOutcome *cli_outcome_demand(CliOutcome *outcome, int status);
/* These look for the words on standard error, and free the outcome. A refusal is one line and nothing else.
 */
void cli_assert_refused(CliOutcome *outcome, int status, const char *words);
void cli_assert_notice(CliOutcome *outcome, const char *words);
/* Standard output, which must be one JSON object. */
JsonObject *cli_outcome_json(CliOutcome *outcome);
void cli_outcome_free(CliOutcome *outcome);
const char *test_cli_path(void);
/* From what g_spawn_sync() gives; negative after a crash. */
int test_exit_status(int wait_status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliOutcome, cli_outcome_free)
