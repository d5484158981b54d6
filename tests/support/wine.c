/* Wine lets the tests of a Windows build use the shell, ImageMagick and Mesa of the Linux around it. */
#include "tests/support/cli.h"
#include "tests/support/support.h"

#include <windows.h>

static gpointer function_of(const char *library, const char *name)
{
    return (gpointer)GetProcAddress(GetModuleHandleA(library), name);
}

int test_shell(const char *folder, const char *line, char **output)
{
    g_autofree char *scratch = test_folder(), *log = g_build_filename(scratch, "log", NULL);
    g_autofree char *where = test_shell_path(folder), *tool = test_shell_path(test_cli_path()),
                    *to = test_shell_path(log);
    /* Wine's own variables would make the tool take this process's place. */
    g_autofree char *script =
        g_strdup_printf("unset WINELOADERNOEXEC WINEPRELOADRESERVE; cd %s; exec >%s 2>&1; "
                        "tool() { wine %s \"$@\"; }; cli=tool; %s",
                        where, to, tool, line);
    int (*spawn)(char **, int) = function_of("ntdll", "__wine_unix_spawnvp");
    int status = spawn((char *[]){"/bin/sh", "-c", script, NULL}, TRUE);
    g_assert_true(!output || g_file_get_contents(log, output, NULL, NULL));
    return status;
}

char *test_shell_path(const char *path)
{
    char *(*unix_name)(const wchar_t *) = function_of("kernel32", "wine_get_unix_file_name");
    g_autofree wchar_t *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
    char *name = unix_name(wide), *word = g_shell_quote(name);
    HeapFree(GetProcessHeap(), 0, name);
    return word;
}

/* A console starts this thread in each of its processes, which would include the test. */
void test_interrupt(GSubprocess *process)
{
    DWORD id = (DWORD)g_ascii_strtoull(g_subprocess_get_identifier(process), NULL, 10);
    HANDLE handle = OpenProcess(PROCESS_ALL_ACCESS, FALSE, id);
    g_assert_true(CloseHandle(CreateRemoteThread(handle, NULL, 0, function_of("kernelbase", "CtrlRoutine"),
                                                 CTRL_C_EVENT, 0, NULL)));
    CloseHandle(handle);
}

/* Mesa reads Linux's environment, so whoever starts Wine has to ask for softpipe. */
void test_open_gl(void)
{
    HDC surface = GetDC(CreateWindowA("static", NULL, 0, 0, 0, 16, 16, NULL, NULL, NULL, NULL));
    PIXELFORMATDESCRIPTOR wanted = {sizeof wanted, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL};
    g_assert_true(SetPixelFormat(surface, ChoosePixelFormat(surface, &wanted), &wanted));
    g_assert_true(wglMakeCurrent(surface, wglCreateContext(surface)));
}

gpointer test_mesa_function(const char *name)
{
    gpointer first_version = function_of("opengl32", name);
    return first_version ? first_version : (gpointer)wglGetProcAddress(name);
}

gboolean test_skip_on_windows(const char *reason)
{
    g_test_skip(reason);
    return TRUE;
}
