#include "core/base/system.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <malloc.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static sigset_t interrupts;
static int interrupted_status;

guint64 ms_physical_memory(void)
{
    return (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE);
}

void ms_trim_heap(void)
{
    malloc_trim(0);
}

void ms_survive_file_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}

double ms_thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

char *ms_program_path(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

static gpointer await_interrupts(gpointer cancellable)
{
    sigwait(&interrupts, &(int){0});
    g_cancellable_cancel(cancellable);
    sigtimedwait(&interrupts, NULL, &(struct timespec){.tv_sec = 5});
    _exit(interrupted_status);
}

void ms_cancel_on_interrupt(GCancellable *cancellable, int status)
{
    interrupted_status = status;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    sigaddset(&interrupts, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    g_thread_unref(g_thread_new("interrupts", await_interrupts, g_object_ref(cancellable)));
}

GInputStream *ms_stdin_new(void)
{
    return g_unix_input_stream_new(STDIN_FILENO, FALSE);
}

GOutputStream *ms_stdout_new(void)
{
    return g_unix_output_stream_new(STDOUT_FILENO, FALSE);
}

gboolean ms_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}
