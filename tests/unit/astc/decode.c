/* The decoder against Mesa and libastcenc, and the reading of a block's header against the decoder. */
#include "core/astc/header.h"
#include "core/codec/describe.h"
#include "tests/support/mesa.h"
#include "tests/support/support.h"

#include <math.h>

#define COLUMNS 67
#define ROWS 30

static MsAstcHeader header_of(const MsFormat *format, const guint8 *block)
{
    return ms_astc_read_header(block, format->block_width, format->block_height);
}

/* Random bits are mostly illegal or HDR, so most blocks are drawn until they are neither. */
static MsImage *random_blocks(const MsFormat *format)
{
    g_autoptr(GRand) random = test_random(format->name);
    MsImage *image =
        test_noise(format->name, COLUMNS * format->block_width - 3, ROWS * format->block_height - 1, 1);
    guint32 *words = (guint32 *)ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < COLUMNS * ROWS; i++, words += 4) {
        for (gboolean wanted = FALSE; !wanted;) {
            for (int w = 0; w < 4; w++)
                words[w] = g_rand_int(random);
            MsAstcHeader header = header_of(format, (guint8 *)words);
            wanted = i % 4 == 0 || (header.kind == MS_ASTC_WEIGHTED && (!header.hdr || i % 16 == 1));
            /* Mesa 22 does not refuse every constant block that the specification does. */
            wanted &= (words[0] & 0x1ff) != 0x1fc;
        }
        if (i % 32 == 2) {
            words[0] = 0xfffffdfc;
            words[1] = 0xffffffff;
        }
    }
    return image;
}

static void test_as_mesa(gconstpointer format)
{
    g_autoptr(MsImage) blocks = random_blocks(format);
    for (int srgb = 0; srgb < 2; srgb++) {
        blocks->space = srgb ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
        g_autoptr(MsImage) expected = test_mesa_decode(blocks);
        for (const MsContext *const *context = test_every_device(); *context; context++) {
            g_autoptr(MsImage) found = test_decode(*context, blocks);
            test_assert_same(found, expected);
        }
    }
}

/* The library gives the 16-bit blend as a half float, rounded towards zero, whose top byte is ours. */
static void test_as_astcenc(gconstpointer data)
{
    const MsFormat *format = data;
    g_autoptr(MsImage) blocks = random_blocks(format);
    g_autoptr(MsImage) ours = test_decode(test_cpu(), blocks);
    blocks->shape.format = ms_format_hdr_twin(format);
    g_autoptr(MsImage) theirs = test_decode(test_cpu(), blocks);
    for (int y = 0; y < ours->shape.height; y++) {
        const guint8 *row = ms_plane_row(ms_image_plane(blocks, 0, 0), y / format->block_height);
        for (int x = 0; x < ours->shape.width; x++) {
            MsAstcHeader header = header_of(format, row + x / format->block_width * 16);
            g_assert_cmpint(header.kind == MS_ASTC_ILLEGAL, ==, isnan(test_sample(theirs, 0, x, y, 0)) != 0);
            for (int c = 0; c < 4 && !header.hdr; c++) {
                double expected = header.kind == MS_ASTC_ILLEGAL
                                      ? 255 * (c != 1)
                                      : MIN(floor(256 * test_sample(theirs, 0, x, y, c)), 255);
                g_assert_cmpfloat(test_sample(ours, 0, x, y, c), ==, expected);
            }
        }
    }
}

static void test_constant_blocks(void)
{
    static const struct {
        guint64 head;
        gboolean legal;
    } cases[] = {
        {0xfffffffffffffdfc, TRUE},
        {0xdfc | 9ULL << 25 | 2ULL << 38 | 3ULL << 51, TRUE},
        {0xdfc | 9ULL << 25 | 3ULL << 38 | 3ULL << 51, FALSE}, /* an empty extent */
        {0xfffffffffffff9fc, FALSE},                           /* a reserved bit is clear */
        {0xfffffffffffffffc, FALSE},                           /* HDR */
    };
    g_autoptr(MsImage) block = test_noise("astc6x5", 6, 5, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const guint64 words[] = {cases[i].head, 0x44ff33002280117f};
        memcpy(ms_image_plane(block, 0, 0)->data, words, sizeof words);
        g_autoptr(MsImage) found = test_decode(test_cpu(), block);
        g_autoptr(MsImage) expected = test_solid(6, 5, cases[i].legal ? 0x11223344 : 0xff00ffff);
        test_assert_same(found, expected);
    }
}

static void test_descriptions(void)
{
    static const struct {
        guint64 words[2];
        const char *text;
    } cases[] = {
        {{0x242 | 8 << 13}, "4x4 weights of 16 levels\nEndpoints of 192 levels: RGB"},
        {{0x442 | 13 << 13 | 3ULL << 62},
         "4x4 weights of 4 levels\nA second plane for alpha\nEndpoints of 48 levels: RGBA, base and offset"},
        {{0x42 | 1 << 11 | 77 << 13 | 2 << 23 | 2 << 25 | 2 << 27},
         "4x4 weights of 4 levels\n2 partitions, pattern 77\nEndpoints of 80 levels: RGB and a scale\n"
         "Endpoints of 80 levels: RGB"},
        {{0x642 | 8 << 13}, "A reserved mode, which decodes to magenta"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        MsBlockInsides insides;
        g_autoptr(MsRun) run = ms_run_new(test_cpu());
        g_assert_true(ms_describe_block(run, ms_format_find("astc4x4"), (const guint8 *)cases[i].words,
                                        &insides, NULL));
        g_assert_cmpstr(insides.mode, ==, cases[i].text);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsFormat *format = ms_formats; format->name; format++) {
        if (format->family != MS_FAMILY_ASTC || format->sample != MS_SAMPLE_U8)
            continue;
        g_autofree char *mesa = g_strconcat("/astc/as-mesa/", format->name, NULL);
        g_autofree char *astcenc = g_strconcat("/astc/as-astcenc/", format->name, NULL);
        g_test_add_data_func(mesa, format, test_as_mesa);
        g_test_add_data_func(astcenc, format, test_as_astcenc);
    }
    g_test_add_func("/astc/constant-blocks", test_constant_blocks);
    g_test_add_func("/astc/descriptions", test_descriptions);
    return g_test_run();
}
