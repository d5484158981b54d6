#include "core/base/error.h"
#include "core/base/os.h"
#include "core/base/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <libintl.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#define OPENCL_LIBRARY "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#else
#define OPENCL_LIBRARY "libOpenCL.so.1"
#endif

static sigset_t interrupts;
static int interrupted_status;

char **ms_os_start(char **argv)
{
    setlocale(LC_ALL, "");
    return argv;
}

void ms_program_end(int status)
{
    fflush(NULL);
    _exit(status);
}

char *ms_program_path(void)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? ms_real_path(path) : NULL;
#else
    return g_file_read_link("/proc/self/exe", NULL);
#endif
}

char *ms_library_path(void)
{
    Dl_info info;
    return dladdr(&interrupts, &info) ? g_strdup(info.dli_fname) : NULL;
}

void ms_os_bind_domain(const char *domain, const char *folder)
{
    bindtextdomain(domain, folder);
}

gpointer ms_os_open_opencl(void)
{
    return dlopen(OPENCL_LIBRARY, RTLD_NOW | RTLD_GLOBAL);
}

gpointer ms_os_symbol(gpointer library, const char *name)
{
    return dlsym(library, name);
}

int ms_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    return (int)g_get_num_processors();
#endif
}

guint64 ms_physical_memory(void)
{
    return (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE);
}

void ms_trim_heap(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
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

static gpointer end_after_grace(gpointer unused)
{
    g_usleep(5 * G_TIME_SPAN_SECOND);
    _exit(interrupted_status);
}

static gpointer await_interrupts(gpointer cancellable)
{
    sigwait(&interrupts, &(int){0});
    g_cancellable_cancel(cancellable);
    g_thread_unref(g_thread_new("grace", end_after_grace, NULL));
    sigwait(&interrupts, &(int){0});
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

GInputStream *ms_stream_open(const char *path, GError **error)
{
    int fd = g_str_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        ms_fail_with_errno(error, _("cannot be read: %s"));
    return fd < 0 ? NULL : g_unix_input_stream_new(fd, TRUE);
}

GOutputStream *ms_stdout_new(void)
{
    return g_unix_output_stream_new(STDOUT_FILENO, FALSE);
}

gboolean ms_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}
