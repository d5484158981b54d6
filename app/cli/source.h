/* The one image that a command's inputs stand for. */
#pragma once

#include "app/cli/session.h"

/* --cubemap and --array. */
extern const GOptionEntry cli_source_options[];

/* Whether one of those was given, so that several inputs make one texture. */
gboolean cli_assembles(void);
/* Reports a failure itself, and sets *status. */
MsImage *cli_open_source(CliSession *session, CliStatus *status);
