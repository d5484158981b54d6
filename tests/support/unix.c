#include "tests/support/cli.h"
#include "tests/support/system.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <signal.h>

int test_shell(const char *folder, const char *line, char **output)
{
    g_autofree char *script = g_strconcat("cli=$0; ", output ? "exec 2>&1; " : "", line, NULL);
    int status = 0;
    g_assert_true(g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", script, (char *)test_cli_path(), NULL},
                               NULL, 0, NULL, NULL, output, NULL, &status, NULL));
    return test_exit_status(status);
}

char *test_shell_path(const char *path)
{
    return g_shell_quote(path);
}

void test_interrupt(GSubprocess *process)
{
    g_subprocess_send_signal(process, SIGINT);
}

void test_open_gl(void)
{
    g_setenv("GALLIUM_DRIVER", "softpipe", TRUE);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    g_assert_true(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    g_assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

gpointer test_mesa_function(const char *name)
{
    return (gpointer)eglGetProcAddress(name);
}

gboolean test_skip_on_windows(const char *reason)
{
    return FALSE;
}
