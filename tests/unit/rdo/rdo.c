#include <math.h>

#include "tests/support/mesa.h"
#include "tests/unit/rdo/sizes.h"

/* One kernel serves every size of ASTC. */
static const char *const formats[] = {"bc1",    "bc3",   "bc4",   "bc5",     "bc7",     "etc1",     "etc2",
                                      "etc2a1", "etc2a", "uastc", "astc4x4", "astc6x5", "astc12x12"};

typedef double (*Painter)(int x, int y, int channel, double grain);

static MsImage *paint(Painter painter, MsSample sample, int width, int height)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(sample), width, height}, NULL);
    guint8 *data = ms_image_plane(image, 0, 0)->data;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < width * height; i++) {
        double grain = g_rand_double_range(random, -1, 1);
        for (int c = 0; c < 4; c++) {
            double value = CLAMP(painter(i % width, i / width, c, grain), 0, 255);
            if (sample == MS_SAMPLE_U8)
                data[4 * i + c] = (guint8)lround(value);
            else
                ((guint16 *)data)[4 * i + c] = (guint16)lround(value * 257);
        }
    }
    return image;
}

/* Slow colour, under grain that goes from faint to strong. */
static double stone(int x, int y, int channel, double grain)
{
    double rough = 2 + 14 * pow(sin(x * 0.04 + y * 0.03), 2);
    return channel == 3 ? 255 : 120 + 30 * sin(x * 0.05 + channel) * cos(y * 0.06) + rough * grain;
}

/* Stone, with bands of clear, soft and opaque alpha, of a stencil, and of one level between. */
static double veil(int x, int y, int channel, double grain)
{
    if (channel < 3)
        return stone(x, y, channel, grain);
    return y < 12 ? 100 : y < 24 ? (grain > 0) * 255. : 128 + 190 * sin(x * 0.15) + 9 * grain;
}

static double sky(int x, int y, int channel, double grain)
{
    return channel == 3 ? 255 : 40 + 25 * channel + (0.5 + 0.15 * channel) * hypot(x - 30, y + 10);
}

static double lattice(int x, int y, int seed)
{
    guint32 hash =
        ((guint32)x * 0x9e3779b1U ^ (guint32)y * 0x85ebca6bU ^ (guint32)seed * 0xc2b2ae35U) * 0x27d4eb2fU;
    return ((hash ^ hash >> 15) * 0x2c1b3c6dU >> 8) / 0x1p23 - 1;
}

/* Noise at every scale from 32 texels down to one. Each has so much of the strength of the one before. */
static double fractal(int x, int y, int seed, double persistence)
{
    double sum = 0, strength = 1;
    for (int size = 32; size > 0; size /= 2, strength *= persistence) {
        double across = (double)(x % size) / size, down = (double)(y % size) / size;
        for (int corner = 0; corner < 4; corner++)
            sum += strength * (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down) *
                   lattice(x / size + corner % 2, y / size + corner / 2, 64 * seed + size);
    }
    return sum;
}

/* As photographed: soft, with faint grain. */
static double clouds(int x, int y, int channel, double grain)
{
    return channel == 3 ? 255 : 130 + 10 * channel + (60 - 10 * channel) * fractal(x, y, 0, 0.45) + 2 * grain;
}

/* Every channel goes its own way, so even the plain blocks have much error. */
static double plasma(int x, int y, int channel, double grain)
{
    return channel == 3 ? 255 : 128 + 70 * fractal(x, y, channel, 0.7);
}

/* Bumps whose sides lie nearly flat on the surface. */
static double bumps(int x, int y, int channel, double grain)
{
    double normal[3] = {3 * sin(x * 0.21) + 0.3 * grain, 2 * cos(y * 0.17 + x * 0.05) - 0.2 * grain, 1};
    return channel == 3 ? 255 : 127.5 + 127.5 * normal[channel] / hypot(hypot(normal[0], normal[1]), 1);
}

