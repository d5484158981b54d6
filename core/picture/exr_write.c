/* Rows under ZIP, which OpenEXR itself would deflate with zlib. Numbers are little-endian. */
#include "core/picture/exr_write.h"

#include "core/picture/deflate.h"
#include "core/picture/pack.h"

#include <half.h>
#include <string.h>

#define CHUNK_ROWS 16
/* The first row and the size. */
#define CHUNK_HEAD (2 * sizeof(gint32))

enum { TYPE_HALF = 1, TYPE_FLOAT = 2 };
enum { COMPRESSION_ZIP = 3 };

typedef struct {
    const MsImage *image;
    const char *channels; /* in the order of the alphabet */
    gsize sample_size;
    int needs_floats; /* atomic */
    GBytes **chunks;  /* NULL where memory ran out */
} Writer;

/* One channel of a row, as its even and its odd bytes. EXR colour is premultiplied, but kept under alpha 0.
 * Returns whether the samples hold it exactly. */
static gboolean split_samples(const Writer *writer, int y, char name, guint8 *even, guint8 *odd)
{
    const MsImage *image = writer->image;
    const float *texels = (const float *)ms_upright_row(image, y);
    int channel = name == 'A' ? 3 : name == 'B' ? 2 : name == 'G';
    gboolean multiplies = name != 'A' && image->channels & MS_ALPHA && !image->associated, exact = TRUE;
    for (int x = 0, width = image->shape.width; x < width; x++, texels += 4) {
        float value =
            multiplies && texels[3] > 0 && texels[3] < 1 ? texels[channel] * texels[3] : texels[channel];
        guint32 bits;
        memcpy(&bits, &value, sizeof bits);
        if (writer->sample_size == sizeof(float)) {
            *even++ = (guint8)bits;
            *odd++ = (guint8)(bits >> 8);
            bits >>= 16;
        } else {
            bits = imath_float_to_half(value);
            exact &= imath_half_to_float((imath_half_bits_t)bits) == value;
        }
        *even++ = (guint8)bits;
        *odd++ = (guint8)(bits >> 8);
    }
    return exact;
}

/* ZIP deflates the even bytes and then the odd ones, each as its step from the last, plus 128. A chunk that
 * would not shrink is stored as it is. `to` has room for `size` bytes. */
static gsize pack_chunk(const guint8 *restrict split, gsize size, guint8 *restrict steps, guint8 *restrict to)
{
    steps[0] = split[0];
    for (gsize i = 1; i < size; i++)
        steps[i] = (guint8)(split[i] - split[i - 1] + 128);
    gsize packed = ms_deflate(steps, size, MS_DEFLATE_ZLIB, to, size - 1);
    for (gsize i = 0; !packed && i < size; i++)
        to[i] = split[i % 2 * (size / 2) + i / 2];
    return packed ? packed : size;
}

static void make_chunk(int index, gpointer data)
{
    Writer *writer = data;
    if (writer->sample_size < sizeof(float) && g_atomic_int_get(&writer->needs_floats))
        return;
    int top = index * CHUNK_ROWS, end = MIN(top + CHUNK_ROWS, writer->image->shape.height);
    gsize run = (gsize)writer->image->shape.width * writer->sample_size;
    gsize size = run * strlen(writer->channels) * (gsize)(end - top), place = 0;
    g_autofree guint8 *split = g_try_malloc(2 * size), *chunk = g_try_malloc(CHUNK_HEAD + size);
    if (!split || !chunk)
        return;
    for (int y = top; y < end; y++) {
        for (const char *name = writer->channels; *name; name++, place += run / 2) {
            if (!split_samples(writer, y, *name, split + place, split + size / 2 + place)) {
                g_atomic_int_set(&writer->needs_floats, TRUE);
                return;
            }
        }
    }
    size = pack_chunk(split, size, split + size, chunk + CHUNK_HEAD);
    memcpy(chunk, (gint32[]){top, (gint32)size}, CHUNK_HEAD);
    writer->chunks[index] =
        g_bytes_new_take(g_realloc(g_steal_pointer(&chunk), CHUNK_HEAD + size), CHUNK_HEAD + size);
}

static void append(GByteArray *bytes, gconstpointer data, gsize size)
{
    g_byte_array_append(bytes, data, (guint)size);
}

static void add_attribute(GByteArray *header, const char *name, const char *type, gconstpointer value,
                          gsize size)
{
    append(header, name, strlen(name) + 1);
    append(header, type, strlen(type) + 1);
    append(header, &(guint32){(guint32)size}, sizeof(guint32));
    append(header, value, size);
}

/* With the table of where each chunk begins. */
static GBytes *make_header(const Writer *writer, int count)
{
    g_autoptr(GByteArray) channels = g_byte_array_new();
    for (const char *name = writer->channels; *name; name++) {
        /* Its type, no flags, and a sample in every column and row. */
        const gint32 layout[] = {writer->sample_size == sizeof(float) ? TYPE_FLOAT : TYPE_HALF, 0, 1, 1};
        append(channels, (char[]){*name, 0}, 2);
        append(channels, layout, sizeof layout);
    }
    append(channels, "", 1);
    const gint32 window[] = {0, 0, writer->image->shape.width - 1, writer->image->shape.height - 1};
    const float one = 1, centre[2] = {0};
    GByteArray *header = g_byte_array_new();
    append(header, "\x76\x2f\x31\x01\x02\0\0", 8);
    add_attribute(header, "channels", "chlist", channels->data, channels->len);
    add_attribute(header, "compression", "compression", &(guint8){COMPRESSION_ZIP}, 1);
    add_attribute(header, "dataWindow", "box2i", window, sizeof window);
    add_attribute(header, "displayWindow", "box2i", window, sizeof window);
    add_attribute(header, "lineOrder", "lineOrder", "", 1);
    add_attribute(header, "pixelAspectRatio", "float", &one, sizeof one);
    add_attribute(header, "screenWindowCenter", "v2f", centre, sizeof centre);
    add_attribute(header, "screenWindowWidth", "float", &one, sizeof one);
    append(header, "", 1);
    guint64 place = header->len + (gsize)count * sizeof place;
    for (int i = 0; i < count; i++) {
        append(header, &place, sizeof place);
        place += g_bytes_get_size(writer->chunks[i]);
    }
    return g_byte_array_free_to_bytes(header);
}

static void drop_chunks(GBytes **chunks, int count)
{
    for (int i = 0; i < count; i++)
        g_clear_pointer(&chunks[i], g_bytes_unref);
}

gboolean ms_exr_serialize(const MsImage *image, MsPool *pool, GPtrArray *parts)
{
    int count = (image->shape.height + CHUNK_ROWS - 1) / CHUNK_ROWS;
    g_autofree GBytes **chunks = g_new0(GBytes *, count);
    const char *channels = ms_is_grey(image) ? "AY" : "ABGR";
    Writer writer = {image, channels + !(image->channels & MS_ALPHA), sizeof(imath_half_bits_t),
                     .chunks = chunks};
    ms_pool_for(pool, count, make_chunk, &writer);
    if (writer.needs_floats) {
        drop_chunks(chunks, count);
        writer.sample_size = sizeof(float);
        ms_pool_for(pool, count, make_chunk, &writer);
    }
    for (int i = 0; i < count; i++) {
        if (!chunks[i]) {
            drop_chunks(chunks, count);
            return FALSE;
        }
    }
    g_ptr_array_add(parts, make_header(&writer, count));
    for (int i = 0; i < count; i++)
        g_ptr_array_add(parts, chunks[i]);
    return TRUE;
}
