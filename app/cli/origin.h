/* The options that make one source of several inputs. */
#pragma once

#include "app/cli/session.h"
#include "core/texture/origin.h"

extern const GOptionEntry cli_origin_options[];

/* Whether --pack, --cubemap or --array was given. */
gboolean cli_assembles(void);
/* The value of --pack-as, or NULL. */
const char *cli_pack_layouts(void);

/* Of the session's inputs. */
MsOrigin *cli_origin(const CliSession *session, GError **error);
/* Says how several files were taken or, in JSON, lists them. Errors name the file at fault. */
MsImage *cli_open_origin(CliSession *session, const MsOrigin *origin, GError **error);