static gsize deflated_size(const MsImage *blocks)
{
    const MsPlane *plane = ms_image_plane(blocks, 0, 0);
    g_autoptr(GZlibCompressor) compressor = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW, 9);
    gsize size = ms_plane_size(plane), read = 0, written = 0;
    g_autofree guint8 *packed = g_malloc(2 * size);
    g_assert_cmpint(g_converter_convert(G_CONVERTER(compressor), plane->data, size, packed, 2 * size,
                                        G_CONVERTER_INPUT_AT_END, &read, &written, NULL),
                    ==, G_CONVERTER_FINISHED);
    return written;
}

static void test_steady(gconstpointer format)
{
    static const int strengths[] = {0, 25, 55, 100};
    g_autoptr(MsImage) picture = paint(stone, MS_SAMPLE_U8, 190, 131);
    double bits[4], psnr[4];
    gsize deflated[4];
    for (int i = 0; i < 4; i++) {
        g_autoptr(MsImage) blocks = encode_at(test_cpu(), picture, format, strengths[i]);
        bits[i] = zstd_bits(blocks);
        deflated[i] = deflated_size(blocks);
        psnr[i] = psnr_of(picture, blocks);
        if (i == 0)
            continue;
        g_assert_cmpfloat(bits[i], <, bits[i - 1]);
        g_assert_cmpuint(deflated[i], <, deflated[i - 1]);
        g_assert_cmpfloat(psnr[i], <, psnr[i - 1]);
    }
    /* The same strength adds about the same error to every format. */
    double added = 255 * 255 * (pow(10, -psnr[3] / 10) - pow(10, -psnr[0] / 10));
    g_test_message("%.2f bits at %.2f dB, %.2f at %.2f; %.1f added", bits[0], psnr[0], bits[3], psnr[3],
                   added);
    g_assert_cmpfloat(bits[3], <, 0.9 * bits[0]);
    g_assert_cmpfloat(added, >, 3);
    g_assert_cmpfloat(added, <, 25);
}

/* The search finds blocks that the encoder missed, and must spend that gain on size. */
static void test_gentle(gconstpointer format)
{
    static const int strengths[] = {0, 2, 10, 30};
    g_autoptr(MsImage) picture = paint(stone, MS_SAMPLE_U8, 256, 192);
    for (MsQuality quality = MS_QUALITY_FAST; quality <= MS_QUALITY_NORMAL; quality++) {
        double last = INFINITY;
        for (gsize i = 0; i < G_N_ELEMENTS(strengths); i++) {
            EncodeParams params = MS_ENCODE_PARAMS_DEFAULT;
            params.rdo = strengths[i];
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, format, quality, &params);
            double psnr = psnr_of(picture, blocks);
            g_test_message("%.3f dB at %d", psnr, params.rdo);
            g_assert_cmpfloat(psnr, <, last);
            last = psnr;
        }
    }
}

/* Odd sizes, down to less than a strip. OpenCL compiles too slowly for here; every-kernel runs it. */
static void test_devices(gconstpointer format)
{
    static const int sizes[][2] = {{1, 1}, {9, 30}, {157, 43}};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(MsImage) picture =
            paint(veil, i == 1 ? MS_SAMPLE_U16 : MS_SAMPLE_U8, sizes[i][0], sizes[i][1]);
        g_autoptr(MsImage) expected = encode_at(test_cpu(), picture, format, 60);
        for (const MsContext *const *context = test_every_device(); *context; context++) {
            if (ms_devices_forced((*context)->devices) && !g_test_slow())
                continue;
            g_autoptr(MsImage) found = encode_at(*context, picture, format, 60);
            test_assert_same(found, expected);
        }
    }
}

