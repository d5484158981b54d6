#include "tests/conformance/loader.h"

#include "tests/unit/container/textures.h"

#include <zstd.h>

#define ETC1_RGB8 0x8D64

typedef struct {
    GLenum linear, srgb;
    int size, vulkan, dxgi; /* the sRGB numbers follow these */
    const char *fourcc;
    int pkm;
    GLenum order, type;
    int word_size;
} Row;

// clang-format off
static const Row rows[] = {
    {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 0x8C4C, 8, 131},
    {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 0x8C4D, 8, 133, 71, "DXT1"},
    {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 0x8C4E, 16, 135, 74, "DXT3"},
    {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 0x8C4F, 16, 137, 77, "DXT5"},
    {GL_COMPRESSED_RED_RGTC1, 0, 8, 139, 80, "ATI1"},
    {GL_COMPRESSED_SIGNED_RED_RGTC1, 0, 8, 140, 81, "BC4S"},
    {GL_COMPRESSED_RG_RGTC2, 0, 16, 141, 83, "ATI2"},
    {GL_COMPRESSED_SIGNED_RG_RGTC2, 0, 16, 142, 84, "BC5S"},
    {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 0, 16, 143, 95},
    {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 0, 16, 144, 96},
    {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 16, 145, 98},
    {GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_SRGB8_ETC2, 8, 147, .pkm = 1},
    {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8, 149, .pkm = 4},
    {GL_COMPRESSED_RGBA8_ETC2_EAC, GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, 16, 151, .pkm = 3},
    {GL_COMPRESSED_R11_EAC, 0, 8, 153, .pkm = 5},
    {GL_COMPRESSED_SIGNED_R11_EAC, 0, 8, 154, .pkm = 7},
    {GL_COMPRESSED_RG11_EAC, 0, 16, 155, .pkm = 6},
    {GL_COMPRESSED_SIGNED_RG11_EAC, 0, 16, 156, .pkm = 8},
    {GL_RGBA8, GL_SRGB8_ALPHA8, 4, 37, 28, NULL, 0, GL_RGBA, GL_UNSIGNED_BYTE, 1},
    {GL_RGBA16, 0, 8, 91, 11, "\x24\0\0", 0, GL_RGBA, GL_UNSIGNED_SHORT, 2},
    {GL_RGBA32F, 0, 16, 109, 2, "\x74\0\0", 0, GL_RGBA, GL_FLOAT, 4},
    {GL_RGBA16F, 0, 8, 97, 10, "\x71\0\0", 0, GL_RGBA, GL_HALF_FLOAT, 2},
    {GL_R8, 0, 1, 9, 61, NULL, 0, GL_RED, GL_UNSIGNED_BYTE, 1},
    {GL_RG8, 0, 2, 16, 49, NULL, 0, GL_RG, GL_UNSIGNED_BYTE, 1},
    {GL_R16, 0, 2, 70, 56, NULL, 0, GL_RED, GL_UNSIGNED_SHORT, 2},
    {GL_RGB9_E5, 0, 4, 123, 67, NULL, 0, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, 4},
};
static const int astc_blocks[14][2] = {
    {4, 4}, {5, 4}, {5, 5}, {6, 5}, {6, 6}, {8, 5}, {8, 6}, {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12},
};
// clang-format on

#define EACH_ROW(row) for (const Row *(row) = rows; (row) < rows + G_N_ELEMENTS(rows); (row)++)

static void set_format(Loaded *loaded, GLenum format)
{
    /* Desktop GL has ETC1 only as a subset of ETC2. */
    loaded->format = format == ETC1_RGB8 ? GL_COMPRESSED_RGB8_ETC2 : format;
    if (format >= GL_COMPRESSED_RGBA_ASTC_4x4_KHR) {
        loaded->srgb = format >= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR;
        loaded->block_width = astc_blocks[format % 16][0];
        loaded->block_height = astc_blocks[format % 16][1];
        loaded->block_size = 16;
        return;
    }
    EACH_ROW(row)
    {
        if (loaded->format != row->linear && loaded->format != row->srgb)
            continue;
        loaded->srgb = format == row->srgb;
        loaded->order = row->order;
        loaded->type = row->type;
        loaded->word_size = row->word_size;
        loaded->block_width = loaded->block_height = row->type ? 1 : 4;
        loaded->block_size = row->size;
    }
}

