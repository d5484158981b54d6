#include "core/video/stream.h"
#include "tests/unit/video/common.h"

#define BAR_WIDTH 6

/* White, yellow, cyan, green, magenta, red, blue and black. */
static const guint8 bar_lights[8][3] = {{1, 1, 1}, {1, 1, 0}, {0, 1, 1}, {0, 1, 0},
                                        {1, 0, 1}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}};

typedef struct {
    gboolean bt601, full_range;
    int level;
    guint8 yuv[8][3];
} Bars;

// clang-format off
static const Bars standard_bars[] = {
    {FALSE, FALSE, 255, {{235, 128, 128}, {219, 16, 138}, {188, 154, 16}, {173, 42, 26},
                         {78, 214, 230}, {63, 102, 240}, {32, 240, 118}, {16, 128, 128}}},
    {FALSE, FALSE, 191, {{180, 128, 128}, {168, 44, 136}, {145, 147, 44}, {133, 63, 52},
                         {63, 193, 204}, {51, 109, 212}, {28, 212, 120}, {16, 128, 128}}},
    {TRUE, FALSE, 255, {{235, 128, 128}, {210, 16, 146}, {170, 166, 16}, {145, 54, 34},
                        {106, 202, 222}, {81, 90, 240}, {41, 240, 110}, {16, 128, 128}}},
    {TRUE, TRUE, 255, {{255, 128, 128}, {226, 0, 149}, {179, 171, 0}, {150, 44, 21},
                       {105, 212, 235}, {76, 85, 255}, {29, 255, 107}, {0, 128, 128}}},
};
// clang-format on

static MsImage *paint_bars(const Bars *bars, gboolean as_yuv)
{
    MsImage *image = test_solid(8 * BAR_WIDTH - 1, 5, 255);
    for (int y = 0; y < image->shape.height; y++)
        for (int i = 0; i < 4 * image->shape.width; i++)
            if (i % 4 < 3)
                ms_plane_row(ms_image_plane(image, 0, 0), y)[i] =
                    as_yuv ? bars->yuv[i / 4 / BAR_WIDTH][i % 4]
                           : (guint8)(bar_lights[i / 4 / BAR_WIDTH][i % 4] * bars->level);
    return image;
}

static GByteArray *text_bytes(const char *text)
{
    return g_byte_array_append(g_byte_array_new(), (const guint8 *)text, (guint)strlen(text));
}

static void test_colour_bars(void)
{
    static const char *const kinds[][2] = {
        {"uyvy"},         {"yuv444"}, {"yuv444p", "C444"}, {"yuv422p", "C422"}, {"yuv420p", "C420mpeg2"},
        {"yuv420p", "Ip"}};
    for (gsize b = 0; b < G_N_ELEMENTS(standard_bars); b++) {
        const Bars *bars = &standard_bars[b];
        g_autoptr(MsImage) yuv = paint_bars(bars, TRUE);
        g_autoptr(MsImage) rgb = paint_bars(bars, FALSE);
        for (gsize k = 0; k < G_N_ELEMENTS(kinds); k++) {
            MsFrameSpec spec = spec_of(kinds[k][0], yuv->shape.width, yuv->shape.height);
            spec.full_range = bars->full_range;
            const char *tag = kinds[k][1];
            g_autofree char *header = g_strdup_printf("YUV4MPEG2 W47 H5 F25:1 %s XCOLORRANGE=%s\nFRAME Ixx\n",
                                                      tag ? tag : "", bars->full_range ? "FULL" : "LIMITED");
            g_autoptr(GByteArray) bytes = text_bytes(tag ? header : "");
            append_frame(bytes, &spec, yuv);
            g_autoptr(MsFrameReader) source = open_bytes(bytes, tag ? NULL : &spec, NULL);
            source->spec.bt601 = bars->bt601;
            g_autoptr(GError) error = NULL;
            g_autoptr(MsImage) picture = next_image(source, NULL, test_cpu(), &error);
            g_assert_cmpfloat(test_max_difference(picture, rgb, MS_RGBA), <=, 1.001);
            g_assert_null(next_image(source, NULL, test_cpu(), &error));
            g_assert_no_error(error);
        }
    }
}

static MsImage *widen(const MsFrameSpec *spec, const MsImage *components, const MsContext *context)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    append_frame(bytes, spec, components);
    g_assert_cmpuint(bytes->len, ==, ms_frame_size(spec));
    g_autoptr(MsFrameReader) source = open_bytes(bytes, spec, NULL);
    return next_image(source, NULL, context, NULL);
}

/* The texel as a frame of 4:4:4 would hold it. */
static MsImage *with_shared_chroma(const MsImage *components, const char *layout)
{
    MsImage *shared = test_solid(components->shape.width, components->shape.height, 255);
    int across = strstr(layout, "42") || strstr(layout, "uyvy") ? ~1 : ~0,
        down = strstr(layout, "420") ? ~1 : ~0;
    for (int y = 0; y < shared->shape.height; y++)
        for (int x = 0; x < shared->shape.width; x++)
            for (int c = 0; c < (g_str_equal(layout, "rgba") ? 4 : 3); c++)
                ms_plane_row(ms_image_plane(shared, 0, 0), y)[4 * x + c] =
                    (guint8)test_sample(components, 0, c ? x & across : x, c ? y & down : y, c);
    return shared;
}

