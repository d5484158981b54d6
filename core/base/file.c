#include "core/base/file.h"

#include "core/base/digest.h"
#include "core/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_STEP ((gsize)1 << 20)
/* How coarse file times are: a kernel tick, or two seconds where they have no fraction. */
#define FINE_TICK (20 * G_TIME_SPAN_MILLISECOND)
#define COARSE_TICK (2 * G_TIME_SPAN_SECOND)

static guint64 stamp_of(const struct stat *status)
{
    const gint64 fields[] = {(gint64)status->st_ino,  status->st_size,        status->st_mtim.tv_sec,
                             status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
    return ms_digest(0, fields, sizeof fields) | 1;
}

/* A file written within the present tick could be written again with no change to its stamp. */
static gboolean is_at_rest(const struct stat *status)
{
    gint64 changed = status->st_ctim.tv_sec * G_TIME_SPAN_SECOND + status->st_ctim.tv_nsec / 1000;
    return g_get_real_time() - changed > (status->st_ctim.tv_nsec ? FINE_TICK : COARSE_TICK);
}

static gboolean fail_to_read(GError **error)
{
    int cause = errno;
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("cannot be read: %s"), g_strerror(cause));
    return FALSE;
}

MsFileStatus ms_file_status(const char *path, GError **error)
{
    struct stat status;
    gboolean found = lstat(path, &status) == 0, is_link = found && S_ISLNK(status.st_mode);
    if (!found || (is_link && stat(path, &status) != 0)) {
        fail_to_read(error);
        return (MsFileStatus){.is_link = is_link};
    }
    MsFileKind kind = S_ISREG(status.st_mode)   ? MS_FILE_ORDINARY
                      : S_ISDIR(status.st_mode) ? MS_FILE_FOLDER
                                                : MS_FILE_SPECIAL;
    return (MsFileStatus){
        kind, is_link, (guint64)status.st_size, {status.st_dev, status.st_ino}, stamp_of(&status)};
}

gboolean ms_file_id_equal(MsFileId a, MsFileId b)
{
    return a.volume == b.volume && a.number == b.number;
}

gboolean ms_file_is_read_only(const char *path)
{
    /* The mode is asked too, since nothing is closed to root. */
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & 0222) ||
            (faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 && errno == EACCES));
}

char *ms_real_path(const char *path)
{
    return realpath(path, NULL);
}

const char *ms_path_within(const char *path, const char *folder)
{
    if (!path || !folder || !g_str_has_prefix(path, folder))
        return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : !*rest || !folder[1] ? rest : NULL;
}

char *ms_path_from(const char *folder, const char *path)
{
    GString *way = g_string_new(NULL);
    g_autofree char *common = g_strdup(folder);
    while (!ms_path_within(path, common)) {
        char *above = g_path_get_dirname(common);
        g_free(common);
        common = above;
        g_string_append(way, "../");
    }
    return g_string_free(g_string_append(way, ms_path_within(path, common)), FALSE);
}

static int by_bytes(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *ms_list_folder(const char *path, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    if (!dir) {
        fail_to_read(error);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_bytes);
    return names;
}

static int open_ordinary(const char *path, struct stat *status, GError **error)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || fstat(fd, status) != 0)
        fail_to_read(error);
    else if (S_ISREG(status->st_mode))
        return fd;
    else
        ms_fail(error, MS_ERROR_UNSUPPORTED, _("is not an ordinary file"));
    if (fd >= 0)
        close(fd);
    return -1;
}

/* Reads up to *size bytes, one step after another into `buffer` if `keep`, and else over each other. */
static gboolean read_steps(int fd, guint8 *buffer, gboolean keep, gsize *size, guint64 *digest,
                           GCancellable *cancellable, GError **error)
{
    gsize done = 0;
    for (ssize_t got = 1; got > 0 && done < *size; done += (gsize)got) {
        guint8 *at = buffer + (keep ? done : 0);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if ((got = TEMP_FAILURE_RETRY(read(fd, at, MIN(*size - done, READ_STEP)))) < 0)
            return fail_to_read(error);
        *digest = ms_digest(*digest, at, (gsize)got);
    }
    *size = done;
    return TRUE;
}

GBytes *ms_load_file(const char *path, MsFingerprint *print, GCancellable *cancellable, GError **error)
{
    struct stat status;
    int fd = open_ordinary(path, &status, error);
    if (fd < 0)
        return NULL;
    *print = (MsFingerprint){.stamp = is_at_rest(&status) ? stamp_of(&status) : 0};
    gsize size = (gsize)status.st_size;
    g_autofree guint8 *data = g_try_malloc(size + 1);
    gboolean ok = data ? read_steps(fd, data, TRUE, &size, &print->digest, cancellable, error)
                       : ms_fail(error, MS_ERROR_TOO_LARGE, _("is too large for the memory"));
    close(fd);
    return ok ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

GBytes *ms_load_start(const char *path, gsize size)
{
    struct stat status;
    int fd = open_ordinary(path, &status, NULL);
    if (fd < 0)
        return NULL;
    g_autofree guint8 *data = g_malloc(size);
    gboolean ok = read_steps(fd, data, TRUE, &size, &(guint64){0}, NULL, NULL);
    close(fd);
    return ok ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

gboolean ms_fingerprint_file(const char *path, MsFingerprint *print, GCancellable *cancellable)
{
    struct stat status;
    int fd = open_ordinary(path, &status, NULL);
    if (fd < 0)
        return FALSE;
    *print = (MsFingerprint){.stamp = stamp_of(&status)};
    gsize size = (gsize)status.st_size;
    g_autofree guint8 *buffer = g_malloc(MIN(size, READ_STEP));
    gboolean ok = read_steps(fd, buffer, FALSE, &size, &print->digest, cancellable, NULL);
    close(fd);
    return ok;
}
