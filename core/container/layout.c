#include "core/container/layout.h"

#include <math.h>
#include <stdlib.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static const char letters[] = "RGBA";

#define LARGEST_TEXEL 16

MsLayout ms_layout_parse(const char *fields, MsNumber number)
{
    MsLayout layout = {.number = number};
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

MsLayout ms_layout_from_masks(guint32 bits, const guint32 masks[4], MsNumber number)
{
    if (bits > 32 || bits % 8 != 0)
        return (MsLayout){0};
    MsLayout layout = {(int)bits / 8, number};
    for (int c = 0; c < 4; c++) {
        if (!masks[c])
            continue;
        MsField field = {__builtin_ctz(masks[c]), __builtin_popcount(masks[c])};
        int end = (int)g_bit_storage(masks[c]);
        if (end != field.shift + field.bits || end > (int)bits ||
            (number == MS_NUMBER_SNORM && field.bits < 2))
            return (MsLayout){0};
        layout.fields[c] = field;
    }
    return ms_layout_channels(&layout) ? layout : (MsLayout){0};
}

char *ms_layout_name(const MsLayout *layout)
{
    static const char *const numbers[] = {"UNORM", "SNORM", "float", "with a shared exponent"};
    GString *name = g_string_new(NULL);
    for (int shift = 0; shift < 8 * layout->size; shift++)
        for (int c = 0; c < 4; c++)
            if (layout->fields[c].bits && layout->fields[c].shift == shift)
                g_string_append_printf(name, "%c%d", letters[c], layout->fields[c].bits);
    g_string_append_printf(name, " %s", numbers[layout->number]);
    return g_string_free(name, FALSE);
}

MsChannels ms_layout_channels(const MsLayout *layout)
{
    MsChannels channels = 0;
    for (int c = 0; c < 4; c++)
        channels |= layout->fields[c].bits ? 1u << c : 0;
    return channels;
}

MsSample ms_layout_sample(const MsLayout *layout)
{
    if (layout->number >= MS_NUMBER_FLOAT)
        return MS_SAMPLE_F32;
    for (int c = 0; c < 4; c++)
        if (layout->fields[c].bits > 8)
            return MS_SAMPLE_U16;
    return MS_SAMPLE_U8;
}

gboolean ms_layout_is_plain(const MsLayout *layout)
{
    int size = ms_format_plain(ms_layout_sample(layout))->block_size;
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

/* Half floats and the unsigned 11- and 10-bit ones all have five bits of exponent. */
static float small_float(guint32 value, int bits)
{
    int digits = bits == 16 ? 10 : bits - 5;
    guint32 exponent = value >> digits & 31, fraction = value & ((1u << digits) - 1);
    float unit = (float)(1u << MAX(exponent, 1)) * 0x1p-15f / (float)(1u << digits);
    float size = (float)(exponent ? fraction + (1u << digits) : fraction) * unit;
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return value >> 15 ? -size : size;
}

static float float_of(const guint8 *texel, MsField field, MsNumber number)
{
    union {
        guint32 bits;
        float real;
    } value = {bits_of(texel, field)};
    if (number == MS_NUMBER_SHARED_EXPONENT)
        return (float)value.bits * (float)(1u << (texel[3] >> 3)) * 0x1p-24f;
    return field.bits == 32 ? value.real : small_float(value.bits, field.bits);
}

static guint32 integer_of(const guint8 *texel, MsField field, MsNumber number, guint32 top)
{
    guint64 value = bits_of(texel, field), range = ((guint64)1 << field.bits) - 1;
    if (number == MS_NUMBER_SNORM) {
        /* The two lowest codes both mean -1. */
        value = MAX(value ^ (range + 1) / 2, 1) - 1;
        range--;
    }
    return (guint32)(range == top ? value : (value * top + range / 2) / range);
}

/* The field that each plain channel comes from. */
static void sources_of(const MsLayout *layout, MsField sources[4])
{
    gboolean grey = (ms_layout_channels(layout) & MS_RGB) == MS_RED;
    for (int c = 0; c < 4; c++)
        sources[c] = layout->fields[grey && c < 3 ? 0 : c];
}

static void expand_fields(const MsLayout *layout, const guint8 *stored, gsize count, guint8 *plain)
{
    MsField sources[4];
    sources_of(layout, sources);
    MsSample sample = ms_layout_sample(layout);
    guint32 top = sample == MS_SAMPLE_U8 ? G_MAXUINT8 : G_MAXUINT16;
    guint32 zero = layout->number == MS_NUMBER_SNORM ? top / 2 + 1 : 0;
    int swap = MAX(layout->swapped_size, 1) - 1;
    guint8 texel[LARGEST_TEXEL + sizeof(guint64)] = {0};

    for (gsize i = 0; i < 4 * count; i += 4, stored += layout->size) {
        for (int byte = 0; byte < layout->size; byte++)
            texel[byte] = stored[byte ^ swap];
        for (int c = 0; c < 4; c++) {
            MsField field = sources[c];
            if (sample == MS_SAMPLE_F32) {
                ((float *)plain)[i + c] =
                    field.bits ? float_of(texel, field, layout->number) : (float)(c == 3);
                continue;
            }
            guint32 value = field.bits ? integer_of(texel, field, layout->number, top) : c == 3 ? top : zero;
            if (sample == MS_SAMPLE_U8)
                plain[i + c] = (guint8)value;
            else
                ((guint16 *)plain)[i + c] = (guint16)value;
        }
    }
}

static gboolean has_only_bytes(const MsLayout *layout)
{
    for (int c = 0; c < 4; c++)
        if (layout->fields[c].bits != 0 && layout->fields[c].bits != 8)
            return FALSE;
    return layout->number == MS_NUMBER_UNORM && layout->swapped_size <= 1;
}

/* BGRA, RGB and grey are most files. This moves every texel that a 32-bit load can reach without
 * passing the end, and gives their number. */
static gsize expand_bytes(const MsLayout *layout, const guint8 *stored, gsize count, guint8 *plain)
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

void ms_layout_expand(const MsLayout *layout, const guint8 *stored, gsize count, guint8 *plain)
{
    gsize done = has_only_bytes(layout) ? expand_bytes(layout, stored, count, plain) : 0;
    expand_fields(layout, stored + done * layout->size, count - done, plain + 4 * done);
}
