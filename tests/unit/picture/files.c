#include "tests/unit/picture/files.h"

#include "core/picture/write.h"

#include <ImfCRgbaFile.h>

MsImage *read_picture(GBytes *file)
{
    g_autoptr(GError) error = NULL;
    MsImage *image = ms_image_read_bytes(file, NULL, &error);
    g_assert_no_error(error);
    g_bytes_unref(file);
    return image;
}

void assert_refused(GBytes *file, MsError code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_image_read_bytes(file, NULL, &error));
    g_assert_error(error, MS_ERROR, (int)code);
    if (!strstr(error->message, words) || strchr(error->message, '\n'))
        g_error("expected one line with '%s', got '%s'", words, error->message);
    g_bytes_unref(file);
}

GBytes *load_file(const char *path)
{
    char *data = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &data, &size, NULL));
    return g_bytes_new_take(data, size);
}

char *store_file(const char *name, GBytes *bytes)
{
    g_autofree char *folder = test_folder();
    char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                           (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_NONE, 0600,
                                           NULL));
    return path;
}

GBytes *join_parts(const GPtrArray *parts)
{
    GByteArray *file = g_byte_array_new();
    for (guint i = 0; i < parts->len; i++)
        g_byte_array_append(file, g_bytes_get_data(parts->pdata[i], NULL),
                            (guint)g_bytes_get_size(parts->pdata[i]));
    return g_byte_array_free_to_bytes(file);
}

GBytes *write_picture(const MsImage *image, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsPool) pool = ms_pool_new(2);
    g_autoptr(GPtrArray) parts = ms_picture_serialize(ms_picture_type_for_path(name), image, pool, &error);
    g_assert_no_error(error);
    return join_parts(parts);
}

GBytes *magick_convert(const char *path, const char *options, const char *type)
{
    g_autofree char *folder = test_folder();
    g_autofree char *output = g_build_filename(folder, "picture", NULL);
    g_autofree char *from = test_shell_path(path);
    g_autofree char *command =
        g_strdup_printf("convert -limit thread 1 -quiet %s %s %s:picture", from, options, type);
    if (test_shell(folder, command, NULL) != 0)
        g_error("failed: %s", command);
    return load_file(output);
}

GBytes *magick_write(const MsImage *image, const char *options, const char *type)
{
    g_autoptr(GBytes) png = write_picture(image, "source.png");
    g_autofree char *path = store_file("source.png", png);
    return magick_convert(path, options, type);
}

MsImage *magick_read(const char *path, const char *options)
{
    g_autofree char *first = g_strconcat(path, "[0]", NULL);
    g_autofree char *all =
        g_strconcat(options, " -auto-orient -set colorspace sRGB -type TrueColorAlpha -depth 16", NULL);
    g_autoptr(GBytes) pam = magick_convert(first, all, "pam");
    const char *text = g_bytes_get_data(pam, NULL);
    MsShape shape = {ms_format_plain(MS_SAMPLE_U16),
                     (int)g_ascii_strtoll(strstr(text, "WIDTH") + 5, NULL, 10),
                     (int)g_ascii_strtoll(strstr(text, "HEIGHT") + 6, NULL, 10)};
    MsImage *image = ms_image_new(shape, NULL);
    MsPlane *plane = ms_image_plane(image, 0, 0);
    const char *samples = strstr(text, "ENDHDR\n") + 7;
    g_assert_cmpuint(g_bytes_get_size(pam), ==, samples - text + ms_plane_size(plane));
    memcpy(plane->data, samples, ms_plane_size(plane));
    guint16 *words = (guint16 *)plane->data;
    for (gsize i = 0; i < ms_plane_size(plane) / 2; i++)
        words[i] = GUINT16_FROM_BE(words[i]);
    return image;
}

