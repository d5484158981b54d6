#include "core/base/output.h"

#include "core/base/error.h"
#include "core/base/os.h"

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

static gboolean write_chunks(MsOsFile file, const GPtrArray *chunks, GCancellable *cancellable,
                             GError **error)
{
    guint64 offset = 0;
    for (guint i = 0; i < chunks->len; i++) {
        gsize left = 0;
        const guint8 *data = g_bytes_get_data(chunks->pdata[i], &left);
        while (left > 0) {
            if (g_cancellable_set_error_if_cancelled(cancellable, error))
                return FALSE;
            gssize written = ms_os_write_at(file, data, MIN(left, WRITE_STEP), offset);
            if (written < 0)
                return ms_fail_with_errno(error, _("cannot be written: %s"));
            data += written;
            offset += (gsize)written;
            left -= (gsize)written;
        }
    }
    return TRUE;
}

gboolean ms_write_file(const char *path, const GPtrArray *chunks, GCancellable *cancellable, GError **error)
{
    MsFileKind kind = ms_file_status(path, NULL).kind;
    if (kind != MS_FILE_NONE && kind != MS_FILE_ORDINARY)
        return ms_fail(error, MS_ERROR_REFUSED, _("is not an ordinary file; choose another name"));
    g_autofree char *real = ms_real_path(path);
    g_autofree char *folder = g_path_get_dirname(real ? real : path);
    g_autofree char *name = g_strdup_printf(".mipsmith-%08x%08x.tmp", g_random_int(), g_random_int());
    g_autofree char *temporary = ms_path_join(folder, name);
    MsOsDraft draft = {real ? real : path, temporary};
    if (!ms_os_draft_open(&draft))
        return ms_fail_with_errno(error, _("cannot be written: %s"));
    if (!write_chunks(draft.file, chunks, cancellable, error)) {
        ms_os_draft_drop(&draft);
        return FALSE;
    }
    return ms_os_draft_place(&draft) || ms_fail_with_errno(error, _("cannot be written: %s"));
}
