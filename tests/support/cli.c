#include "tests/support/cli.h"

#ifdef G_OS_WIN32
#define PROGRAM_SUFFIX ".exe"
#else
#define PROGRAM_SUFFIX ""
#endif

const char *test_cli_path(void)
{
    static char *path;
    if (!path)
        path = g_build_filename(g_getenv("MIPSMITH_BUILD_DIR"), "app", "cli", "mipsmith-cli" PROGRAM_SUFFIX,
                                NULL);
    return path;
}

int test_exit_status(int wait_status)
{
    g_autoptr(GError) error = NULL;
    return g_spawn_check_wait_status(wait_status, &error) ? 0
           : error->domain == G_SPAWN_EXIT_ERROR          ? error->code
                                                          : -1;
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
    if ((outcome->status = test_exit_status(outcome->status)) < 0)
        g_error("mipsmith-cli died: %s", outcome->err);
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
