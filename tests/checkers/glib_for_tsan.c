/* GLib synchronises through futexes and atomics in its own code, which ThreadSanitizer cannot see.
 * These stand between our code and GLib, and tell it what happened. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* Ours is hidden, so that other libraries still call GLib's. That is looked up once, since the
 * loader's lock would order every thread and so hide races. */
#define DECLARE_REAL(name)                                          \
    __asm__(".hidden " #name);                                      \
    static __typeof__(&(name)) real_##name;                         \
    __attribute__((constructor)) static void find_##name(void)      \
    {                                                               \
        real_##name = (__typeof__(&(name)))dlsym(RTLD_NEXT, #name); \
    }

const char *__tsan_default_options(void);

/* Libraries also call malloc and memcpy under locks of their own. */
__attribute__((visibility("default"))) const char *__tsan_default_options(void)
{
    return "ignore_noninstrumented_modules=1:halt_on_error=1:second_deadlock_stack=1";
}

static void note_lock(GMutex *mutex)
{
    __tsan_mutex_pre_lock(mutex, 0);
    __tsan_mutex_post_lock(mutex, 0, 0);
}

static void note_unlock(GMutex *mutex)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    __tsan_mutex_post_unlock(mutex, 0);
}

DECLARE_REAL(g_mutex_lock)
void g_mutex_lock(GMutex *mutex)
{
    real_g_mutex_lock(mutex);
    note_lock(mutex);
}

DECLARE_REAL(g_mutex_unlock)
void g_mutex_unlock(GMutex *mutex)
{
    note_unlock(mutex);
    real_g_mutex_unlock(mutex);
}

DECLARE_REAL(g_mutex_clear)
void g_mutex_clear(GMutex *mutex)
{
    __tsan_mutex_destroy(mutex, 0);
    real_g_mutex_clear(mutex);
}

DECLARE_REAL(g_cond_wait)
void g_cond_wait(GCond *cond, GMutex *mutex)
{
    note_unlock(mutex);
    real_g_cond_wait(cond, mutex);
    note_lock(mutex);
}

DECLARE_REAL(g_cond_wait_until)
gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    note_unlock(mutex);
    gboolean signalled = real_g_cond_wait_until(cond, mutex, end_time);
    note_lock(mutex);
    return signalled;
}

DECLARE_REAL(g_once_init_enter)
gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean first = real_g_once_init_enter(location);
    __tsan_acquire((gpointer)location);
    return first;
}

DECLARE_REAL(g_once_init_leave)
void(g_once_init_leave)(volatile void *location, gsize result)
{
    __tsan_release((gpointer)location);
    real_g_once_init_leave(location, result);
}

DECLARE_REAL(g_datalist_id_set_data_full)
void g_datalist_id_set_data_full(GData **datalist, GQuark key_id, gpointer data, GDestroyNotify destroy_func)
{
    __tsan_release(datalist);
    real_g_datalist_id_set_data_full(datalist, key_id, data, destroy_func);
}

DECLARE_REAL(g_datalist_id_get_data)
gpointer g_datalist_id_get_data(GData **datalist, GQuark key_id)
{
    gpointer data = real_g_datalist_id_get_data(datalist, key_id);
    __tsan_acquire(datalist);
    return data;
}

static _Thread_local GDestroyNotify pending_clear;

static void clear_after_every_owner(gpointer box)
{
    __tsan_acquire(box);
    pending_clear(box);
}

DECLARE_REAL(g_atomic_rc_box_release_full)
void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
    __tsan_release(mem_block);
    pending_clear = clear_func;
    real_g_atomic_rc_box_release_full(mem_block, clear_after_every_owner);
}

typedef struct {
    GFunc func;
    gpointer user_data;
} Work;

/* A task comes after its push and before the pool's end, but is not ordered with other tasks. */
static void do_work(gpointer task, gpointer data)
{
    __tsan_acquire(task);
    gpointer item = *(gpointer *)task;
    g_free(task);
    Work *work = data;
    work->func(item, work->user_data);
    __tsan_release(work);
}

DECLARE_REAL(g_thread_pool_new)
GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error)
{
    Work work = {func, user_data};
    return real_g_thread_pool_new(do_work, g_memdup2(&work, sizeof work), max_threads, exclusive, error);
}

DECLARE_REAL(g_thread_pool_push)
gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error)
{
    gpointer task = g_memdup2(&data, sizeof data);
    __tsan_release(task);
    return real_g_thread_pool_push(pool, task, error);
}

DECLARE_REAL(g_thread_pool_free)
void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_)
{
    Work *work = pool->user_data;
    real_g_thread_pool_free(pool, immediate, wait_);
    if (wait_)
        __tsan_acquire(work);
}
