/* GIO's own streams for handles start every read and write of a redirected file at its first byte. */
#include "core/base/error.h"
#include "core/base/system.h"
#include "core/base/windows/calls.h"

#include <io.h>

#define MOST_AT_ONCE ((gsize)1 << 20)

G_DECLARE_FINAL_TYPE(MsHandleStream, ms_handle_stream, MS, HANDLE_STREAM, GInputStream)
struct _MsHandleStream {
    GInputStream parent;
    HANDLE handle;
};
G_DEFINE_FINAL_TYPE(MsHandleStream, ms_handle_stream, G_TYPE_INPUT_STREAM)

static void stop_reading(GCancellable *cancellable, gpointer handle)
{
    CancelIoEx(handle, NULL);
}

static gssize read_handle(GInputStream *stream, void *data, gsize size, GCancellable *cancellable,
                          GError **error)
{
    HANDLE handle = MS_HANDLE_STREAM(stream)->handle;
    DWORD got = 0;
    gulong stopper =
        cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(stop_reading), handle, NULL) : 0;
    gboolean ok = !g_cancellable_is_cancelled(cancellable) &&
                  ms_windows_ok(ReadFile(handle, data, (DWORD)MIN(size, MOST_AT_ONCE), &got, NULL) ||
                                GetLastError() == ERROR_BROKEN_PIPE);
    if (!ok && !g_cancellable_set_error_if_cancelled(cancellable, error))
        ms_fail_with_errno(error, _("cannot be read: %s"));
    g_cancellable_disconnect(cancellable, stopper);
    return ok ? (gssize)got : -1;
}

static gboolean close_handle(GInputStream *stream, GCancellable *cancellable, GError **error)
{
    HANDLE handle = MS_HANDLE_STREAM(stream)->handle;
    if (handle != GetStdHandle(STD_INPUT_HANDLE))
        CloseHandle(handle);
    return TRUE;
}

static void ms_handle_stream_class_init(MsHandleStreamClass *class)
{
    G_INPUT_STREAM_CLASS(class)->read_fn = read_handle;
    G_INPUT_STREAM_CLASS(class)->close_fn = close_handle;
}

static void ms_handle_stream_init(MsHandleStream *self)
{
}

GInputStream *ms_stream_open(const char *path, GError **error)
{
    HANDLE handle = g_str_equal(path, "-") ? GetStdHandle(STD_INPUT_HANDLE) : (HANDLE)ms_os_open(path);
    if (handle == INVALID_HANDLE_VALUE) {
        ms_fail_with_errno(error, _("cannot be read: %s"));
        return NULL;
    }
    MsHandleStream *stream = g_object_new(ms_handle_stream_get_type(), NULL);
    stream->handle = handle;
    return G_INPUT_STREAM(stream);
}

G_DECLARE_FINAL_TYPE(MsStdout, ms_stdout, MS, STDOUT, GOutputStream)
struct _MsStdout {
    GOutputStream parent;
};
G_DEFINE_FINAL_TYPE(MsStdout, ms_stdout, G_TYPE_OUTPUT_STREAM)

static gssize write_stdout(GOutputStream *stream, const void *data, gsize size, GCancellable *cancellable,
                           GError **error)
{
    DWORD written = 0;
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return -1;
    if (ms_windows_ok(
            WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), data, (DWORD)MIN(size, MOST_AT_ONCE), &written, NULL)))
        return written;
    ms_fail_with_errno(error, _("cannot be written: %s"));
    return -1;
}

static void ms_stdout_class_init(MsStdoutClass *class)
{
    G_OUTPUT_STREAM_CLASS(class)->write_fn = write_stdout;
}

static void ms_stdout_init(MsStdout *self)
{
}

GOutputStream *ms_stdout_new(void)
{
    return g_object_new(ms_stdout_get_type(), NULL);
}

gboolean ms_is_terminal(FILE *stream)
{
    /* isatty() says so of NUL too. */
    return _fileno(stream) >= 0 && GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &(DWORD){0});
}
