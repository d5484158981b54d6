/* BasisLZ streams: those that only other programs write, and those that lie. */
#include "core/basis/basis_lz.h"
#include "core/basis/huffman.h"
#include "core/basis/stream.h"
#include "tests/unit/container/textures.h"

#define GLOBAL_OFFSET 64
#define GLOBAL_SIZE 72

/* Counts like Fibonacci's would need codes of 40 bits. */
static void test_huffman_round_trip(void)
{
    static const int sizes[] = {1, 2, 3, 40, 300, MS_HUFFMAN_MOST_SYMBOLS};
    g_autoptr(GRand) random = test_random("huffman");
    g_autofree MsHuffmanDecoder *decoder = g_new(MsHuffmanDecoder, 1);
    for (gsize n = 0; n < 3 * G_N_ELEMENTS(sizes); n++) {
        int symbols = sizes[n / 3];
        g_autofree MsHuffmanEncoder *encoder = g_new0(MsHuffmanEncoder, 1);
        guint32 *counts = encoder->counts;
        for (int i = 0; i < symbols; i++)
            counts[i] = n % 3 == 0        ? (guint32)(i % 500 < 200) * g_rand_int_range(random, 0, 9)
                        : n % 3 == 1      ? 1
                        : i > 1 && i < 40 ? counts[i - 1] + counts[i - 2]
                                          : 1;
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        MsBitWriter out = {bytes};
        ms_huffman_write(encoder, symbols, &out);
        for (int i = 0; i < symbols; i++)
            if (counts[i])
                ms_huffman_put(encoder, (guint32)i, &out);
        ms_bits_flush(&out);

        MsBitReader in = {bytes->data, bytes->len};
        ms_huffman_read(decoder, &in);
        for (int i = 0; i < symbols; i++)
            if (counts[i])
                g_assert_cmpuint(ms_huffman_take(decoder, &in), ==, i);
        g_assert_true(ms_bits_sound(&in));
    }
}

/* A table whose lengths 0, 1 and 2 and whose short repeat have the codes 0, 2, 1 and 3 as they are read. */
static gboolean table_is_sound(int symbols, const char *codes)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    MsBitWriter out = {bytes};
    ms_bits_put(&out, (guint32)symbols, 14);
    ms_bits_put(&out, 19, 5);
    for (int i = 0; i < 19; i++)
        ms_bits_put(&out, i == 2 || i == 4 || i == 16 || i == 18 ? 2 : 0, 3);
    for (; *codes; codes++)
        ms_bits_put(&out, (guint32)(*codes - '0'), 2);
    ms_bits_flush(&out);
    g_autofree MsHuffmanDecoder *decoder = g_new(MsHuffmanDecoder, 1);
    MsBitReader in = {bytes->data, bytes->len};
    ms_huffman_read(decoder, &in);
    return ms_bits_sound(&in);
}

static void test_lying_tables(void)
{
    g_assert_true(table_is_sound(3, "211"));
    g_assert_true(table_is_sound(4, "130"));
    g_assert_false(table_is_sound(3, "222"));                      /* more codes than there are */
    g_assert_false(table_is_sound(2, "21"));                       /* one is left over */
    g_assert_false(table_is_sound(3, "30"));                       /* a repeat of nothing */
    g_assert_false(table_is_sound(4, "030"));                      /* or of no code */
    g_assert_false(table_is_sound(4, "131"));                      /* past the end */
    g_assert_false(table_is_sound(MS_HUFFMAN_MOST_SYMBOLS, "22")); /* the bits run out */
}

/* Writes a table in which the first `symbols` are equally likely. */
static MsHuffmanEncoder *even_table(int symbols, MsBitWriter *bits)
{
    MsHuffmanEncoder *encoder = g_new0(MsHuffmanEncoder, 1);
    for (int i = 0; i < symbols; i++)
        encoder->counts[i] = 1;
    ms_huffman_write(encoder, symbols, bits);
    return encoder;
}

typedef struct {
    int sources, steps[2], selectors[2]; /* -1 for a symbol that is left out */
    guint32 flags;
} Frame;

