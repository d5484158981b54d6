#include "core/base/input.h"

#include "core/base/error.h"

#include <errno.h>
#include <sys/stat.h>

static FILE *fail_to_open(GError **error)
{
    if (errno == ENOENT)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                            _("there is no such file; check its name"));
    else
        ms_fail_with_errno(error, _("cannot open it: %s"));
    return NULL;
}

FILE *ms_input_open(const char *path, guint64 *size, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_to_open(error);
    if (S_ISDIR(status.st_mode)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
                            _("this is a folder; name a picture or a texture in it"));
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                            _("this is a pipe or a device; save the picture to a file first"));
        return NULL;
    }
    FILE *file = fopen(path, "rbe");
    if (file && fstat(fileno(file), &status) == 0) {
        *size = (guint64)status.st_size;
        return file;
    }
    fail_to_open(error);
    g_clear_pointer(&file, fclose);
    return NULL;
}

FILE *ms_input_open_bytes(GBytes *bytes, guint64 *size)
{
    *size = g_bytes_get_size(bytes);
    return *size > 0 ? fmemopen((gpointer)g_bytes_get_data(bytes, NULL), *size, "rb") : NULL;
}

gssize ms_input_read(FILE *file, gpointer data, gsize size, GError **error)
{
    gsize got = fread_unlocked(data, 1, size, file);
    if (got == size || !ferror(file))
        return (gssize)got;
    ms_fail_with_errno(error, _("cannot read it: %s"));
    return -1;
}

int ms_input_byte(FILE *file)
{
    return getc_unlocked(file);
}

gboolean ms_input_seek(FILE *file, guint64 offset)
{
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

guint64 ms_input_tell(FILE *file)
{
    return (guint64)ftello(file);
}
