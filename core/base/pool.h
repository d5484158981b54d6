/* Spreads numbered tasks over threads. Any number of callers may share a pool. */
#pragma once

#include <glib.h>

typedef struct MsPool MsPool;
typedef void (*MsTaskFunc)(int index, gpointer data);

/* `threads` counts the caller; 0 means every core that the process may use. */
MsPool *ms_pool_new(int threads);
void ms_pool_free(MsPool *pool);
int ms_pool_threads(const MsPool *pool);

/* Runs task 0 to count - 1, helping with them, and returns when all are done. */
void ms_pool_for(MsPool *pool, int count, MsTaskFunc task, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPool, ms_pool_free)
