#include "core/base/memory.h"

#include "core/base/windows/calls.h"

#include <malloc.h>

#define PAGE ((gsize)4096)

gpointer ms_memory_new(gsize size)
{
    return _aligned_malloc(MAX(size, 1), size >= (gsize)2 << 20 ? PAGE : 64);
}

void ms_memory_free(gpointer data)
{
    _aligned_free(data);
}

void ms_memory_discard_all(gpointer data, gsize size)
{
    gsize skipped = -GPOINTER_TO_SIZE(data) % PAGE;
    if (size >= skipped + PAGE)
        DiscardVirtualMemory((guint8 *)data + skipped, (size - skipped) / PAGE * PAGE);
}
