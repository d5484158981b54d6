/* What every command shares: its options, its devices and the JSON document that it builds. */
#pragma once

#include "core/base/error.h"
#include "core/texture/json.h"
#include "core/texture/request.h"
#include "core/texture/source.h"

typedef enum { CLI_DONE = 0, CLI_FAILED = 1, CLI_USAGE = 2, CLI_INTERRUPTED = 130 } CliStatus;

typedef enum {
    CLI_TAKES_DEVICE = 1, /* --device, --threads, --timings */
    CLI_TAKES_RECIPE = 2,
    CLI_TAKES_PART = 4,      /* --level, --face, --layer, --part */
    CLI_TAKES_PART_NAME = 8, /* --part alone */
    CLI_TAKES_TARGETS = 16,
} CliTakes;

typedef struct {
    char **files; /* the arguments that are not options; never NULL */
    guint file_count;
    char *device;
    gboolean times_device; /* so the CPU must not stand in for it */
    int threads;
    gboolean timings;
    MsPart part;
    gboolean part_is_set;
    MsTargets targets;
    MsRecipe recipe;
    GPtrArray *settings; /* the recipe's keys and values in turn, as the user gave them */

    MsContext context; /* has devices after cli_start_devices() */
    JsonBuilder *json; /* with --json: the open top-level object. Otherwise NULL. */
    GError *error;     /* the last one reported, for the document */
} CliSession;

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    CliTakes takes;
    const GOptionEntry *const *options; /* tables of its own, up to a NULL; or NULL */
    CliStatus (*run)(CliSession *session);
} CliCommand;

/* Parses, runs, prints the document if there is one, and cleans up. */
CliStatus cli_run(const CliCommand *command, int argc, char **argv);

/* A GOptionArgFunc for any of the recipe's keys. */
gboolean cli_set_recipe(const char *option, const char *value, gpointer data, GError **error);

/* What the options ask of the target, with the format left to the ranking if it `picks`. */
MsRequest cli_request(const CliSession *session, const MsTarget *target, gboolean picks);

/* Reports a failure itself. Also makes Ctrl-C cancel the session's work. */
gboolean cli_start_devices(CliSession *session);
/* Prints a notice for each GPU that has failed since the last call. */
void cli_tell_of_devices(CliSession *session);

/* Each prints one line on standard error and returns the exit status. `file` may be NULL. */
CliStatus cli_report(CliSession *session, const char *file, const GError *error);
CliStatus cli_usage(CliSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
