/* KTX and KTX2 files as other programs write them, and the descriptors that we write. */
#include "core/texture/candidate.h"
#include "tests/unit/container/textures.h"

#define GL_UNSIGNED_BYTE 0x1401
#define GL_UNSIGNED_SHORT 0x1403
#define GL_RGB 0x1907
#define GL_LUMINANCE 0x1909

typedef struct {
    gboolean big_endian;
    guint32 type, format, width, height;
    const char *pair; /* the key ends at '=' */
    const char *texels;
    guint32 size;
} Plain;

static void add_word(GByteArray *file, guint32 word, gboolean big_endian)
{
    word = big_endian ? GUINT32_TO_BE(word) : GUINT32_TO_LE(word);
    g_byte_array_append(file, (const guint8 *)&word, 4);
}

static MsImage *read_plain(Plain plain)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)"\xABKTX 11\xBB\r\n\x1A\n", 12);
    char pair[64] = {0};
    guint32 length = g_strlcpy(pair, plain.pair ? plain.pair : "a=b", sizeof pair) + 1;
    *strchr(pair, '=') = 0;
    const guint32 words[] = {0x04030201,
                             plain.type,
                             plain.type == GL_UNSIGNED_SHORT ? 2 : 1,
                             plain.format,
                             plain.format,
                             plain.format,
                             plain.width,
                             plain.height,
                             0,
                             0,
                             1,
                             1,
                             4 + (length + 3) / 4 * 4,
                             length};
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        add_word(file, words[i], plain.big_endian);
    g_byte_array_append(file, (const guint8 *)pair, (length + 3) / 4 * 4);
    add_word(file, plain.size, plain.big_endian);
    g_byte_array_append(file, (const guint8 *)plain.texels, plain.size);
    return test_parse(file);
}

static void test_byte_orders(void)
{
    for (int big = 0; big < 2; big++) {
        g_autoptr(MsImage) image =
            read_plain((Plain){big, GL_UNSIGNED_SHORT, GL_LUMINANCE, 2, 1, NULL, "\1\2\3\4", 4});
        g_assert_cmpfloat(test_sample(image, 0, 1, 0, 2), ==, big ? 0x0304 : 0x0403);
        g_assert_cmpint(image->channels, ==, MS_RED);
        g_assert_cmpstr(test_fact(image, "key:a"), ==, "b");
        test_assert_problem(image, NULL);
    }
}

static void test_row_padding(void)
{
    g_autoptr(MsImage) padded =
        read_plain((Plain){FALSE, GL_UNSIGNED_BYTE, GL_RGB, 1, 2, NULL, "abc-def-", 8});
    g_assert_cmpmem(ms_image_plane(padded, 0, 0)->data, 8, "abc\377def\377", 8);
    test_assert_problem(padded, NULL);
    g_autoptr(MsImage) packed = read_plain((Plain){FALSE, GL_UNSIGNED_BYTE, GL_RGB, 1, 2, NULL, "abcdef", 6});
    test_assert_same(packed, padded);
    test_assert_problem(packed, "not padded");
}

static MsImage *read_with_pair(const char *pair)
{
    return read_plain((Plain){FALSE, GL_UNSIGNED_BYTE, GL_LUMINANCE, 3, 1, pair, "\1\2\3", 4});
}

static void test_orientation(void)
{
    g_autoptr(MsImage) turned = read_with_pair("KTXOrientation=S=l,T=u");
    g_assert_true(turned->bottom_up);
    g_assert_cmpfloat(test_sample(turned, 0, 0, 0, 0), ==, 3);
    g_assert_cmpstr(test_fact(turned, "orientation"), ==, "bottom-up, right to left");
    test_assert_problem(turned, NULL);

    g_autoptr(MsImage) vague = read_with_pair("KTXorientation=usual");
    g_assert_false(vague->bottom_up);
    test_assert_problem(vague, "'usual'");

    g_autoptr(MsImage) blocks = test_texture((MsShape){ms_format_find("bc7"), 8, 8});
    g_autoptr(GByteArray) file = test_serialize("ktx2", blocks, NULL);
    file->data[test_word(file, 56) + 4 + sizeof "KTXorientation"] = 'l';
    g_autoptr(MsImage) mirrored = test_parse(file);
    test_assert_same(mirrored, blocks);
    test_assert_problem(mirrored, "mirrored");
}

static void test_normal_mode(void)
{
    static const char pair[] = "KTXwriterScParams\0--normal_mode";
    g_autoptr(MsImage) grey = test_solid(4, 4, 0x505050AA);
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), grey, "astc4x4", MS_QUALITY_FAST, NULL);
    g_autoptr(GByteArray) file = test_serialize("ktx2", blocks, NULL);
    gsize keys = test_word(file, 56);
    test_set_word(file, 60, 4 + sizeof pair);
    test_set_word(file, keys, sizeof pair);
    memcpy(file->data + keys + 4, pair, sizeof pair);
    g_autoptr(MsImage) theirs = test_parse(file);
    g_autoptr(GByteArray) copy = test_serialize("ktx", theirs, NULL);
    g_autoptr(MsImage) ours = test_parse(copy);
    for (int i = 0; i < 2; i++) {
        g_autoptr(MsImage) normals = ms_unpack_now(test_cpu(), i ? ours : theirs, NULL);
        g_assert_cmpmem(ms_image_plane(normals, 0, 0)->data, 4, ((guint8[]){80, 170, 238, 255}), 4);
    }
}

