#include "core/base/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

#define HUGE_PAGE ((gsize)2 << 20)
#define LARGEST_SMALL_PAGE ((gsize)64 << 10)

gpointer ms_memory_new(gsize size)
{
    gpointer data = NULL;
    gboolean huge = size >= HUGE_PAGE;
    if (posix_memalign(&data, huge ? HUGE_PAGE : 64, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    /* Faulting in small pages takes longer than the fast encoders do. */
    if (huge)
        madvise(data, size, MADV_HUGEPAGE);
#endif
    return data;
}

void ms_memory_free(gpointer data)
{
    free(data);
}

void ms_memory_discard_all(gpointer data, gsize size)
{
    gsize skipped = -GPOINTER_TO_SIZE(data) % LARGEST_SMALL_PAGE;
    if (size >= skipped + LARGEST_SMALL_PAGE)
        madvise((guint8 *)data + skipped, (size - skipped) / LARGEST_SMALL_PAGE * LARGEST_SMALL_PAGE,
                MADV_DONTNEED);
}
