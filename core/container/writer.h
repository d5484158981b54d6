/* What every container's writer shares. Headers are written as little-endian structs. */
#pragma once

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/container/bytes.h"
#include "core/container/codes.h"
#include "core/container/container.h"

void ms_chunks_add_copy(GPtrArray *chunks, const void *data, gsize size);
/* Up to 16 bytes. */
void ms_chunks_add_zeros(GPtrArray *chunks, gsize size);
/* Shares the plane's rows, each padded to a multiple of `alignment` bytes. */
void ms_chunks_add_rows(GPtrArray *chunks, MsPlane *plane, gsize alignment);
/* Every slice of the level, in order. */
void ms_chunks_add_level(GPtrArray *chunks, const MsImage *image, int level);

/* KTX and KTX2 give 0 as the layers of what is no array, and as the depth of what is no volume. */
static inline int ms_count_or_none(int count)
{
    return count > 1 ? count : 0;
}