/* Two frames of two blocks, with two grey endpoints, two raw selectors and no history. */
static GPtrArray *read_frames(const Frame *frames, GError **error)
{
    MsBasisHeader header = {2, 2};
    MsBasisImage images[2] = {{frames[0].flags}, {frames[1].flags}};
    guint32 start = sizeof header + sizeof images;
    g_autoptr(GByteArray) global = g_byte_array_set_size(g_byte_array_new(), start);
    MsBitWriter bits = {global};
    g_autofree MsHuffmanEncoder *even = even_table(8, &bits);
    for (int i = 0; i < 3; i++)
        g_free(even_table(8, &bits));
    ms_bits_put(&bits, 1, 1);
    for (guint32 symbol = 1; symbol <= 4; symbol++)
        ms_huffman_put(even, symbol, &bits);
    header.endpoints_size = ms_bits_flush(&bits) - start;
    ms_bits_put(&bits, 4, 3);
    ms_bits_put(&bits, MS_FLAT_SELECTOR(0), 32);
    ms_bits_put(&bits, MS_FLAT_SELECTOR(3), 32);
    header.selectors_size = ms_bits_flush(&bits) - start - header.endpoints_size;
    g_autofree MsHuffmanEncoder *sources = even_table(16, &bits);
    for (int i = 0; i < 3; i++)
        g_free(even_table(8, &bits));
    ms_bits_put(&bits, 0, MS_HISTORY_SIZE_BITS);
    header.tables_size = ms_bits_flush(&bits) - start - header.endpoints_size - header.selectors_size;

    g_autoptr(GByteArray) level = g_byte_array_new();
    bits.bytes = level;
    for (int i = 0; i < 2; i++) {
        images[i].parts[0].offset = level->len;
        ms_huffman_put(sources, (guint32)frames[i].sources, &bits);
        for (int n = 0; n < 4; n++) {
            int symbol = (n % 2 ? frames[i].selectors : frames[i].steps)[n / 2];
            if (symbol >= 0)
                ms_huffman_put(even, (guint32)symbol, &bits);
        }
        images[i].parts[0].size = ms_bits_flush(&bits) - images[i].parts[0].offset;
    }
    memcpy(global->data, &header, sizeof header);
    memcpy(global->data + sizeof header, images, sizeof images);
    g_autoptr(GPtrArray) planes = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    MsShape shape = {ms_format_find("etc1s"), 8, 4, 1, 1, 2, 1};
    return ms_basis_lz_read(&shape, (MsCoded){global->data, global->len}, &(MsCoded){level->data, level->len},
                            0, planes, error)
               ? g_steal_pointer(&planes)
               : NULL;
}

#define SOURCES(first, second) (MS_FROM_##first | MS_FROM_##second << 2)

static void test_video(void)
{
    const Frame frames[] = {{SOURCES(STEP, STEP), {1, 1}, {1, 0}},
                            {SOURCES(DIAGONAL, LEFT), {-1, -1}, {-1, 0}, MS_BASIS_P_FRAME}};
    g_autoptr(GPtrArray) planes = read_frames(frames, NULL);
    g_autoptr(MsImage) blocks = ms_image_new_for_planes((MsShape){ms_format_find("etc1s"), 8, 4, .layers = 2},
                                                        (MsPlane **)planes->pdata);
    /* The endpoints are level 18 with table 1, and level 22 with table 4. */
    static const int greys[] = {181 + 60, 148 - 17, 181 + 60, 181 - 60};
    for (int i = 0; i < 4; i++) {
        g_autoptr(MsImage) frame = ms_image_view(blocks, 0, i / 2);
        g_autoptr(MsImage) texels = test_decode(test_cpu(), frame);
        g_assert_cmpfloat(test_sample(texels, 0, 4 * (i % 2), 3, 2), ==, greys[i]);
    }
}

static void test_lying_blocks(void)
{
    static const Frame lies[] = {
        {SOURCES(LEFT, LEFT), {-1, -1}, {0, 0}},    {SOURCES(STEP, ABOVE), {0, -1}, {0, 0}},
        {SOURCES(STEP, DIAGONAL), {0, -1}, {0, 0}}, {SOURCES(STEP, LEFT), {7, -1}, {0, 0}},
        {SOURCES(STEP, LEFT), {0, -1}, {2, 0}},     {SOURCES(STEP, LEFT), {0, -1}, {0, 7}},
        {SOURCES(STEP, STEP), {-1, -1}, {-1, -1}},  {SOURCES(STEP, LEFT), {0, -1}, {0, 0}, MS_BASIS_P_FRAME},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lies); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_frames((Frame[]){lies[i], {SOURCES(STEP, LEFT), {0, -1}, {0, 0}}}, &error));
        test_assert_says(error, MS_ERROR_DAMAGED, "do not fit its codebooks");
    }
}

static GByteArray *small_file(void)
{
    g_autoptr(MsImage) image = test_texture((MsShape){ms_format_find("etc1s-alpha"), 21, 10, 3, .layers = 2});
    return test_serialize("ktx2", image, NULL);
}

static void test_lies_are_named(void)
{
    static const struct {
        gsize offset; /* in the global data */
        guint32 value;
        const char *words;
    } lies[] = {
        {0, 0x0001ffff, "the 65535 endpoints that it claims"},
        {0, 0xffff0001, "the 65535 selectors that it claims"},
        {0, 0, "the 0 endpoints"},
        {0, 0x00010001, "do not fit its codebooks"},
        {4, 0xffffffff, "its codebooks claim"},
        {16, 1, "its codebooks claim"},
        {24, 0xffffffff, "a slice of level 0 lies outside"},
        {28, 1, "the blocks of level 0 are cut short"},
        {36, 0, "a slice of level 0 lies outside"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lies); i++) {
        g_autoptr(GByteArray) file = small_file();
        test_set_word(file, test_word(file, GLOBAL_OFFSET) + lies[i].offset, lies[i].value);
        test_assert_unreadable(file, MS_ERROR_DAMAGED, lies[i].words);
    }
    g_autoptr(GByteArray) file = small_file();
    gsize global = test_word(file, GLOBAL_OFFSET);
    test_set_word(file, global + test_word(file, GLOBAL_SIZE) - test_word(file, global + 12), 0xffffffff);
    test_assert_unreadable(file, MS_ERROR_DAMAGED, "Huffman tables");
}

