#include "core/device/spares.h"

#include "core/base/lock.h"

/* Keeps the search short where pictures are small, and all differ in size. */
#define MOST_SPARES 1024

typedef struct {
    cl_mem buffer;
    gsize size;
} Spare;

struct MsSpares {
    guint64 room;
    GMutex lock;  /* guards the rest */
    GQueue queue; /* Spare, newest first */
    guint64 size;
};

MsSpares *ms_spares_new(guint64 room)
{
    return g_memdup2(&(MsSpares){room}, sizeof(MsSpares));
}

/* Call with the lock held. */
static cl_mem take_out(MsSpares *spares, GList *link)
{
    g_autofree Spare *spare = link->data;
    g_queue_delete_link(&spares->queue, link);
    spares->size -= spare->size;
    return spare->buffer;
}

void ms_spares_free(MsSpares *spares)
{
    while (spares->queue.tail)
        clReleaseMemObject(take_out(spares, spares->queue.tail));
    g_mutex_clear(&spares->lock);
    g_free(spares);
}

cl_mem ms_spares_take(MsSpares *spares, gsize size)
{
    MS_HOLD(&spares->lock);
    for (GList *link = spares->queue.head; link; link = link->next)
        if (((const Spare *)link->data)->size == size)
            return take_out(spares, link);
    return NULL;
}

static cl_mem take_surplus(MsSpares *spares)
{
    MS_HOLD(&spares->lock);
    return spares->size > spares->room || spares->queue.length > MOST_SPARES
               ? take_out(spares, spares->queue.tail)
               : NULL;
}

void ms_spares_add(MsSpares *spares, cl_mem buffer, gsize size)
{
    g_mutex_lock(&spares->lock);
    g_queue_push_head(&spares->queue, g_memdup2(&(Spare){buffer, size}, sizeof(Spare)));
    spares->size += size;
    g_mutex_unlock(&spares->lock);
    for (cl_mem surplus = NULL; (surplus = take_surplus(spares));)
        clReleaseMemObject(surplus);
}
