/* Which instruction sets this processor has. */
#pragma once

#include "kernels/table.h"

#include <glib.h>

gboolean ms_processor_has(MsIsa isa);
