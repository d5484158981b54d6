#include "core/base/output.h"

#include "core/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Small enough that a cancel is noticed on a slow disk. */
#define WRITE_STEP ((gsize)8 << 20)

GPtrArray *ms_chunks_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
}

guint64 ms_chunks_size(const GPtrArray *chunks)
{
    guint64 size = 0;
    for (guint i = 0; i < chunks->len; i++)
        size += g_bytes_get_size(chunks->pdata[i]);
    return size;
}

gboolean ms_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static gboolean write_chunks(int fd, const GPtrArray *chunks, GCancellable *cancellable, GError **error)
{
    for (guint i = 0; i < chunks->len; i++) {
        gsize left = 0;
        const guint8 *data = g_bytes_get_data(chunks->pdata[i], &left);
        while (left > 0) {
            if (g_cancellable_set_error_if_cancelled(cancellable, error))
                return FALSE;
            ssize_t written = TEMP_FAILURE_RETRY(write(fd, data, MIN(left, WRITE_STEP)));
            if (written < 0)
                return ms_fail_with_errno(error, _("cannot be written: %s"));
            data += written;
            left -= (gsize)written;
        }
    }
    return TRUE;
}

static gboolean give_name(int fd, const char *path)
{
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

gboolean ms_write_file(const char *path, const GPtrArray *chunks, GCancellable *cancellable, GError **error)
{
    g_autofree char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    struct stat old;
    gboolean replaces = stat(target, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode))
        return ms_fail(error, MS_ERROR_REFUSED, _("is not an ordinary file; choose another name"));

    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary =
        g_strdup_printf("%s/.mipsmith-%08x%08x.tmp", folder, g_random_int(), g_random_int());
    /* Network and FAT file systems have no nameless files. */
    int fd = access("/proc/self/fd", F_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    gboolean nameless = fd >= 0;
    if (!nameless && (fd = open(temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666)) < 0)
        return ms_fail_with_errno(error, _("cannot be written: %s"));
    if (replaces)
        fchmod(fd, old.st_mode & 0777);

    gboolean ok = write_chunks(fd, chunks, cancellable, error);
    gboolean placed = ok && nameless && !replaces && give_name(fd, target);
    if (ok && nameless && !placed && !give_name(fd, temporary))
        ok = ms_fail_with_errno(error, _("cannot be written: %s"));
    if (close(fd) != 0 && ok)
        ok = ms_fail_with_errno(error, _("cannot be written: %s"));
    if (ok && !placed && rename(temporary, target) != 0)
        ok = ms_fail_with_errno(error, _("cannot be written: %s"));
    if (!ok)
        unlink(placed ? target : temporary);
    return ok;
}