/* Of one layer and face. */
static gsize image_size(const Loaded *loaded, int level)
{
    g_assert_cmpint(loaded->block_size, >, 0);
    gsize row = (gsize)((side_at(loaded->width, level) - 1) / loaded->block_width + 1) * loaded->block_size;
    return (row + loaded->row_alignment - 1) / loaded->row_alignment * loaded->row_alignment *
           ((side_at(loaded->height, level) - 1) / loaded->block_height + 1) * side_at(loaded->depth, level);
}

static gsize level_size(const Loaded *loaded, int level)
{
    return image_size(loaded, level) * MAX(loaded->layers, 1) * loaded->faces;
}

static gsize take(Loaded *loaded, int level, const GByteArray *file, gsize at, gsize size)
{
    g_assert_cmpuint(at + size, <=, file->len);
    g_byte_array_append(loaded->data[level], file->data + at, size);
    return at + size;
}

static gsize parse_dds(Loaded *loaded, const GByteArray *file)
{
    gboolean dx10 = memcmp(file->data + 84, "DX10", 4) == 0;
    guint32 flags = test_word(file, 8), caps2 = test_word(file, 112);
    EACH_ROW(row)
    {
        if (dx10 ? row->dxgi == (int)test_word(file, 128)
                 : row->fourcc && memcmp(file->data + 84, row->fourcc, 4) == 0)
            set_format(loaded, row->linear);
        else if (dx10 && row->srgb && row->dxgi + 1 == (int)test_word(file, 128))
            set_format(loaded, row->srgb);
    }
    if (test_word(file, 80) == 0x41) {
        g_assert_cmphex(test_word(file, 92), ==, 0xFF0000);
        set_format(loaded, GL_RGBA8);
        loaded->order = GL_BGRA;
    }
    loaded->height = (int)test_word(file, 12);
    loaded->width = (int)test_word(file, 16);
    loaded->depth = flags & 0x800000 && caps2 == 0x200000 ? (int)test_word(file, 24) : 0;
    loaded->levels = flags & 0x20000 ? (int)test_word(file, 28) : 1;
    loaded->faces = (dx10 ? test_word(file, 136) == 4 : caps2 == 0xFE00) ? 6 : 1;
    loaded->layers = dx10 && test_word(file, 140) > 1 ? (int)test_word(file, 140) : 0;
    if (dx10)
        g_assert_cmpuint(test_word(file, 132), ==, loaded->depth ? 4 : 3);
    if (loaded->type)
        g_assert_cmpuint(test_word(file, 20), ==, loaded->width * loaded->block_size);
    else
        g_assert_cmpuint(test_word(file, 20), ==, image_size(loaded, 0) / MAX(loaded->depth, 1));

    gsize at = dx10 ? 148 : 128;
    for (int i = 0; i < MAX(loaded->layers, 1) * loaded->faces; i++)
        for (int level = 0; level < loaded->levels; level++)
            at = take(loaded, level, file, at, image_size(loaded, level));
    return at;
}

static void parse_ktx_counts(Loaded *loaded, const GByteArray *file, gsize at)
{
    int *const counts[] = {&loaded->width,  &loaded->height, &loaded->depth,
                           &loaded->layers, &loaded->faces,  &loaded->levels};
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        *counts[i] = (int)test_word(file, at + 4 * i);
}

static void check_keys(const GByteArray *file, gsize at, gsize size)
{
    gsize end = at + size;
    for (const char *last = ""; at < end; at += 4 + (test_word(file, at) + 3) / 4 * 4) {
        const char *key = (const char *)file->data + at + 4;
        g_assert_cmpstr(key, >, last);
        g_assert_cmpint(file->data[at + 3 + test_word(file, at)], ==, 0);
        last = key;
    }
    g_assert_cmpuint(at, ==, end);
}

static gsize parse_ktx(Loaded *loaded, const GByteArray *file)
{
    g_assert_cmphex(test_word(file, 12), ==, 0x04030201);
    set_format(loaded, test_word(file, 28));
    g_assert_cmphex(test_word(file, 16), ==, loaded->type);
    g_assert_cmpuint(test_word(file, 20), ==, MAX(loaded->word_size, 1));
    loaded->row_alignment = 4;
    g_assert_cmphex(test_word(file, 24), ==, loaded->order);
    parse_ktx_counts(loaded, file, 36);
    check_keys(file, 64, test_word(file, 60));

    gsize at = 64 + test_word(file, 60);
    for (int level = 0; level < loaded->levels; level++) {
        gsize size = (gsize)test_word(file, at) * (loaded->layers ? 1 : loaded->faces);
        at = take(loaded, level, file, at + 4, size);
    }
    return at;
}

