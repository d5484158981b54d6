#include "tests/unit/container/textures.h"

#include "core/basis/block.h"

static void fill_block(const MsFormat *format, guint32 *block, GRand *random)
{
    int words = MAX(format->block_size / 4, 1);
    for (int i = 0; i < words; i++)
        block[i] = g_rand_int(random);
    gboolean hdr = format->sample == MS_SAMPLE_F32;
    if (g_str_equal(format->name, "bc1")) {
        block[0] = (block[0] | 0x8000) & 0x7FFFFFFF;
    } else if (format->payload == MS_PAYLOAD_ETC1S) {
        /* Few enough for the codebooks, and often the same as a neighbour's. */
        for (int i = 0; i < words; i += 2) {
            block[i] = ms_etc1s_head((block[i] % 4096 >> block[i] % 13) * 2731 % ETC1S_ENDPOINT_CODES);
            block[i + 1] = (block[i + 1] % 4096 >> block[i + 1] % 13) * 0x9e3779b1u;
        }
    } else if (format->family == MS_FAMILY_ASTC) {
        /* A block of one colour. */
        block[0] = hdr ? 0xFFFFFFFC : 0xFFFFFDFC;
        block[1] = 0xFFFFFFFF;
    }
    for (int i = format->family == MS_FAMILY_ASTC ? 2 : 0; hdr && format->family != MS_FAMILY_BC && i < words;
         i++)
        block[i] = (block[i] & 0x07FF3FFF) | 0x38000000;
}

MsImage *test_texture(MsShape shape)
{
    MsImage *image = ms_image_new(shape, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (guint i = 0; i < image->planes->len; i++) {
        MsPlane *plane = image->planes->pdata[i];
        for (gsize at = 0; at < ms_plane_size(plane); at += MAX(plane->texel_size, 4))
            fill_block(shape.format, (guint32 *)(plane->data + at), random);
    }
    return image;
}

gboolean test_shape(int index, const MsFormat *format, const MsContainer *container, MsShape *shape)
{
    const MsShape shapes[] = {
        {format, 1, 1, 1, 1, 1, 1},   {format, 37, 19, container->mips ? 6 : 1, 1, 1, 1},
        {format, 13, 13, 4, 6, 1, 1}, {format, 7, 21, 5, 1, 3, 1},
        {format, 5, 5, 3, 6, 2, 1},   {format, 7, 5, 4, 1, 1, 11},
    };
    if (index >= (container->slices ? (int)G_N_ELEMENTS(shapes) : 2))
        return FALSE;
    *shape = shapes[index];
    return TRUE;
}

GByteArray *test_serialize(const char *container, const MsImage *image, const MsContainerOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) parts =
        ms_container_serialize(ms_container_find(container), image, options, NULL, &error);
    g_assert_no_error(error);
    GByteArray *file = g_byte_array_new();
    for (guint i = 0; i < parts->len; i++)
        g_byte_array_append(file, g_bytes_get_data(parts->pdata[i], NULL), g_bytes_get_size(parts->pdata[i]));
    return file;
}

MsImage *test_try_parse(const char *container, const guint8 *data, gsize size, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    return ms_container_read(container ? ms_container_find(container) : ms_container_recognise(data, size),
                             bytes, FALSE, error);
}

MsImage *test_parse(const GByteArray *file)
{
    g_autoptr(GError) error = NULL;
    MsImage *image = test_try_parse(NULL, file->data, file->len, &error);
    g_assert_no_error(error);
    return image;
}

void test_assert_says(const GError *error, MsError code, const char *words)
{
    g_assert_error(error, MS_ERROR, (int)code);
    if (!strstr(error->message, words) || strchr(error->message, '\n'))
        g_error("'%s' should be one line that says '%s'", error->message, words);
}

void test_assert_unreadable(const GByteArray *file, MsError code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try_parse(NULL, file->data, file->len, &error));
    test_assert_says(error, code, words);
}

guint32 test_word(const GByteArray *file, gsize offset)
{
    g_assert_cmpuint(offset + 4, <=, file->len);
    const guint8 *at = file->data + offset;
    return at[0] | at[1] << 8 | at[2] << 16 | (guint32)at[3] << 24;
}

void test_set_word(GByteArray *file, gsize offset, guint32 value)
{
    g_assert_cmpuint(offset + 4, <=, file->len);
    for (int i = 0; i < 4; i++)
        file->data[offset + i] = (guint8)(value >> 8 * i);
}

const char *test_fact(const MsImage *image, const char *key)
{
    for (guint i = 0; i < image->facts->len; i++) {
        const MsFact *fact = image->facts->pdata[i];
        if (g_str_equal(fact->key, key))
            return fact->value;
    }
    return NULL;
}

void test_assert_problem(const MsImage *image, const char *words)
{
    const char *first = test_finding(image, MS_NOTICE_LOSS);
    guint count = test_count_findings(image, MS_NOTICE_LOSS);
    if (count != (words ? 1 : 0) || (words && !strstr(first, words)))
        g_error("%u problems, from '%s', where '%s' was expected", count, first, words ? words : "");
}
