/* The options that make one source of several inputs. */
#pragma once

#include "app/cli/session.h"
#include "core/preset/preset.h"
#include "core/texture/origin.h"

extern const GOptionEntry cli_origin_options[];

/* Whether any of them was given. */
gboolean cli_gathers(void);

/* Of the session's inputs. */
MsOrigin *cli_origin(const CliSession *session, GError **error);
/* The same for a folder of outputs. Options that hold for each material or sky become a rule of the preset,
 * and then there is no origin. */
MsOrigin *cli_library_origin(const CliSession *session, gboolean has_list, MsPreset *preset, GError **error);
/* Says how several files were taken or, in JSON, lists them. Errors name the file at fault. */
MsImage *cli_open_origin(CliSession *session, const MsOrigin *origin, GError **error);
