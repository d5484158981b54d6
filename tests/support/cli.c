#include "tests/support/cli.h"

#include <sys/wait.h>

const char *test_cli_path(void)
{
    static char *path;
    if (!path)
        path = g_build_filename(g_getenv("MIPSMITH_BUILD_DIR"), "app", "cli", "mipsmith-cli", NULL);
    return path;
}

CliOutcome *test_cli(const char *folder, ...)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    va_list words;
    va_start(words, folder);
    for (const char *word = NULL; (word = va_arg(words, const char *));)
        g_strv_builder_add(builder, word);
    va_end(words);
    g_auto(GStrv) listed = g_strv_builder_end(builder);
    return test_cli_words(folder, listed);
}

CliOutcome *test_cli_words(const char *folder, char **words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, test_cli_path());
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    g_autoptr(GError) error = NULL;
    CliOutcome *outcome = g_new0(CliOutcome, 1);
    g_spawn_sync(folder, argv, NULL, G_SPAWN_STDIN_FROM_DEV_NULL, NULL, NULL, &outcome->out, &outcome->err,
                 &outcome->status, &error);
    g_assert_no_error(error);
    if (!WIFEXITED(outcome->status))
        g_error("mipsmith-cli died: %s", outcome->err);
    outcome->status = WEXITSTATUS(outcome->status);
    return outcome;
}

CliOutcome *cli_outcome_demand(CliOutcome *outcome, int status)
{
    if (outcome->status != status)
        g_error("status %d, not %d: %s", outcome->status, status, outcome->err);
    return outcome;
}

void cli_assert_refused(CliOutcome *outcome, int status, const char *words)
{
    cli_outcome_demand(outcome, status);
    if (!strstr(outcome->err, words) || strchr(outcome->err, '\n') != strchr(outcome->err, 0) - 1)
        g_error("expected one line with “%s”, not: %s", words, outcome->err);
    g_assert_cmpstr(outcome->out, ==, "");
    cli_outcome_free(outcome);
}

void cli_assert_notice(CliOutcome *outcome, const char *words)
{
    if (!strstr(cli_outcome_demand(outcome, 0)->err, words))
        g_error("expected “%s”, not: %s", words, outcome->err);
    cli_outcome_free(outcome);
}

JsonObject *cli_outcome_json(CliOutcome *outcome)
{
    g_autoptr(GError) error = NULL;
    if (!outcome->json)
        outcome->json = json_from_string(outcome->out, &error);
    g_assert_no_error(error);
    g_assert_true(outcome->json && JSON_NODE_HOLDS_OBJECT(outcome->json));
    return json_node_get_object(outcome->json);
}

void cli_outcome_free(CliOutcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_clear_pointer(&outcome->json, json_node_unref);
    g_free(outcome);
}
