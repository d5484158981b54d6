/* Device buffers that wait to be used again. To release one, NVIDIA's driver waits for every kernel that is
 * enqueued, and holds up all other threads' calls meanwhile. Every call is thread-safe. */
#pragma once

#include "core/device/list.h"

typedef struct MsSpares MsSpares;

/* It keeps the newest buffers, up to `room` bytes. */
MsSpares *ms_spares_new(guint64 room);
void ms_spares_free(MsSpares *spares);

/* A buffer of exactly that size, or NULL. */
cl_mem ms_spares_take(MsSpares *spares, gsize size);
/* Takes the caller's reference to a buffer that no command needs any more. */
void ms_spares_add(MsSpares *spares, cl_mem buffer, gsize size);