static void test_every_flipped_bit(void)
{
    g_autoptr(GByteArray) file = small_file();
    int refused = 0, tried = 0;
    for (gsize at = test_word(file, GLOBAL_OFFSET); at < file->len; at++, tried++) {
        file->data[at] ^= 1 << at % 8;
        g_autoptr(GError) error = NULL;
        g_autoptr(MsImage) image = test_try_parse("ktx2", file->data, file->len, &error);
        file->data[at] ^= 1 << at % 8;
        if (!image)
            test_assert_says(error, MS_ERROR_DAMAGED, "damaged");
        refused += !image;
    }
    g_assert_cmpint(refused, >, tried / 4);
}

static MsImage *equal_blocks(int width, int height)
{
    MsImage *image = ms_image_new((MsShape){ms_format_find("etc1s"), width, height}, NULL);
    MsPlane *plane = ms_image_plane(image, 0, 0);
    for (gsize i = 0; i < ms_plane_size(plane) / 4; i++)
        ((guint32 *)plane->data)[i] = i % 2 ? 0x12345678 : ms_etc1s_head(777);
    return image;
}

static void test_long_runs(void)
{
    g_autoptr(MsImage) image = equal_blocks(2000, 600);
    g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
    g_autoptr(MsImage) back = test_parse(file);
    test_assert_same(back, image);
    g_assert_cmpuint(file->len, <, 600);

    g_autoptr(GPtrArray) parts = ms_basis_lz_write(image, NULL, NULL);
    MsCoded coded[2];
    for (int i = 0; i < 2; i++)
        coded[i].data = g_bytes_get_data(parts->pdata[i], &coded[i].size);
    g_autoptr(GPtrArray) sketch = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    g_assert_true(ms_basis_lz_read(&image->shape, coded[0], &coded[1], 3, sketch, NULL));
    const MsPlane *rows = sketch->pdata[0];
    g_assert_cmpmem(rows->data, ms_plane_size(rows), ms_image_plane(image, 0, 0)->data, 3 * rows->pitch);
    coded[1].size--;
    g_assert_false(ms_basis_lz_read(&image->shape, coded[0], &coded[1], 3, sketch, NULL));
}

static void test_full_codebooks(void)
{
    g_autoptr(MsImage) image = equal_blocks(512, 512);
    guint32 *words = (guint32 *)ms_image_plane(image, 0, 0)->data;
    for (guint32 i = 1; i < MS_BASIS_MOST_ENTRIES; i++) {
        words[2 * i] = ms_etc1s_head(16 * i);
        words[2 * i + 1] = i * 0x9e3779b1u;
    }
    g_autoptr(GByteArray) file = test_serialize("ktx2", image, NULL);
    g_autoptr(MsImage) back = test_parse(file);
    test_assert_same(back, image);
    g_assert_cmpstr(test_fact(back, "selectors"), ==, G_STRINGIFY(MS_BASIS_MOST_ENTRIES));

    words[1]++;
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_basis_lz_write(image, NULL, &error));
    test_assert_says(error, MS_ERROR_REFUSED, "do not fit");
    g_autoptr(MsImage) not_etc1s = test_noise("etc1s", 8, 8, 1);
    g_assert_null(ms_basis_lz_write(not_etc1s, NULL, NULL));
}

/* Both of the ways that a file compresses itself. */
static void test_cancel(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 32, 32, FALSE);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    for (int zstd = 0; zstd < 2; zstd++) {
        g_autoptr(MsImage) blocks =
            test_encode(test_cpu(), picture, zstd ? "bc1" : "etc1s", MS_QUALITY_FAST, NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(ms_container_serialize(ms_container_find("ktx2"), blocks,
                                             &(MsContainerOptions){.zstd = zstd}, cancellable, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/basis-lz/huffman-round-trip", test_huffman_round_trip);
    g_test_add_func("/basis-lz/lying-tables", test_lying_tables);
    g_test_add_func("/basis-lz/video", test_video);
    g_test_add_func("/basis-lz/lying-blocks", test_lying_blocks);
    g_test_add_func("/basis-lz/lies-are-named", test_lies_are_named);
    g_test_add_func("/basis-lz/every-flipped-bit", test_every_flipped_bit);
    g_test_add_func("/basis-lz/long-runs", test_long_runs);
    g_test_add_func("/basis-lz/full-codebooks", test_full_codebooks);
    g_test_add_func("/basis-lz/cancel", test_cancel);
    return g_test_run();
}
