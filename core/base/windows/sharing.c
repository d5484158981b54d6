/* Replacing and locking files that other processes use too. */
#include "core/base/folder.h"
#include "core/base/windows/calls.h"

#include <errno.h>

/* Scanners, indexers and other runs hold a file for moments. */
#define PATIENCE (2 * G_TIME_SPAN_SECOND)
#define PAUSE_MS 5
/* Of FileRenameInfoEx, which MinGW's headers lack. */
#define RENAME_REPLACES 1
#define RENAME_AS_POSIX 2

static gboolean delete_on_close(HANDLE file, gboolean deletes)
{
    FILE_DISPOSITION_INFO info = {(BOOLEAN)deletes};
    return ms_windows_ok(SetFileInformationByHandle(file, FileDispositionInfo, &info, sizeof info));
}

/* The system deletes it when its process ends, and lets no other delete it before. */
gboolean ms_os_draft_open(MsOsDraft *draft)
{
    g_autofree wchar_t *wide = ms_windows_path(draft->temporary);
    HANDLE file = CreateFileW(wide, GENERIC_WRITE | DELETE, FILE_SHARE_READ, NULL, CREATE_NEW, 0, NULL);
    draft->file = (MsOsFile)file;
    if (!ms_windows_ok(file != INVALID_HANDLE_VALUE))
        return FALSE;
    delete_on_close(file, TRUE);
    return TRUE;
}

/* Only the first way can replace a file that is being read, and only NTFS has it. */
static gboolean rename_over(HANDLE file, const wchar_t *path)
{
    DWORD length = (DWORD)(wcslen(path) * sizeof *path), size = sizeof(FILE_RENAME_INFO) + length;
    g_autofree FILE_RENAME_INFO *info = g_malloc0(size);
    info->FileNameLength = length;
    memcpy(info->FileName, path, length);
    info->Flags = RENAME_REPLACES | RENAME_AS_POSIX;
    if (SetFileInformationByHandle(file, FileRenameInfoEx, info, size))
        return TRUE;
    info->Flags = RENAME_REPLACES;
    return ms_windows_ok(SetFileInformationByHandle(file, FileRenameInfo, info, size));
}

static gboolean rename_patiently(HANDLE file, const wchar_t *path)
{
    for (gint64 end = g_get_monotonic_time() + PATIENCE; !rename_over(file, path); Sleep(PAUSE_MS))
        if ((errno != EACCES && errno != EBUSY) || g_get_monotonic_time() > end)
            return FALSE;
    return TRUE;
}

gboolean ms_os_draft_place(MsOsDraft *draft)
{
    HANDLE file = (HANDLE)draft->file;
    g_autofree wchar_t *path = ms_windows_path(draft->path);
    DWORD old = GetFileAttributesW(path);
    gboolean read_only = old != INVALID_FILE_ATTRIBUTES && old & FILE_ATTRIBUTE_READONLY;
    if (read_only)
        SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    gboolean placed = delete_on_close(file, FALSE) && rename_patiently(file, path);
    int cause = errno;
    if (!placed)
        delete_on_close(file, TRUE);
    CloseHandle(file);
    /* The system gives the same code for a file that is open as for one that is forbidden. */
    if (!placed && cause == EACCES && old != INVALID_FILE_ATTRIBUTES && !ms_file_is_read_only(draft->path))
        cause = EBUSY;
    if (read_only)
        SetFileAttributesW(path, old);
    errno = cause;
    return placed;
}

void ms_os_draft_drop(MsOsDraft *draft)
{
    CloseHandle((HANDLE)draft->file);
}

/* The file's own lock reaches other machines. It is on a byte far past the end, since it would bar reading.
 * But a file may have to be closed to be replaced, so this machine's processes also take turns by a mutex. */
static HANDLE take_turn(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    MsFileId id = ms_file_status(folder, NULL).id;
    g_autofree char *name =
        g_strdup_printf("Global\\mipsmith-%" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT, id.volume, id.number);
    HANDLE turn = CreateMutexA(NULL, FALSE, name);
    WaitForSingleObject(turn, INFINITE);
    return turn;
}

static OVERLAPPED far_byte(void)
{
    return (OVERLAPPED){.OffsetHigh = 1 << 30};
}

gboolean ms_os_lock(MsOsLock *lock, const char *path, gboolean to_write)
{
    lock->turn = take_turn(path);
    HANDLE file = ms_windows_open(path, GENERIC_READ | (to_write ? GENERIC_WRITE : 0),
                                  to_write ? OPEN_ALWAYS : OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    lock->file = (MsOsFile)file;
    if (file == INVALID_HANDLE_VALUE) {
        ms_os_unlock(lock);
        return FALSE;
    }
    OVERLAPPED at = far_byte();
    LockFileEx(file, to_write ? LOCKFILE_EXCLUSIVE_LOCK : 0, 0, 1, 0, &at);
    return TRUE;
}

void ms_os_allow_replacing(MsOsLock *lock)
{
    if (lock->file == MS_OS_NO_FILE)
        return;
    OVERLAPPED at = far_byte();
    UnlockFileEx((HANDLE)lock->file, 0, 1, 0, &at);
    CloseHandle((HANDLE)lock->file);
    lock->file = MS_OS_NO_FILE;
}

void ms_os_unlock(MsOsLock *lock)
{
    ms_os_allow_replacing(lock);
    ReleaseMutex(lock->turn);
    CloseHandle(lock->turn);
}

/* A draft cannot be deleted while it is open, so a sweep is always safe and a claim holds nothing. */
MsFolderClaim *ms_folder_claim(const char *folder, void (*alone)(gpointer data), gpointer data)
{
    if (!ms_is_folder(folder))
        return NULL;
    alone(data);
    return g_malloc(1);
}

void ms_folder_release(MsFolderClaim *claim)
{
    g_free(claim);
}