static void test_keys(void)
{
    g_autoptr(MsImage) text = read_with_pair("n\377me=caf\303\251\n\033[2J\351");
    g_assert_cmpstr(test_fact(text, "key:n\uFFFDme"), ==, "café  [2J\uFFFD");
    g_autoptr(MsImage) binary = read_with_pair("blob=\1\2\3");
    g_assert_cmpstr(test_fact(binary, "key:blob"), ==, "4 bytes of data");
    g_autoptr(MsImage) marked = read_with_pair("MipsmithFormat=bc7");
    test_assert_problem(marked, "contradicts");
    g_autoptr(MsImage) swizzled = read_with_pair("KTXswizzle=rgbx");
    test_assert_problem(swizzled, "swizzle");
}

static void test_descriptors(void)
{
    /* Model, primaries, transfer and flags; block size; bytes; then each sample's place, lower and upper. */
    static const struct {
        const char *format;
        MsSpace space;
        guint32 words[3], samples[4][3];
    } cases[] = {
        {"bc1a", MS_SPACE_SRGB, {0x020180, 0x0303, 8}, {{0x013F0000, 0, ~0u}}},
        {"bc3", MS_SPACE_SRGB, {0x020182, 0x0303, 16}, {{0x1F3F0000, 0, ~0u}, {0x003F0040, 0, ~0u}}},
        {"bc4s", MS_SPACE_LINEAR, {0x010183, 0x0303, 8}, {{0x403F0000, 0x80000000, 0x7FFFFFFF}}},
        {"bc6h", MS_SPACE_LINEAR, {0x010185, 0x0303, 16}, {{0x807F0000, 0, 0x3F800000}}},
        {"bc6hs", MS_SPACE_LINEAR, {0x010185, 0x0303, 16}, {{0xC07F0000, 0xBF800000, 0x3F800000}}},
        {"etc1", MS_SPACE_LINEAR, {0x0101A1, 0x0303, 8}, {{0x023F0000, 0, ~0u}}},
        {"etc2a1", MS_SPACE_LINEAR, {0x0101A1, 0x0303, 8}, {{0x023F0000, 0, ~0u}, {0x0F3F0000, 0, ~0u}}},
        {"astc10x6-hdr", MS_SPACE_LINEAR, {0x0101A2, 0x0509, 16}, {{0xC07F0000, 0xBF800000, 0x3F800000}}},
        {"rgba8",
         MS_SPACE_SRGB,
         {0x020101, 0, 4},
         {{0x070000, 0, 255}, {0x01070008, 0, 255}, {0x02070010, 0, 255}, {0x1F070018, 0, 255}}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) image = test_texture((MsShape){ms_format_find(cases[i].format), 8, 8});
        image->space = cases[i].space;
        g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
        gsize start = test_word(file, 48), count = 0;
        for (gsize word = 0; word < 3; word++)
            g_assert_cmphex(test_word(file, start + 12 + 4 * word), ==, cases[i].words[word]);
        for (; count < 4 && cases[i].samples[count][0]; count++)
            for (gsize word = 0; word < 3; word++)
                g_assert_cmphex(test_word(file, start + 28 + 16 * count + (word ? 4 + 4 * word : 0)), ==,
                                cases[i].samples[count][word]);
        g_assert_cmpuint(test_word(file, start), ==, 28 + 16 * count);
        g_assert_cmphex(test_word(file, start + 8), ==, (24 + 16 * count) << 16 | 2);
    }
}

static void test_descriptor_faults(void)
{
    g_autoptr(MsImage) image = test_texture((MsShape){ms_format_find("bc7"), 8, 8});
    g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
    gsize model = test_word(file, 48) + 12;
    test_set_word(file, model, 0x020186);
    g_autoptr(MsImage) tagged = test_parse(file);
    test_assert_problem(tagged, "disagree");
    g_assert_cmpint(tagged->space, ==, MS_SPACE_SRGB);

    test_set_word(file, model, 0x0101A8);
    test_set_word(file, 12, 0);
    test_assert_unreadable(file, MS_ERROR_UNSUPPORTED, "Basis Universal UASTC HDR 6x6");
}

static void test_supercompression(void)
{
    g_autoptr(MsImage) image = test_solid(64, 64, 0x11223344);
    g_autoptr(GByteArray) small = test_serialize("ktx2", image, &(MsContainerOptions){.zstd = TRUE});
    g_assert_cmpuint(small->len, <, 400);

    guint8 packed[400];
    gsize taken = 0, length = 0;
    g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
    MsPlane *plane = ms_image_plane(image, 0, 0);
    g_converter_convert(G_CONVERTER(zlib), plane->data, ms_plane_size(plane), packed, sizeof packed,
                        G_CONVERTER_INPUT_AT_END, &taken, &length, NULL);
    g_byte_array_set_size(small, test_word(small, 80));
    g_byte_array_append(small, packed, length);
    test_set_word(small, 44, 3);
    test_set_word(small, 88, length);
    g_autoptr(MsImage) back = test_parse(small);
    test_assert_same(back, image);
    g_assert_cmpstr(test_fact(back, "supercompression"), ==, "zlib");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ktx/byte-orders", test_byte_orders);
    g_test_add_func("/ktx/row-padding", test_row_padding);
    g_test_add_func("/ktx/orientation", test_orientation);
    g_test_add_func("/ktx/keys", test_keys);
    g_test_add_func("/ktx/descriptors", test_descriptors);
    g_test_add_func("/ktx/descriptor-faults", test_descriptor_faults);
    g_test_add_func("/ktx/supercompression", test_supercompression);
    g_test_add_func("/ktx/normal-mode", test_normal_mode);
    return g_test_run();
}
