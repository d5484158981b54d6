#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/windows/calls.h"

#include <errno.h>

#define MICROSECONDS_1601_TO_1970 G_GINT64_CONSTANT(11644473600000000)
#define MOST_AT_ONCE ((gsize)16 << 20)

static int errno_for(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case ERROR_DISK_QUOTA_EXCEEDED:
        return ENOSPC;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

gboolean ms_windows_ok(gboolean result)
{
    if (!result)
        errno = errno_for(GetLastError());
    return result != FALSE;
}

const char *ms_os_error_text(int cause)
{
    return cause == EBUSY ? _("another program has it open") : g_strerror(cause);
}

HANDLE ms_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    g_autofree wchar_t *wide = ms_windows_path(path);
    HANDLE file =
        CreateFileW(wide, access, MS_SHARE_ALL, NULL, disposition, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    ms_windows_ok(file != INVALID_HANDLE_VALUE);
    return file;
}

MsOsFile ms_os_open(const char *path)
{
    return (MsOsFile)ms_windows_open(path, GENERIC_READ, OPEN_EXISTING, 0);
}

gboolean ms_os_close(MsOsFile file)
{
    return CloseHandle((HANDLE)file);
}

/* Some network and cloud drives give every file the number 0. */
static guint64 number_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION *found)
{
    guint64 number = (guint64)found->nFileIndexHigh << 32 | found->nFileIndexLow;
    g_autofree char *path = number ? NULL : ms_windows_path_of(file);
    return path ? ms_digest(0, path, strlen(path)) : number;
}

gboolean ms_os_status(MsOsFile file, MsFileStatus *status)
{
    HANDLE handle = (HANDLE)file;
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        status->kind = MS_FILE_SPECIAL;
        return TRUE;
    }
    if (!ms_windows_ok(GetFileInformationByHandle(handle, &found) &&
                       GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)))
        return FALSE;
    status->kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? MS_FILE_FOLDER : MS_FILE_ORDINARY;
    status->size = (guint64)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    status->id = (MsFileId){found.dwVolumeSerialNumber, number_of(handle, &found)};
    /* FAT has no change time. */
    gint64 written = times.LastWriteTime.QuadPart, changed = times.ChangeTime.QuadPart;
    const gint64 fields[] = {(gint64)status->id.number, (gint64)status->size, written, changed};
    status->stamp = ms_digest(0, fields, sizeof fields) | 1;
    status->changed = (changed ? changed : written) / 10 - MICROSECONDS_1601_TO_1970;
    return TRUE;
}

/* Symbolic links and junctions; not the placeholders of cloud drives, which are reparse points too. */
static gboolean is_link(const wchar_t *path)
{
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(path, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

static gboolean has_attribute(const wchar_t *path, DWORD attribute)
{
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

gboolean ms_os_path_status(const char *path, MsFileStatus *status)
{
    g_autofree wchar_t *wide = ms_windows_path(path);
    /* Opening a pipe would use up its connection. */
    if (wcsncmp(wide, L"\\\\.\\", 4) == 0) {
        status->kind = MS_FILE_SPECIAL;
        return TRUE;
    }
    status->is_link = has_attribute(wide, FILE_ATTRIBUTE_REPARSE_POINT) && is_link(wide);
    HANDLE file = ms_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE)
        return FALSE;
    gboolean ok = ms_os_status((MsOsFile)file, status);
    CloseHandle(file);
    return ok;
}

/* For a folder, the right to write data is the right to add files. */
static gboolean is_closed_to_writing(const char *path)
{
    HANDLE file = ms_windows_open(path, FILE_WRITE_DATA, OPEN_EXISTING, 0);
    return file == INVALID_HANDLE_VALUE ? errno == EACCES || errno == EROFS : !CloseHandle(file);
}

gboolean ms_file_is_read_only(const char *path)
{
    /* On a folder the mark means only that it has a look of its own. */
    g_autofree wchar_t *wide = ms_windows_path(path);
    return (has_attribute(wide, FILE_ATTRIBUTE_READONLY) && !ms_is_folder(path)) ||
           is_closed_to_writing(path);
}

gboolean ms_os_may_add_to(const char *folder)
{
    return !is_closed_to_writing(folder);
}

static OVERLAPPED position(guint64 offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

gssize ms_os_read_at(MsOsFile file, gpointer data, gsize size, guint64 offset)
{
    OVERLAPPED at = position(offset);
    DWORD got = 0;
    gboolean ok = ReadFile((HANDLE)file, data, (DWORD)MIN(size, MOST_AT_ONCE), &got, &at);
    return ms_windows_ok(ok || GetLastError() == ERROR_HANDLE_EOF) ? (gssize)got : -1;
}

gssize ms_os_write_at(MsOsFile file, gconstpointer data, gsize size, guint64 offset)
{
    OVERLAPPED at = position(offset);
    DWORD written = 0;
    gboolean ok = WriteFile((HANDLE)file, data, (DWORD)MIN(size, MOST_AT_ONCE), &written, &at);
    return ms_windows_ok(ok) ? (gssize)written : -1;
}

gboolean ms_os_truncate(MsOsFile file, guint64 size)
{
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (gint64)size};
    return ms_windows_ok(SetFileInformationByHandle((HANDLE)file, FileEndOfFileInfo, &end, sizeof end));
}

gboolean ms_os_delete(const char *path)
{
    g_autofree wchar_t *wide = ms_windows_path(path);
    return ms_windows_ok(DeleteFileW(wide));
}

GPtrArray *ms_os_list(const char *folder)
{
    g_autofree char *whole = ms_absolute_path(folder, NULL), *all = ms_path_join(whole, "*");
    g_autofree wchar_t *wide = ms_windows_path(all);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    /* The empty root of a drive has not even a dot. */
    if (!ms_windows_ok(search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND))
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (BOOL more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &found)) {
        char name[3 * MAX_PATH];
        WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL);
        if (!g_str_equal(name, ".") && !g_str_equal(name, ".."))
            g_ptr_array_add(names, g_strdup(name));
    }
    FindClose(search);
    return names;
}

gboolean ms_os_make_folder(const char *folder)
{
    g_autofree char *whole = ms_absolute_path(folder, NULL), *above = ms_absolute_path("..", whole);
    g_autofree wchar_t *wide = ms_windows_path(whole);
    if (ms_is_folder(whole))
        return TRUE;
    if (!g_str_equal(above, whole) && !ms_os_make_folder(above))
        return FALSE;
    if (ms_windows_ok(CreateDirectoryW(wide, NULL)))
        return TRUE;
    int cause = errno;
    /* Another run may have made it. */
    gboolean made = ms_is_folder(whole);
    errno = cause == EEXIST ? ENOTDIR : cause;
    return made;
}