static void test_mesa_agrees(gconstpointer format)
{
    g_autoptr(MsImage) picture = paint(veil, MS_SAMPLE_U8, 96, 60);
    g_autoptr(MsImage) blocks = encode_at(test_cpu(), picture, format, 100);
    g_autoptr(MsImage) ours = test_decode(test_cpu(), blocks);
    g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
    const MsFormat *row = ms_format_find(format);
    gboolean rounds_otherwise = row->family == MS_FAMILY_BC && !g_str_equal(format, "bc7");
    g_assert_cmpfloat(test_max_difference(ours, theirs, row->channels), <=, rounds_otherwise ? 2 : 0);
}

/* Also for readers that take BC1's black for clear. */
static void test_alpha(gconstpointer format)
{
    const MsFormat *row = ms_format_find(format);
    g_autoptr(MsImage) picture = paint(veil, MS_SAMPLE_U8, 96, 60);
    g_autoptr(MsImage) plain = encode_at(test_cpu(), picture, format, 0);
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, format, MS_QUALITY_NORMAL,
                                            &(EncodeParams){{1, 1, 1}, 0, 128, 100, .alpha_tested = TRUE});
    if (row->superset)
        plain->shape.format = blocks->shape.format = ms_format_superset(row);
    g_autoptr(MsImage) before = test_decode(test_cpu(), plain);
    g_autoptr(MsImage) after = test_decode(test_cpu(), blocks);
    for (int i = 0; i < 96 * 60; i++) {
        int x = i % 96, y = i / 96;
        double source = row->channels & MS_ALPHA ? test_sample(picture, 0, x, y, 3) : 255;
        double was = test_sample(before, 0, x, y, 3), is = test_sample(after, 0, x, y, 3);
        g_assert_cmpint(is >= 128, ==, was >= 128);
        if (was == source && (was == 0 || was == 255 || (y < 10 && row->block_height == 4)))
            g_assert_cmpfloat(is, ==, was);
    }
}

/* How far the error jumps from one block to the next, over a whole border: what shows as a tile. It is the
 * root mean square over all upright borders. */
static double seams_at(MsImage *picture, const char *format, int strength)
{
    g_autoptr(MsImage) blocks = encode_at(test_cpu(), picture, format, strength);
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
    int width = blocks->shape.format->block_width, height = blocks->shape.format->block_height, count = 0;
    double squares = 0;
    for (int top = 0; top + height <= picture->shape.height; top += height) {
        for (int x = width; x < picture->shape.width; x += width, count++) {
            double jump = 0;
            for (int y = top; y < top + height; y++)
                jump += test_sample(decoded, 0, x, y, 0) - test_sample(picture, 0, x, y, 0) -
                        test_sample(decoded, 0, x - 1, y, 0) + test_sample(picture, 0, x - 1, y, 0);
            squares += pow(jump / height, 2);
        }
    }
    return sqrt(squares / count);
}

/* Plainly blocky pictures have twice as much added. */
static void test_smooth(gconstpointer format)
{
    static const struct {
        Painter painter;
        double most_added;
    } pictures[] = {{sky, 0.7}, {clouds, 1.2}, {plasma, 1.9}};
    for (gsize i = 0; i < G_N_ELEMENTS(pictures); i++) {
        g_autoptr(MsImage) picture = paint(pictures[i].painter, MS_SAMPLE_U8, 192, 144);
        double plain = seams_at(picture, format, 0), strong = seams_at(picture, format, 100);
        g_test_message("%.2f, then %.2f", plain, strong);
        g_assert_cmpfloat(strong - plain, <, pictures[i].most_added);
    }
}

