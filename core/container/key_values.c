#include "core/container/key_values.h"

#include "core/container/reader.h"

#define ORIENTATION_KEY "KTXorientation"
#define SWIZZLE_KEY "KTXswizzle"
#define WRITER_KEY "KTXwriter"
#define OUR_NAME "Mipsmith "
#define OPTIONS_KEY "KTXwriterScParams"
/* For what neither specification has a place for. */
#define ALPHA_KEY "MipsmithAlpha"
#define FORMAT_KEY "MipsmithFormat"
#define NORMAL_KEY "MipsmithNormal"
#define XY_NORMAL "xy"
#define PREMULTIPLIED "premultiplied"

#define MOST_LISTED_KEYS 64

/* KTX has "S=r,T=d" and KTX2 has "rd"; files of each kind turn up with the other's form. */
static void read_orientation(MsReader *reader, const char *value)
{
    reader->right_to_left = strchr(value, 'l') != NULL;
    reader->notes->bottom_up = strchr(value, 'u') != NULL;
    if (!value[0] || value[strspn(value, "STR=, rlduio")]) {
        reader->right_to_left = reader->notes->bottom_up = FALSE;
        ms_image_add_problem(reader->notes, _("the orientation '%s' is not valid and is ignored"), value);
    }
}

static void read_swizzle(MsImage *notes, const char *value)
{
    if (strlen(value) != 4 || strspn(value, "rgba01") != 4)
        ms_image_add_problem(notes, _("the swizzle '%s' is not valid and is ignored"), value);
    else if (!g_str_equal(value, "rgba"))
        g_strlcpy(notes->swizzle, value, sizeof notes->swizzle);
}

/* The mark may only choose among the formats that share the header's number. */
static void read_format_mark(MsReader *reader, MsCodeKind kind, const char *value)
{
    const MsFormat *marked = ms_format_find(value);
    MsSpace *space = &reader->notes->space;
    guint32 code = ms_format_code(reader->shape.format, kind, *space);
    if (!marked || !code || ms_format_code(marked, kind, *space) != code) {
        ms_image_add_problem(reader->notes, _("the format mark '%s' contradicts the header and is ignored"),
                             value);
        return;
    }
    reader->shape.format = marked;
    *space = ms_format_space(marked, kind, *space);
}

/* Khronos's tools put a normal's X in grey and its Y in alpha, and say so only among their options. */
static void read_writer_options(MsReader *reader, const guint8 *options, gsize size)
{
    const MsFormat *format = reader->shape.format;
    const char *text = (const char *)options;
    if (!ms_format_is_compressed(format) || format->channels != MS_RGBA ||
        !(g_strstr_len(text, (gssize)size, "--normal_mode") ||
          g_strstr_len(text, (gssize)size, "--normal-mode")))
        return;
    MsImage *notes = reader->notes;
    if (!notes->swizzle[0])
        strcpy(notes->swizzle, "ra01");
    notes->xy_normal = notes->swizzle[2] == '0';
}

static void heed(MsReader *reader, MsCodeKind kind, const char *key, const char *value)
{
    /* The first KTX specification spelt it with a capital O. */
    if (g_ascii_strcasecmp(key, ORIENTATION_KEY) == 0)
        read_orientation(reader, value);
    else if (g_str_equal(key, SWIZZLE_KEY))
        read_swizzle(reader->notes, value);
    else if (g_str_equal(key, FORMAT_KEY))
        read_format_mark(reader, kind, value);
    else if (g_str_equal(key, NORMAL_KEY))
        reader->notes->xy_normal = g_str_equal(value, XY_NORMAL);
    else if (g_str_equal(key, ALPHA_KEY))
        reader->notes->premultiplied = g_str_equal(value, PREMULTIPLIED);
}

static char *value_text(const guint8 *value, gsize size)
{
    gsize length = strnlen((const char *)value, size);
    gboolean binary = FALSE;
    for (gsize i = 0; i < size; i++)
        binary |= i < length ? value[i] < '\t' : value[i] != 0;
    return binary ? g_strdup_printf(_("%.0f bytes of data"), (double)size) : ms_file_text(value, size);
}

