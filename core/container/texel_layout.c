#include "core/container/texel_layout.h"

#include "core/base/lock.h"

#include <half.h>
#include <stdlib.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static const char letters[] = "RGBA";

#define LARGEST_TEXEL 16
#define BATCH 512
/* Of the fraction that stretches a field over a sample; enough to round every code of 16 bits rightly. */
#define SCALE_BITS 47

MsTexelLayout ms_texel_layout_parse(const char *fields, MsNumber number)
{
    MsTexelLayout layout = {.number = number};
    int shift = 0;
    for (char *end = NULL; *fields; fields = end) {
        const char *letter = strchr(letters, *fields == 'L' ? 'R' : *fields);
        int bits = (int)strtol(fields + 1, &end, 10);
        if (letter)
            layout.fields[letter - letters] = (MsField){shift, bits};
        shift += bits;
    }
    layout.size = shift / 8;
    return layout;
}

MsTexelLayout ms_texel_layout_from_masks(guint32 bits, const guint32 masks[4], MsNumber number)
{
    if (bits > 32 || bits % 8 != 0)
        return (MsTexelLayout){0};
    MsTexelLayout layout = {(int)bits / 8, number};
    for (int c = 0; c < 4; c++) {
        if (!masks[c])
            continue;
        MsField field = {__builtin_ctz(masks[c]), __builtin_popcount(masks[c])};
        int end = (int)g_bit_storage(masks[c]);
        if (end != field.shift + field.bits || end > (int)bits ||
            (number == MS_NUMBER_SNORM && field.bits < 2))
            return (MsTexelLayout){0};
        layout.fields[c] = field;
    }
    return ms_texel_layout_channels(&layout) ? layout : (MsTexelLayout){0};
}

static char *fields_text(const MsTexelLayout *layout)
{
    GString *text = g_string_new(NULL);
    for (int shift = 0; shift < 8 * layout->size; shift++)
        for (int c = 0; c < 4; c++)
            if (layout->fields[c].bits && layout->fields[c].shift == shift)
                g_string_append_printf(text, "%c%d", letters[c], layout->fields[c].bits);
    return g_string_free(text, FALSE);
}

static MsFormat format_of(const MsTexelLayout *layout)
{
    static const char *const suffixes[] = {"", "s", "f", "e5"};
    static const char *const numbers[] = {"UNORM", "SNORM", "float", "with a shared exponent"};
    g_autofree char *fields = fields_text(layout), *lower = g_ascii_strdown(fields, -1);
    g_autofree char *name = g_strconcat(lower, suffixes[layout->number], NULL);
    g_autofree char *label = g_strconcat(fields, " ", numbers[layout->number], NULL);
    return (MsFormat){g_intern_string(name),
                      NULL,
                      g_intern_string(label),
                      MS_FAMILY_PACKED,
                      1,
                      1,
                      layout->size,
                      ms_texel_layout_channels(layout),
                      ms_texel_layout_sample(layout),
                      .flags =
                          MS_FORMAT_READ_ONLY | (layout->number == MS_NUMBER_SNORM ? MS_FORMAT_SIGNED : 0)};
}

const MsFormat *ms_texel_layout_format(const MsTexelLayout *layout)
{
    static GMutex lock;
    static GPtrArray *made;
    MsFormat format = format_of(layout);
    MS_HOLD(&lock);
    if (!made)
        made = g_ptr_array_new();
    for (guint i = 0; i < made->len; i++) {
        const MsFormat *known = made->pdata[i];
        if (known->name == format.name && known->block_size == format.block_size)
            return known;
    }
    g_ptr_array_add(made, g_memdup2(&format, sizeof format));
    return made->pdata[made->len - 1];
}

MsChannels ms_texel_layout_channels(const MsTexelLayout *layout)
{
    MsChannels channels = 0;
    for (int c = 0; c < 4; c++)
        channels |= layout->fields[c].bits ? 1u << c : 0;
    return channels;
}

MsSample ms_texel_layout_sample(const MsTexelLayout *layout)
{
    if (layout->number >= MS_NUMBER_FLOAT)
        return MS_SAMPLE_F32;
    for (int c = 0; c < 4; c++)
        if (layout->fields[c].bits > 8)
            return MS_SAMPLE_U16;
    return MS_SAMPLE_U8;
}

gboolean ms_texel_layout_is_plain(const MsTexelLayout *layout)
{
    int size = ms_format_plain(ms_texel_layout_sample(layout))->block_size;
    for (int c = 0; c < 4; c++)
        if (layout->fields[c].bits != 2 * size || layout->fields[c].shift != 2 * size * c)
            return FALSE;
    return layout->number != MS_NUMBER_SNORM && layout->swapped_size <= 1;
}

static guint32 bits_of(const guint8 *texel, MsField field)
{
    guint64 word = 0;
    memcpy(&word, texel + field.shift / 8, sizeof word);
    return (guint32)(word >> field.shift % 8 & (((guint64)1 << field.bits) - 1));
}

/* These two fill every fourth sample from one field of `count` texels. */
static void expand_floats(const MsTexelLayout *layout, MsField field, const guint8 *texels, gsize count,
                          float *samples)
{
    gsize size = layout->size;
    if (layout->number == MS_NUMBER_SHARED_EXPONENT)
        for (gsize i = 0; i < count; i++)
            samples[4 * i] = (float)bits_of(texels + i * size, field) *
                             (float)(1u << (texels[i * size + 3] >> 3)) * 0x1p-24f;
    else if (field.bits == 32)
        for (gsize i = 0; i < count; i++)
            memcpy(samples + 4 * i, texels + i * size + field.shift / 8, sizeof *samples);
    else /* The unsigned 11- and 10-bit floats are half floats with fewer digits. */
        for (gsize i = 0; i < count; i++)
            samples[4 * i] =
                imath_half_to_float(bits_of(texels + i * size, field) << MAX(15 - field.bits, 0));
}