/* Copies that lie further apart than the search sees. */
static void test_repeats(void)
{
    enum { WIDTH = 1024, HEIGHT = 48, COPIES = 12 };
    g_autoptr(MsImage) band = paint(stone, MS_SAMPLE_U8, WIDTH, HEIGHT);
    g_autoptr(MsImage) tiled = test_solid(WIDTH, HEIGHT * COPIES, 0);
    for (int y = 0; y < HEIGHT * COPIES; y++)
        memcpy(ms_plane_row(ms_image_plane(tiled, 0, 0), y),
               ms_plane_row(ms_image_plane(band, 0, 0), y % HEIGHT), 4 * WIDTH);
    g_autoptr(MsImage) plain = encode_at(test_cpu(), tiled, "bc1", 0);
    g_autoptr(MsImage) strong = encode_at(test_cpu(), tiled, "bc1", 80);
    g_assert_cmpfloat(zstd_bits(strong), <, 0.9 * zstd_bits(plain));
}

static double angle_at(const MsImage *a, const MsImage *b, int x, int y)
{
    double product = 0, squares[2] = {0};
    for (int c = 0; c < 2; c++) {
        double first = test_sample(a, 0, x, y, c) / 127.5 - 1,
               second = test_sample(b, 0, x, y, c) / 127.5 - 1;
        product += first * second;
        squares[0] += first * first;
        squares[1] += second * second;
    }
    product += sqrt(MAX(1 - squares[0], 0) * MAX(1 - squares[1], 0));
    return acos(MIN(product / sqrt(MAX(squares[0], 1) * MAX(squares[1], 1)), 1));
}

static void test_normals(void)
{
    g_autoptr(MsImage) picture = paint(bumps, MS_SAMPLE_U8, 128, 96);
    double worst[2] = {0}, sum[2] = {0};
    for (int i = 0; i < 2; i++) {
        g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, "bc5", MS_QUALITY_NORMAL,
                                                &(EncodeParams){{1, 1, 1}, .rdo = 100 * i, .normals = TRUE});
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
        for (int texel = 0; texel < 128 * 96; texel++) {
            double angle = angle_at(picture, decoded, texel % 128, texel / 128);
            worst[i] = MAX(worst[i], angle);
            sum[i] += angle;
        }
    }
    g_assert_cmpfloat(sum[1], >, 1.1 * sum[0]);
    g_assert_cmpfloat(worst[1] / worst[0], <, 1.25 * sum[1] / sum[0]);
}

/* What lies between the steps of 8 bits still counts. */
static void test_fine_heights(void)
{
    g_autoptr(MsImage) picture = paint(sky, MS_SAMPLE_U16, 144, 96);
    g_autoptr(MsImage) blocks = encode_at(test_cpu(), picture, "bc4", 1);
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    g_autoptr(MsImage) decoded = ms_run_result(run, ms_decode_for(run, blocks, MS_SAMPLE_U16, NULL), NULL);
    /* Rounding to 8 bits alone would leave 59 dB. */
    g_assert_cmpfloat(test_psnr(picture, decoded, MS_RED), >, 62);
}

static void test_ignored(void)
{
    g_autoptr(MsImage) picture = paint(veil, MS_SAMPLE_U8, 40, 28);
    g_assert_false(ms_format_takes_rdo(ms_format_find("bc2")));
    g_autoptr(MsImage) plain = encode_at(test_cpu(), picture, "bc2", 0);
    g_autoptr(MsImage) strong = encode_at(test_cpu(), picture, "bc2", 100);
    test_assert_same(strong, plain);
}

static void add_case(const char *name, const char *format, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/rdo/%s/%s", name, format);
    g_test_add_data_func(path, format, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        add_case("steady", formats[i], test_steady);
        add_case("devices", formats[i], test_devices);
        add_case("alpha", formats[i], test_alpha);
        add_case("gentle", formats[i], test_gentle);
        add_case("smooth", formats[i], test_smooth);
        if (ms_format_find(formats[i])->gl.linear)
            add_case("mesa", formats[i], test_mesa_agrees);
    }
    g_test_add_func("/rdo/repeats", test_repeats);
    g_test_add_func("/rdo/normals", test_normals);
    g_test_add_func("/rdo/fine-heights", test_fine_heights);
    g_test_add_func("/rdo/ignored", test_ignored);
    return g_test_run();
}