static void read_pair(MsReader *reader, MsCodeKind kind, const guint8 *pair, gsize size)
{
    gsize key_size = MIN(strnlen((const char *)pair, size) + 1, size);
    g_autofree char *key = ms_file_text(pair, key_size);
    g_autofree char *value = value_text(pair + key_size, size - key_size);
    g_autofree char *fact = g_strconcat("key:", key, NULL);
    if (g_str_equal(key, WRITER_KEY))
        ms_image_add_fact(reader->notes, "writer", _("Writer"), "%s", value);
    else
        ms_image_add_fact(reader->notes, fact, key, "%s", value);
    heed(reader, kind, key, value);
    /* The text for showing may have been cut short. */
    if (g_str_equal(key, OPTIONS_KEY))
        read_writer_options(reader, pair + key_size, size - key_size);
}

void ms_keys_read(MsReader *reader, MsCodeKind kind, gsize offset, gsize size, gboolean big_endian)
{
    const guint8 *data = reader->data + offset;
    for (gsize at = 0, count = 0; at + 4 <= size; count++) {
        gsize length = ms_word(data + at, big_endian);
        at += 4;
        if (length > size - at) {
            ms_image_add_problem(reader->notes, _("a key/value pair runs past the end of its section"));
            return;
        }
        if (count == MOST_LISTED_KEYS) {
            ms_image_add_problem(reader->notes, _("only the first %d key/value pairs are read"),
                                 MOST_LISTED_KEYS);
            return;
        }
        if (length > 0)
            read_pair(reader, kind, data + at, length);
        at += ms_round_up(length, 4);
    }
}

gboolean ms_keys_are_ours(const guint8 *start, gsize size, guint64 offset, guint32 length)
{
    static const char pair[] = WRITER_KEY "\0" OUR_NAME;
    guint64 end = MIN(offset + length, size);
    for (guint64 at = offset; at + 4 + sizeof pair <= end; at += 4 + ms_round_up(ms_le32(start + at), 4))
        if (memcmp(start + at + 4, pair, sizeof pair - 1) == 0)
            return TRUE;
    return FALSE;
}

static void add_pair(GByteArray *pairs, const char *key, const char *value)
{
    static const guint8 padding[4];
    guint32 length = (guint32)(strlen(key) + strlen(value) + 2);
    g_byte_array_append(pairs, (const guint8 *)&length, sizeof length);
    g_byte_array_append(pairs, (const guint8 *)key, (guint)strlen(key) + 1);
    g_byte_array_append(pairs, (const guint8 *)value, (guint)strlen(value) + 1);
    g_byte_array_append(pairs, padding, (guint)ms_round_up(length, 4) - length);
}

GBytes *ms_keys_for(const MsImage *image, MsCodeKind kind)
{
    const MsFormat *format = image->shape.format;
    gboolean volume = image->shape.depth > 1;
    char rows = image->bottom_up ? 'u' : 'd';
    g_autofree char *orientation = kind == MS_CODE_GL
                                       ? g_strdup_printf("S=r,T=%c%s", rows, volume ? ",R=i" : "")
                                       : g_strdup_printf("r%c%s", rows, volume ? "i" : "");
    GByteArray *pairs = g_byte_array_new();
    add_pair(pairs, ORIENTATION_KEY, orientation);
    if (image->swizzle[0])
        add_pair(pairs, SWIZZLE_KEY, image->swizzle);
    add_pair(pairs, WRITER_KEY, OUR_NAME MS_VERSION);
    if (image->premultiplied && kind == MS_CODE_GL)
        add_pair(pairs, ALPHA_KEY, PREMULTIPLIED);
    if (!format->payload &&
        ms_stored_for_code(kind, ms_format_code(format, kind, image->space)).format != format)
        add_pair(pairs, FORMAT_KEY, format->name);
    if (image->xy_normal)
        add_pair(pairs, NORMAL_KEY, XY_NORMAL);
    return g_byte_array_free_to_bytes(pairs);
}
