#include "core/base/pool.h"

#include "core/base/system.h"

struct MsPool {
    int threads;
    GThreadPool *workers; /* started on first need, which small jobs never have */
};

/* Counted, because a worker may wake only after the caller has left. */
typedef struct {
    MsTaskFunc task;
    gpointer data;
    int count;
    int next;
    GMutex lock;
    GCond all_done;
    int done;
} Loop;

static void clear_loop(gpointer data)
{
    Loop *loop = data;
    g_mutex_clear(&loop->lock);
    g_cond_clear(&loop->all_done);
}

static void take_tasks(Loop *loop)
{
    int done = 0;
    for (int index = 0; (index = g_atomic_int_add(&loop->next, 1)) < loop->count; done++)
        loop->task(index, loop->data);
    g_mutex_lock(&loop->lock);
    loop->done += done;
    if (loop->done == loop->count)
        g_cond_signal(&loop->all_done);
    g_mutex_unlock(&loop->lock);
}

static void work(gpointer loop, gpointer unused)
{
    take_tasks(loop);
    g_atomic_rc_box_release_full(loop, clear_loop);
}

MsPool *ms_pool_new(int threads)
{
    MsPool *pool = g_new0(MsPool, 1);
    pool->threads = threads > 0 ? threads : ms_processor_count();
    return pool;
}

void ms_pool_free(MsPool *pool)
{
    if (pool->workers)
        g_thread_pool_free(pool->workers, FALSE, TRUE);
    g_free(pool);
}

int ms_pool_threads(const MsPool *pool)
{
    return pool->threads;
}

void ms_pool_for(MsPool *pool, int count, MsTaskFunc task, gpointer data)
{
    int helpers = MIN(pool->threads, count) - 1;
    if (helpers > 0 && g_once_init_enter(&pool->workers))
        g_once_init_leave(&pool->workers, g_thread_pool_new(work, NULL, pool->threads - 1, TRUE, NULL));

    Loop *loop = g_atomic_rc_box_new0(Loop);
    *loop = (Loop){.task = task, .data = data, .count = count};
    for (int i = 0; i < helpers; i++)
        g_thread_pool_push(pool->workers, g_atomic_rc_box_acquire(loop), NULL);
    take_tasks(loop);
    g_mutex_lock(&loop->lock);
    while (loop->done < count)
        g_cond_wait(&loop->all_done, &loop->lock);
    g_mutex_unlock(&loop->lock);
    g_atomic_rc_box_release_full(loop, clear_loop);
}
