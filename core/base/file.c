#include "core/base/file.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/os.h"

#define READ_STEP ((gsize)1 << 20)
/* How coarse file times are: a kernel tick, or two seconds where they have no fraction. */
#define FINE_TICK (20 * G_TIME_SPAN_MILLISECOND)
#define COARSE_TICK (2 * G_TIME_SPAN_SECOND)

/* A file written within the present tick could be written again with no change to its stamp. */
static gboolean is_at_rest(const MsFileStatus *status)
{
    return g_get_real_time() - status->changed >
           (status->changed % G_TIME_SPAN_SECOND ? FINE_TICK : COARSE_TICK);
}

MsFileStatus ms_file_status(const char *path, GError **error)
{
    MsFileStatus status = {0};
    if (!ms_os_path_status(path, &status))
        ms_fail_with_errno(error, _("cannot be read: %s"));
    return status;
}

gboolean ms_file_exists(const char *path)
{
    return ms_file_status(path, NULL).kind != MS_FILE_NONE;
}

gboolean ms_is_ordinary_file(const char *path)
{
    return ms_file_status(path, NULL).kind == MS_FILE_ORDINARY;
}

gboolean ms_is_folder(const char *path)
{
    return ms_file_status(path, NULL).kind == MS_FILE_FOLDER;
}

gboolean ms_file_id_equal(MsFileId a, MsFileId b)
{
    return a.volume == b.volume && a.number == b.number;
}

gboolean ms_same_file(const char *a, const char *b)
{
    MsFileStatus first = ms_file_status(a, NULL);
    return first.kind != MS_FILE_NONE && ms_file_id_equal(first.id, ms_file_status(b, NULL).id);
}

static int by_bytes(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *ms_list_folder(const char *path, GError **error)
{
    GPtrArray *names = ms_os_list(path);
    if (names)
        g_ptr_array_sort(names, by_bytes);
    else
        ms_fail_with_errno(error, _("cannot be read: %s"));
    return names;
}

static gboolean read_open(MsOsFile file, gsize most, GBytes **kept, MsFingerprint *print,
                          GCancellable *cancellable, GError **error)
{
    MsFileStatus status = {0};
    if (!ms_os_status(file, &status))
        return ms_fail_with_errno(error, _("cannot be read: %s"));
    if (status.kind != MS_FILE_ORDINARY)
        return ms_fail(error, MS_ERROR_UNSUPPORTED, _("is not an ordinary file"));
    *print = (MsFingerprint){.stamp = !kept || is_at_rest(&status) ? status.stamp : 0};
    gsize size = MIN((gsize)status.size, most), done = 0;
    g_autofree guint8 *buffer = g_try_malloc((kept ? size : MIN(size, READ_STEP)) + 1);
    if (!buffer)
        return ms_fail(error, MS_ERROR_TOO_LARGE, _("is too large for the memory"));
    for (gssize got = 1; got > 0 && done < size; done += (gsize)got) {
        guint8 *at = buffer + (kept ? done : 0);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if ((got = ms_os_read_at(file, at, MIN(size - done, READ_STEP), done)) < 0)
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
    MsOsFile file = ms_os_open(path);
    if (file == MS_OS_NO_FILE)
        return ms_fail_with_errno(error, _("cannot be read: %s"));
    gboolean ok = read_open(file, most, kept, print, cancellable, error);
    ms_os_close(file);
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