static void expand_integers(const MsTexelLayout *layout, MsField field, const guint8 *texels, gsize count,
                            guint8 *samples)
{
    gboolean wide = ms_texel_layout_sample(layout) == MS_SAMPLE_U16;
    /* The two lowest signed codes both mean -1. */
    guint64 spare = layout->number == MS_NUMBER_SNORM, sign = spare << (field.bits - 1);
    guint64 range = ((guint64)1 << field.bits) - 1 - spare;
    guint64 scale = ((guint64)(wide ? G_MAXUINT16 : G_MAXUINT8) << SCALE_BITS) / range + 1;
    for (gsize i = 0, size = layout->size; i < count; i++) {
        guint64 code = bits_of(texels + i * size, field) ^ sign;
        guint64 value = ((MAX(code, spare) - spare) * scale + ((guint64)1 << (SCALE_BITS - 1))) >> SCALE_BITS;
        if (wide)
            ((guint16 *)samples)[4 * i] = (guint16)value;
        else
            samples[4 * i] = (guint8)value;
    }
}

static void fill_missing(const MsTexelLayout *layout, gboolean alpha, gsize count, guint8 *samples)
{
    MsSample sample = ms_texel_layout_sample(layout);
    guint16 value = alpha ? G_MAXUINT16 : layout->number == MS_NUMBER_SNORM ? 0x8000 : 0;
    for (gsize i = 0; i < 4 * count; i += 4) {
        if (sample == MS_SAMPLE_F32)
            ((float *)samples)[i] = alpha ? 1 : 0;
        else if (sample == MS_SAMPLE_U16)
            ((guint16 *)samples)[i] = value;
        else
            samples[i] = value >> 8;
    }
}

/* The field that each plain channel comes from. */
static void sources_of(const MsTexelLayout *layout, MsField sources[4])
{
    gboolean grey = (ms_texel_layout_channels(layout) & MS_RGB) == MS_RED;
    for (int c = 0; c < 4; c++)
        sources[c] = layout->fields[grey && c < 3 ? 0 : c];
}

/* Takes at most BATCH texels. Their copy is little-endian, and has room for a load past its end. */
static void expand_fields(const MsTexelLayout *layout, const guint8 *stored, gsize count, guint8 *plain)
{
    guint8 texels[BATCH * LARGEST_TEXEL + sizeof(guint64)];
    gsize size = count * layout->size;
    memcpy(texels, stored, size);
    memset(texels + size, 0, sizeof(guint64));
    for (gsize byte = 0; layout->swapped_size > 1 && byte < size; byte++)
        texels[byte] = stored[byte ^ (layout->swapped_size - 1)];

    MsField sources[4];
    sources_of(layout, sources);
    const MsFormat *format = ms_format_plain(ms_texel_layout_sample(layout));
    for (int c = 0; c < 4; c++) {
        guint8 *samples = plain + c * format->block_size / 4;
        if (!sources[c].bits)
            fill_missing(layout, c == 3, count, samples);
        else if (format->sample == MS_SAMPLE_F32)
            expand_floats(layout, sources[c], texels, count, (float *)samples);
        else
            expand_integers(layout, sources[c], texels, count, samples);
    }
}

static gboolean has_only_bytes(const MsTexelLayout *layout)
{
    for (int c = 0; c < 4; c++)
        if (layout->fields[c].bits != 0 && layout->fields[c].bits != 8)
            return FALSE;
    return layout->number == MS_NUMBER_UNORM && layout->swapped_size <= 1;
}

/* BGRA, RGB and grey are most files. This moves every texel that a 32-bit load can reach without
 * passing the end, and gives their number. */
static gsize expand_bytes(const MsTexelLayout *layout, const guint8 *stored, gsize count, guint8 *plain)
{
    MsField from[4];
    sources_of(layout, from);
    gsize size = (gsize)layout->size, reached = count - MIN(count, 3 / size);
    guint32 kept = 0, opaque = from[3].bits ? 0 : 0xFF000000;
    for (int c = 0; c < 4; c++)
        kept |= from[c].bits ? 0xFFu << 8 * c : 0;
    for (gsize i = 0; i < reached; i++) {
        guint32 word = 0;
        memcpy(&word, stored + i * size, sizeof word);
        word = (word >> from[0].shift & 0xFF) | (word >> from[1].shift & 0xFF) << 8 |
               (word >> from[2].shift & 0xFF) << 16 | word >> from[3].shift << 24;
        ((guint32 *)plain)[i] = (word & kept) | opaque;
    }
    return reached;
}

void ms_texel_layout_expand(const MsTexelLayout *layout, const guint8 *stored, gsize count, guint8 *plain)
{
    gsize done = has_only_bytes(layout) ? expand_bytes(layout, stored, count, plain) : 0;
    gsize plain_size = ms_format_plain(ms_texel_layout_sample(layout))->block_size;
    for (; done < count; done += BATCH)
        expand_fields(layout, stored + done * layout->size, MIN(count - done, BATCH),
                      plain + done * plain_size);
}
