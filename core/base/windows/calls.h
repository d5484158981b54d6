/* What the files of this folder share. */
#pragma once

#include "core/base/os.h"

#define NTDDI_VERSION NTDDI_WIN10_RS1
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

#define MS_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Passes the result of a call on, with errno set if it is false. */
gboolean ms_windows_ok(gboolean result);
/* The path as the system takes it: in UTF-16, and in the form that has no limit of 260 characters. One that
 * cannot be so becomes empty, which no call accepts. */
wchar_t *ms_windows_path(const char *path);
/* Opens a file or a folder, and leaves others free to do anything with it. */
HANDLE ms_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
/* NULL if the system cannot tell. */
char *ms_windows_path_of(HANDLE file);
