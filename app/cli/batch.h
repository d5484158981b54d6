/* "convert" with a folder as the output. */
#pragma once

#include "app/cli/session.h"

extern const GOptionEntry cli_batch_options[];

/* Whether the command is about a library: by those options, its inputs or its output. */
gboolean cli_wants_batch(const CliSession *session, const char *output);
CliStatus cli_convert_batch(CliSession *session, const char *output, gboolean overwrite);
