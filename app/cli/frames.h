/* Video frames: "convert" from Y4M or raw input, and "bench --raw". */
#pragma once

#include "app/cli/session.h"

extern const GOptionEntry cli_frame_options[];

/* Whether any of those options was given. */
gboolean cli_has_frame_options(void);
/* Whether the command is about frames: by those options, a "-", or a Y4M input. */
gboolean cli_wants_frames(const CliSession *session, const char *output);

CliStatus cli_convert_frames(CliSession *session, const char *output, gboolean overwrite);
/* The devices are started. `picture` is plain, or NULL. */
CliStatus cli_bench_frames(CliSession *session, MsImage *picture);
