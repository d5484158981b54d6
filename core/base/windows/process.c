#include "core/base/system.h"
#include "core/base/timeline.h"
#include "core/base/windows/calls.h"

#include <fcntl.h>
#include <io.h>
#include <libintl.h>
#include <locale.h>

#define LONGEST_PATH 32768

static GCancellable *interruptible;
static int interrupted_status;

/* As the C library would, but a backslash never escapes a quote. No name has a quote in it, while Tab
 * completes a folder as "my art\", which would swallow the words after it. */
static char **split_command_line(void)
{
    g_autofree char *line = g_utf16_to_utf8(GetCommandLineW(), -1, NULL, NULL, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const char *at = line ? line : "?"; *(at += strspn(at, " \t"));) {
        g_autoptr(GString) word = g_string_new(NULL);
        for (gboolean quoted = FALSE; *at && (quoted || !strchr(" \t", *at)); at++) {
            if (*at == '"')
                quoted = !quoted;
            else
                g_string_append_c(word, *at);
        }
        g_strv_builder_add(words, word->str);
    }
    return g_strv_builder_end(words);
}

/* A console gets UTF-8 as characters, and takes escape codes. Anything else gets our bytes. */
static void set_up_stream(FILE *stream)
{
    DWORD mode = 0;
    if (_fileno(stream) < 0)
        return;
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    if (GetConsoleMode(handle, &mode))
        SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    else
        _setmode(_fileno(stream), _O_BINARY);
}

static void print_out(const char *text)
{
    fputs(text, stdout);
}

static void print_err(const char *text)
{
    fputs(text, stderr);
}

char **ms_os_start(char **argv)
{
    /* A double click starts us among the user's files, where no library is to be looked for. */
    SetDllDirectoryW(L"");
    setlocale(LC_ALL, ".UTF8");
    /* Or GLib would convert options and help from and to a code page. */
    g_setenv("CHARSET", "UTF-8", TRUE);
    /* GIO would start a bus of its own, which can stay on unseen and keep our files from being uninstalled.
     */
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", FALSE);
    g_set_print_handler(print_out);
    g_set_printerr_handler(print_err);
    set_up_stream(stdout);
    set_up_stream(stderr);
    return split_command_line();
}

static G_NORETURN void end_at_once(int status)
{
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    abort();
}

void ms_program_end(int status)
{
    fflush(NULL);
    end_at_once(status);
}

static char *path_of_module(HMODULE module)
{
    g_autofree wchar_t *wide = g_new(wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(module, wide, LONGEST_PATH) ? g_utf16_to_utf8(wide, -1, NULL, NULL, NULL)
                                                          : NULL;
}

char *ms_program_path(void)
{
    return path_of_module(NULL);
}

/* This also keeps it loaded for good, since GLib keeps our strings and a thread destructor. */
char *ms_library_path(void)
{
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (LPCWSTR)&interruptible, &module);
    return path_of_module(module);
}

void ms_os_bind_domain(const char *domain, const char *folder)
{
    g_autofree wchar_t *wide = g_utf8_to_utf16(folder, -1, NULL, NULL, NULL);
    wbindtextdomain(domain, wide);
}

gpointer ms_os_open_opencl(void)
{
    return LoadLibraryExW(L"OpenCL.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

gpointer ms_os_symbol(gpointer library, const char *name)
{
    return (gpointer)GetProcAddress(library, name);
}

int ms_processor_count(void)
{
    return (int)g_get_num_processors();
}

guint64 ms_physical_memory(void)
{
    MEMORYSTATUSEX status = {sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

void ms_trim_heap(void)
{
    HeapCompact(GetProcessHeap(), 0);
}

/* There is no such limit. */
void ms_survive_file_size_limit(void)
{
}

/* The system counts it in steps of 16 ms, which is longer than much that is timed. */
double ms_thread_seconds(void)
{
    return ms_now();
}

/* Each call has a thread of its own. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    if (!g_cancellable_is_cancelled(interruptible)) {
        g_cancellable_cancel(interruptible);
        Sleep(5000);
    }
    end_at_once(interrupted_status);
}

void ms_cancel_on_interrupt(GCancellable *cancellable, int status)
{
    interruptible = g_object_ref(cancellable);
    interrupted_status = status;
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}