static GLenum format_for_vulkan(int code)
{
    if (code >= 1000066000)
        return GL_COMPRESSED_RGBA_ASTC_4x4_KHR + (code - 1000066000);
    if (code >= 157)
        return (code % 2 ? GL_COMPRESSED_RGBA_ASTC_4x4_KHR : GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR) +
               (code - 157) / 2;
    EACH_ROW(row)
    {
        if (code == row->vulkan)
            return row->linear;
        if (row->srgb && code == (row->linear == GL_RGBA8 ? 43 : row->vulkan + 1))
            return row->srgb;
    }
    return 0;
}

static gsize parse_ktx2(Loaded *loaded, const GByteArray *file)
{
    set_format(loaded, format_for_vulkan((int)test_word(file, 12)));
    g_assert_cmpuint(test_word(file, 16), ==, MAX(loaded->word_size, 1));
    parse_ktx_counts(loaded, file, 20);
    gboolean zstd = test_word(file, 44) == 2;
    gsize descriptor = 80 + 24 * (gsize)loaded->levels, keys = descriptor + test_word(file, descriptor);
    g_assert_cmpuint(test_word(file, 48), ==, descriptor);
    g_assert_cmpuint(test_word(file, 56), ==, keys);
    g_assert_cmpint(file->data[descriptor + 14], ==, loaded->srgb ? 2 : 1);
    g_assert_cmpint(file->data[descriptor + 16] + 1, ==, loaded->block_width);
    g_assert_cmpint(file->data[descriptor + 20], ==, loaded->block_size);
    check_keys(file, keys, test_word(file, 60));

    gsize at = keys + test_word(file, 60), alignment = zstd ? 1 : MAX(loaded->block_size, 4);
    for (int level = loaded->levels - 1; level >= 0; level--) {
        gsize entry = 80 + 24 * (gsize)level, length = test_word(file, entry + 8),
              size = test_word(file, entry + 16);
        at = (at + alignment - 1) / alignment * alignment;
        g_assert_cmpuint(test_word(file, entry), ==, at);
        if (zstd) {
            g_byte_array_set_size(loaded->data[level], size);
            g_assert_cmpuint(ZSTD_decompress(loaded->data[level]->data, size, file->data + at, length), ==,
                             size);
        } else {
            take(loaded, level, file, at, size);
        }
        at += length;
    }
    return at;
}

static gsize parse_pkm(Loaded *loaded, const GByteArray *file)
{
    const guint8 *header = file->data;
    g_assert_cmpmem(header, 6, header[7] ? "PKM 20" : "PKM 10", 6);
    EACH_ROW(row)
    {
        if (row->pkm == MAX(header[7], 1))
            set_format(loaded, row->linear);
    }
    loaded->width = header[12] << 8 | header[13];
    loaded->height = header[14] << 8 | header[15];
    gsize padded = (gsize)(header[8] << 8 | header[9]) * (header[10] << 8 | header[11]);
    return take(loaded, 0, file, 16, padded / 16 * loaded->block_size);
}

static gsize parse_astc(Loaded *loaded, const GByteArray *file)
{
    for (int i = 0; i < 14; i++)
        if (astc_blocks[i][0] == file->data[4] && astc_blocks[i][1] == file->data[5])
            set_format(loaded, GL_COMPRESSED_RGBA_ASTC_4x4_KHR + i);
    loaded->width = (int)(test_word(file, 7) & 0xFFFFFF);
    loaded->height = (int)(test_word(file, 10) & 0xFFFFFF);
    return take(loaded, 0, file, 16, image_size(loaded, 0));
}

Loaded loader_parse(const char *container, const GByteArray *file)
{
    static const struct {
        const char *name;
        gsize (*parse)(Loaded *loaded, const GByteArray *file);
    } parsers[] = {{"dds", parse_dds},
                   {"ktx", parse_ktx},
                   {"ktx2", parse_ktx2},
                   {"pkm", parse_pkm},
                   {"astc", parse_astc}};
    Loaded loaded = {.row_alignment = 1, .faces = 1, .levels = 1};
    for (int level = 0; level < LOADER_MOST_LEVELS; level++)
        loaded.data[level] = g_byte_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(parsers); i++)
        if (g_str_equal(container, parsers[i].name))
            g_assert_cmpuint(parsers[i].parse(&loaded, file), ==, file->len);
    for (int level = 0; level < loaded.levels; level++)
        g_assert_cmpuint(loaded.data[level]->len, ==, level_size(&loaded, level));
    return loaded;
}

void loader_clear(Loaded *loaded)
{
    for (int level = 0; level < LOADER_MOST_LEVELS; level++)
        g_byte_array_unref(loaded->data[level]);
}
