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

MsFileStatus ms_file_status(const char *path, GError **error)
{
    struct stat status;
    gboolean found = lstat(path, &status) == 0, is_link = found && S_ISLNK(status.st_mode);
    if (!found || (is_link && stat(path, &status) != 0)) {
        ms_fail_with_errno(error, _("cannot be read: %s"));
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
        ms_fail_with_errno(error, _("cannot be read: %s"));
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_bytes);
    return names;
}

static gboolean read_open(int fd, gsize most, GBytes **kept, MsFingerprint *print, GCancellable *cancellable,
                          GError **error)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return ms_fail_with_errno(error, _("cannot be read: %s"));
    if (!S_ISREG(status.st_mode))
        return ms_fail(error, MS_ERROR_UNSUPPORTED, _("is not an ordinary file"));
    *print = (MsFingerprint){.stamp = !kept || is_at_rest(&status) ? stamp_of(&status) : 0};
    gsize size = MIN((gsize)status.st_size, most), done = 0;
    g_autofree guint8 *buffer = g_try_malloc((kept ? size : MIN(size, READ_STEP)) + 1);
    if (!buffer)
        return ms_fail(error, MS_ERROR_TOO_LARGE, _("is too large for the memory"));
    for (ssize_t got = 1; got > 0 && done < size; done += (gsize)got) {
        guint8 *at = buffer + (kept ? done : 0);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if ((got = TEMP_FAILURE_RETRY(read(fd, at, MIN(size - done, READ_STEP)))) < 0)
            return ms_fail_with_errno(error, _("cannot be read: %s"));
        print->digest = ms_digest(print->digest, at, (gsize)got);
    }
    if (kept)
        *kept = g_bytes_new_take(g_steal_pointer(&buffer), done);
    return TRUE;
}

/* Reads up to `most` bytes of an ordinary file into *kept or, if that is NULL, only for their digest. */
static gboolean read_file(const char *path, gsize most, GBytes **kept, MsFingerprint *print,
                          GCancellable *cancellable, GError **error)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return ms_fail_with_errno(error, _("cannot be read: %s"));
    gboolean ok = read_open(fd, most, kept, print, cancellable, error);
    close(fd);
    return ok;
}

GBytes *ms_load_file(const char *path, MsFingerprint *print, GCancellable *cancellable, GError **error)
{
    GBytes *bytes = NULL;
    return read_file(path, G_MAXSIZE, &bytes, print, cancellable, error) ? bytes : NULL;
}

GBytes *ms_load_start(const char *path, gsize size)
{
    GBytes *bytes = NULL;
    return read_file(path, size, &bytes, &(MsFingerprint){0}, NULL, NULL) ? bytes : NULL;
}

gboolean ms_fingerprint_file(const char *path, MsFingerprint *print, GCancellable *cancellable)
{
    return read_file(path, G_MAXSIZE, NULL, print, cancellable, NULL);
}
