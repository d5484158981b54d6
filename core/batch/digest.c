#include "core/batch/digest.h"

#include "core/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <isa-l/crc64.h>
#include <unistd.h>

#define READ_STEP ((gsize)1 << 20)
/* How coarse file times are: a kernel tick, or two seconds where they have no fraction. */
#define FINE_TICK (20 * G_TIME_SPAN_MILLISECOND)
#define COARSE_TICK (2 * G_TIME_SPAN_SECOND)

guint64 ms_digest(guint64 so_far, gconstpointer data, gsize size)
{
    return crc64_ecma_refl(so_far, data, size);
}

guint64 ms_digest_parts(const GPtrArray *parts)
{
    guint64 digest = 0;
    for (guint i = 0; i < parts->len; i++)
        digest =
            ms_digest(digest, g_bytes_get_data(parts->pdata[i], NULL), g_bytes_get_size(parts->pdata[i]));
    return digest;
}

guint64 ms_stamp(const struct stat *status)
{
    const gint64 fields[] = {(gint64)status->st_ino,  status->st_size,        status->st_mtim.tv_sec,
                             status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
    return ms_digest(0, fields, sizeof fields) | 1;
}

guint64 ms_stamp_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? ms_stamp(&status) : 0;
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
    *print = (MsFingerprint){.stamp = is_at_rest(&status) ? ms_stamp(&status) : 0};
    gsize size = (gsize)status.st_size;
    g_autofree guint8 *data = g_try_malloc(size + 1);
    gboolean ok = data ? read_steps(fd, data, TRUE, &size, &print->digest, cancellable, error)
                       : ms_fail(error, MS_ERROR_TOO_LARGE, _("is too large for the memory"));
    close(fd);
    return ok ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

gboolean ms_fingerprint_file(const char *path, MsFingerprint *print, GCancellable *cancellable)
{
    struct stat status;
    int fd = open_ordinary(path, &status, NULL);
    if (fd < 0)
        return FALSE;
    *print = (MsFingerprint){.stamp = ms_stamp(&status)};
    gsize size = (gsize)status.st_size;
    g_autofree guint8 *buffer = g_malloc(MIN(size, READ_STEP));
    gboolean ok = read_steps(fd, buffer, FALSE, &size, &print->digest, cancellable, NULL);
    close(fd);
    return ok;
}
