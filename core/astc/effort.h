/* How far each level of the ASTC encoder searches. */
#pragma once

#include "core/format/format.h"
#include "kernels/astc/search_tables.h"

/* For blocks of that many texels. */
AstcEffort ms_astc_effort(MsQuality quality, int texels);