static void test_every_texel(void)
{
    static const int sizes[][2] = {{1, 1}, {6, 2}, {131, 7}, {256, 4}};
    for (const MsFrameLayout *layout = ms_frame_layouts; layout->name; layout++) {
        for (gsize i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
            MsFrameSpec spec = {layout, sizes[i / 2][0], sizes[i / 2][1], .bottom_up = i % 2};
            g_autoptr(MsImage) noise = test_noise("rgba8", spec.width, spec.height, (guint32)i);
            g_autoptr(MsImage) shared = with_shared_chroma(noise, layout->name);
            MsFrameSpec plain = spec_of("yuv444", spec.width, spec.height);
            g_autoptr(MsImage) expected =
                layout->yuv ? widen(&plain, shared, test_cpu()) : ms_image_ref(shared);
            const MsPlane *rows = ms_image_plane(expected, 0, 0);
            for (const MsContext *const *device = test_every_device(); *device; device++) {
                g_autoptr(MsImage) picture = widen(&spec, noise, *device);
                for (int y = 0; y < spec.height; y++)
                    g_assert_cmpmem(ms_plane_row(ms_image_plane(picture, 0, 0), y), rows->pitch,
                                    ms_plane_row(rows, spec.bottom_up ? spec.height - 1 - y : y),
                                    rows->pitch);
            }
        }
    }
}

static void test_bad_y4m(void)
{
    static const struct {
        const char *text, *message;
        MsError code;
    } cases[] = {
        {"", "empty", MS_ERROR_DAMAGED},
        {"P6\n2 2\n255\n", "Y4M", MS_ERROR_UNSUPPORTED},
        {"YUV4MPEG2 W2 H2", "header", MS_ERROR_UNSUPPORTED},
        {"YUV4MPEG2 W2\n", "height", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W0 H2\n", "W0", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W-2 H2\n", "W-2", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W2 H99999999999999999999999\n", "size", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W4294967298 H2\n", "limit", MS_ERROR_TOO_LARGE},
        {"YUV4MPEG2 W2 H2 C420p10\n", "420p10", MS_ERROR_UNSUPPORTED},
        {"YUV4MPEG2 W2 H2 C\x1b\xff\n", "“??”", MS_ERROR_UNSUPPORTED},
        {"YUV4MPEG2 W2 H2\n", "no frames", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W2 H2\nFRAME\n", "0 of its 6", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W2 H2\nFRAME\nyyyyuvFRAME\nyyyyu", "frame 2 ends after 5", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W2 H2\nFRAME\nyyyyuvFRA", "frame 2 lacks", MS_ERROR_DAMAGED},
        {"YUV4MPEG2 W2 H2\nFRAME\nyyyyuuvvFRAME\n", "frame 2 lacks", MS_ERROR_DAMAGED},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GByteArray) bytes = text_bytes(cases[i].text);
        g_autoptr(MsFrameReader) source = open_bytes(bytes, NULL, &error);
        for (MsImage *image = NULL; source && (image = next_image(source, NULL, test_cpu(), &error));)
            ms_image_unref(image);
        g_assert_error(error, MS_ERROR, (int)cases[i].code);
        g_assert_nonnull(strstr(error->message, cases[i].message));
    }
}

typedef struct {
    MsFrameReader *source;
    MsFrameReader *reference;
    guint64 delivered;
} Check;

static gboolean read_frame(gpointer data, MsFrame *frame, GCancellable *cancellable, GError **error)
{
    return ms_frame_reader_read(((Check *)data)->source, frame, cancellable, error);
}

static MsImage *encode_frame(gpointer data, MsFrame *frame, const MsContext *context, GError **error)
{
    MsRecipe recipe = {{MS_ROLE_COLOR}, {ms_format_find("bc1"), MS_QUALITY_FAST}};
    return ms_frame_blocks(frame, &recipe, context, error);
}

static gboolean compare_frame(gpointer data, MsImage *blocks, guint64 number, GError **error)
{
    Check *check = data;
    g_assert_cmpuint(number, ==, check->delivered++);
    g_autoptr(MsImage) expected = next_image(check->reference, "bc1", test_cpu(), NULL);
    test_assert_same(blocks, expected);
    return TRUE;
}

static void test_stream(void)
{
    for (int i = 0; i < 4; i++) {
        MsFrameSpec spec = spec_of(i % 2 ? "rgba" : "yuv420p", 70, 34);
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        for (guint32 seed = 0; seed < 20; seed++) {
            g_autoptr(MsImage) noise = test_noise("rgba8", spec.width, spec.height, seed);
            append_frame(bytes, &spec, noise);
        }
        gboolean truncated = i >= 2;
        g_byte_array_set_size(bytes, bytes->len - (guint)truncated);
        for (const MsContext *const *device = test_every_device(); *device; device++) {
            g_autoptr(MsFrameReader) source = open_bytes(bytes, &spec, NULL);
            g_autoptr(MsFrameReader) reference = open_bytes(bytes, &spec, NULL);
            Check check = {source, reference};
            g_autoptr(GError) error = NULL;
            ms_stream_run(&(MsStream){spec, read_frame, encode_frame, compare_frame, &check}, *device,
                          &error);
            g_assert_true(truncated ? g_error_matches(error, MS_ERROR, MS_ERROR_DAMAGED) : !error);
            g_assert_cmpuint(check.delivered, ==, truncated ? 19 : 20);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frames/colour-bars", test_colour_bars);
    g_test_add_func("/frames/every-texel", test_every_texel);
    g_test_add_func("/frames/bad-y4m", test_bad_y4m);
    g_test_add_func("/frames/stream", test_stream);
    return g_test_run();
}
