/* An origin as one line of ASCII, for the settings. A single file's is its URI. */
#pragma once

#include "core/texture/origin.h"

/* NULL for NULL. */
char *ms_address_of(const MsOrigin *origin);
/* NULL unless it is that of a pack, a cubemap or an array. */
MsOrigin *ms_gathered_at(const char *address);