void assert_texel(const MsImage *image, int x, int y, guint32 rgba)
{
    guint32 found = 0;
    for (int c = 0; c < 4; c++)
        found = found << 8 | (guint32)test_sample(image, 0, x, y, c);
    g_assert_cmphex(found, ==, rgba);
}

void assert_close(const MsImage *a, const MsImage *b, MsChannels channels, double tolerance)
{
    g_assert_cmpint(a->shape.width, ==, b->shape.width);
    g_assert_cmpint(a->shape.height, ==, b->shape.height);
    g_assert_cmpfloat(test_max_difference(a, b, channels), <=, tolerance + 1e-4);
}

void assert_truncation_fails(GBytes *file)
{
    for (gsize size = 0; size < g_bytes_get_size(file); size++) {
        g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(file, NULL), size);
        g_autoptr(GError) error = NULL;
        g_autoptr(MsImage) image = ms_image_read_bytes(start, NULL, &error);
        if (image)
            g_error("%zu of %zu bytes read as a %s", size, g_bytes_get_size(file), image->type);
        g_assert_cmpuint(error->domain, ==, MS_ERROR);
    }
}

const char *fact(const MsImage *image, const char *key)
{
    for (guint i = 0; i < image->facts->len; i++) {
        const MsFact *entry = image->facts->pdata[i];
        if (strcmp(entry->key, key) == 0)
            return entry->value;
    }
    return NULL;
}

MsImage *exr_reference_read(const char *path)
{
    ImfInputFile *file = ImfOpenInputFile(path);
    g_assert_nonnull(file);
    int left = 0, top = 0, right = 0, bottom = 0;
    ImfHeaderDataWindow(ImfInputHeader(file), &left, &top, &right, &bottom);
    g_assert_cmpint(left | top, ==, 0);
    int count = (right + 1) * (bottom + 1);
    g_autofree ImfRgba *halves = g_new(ImfRgba, count);
    ImfInputSetFrameBuffer(file, halves, 1, (size_t)right + 1);
    g_assert_true(ImfInputReadPixels(file, 0, bottom));
    ImfCloseInputFile(file);
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), right + 1, bottom + 1}, NULL);
    ImfHalfToFloatArray(4 * count, (ImfHalf *)halves, (float *)ms_image_plane(image, 0, 0)->data);
    return image;
}

GBytes *exr_reference_write(const MsImage *floats, int channels, int compression, gboolean tiled)
{
    enum { TILE = 16 };
    int width = floats->shape.width, height = floats->shape.height;
    g_autofree ImfRgba *halves = g_new(ImfRgba, width * height);
    ImfFloatToHalfArray(4 * width * height, (float *)ms_image_plane(floats, 0, 0)->data, (ImfHalf *)halves);
    g_autofree char *folder = test_folder();
    g_autofree char *path = g_build_filename(folder, "reference.exr", NULL);
    ImfHeader *header = ImfNewHeader();
    ImfHeaderSetDataWindow(header, 0, 0, width - 1, height - 1);
    ImfHeaderSetDisplayWindow(header, 0, 0, width - 1, height - 1);
    ImfHeaderSetCompression(header, compression);
    if (tiled) {
        ImfTiledOutputFile *file =
            ImfOpenTiledOutputFile(path, header, channels, TILE, TILE, IMF_ONE_LEVEL, IMF_ROUND_DOWN);
        ImfTiledOutputSetFrameBuffer(file, halves, 1, (size_t)width);
        g_assert_true(ImfTiledOutputWriteTiles(file, 0, (width - 1) / TILE, 0, (height - 1) / TILE, 0, 0));
        ImfCloseTiledOutputFile(file);
    } else {
        ImfOutputFile *file = ImfOpenOutputFile(path, header, channels);
        ImfOutputSetFrameBuffer(file, halves, 1, (size_t)width);
        g_assert_true(ImfOutputWritePixels(file, height));
        ImfCloseOutputFile(file);
    }
    ImfDeleteHeader(header);
    return load_file(path);
}
