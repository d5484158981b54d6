#include "core/base/digest.h"
#include "core/base/folder.h"
#include "core/base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#define UNINTERRUPTED(call)                             \
    ({                                                  \
        gssize result;                                  \
        while ((result = (call)) < 0 && errno == EINTR) \
            continue;                                   \
        result;                                         \
    })

const char *ms_os_error_text(int cause)
{
    return g_strerror(cause);
}

MsOsFile ms_os_open(const char *path)
{
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

gboolean ms_os_close(MsOsFile file)
{
    return close(file) == 0;
}

static gboolean describe(const struct stat *found, MsFileStatus *status)
{
    const gint64 fields[] = {(gint64)found->st_ino,  found->st_size,        found->st_mtim.tv_sec,
                             found->st_mtim.tv_nsec, found->st_ctim.tv_sec, found->st_ctim.tv_nsec};
    status->kind = S_ISREG(found->st_mode)   ? MS_FILE_ORDINARY
                   : S_ISDIR(found->st_mode) ? MS_FILE_FOLDER
                                             : MS_FILE_SPECIAL;
    status->size = (guint64)found->st_size;
    status->id = (MsFileId){found->st_dev, found->st_ino};
    status->stamp = ms_digest(0, fields, sizeof fields) | 1;
    status->changed = found->st_ctim.tv_sec * G_TIME_SPAN_SECOND + found->st_ctim.tv_nsec / 1000;
    return TRUE;
}

gboolean ms_os_status(MsOsFile file, MsFileStatus *status)
{
    struct stat found;
    return fstat(file, &found) == 0 && describe(&found, status);
}

gboolean ms_os_path_status(const char *path, MsFileStatus *status)
{
    struct stat found;
    if (lstat(path, &found) != 0)
        return FALSE;
    status->is_link = S_ISLNK(found.st_mode);
    return (!status->is_link || stat(path, &found) == 0) && describe(&found, status);
}

gboolean ms_file_is_read_only(const char *path)
{
    /* The mode is asked too, since nothing is closed to root. */
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & 0222) ||
            (faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 && errno == EACCES));
}

gssize ms_os_read_at(MsOsFile file, gpointer data, gsize size, guint64 offset)
{
    return UNINTERRUPTED(pread(file, data, size, (off_t)offset));
}

gssize ms_os_write_at(MsOsFile file, gconstpointer data, gsize size, guint64 offset)
{
    return UNINTERRUPTED(pwrite(file, data, size, (off_t)offset));
}

gboolean ms_os_truncate(MsOsFile file, guint64 size)
{
    return ftruncate(file, (off_t)size) == 0;
}

gboolean ms_os_delete(const char *path)
{
    return unlink(path) == 0;
}

GPtrArray *ms_os_list(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *names = dir ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strdup(name));
    return names;
}

gboolean ms_os_make_folder(const char *folder)
{
    return g_mkdir_with_parents(folder, 0777) == 0;
}

gboolean ms_os_may_add_to(const char *folder)
{
    return faccessat(AT_FDCWD, folder, W_OK | X_OK, AT_EACCESS) == 0;
}

/* Only Linux can, and not on network or FAT file systems. */
static int open_without_name(const char *folder)
{
#ifdef O_TMPFILE
    if (access("/proc/self/fd", F_OK) == 0)
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return -1;
}

gboolean ms_os_draft_open(MsOsDraft *draft)
{
    g_autofree char *folder = g_path_get_dirname(draft->path);
    draft->file = open_without_name(folder);
    draft->named = draft->file < 0;
    if (draft->named &&
        (draft->file = open(draft->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666)) < 0)
        return FALSE;
    struct stat old;
    if (stat(draft->path, &old) == 0)
        fchmod(draft->file, old.st_mode & 0777);
    return TRUE;
}

static gboolean give_name(MsOsFile file, const char *path)
{
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", (int)file);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

gboolean ms_os_draft_place(MsOsDraft *draft)
{
    /* A link cannot replace a file. */
    gboolean placed = !draft->named && give_name(draft->file, draft->path);
    int cause = placed || draft->named || give_name(draft->file, draft->temporary) ? 0 : errno;
    if (close(draft->file) != 0 && !cause)
        cause = errno;
    if (!cause && !placed && rename(draft->temporary, draft->path) != 0)
        cause = errno;
    if (cause)
        unlink(placed ? draft->path : draft->temporary);
    errno = cause;
    return !cause;
}

void ms_os_draft_drop(MsOsDraft *draft)
{
    close(draft->file);
    unlink(draft->temporary);
}

gboolean ms_os_lock(MsOsLock *lock, const char *path, gboolean to_write)
{
    lock->file =
        open(path, (to_write ? O_RDWR | O_CREAT : O_RDONLY) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
    if (lock->file < 0)
        return FALSE;
    UNINTERRUPTED(flock(lock->file, to_write ? LOCK_EX : LOCK_SH));
    return TRUE;
}

void ms_os_allow_replacing(MsOsLock *lock)
{
}

void ms_os_unlock(MsOsLock *lock)
{
    close(lock->file);
}

struct MsFolderClaim {
    int fd;
};

MsFolderClaim *ms_folder_claim(const char *folder, void (*alone)(gpointer data), gpointer data)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        alone(data);
    flock(fd, LOCK_SH);
    return g_memdup2(&(MsFolderClaim){fd}, sizeof(MsFolderClaim));
}

void ms_folder_release(MsFolderClaim *claim)
{
    close(claim->fd);
    g_free(claim);
}
