/* mipsmith-thumbnailer: what a file manager runs to preview a texture. It never starts OpenCL, which
 * its sandbox would lack. */
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/container/container.h"
#include "core/picture/write.h"
#include "core/texture/thumbnail.h"

#include <stdio.h>

#define LARGEST_SIZE 4096

/* Mapped, so that the larger levels are never read from the disk. */
static MsImage *open_texture(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    gsize size = 0;
    const guint8 *start = g_bytes_get_data(bytes, &size);
    const MsContainer *container = size > 0 ? ms_container_recognise(start, size) : NULL;
    if (container)
        return ms_container_read(container, bytes, FALSE, error);
    ms_fail(error, MS_ERROR_UNSUPPORTED, _("this is not a DDS, KTX, KTX2, PKM or ASTC file"));
    return NULL;
}

static GPtrArray *make_png(const char *input, int size, GError **error)
{
    /* A file manager runs several of us at once. */
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"cpu", .threads = 1}, NULL);
    g_autoptr(MsImage) texture = open_texture(input, error);
    g_autoptr(MsImage) preview = texture
                                     ? ms_thumbnail(&(MsSource){texture, input}, &MS_RECIPE_DEFAULT.prepare,
                                                    size, &(MsContext){devices}, error)
                                     : NULL;
    return preview ? ms_picture_serialize(ms_picture_type_for_path("thumbnail.png"), preview, NULL, error)
                   : NULL;
}

static int fail(const char *file, const char *message)
{
    g_autofree char *line = g_strconcat(file, ": ", message, NULL);
    g_autofree char *shown = ms_printable(line);
    fprintf(stderr, "mipsmith-thumbnailer: %s\n", shown);
    return 1;
}

int main(int argc, char **argv)
{
    argv = ms_program_start(argv);

    gint64 size = 0;
    if (argc != 4 || !g_ascii_string_to_signed(argv[3], 10, 1, LARGEST_SIZE, &size, NULL)) {
        fprintf(stderr, "%s\n", _("Usage: mipsmith-thumbnailer TEXTURE OUT.png SIZE"));
        return 2;
    }
    const char *input = argv[1], *output = argv[2];
    if (ms_same_file(input, output))
        return fail(output, _("is an input, and inputs are never overwritten; choose another name"));
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) chunks = make_png(input, (int)size, &error);
    if (!chunks)
        return fail(input, error->message);
    return ms_write_file(output, chunks, NULL, &error) ? 0 : fail(output, error->message);
}
