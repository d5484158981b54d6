#include "core/base/input.h"

#include "core/base/error.h"
#include "core/base/os.h"

#include <errno.h>

#define BUFFER_SIZE 4096

struct MsInput {
    MsOsFile file;
    guint64 offset;
    /* The part that is in memory: what the buffer holds, or else all of the bytes. */
    const guint8 *window;
    guint64 window_start, window_size;
    guint8 buffer[];
};

static MsInput *refuse(GError **error, GIOErrorEnum code, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, code, message);
    return NULL;
}

static MsInput *fail_to_open(GError **error)
{
    if (errno == ENOENT)
        return refuse(error, G_IO_ERROR_NOT_FOUND, _("there is no such file; check its name"));
    ms_fail_with_errno(error, _("cannot open it: %s"));
    return NULL;
}

MsInput *ms_input_open(const char *path, guint64 *size, GError **error)
{
    MsFileStatus status = {0};
    if (!ms_os_path_status(path, &status))
        return fail_to_open(error);
    if (status.kind == MS_FILE_FOLDER)
        return refuse(error, G_IO_ERROR_IS_DIRECTORY,
                      _("this is a folder; name a picture or a texture in it"));
    if (status.kind != MS_FILE_ORDINARY)
        return refuse(error, G_IO_ERROR_NOT_REGULAR_FILE,
                      _("this is a pipe or a device; save the picture to a file first"));
    MsOsFile file = ms_os_open(path);
    if (file == MS_OS_NO_FILE)
        return fail_to_open(error);
    /* It may have been replaced in between. */
    ms_os_status(file, &status);
    *size = status.size;
    MsInput *input = g_malloc(sizeof *input + BUFFER_SIZE);
    *input = (MsInput){file, .window = input->buffer};
    return input;
}

MsInput *ms_input_open_bytes(GBytes *bytes, guint64 *size)
{
    *size = g_bytes_get_size(bytes);
    MsInput input = {MS_OS_NO_FILE, .window = g_bytes_get_data(bytes, NULL), .window_size = *size};
    return *size > 0 ? g_memdup2(&input, sizeof input) : NULL;
}

void ms_input_close(MsInput *input)
{
    if (input->file != MS_OS_NO_FILE)
        ms_os_close(input->file);
    g_free(input);
}

static gboolean is_in_window(const MsInput *input)
{
    return input->offset - input->window_start < input->window_size;
}

static gssize read_some(MsInput *input, guint8 *data, gsize size)
{
    if (!is_in_window(input)) {
        if (input->file == MS_OS_NO_FILE)
            return 0;
        if (size >= BUFFER_SIZE)
            return ms_os_read_at(input->file, data, size, input->offset);
        gssize got = ms_os_read_at(input->file, input->buffer, BUFFER_SIZE, input->offset);
        if (got <= 0)
            return got;
        input->window_start = input->offset;
        input->window_size = (guint64)got;
    }
    guint64 skipped = input->offset - input->window_start;
    size = MIN(size, input->window_size - skipped);
    memcpy(data, input->window + skipped, size);
    return (gssize)size;
}

gssize ms_input_read(MsInput *input, gpointer data, gsize size, GError **error)
{
    gsize done = 0;
    for (gssize got = 1; got > 0 && done < size; done += (gsize)got, input->offset += (gsize)got) {
        if ((got = read_some(input, (guint8 *)data + done, size - done)) < 0) {
            ms_fail_with_errno(error, _("cannot read it: %s"));
            return -1;
        }
    }
    return (gssize)done;
}

int ms_input_byte(MsInput *input)
{
    if (is_in_window(input))
        return input->window[input->offset++ - input->window_start];
    guint8 byte = 0;
    return ms_input_read(input, &byte, 1, NULL) == 1 ? byte : EOF;
}

void ms_input_seek(MsInput *input, guint64 offset)
{
    input->offset = offset;
}

guint64 ms_input_tell(const MsInput *input)
{
    return input->offset;
}
