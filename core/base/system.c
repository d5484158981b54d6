#include "core/base/system.h"

#include <malloc.h>
#include <signal.h>
#include <unistd.h>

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

gboolean ms_stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO);
}
