/* What holds for every writable format at every level. MIPSMITH_TEST_SEED tries other pictures. */
#include "tests/support/support.h"

#include <math.h>

typedef enum { FILL_SOLID, FILL_RAMP, FILL_TWO_TONE, FILL_GRAIN, FILL_NOISE, FILL_COUNT } Fill;

typedef struct {
    const MsFormat *format;
    MsQuality quality;
    GRand *random;
    MsSample sample; /* of the pictures */
} Trial;

static MsImage *new_texels(const Trial *trial, int width, int height)
{
    return ms_image_new((MsShape){ms_format_plain(trial->sample), width, height}, NULL);
}

static guint8 *element(const MsImage *image, int x, int y)
{
    const MsPlane *plane = ms_image_plane(image, 0, 0);
    return ms_plane_row(plane, MIN(y, plane->height - 1)) +
           (gsize)MIN(x, plane->width - 1) * plane->texel_size;
}

static void set_sample(MsImage *image, int x, int y, int channel, double value)
{
    gpointer texel = element(image, x, y);
    if (image->shape.format->sample == MS_SAMPLE_U8)
        ((guint8 *)texel)[channel] = (guint8)lround(value * 255);
    else if (image->shape.format->sample == MS_SAMPLE_U16)
        ((guint16 *)texel)[channel] = (guint16)lround(value * 65535);
    else
        ((float *)texel)[channel] = (float)value;
}

/* Often the very ends of the range, where encoders clamp. */
static double any_value(GRand *random)
{
    double value = g_rand_double_range(random, -0.15, 1.15);
    return CLAMP(value, 0, 1);
}

static void fill_block(const Trial *trial, MsImage *image, int left, int top, Fill fill, gboolean opaque)
{
    int width = trial->format->block_width, height = trial->format->block_height;
    double ends[2][4];
    for (int i = 0; i < 8; i++)
        ends[i / 4][i % 4] = any_value(trial->random);
    for (int i = 0; i < width * height; i++) {
        double along = fill == FILL_RAMP       ? (double)i / (width * height)
                       : fill == FILL_TWO_TONE ? g_rand_boolean(trial->random)
                                               : 0;
        for (int channel = 0; channel < 4; channel++) {
            if (fill >= FILL_GRAIN)
                along = g_rand_double(trial->random) * (fill == FILL_GRAIN ? 0.1 : 1);
            double value = ends[0][channel] + along * (ends[1][channel] - ends[0][channel]);
            set_sample(image, left + i % width, top + i / width, channel, channel == 3 && opaque ? 1 : value);
        }
    }
}

/* Of a random size, up to a little more than a vector of blocks across. The fills are those below `fills`. */
static MsImage *any_picture(const Trial *trial, int fills, gboolean opaque)
{
    int width = trial->format->block_width, height = trial->format->block_height;
    MsImage *image =
        new_texels(trial, g_rand_int_range(trial->random, 40, 80), g_rand_int_range(trial->random, 9, 20));
    for (int y = 0; y < image->shape.height; y += height)
        for (int x = 0; x < image->shape.width; x += width)
            fill_block(trial, image, x, y, g_rand_int_range(trial->random, 0, fills), opaque);
    return image;
}

static MsImage *encode(const Trial *trial, MsImage *texels)
{
    return test_encode(test_cpu(), texels, trial->format->name, trial->quality, NULL);
}

static MsImage *round_trip(const Trial *trial, MsImage *texels)
{
    g_autoptr(MsImage) blocks = encode(trial, texels);
    return test_decode(test_cpu(), blocks);
}

/* Blocks picked at random, the partial ones at the edges too, and laid in one column or row. */
static void blocks_stand_alone(const Trial *trial)
{
    enum { PICKS = 19 };
    int width = trial->format->block_width, height = trial->format->block_height;
    g_autoptr(MsImage) picture = any_picture(trial, FILL_COUNT, FALSE);
    g_autoptr(MsImage) blocks = encode(trial, picture);
    const MsPlane *grid = ms_image_plane(blocks, 0, 0);
    int across = g_rand_boolean(trial->random) ? PICKS : 1;
    g_autoptr(MsImage) mosaic = new_texels(trial, across * width, PICKS / across * height);
    const guint8 *expected[PICKS];
    for (int pick = 0; pick < PICKS; pick++) {
        int x = pick ? g_rand_int_range(trial->random, 0, grid->width) : grid->width - 1;
        int y = pick ? g_rand_int_range(trial->random, 0, grid->height) : grid->height - 1;
        expected[pick] = element(blocks, x, y);
        for (int i = 0; i < width * height; i++)
            memcpy(element(mosaic, pick % across * width + i % width, pick / across * height + i / width),
                   element(picture, x * width + i % width, y * height + i / width),
                   (gsize)picture->shape.format->block_size);
    }
    g_autoptr(MsImage) moved = encode(trial, mosaic);
    for (int pick = 0; pick < PICKS; pick++)
        g_assert_cmpmem(element(moved, pick % across, pick / across), grid->texel_size, expected[pick],
                        grid->texel_size);
    g_autoptr(MsImage) again = encode(trial, picture);
    test_assert_same(again, blocks);
}

static void opaque_stays_opaque(const Trial *trial)
{
    g_autoptr(MsImage) picture = any_picture(trial, FILL_COUNT, TRUE);
    g_autoptr(MsImage) decoded = round_trip(trial, picture);
    g_assert_cmpfloat(test_max_difference(picture, decoded, MS_ALPHA), ==, 0);
}

/* Each block is opaque, clear, or a random mix of the two; under every way of weighing error. */
static void stencils_are_exact(const Trial *trial)
{
    static const EncodeParams choices[] = {
        {{1, 1, 1}, FALSE, 128}, {{1, 1, 1}, TRUE, 128}, {{3, 6, 1}, FALSE, 128}, {{3, 6, 1}, TRUE, 128}};
    for (gsize choice = 0; choice < G_N_ELEMENTS(choices); choice++) {
        g_autoptr(MsImage) picture = any_picture(trial, FILL_COUNT, TRUE);
        for (int top = 0; top < picture->shape.height; top += 4) {
            for (int left = 0; left < picture->shape.width; left += 4) {
                double share = any_value(trial->random);
                for (int i = 0; i < 16; i++)
                    set_sample(picture, left + i % 4, top + i / 4, 3, g_rand_double(trial->random) < share);
            }
        }
        g_autoptr(MsImage) blocks =
            test_encode(test_cpu(), picture, trial->format->name, trial->quality, &choices[choice]);
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
        g_assert_cmpfloat(test_max_difference(picture, decoded, MS_ALPHA), ==, 0);
    }
}

/* Of 255. */
static double solid_bound(const MsFormat *format)
{
    if ((format->family == MS_FAMILY_ETC && format->channels & MS_BLUE) ||
        format->payload == MS_PAYLOAD_ETC1S)
        return 6;
    return g_str_equal(format->name, "ycocg") ? 3 : 1;
}

static void solids_come_close(const Trial *trial)
{
    g_autoptr(MsImage) picture = any_picture(trial, FILL_SOLID + 1, TRUE);
    g_autoptr(MsImage) decoded = round_trip(trial, picture);
    g_assert_cmpfloat(test_max_difference(picture, decoded, trial->format->channels), <=,
                      solid_bound(trial->format));
}

static void second_generation_loses_little(const Trial *trial)
{
    g_autoptr(MsImage) picture = any_picture(trial, FILL_COUNT, TRUE);
    g_autoptr(MsImage) first = round_trip(trial, picture);
    g_autoptr(MsImage) second = round_trip(trial, first);
    MsChannels channels = trial->format->channels;
    /* ASTC encoders often fail to find their own block again, and these pictures have few blocks. */
    double allowed = trial->format->family == MS_FAMILY_ASTC ? 5 : 1.5;
    g_assert_cmpfloat(test_psnr(picture, second, channels), >=,
                      test_psnr(picture, first, channels) - allowed);
}

static gboolean keeps_stencils(const MsFormat *format)
{
    return format->channels & MS_ALPHA &&
           (format->family != MS_FAMILY_ASTC || g_str_equal(format->name, "astc4x4"));
}

static void test_format(gconstpointer data)
{
    const MsFormat *format = data;
    g_autoptr(GRand) random = test_random(format->name);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        const Trial trial = {format, quality, random, format->sample};
        if (format->payload != MS_PAYLOAD_ETC1S)
            blocks_stand_alone(&trial);
        opaque_stays_opaque(&trial);
        solids_come_close(&trial);
        second_generation_loses_little(&trial);
        if (format->codec.fine.decode)
            blocks_stand_alone(&(Trial){format, quality, random, MS_SAMPLE_U16});
    }
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT && keeps_stencils(format); quality++)
        stencils_are_exact(&(Trial){format, quality, random, format->sample});
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsFormat *format = ms_formats; format->name; format++) {
        g_autofree char *path = g_strconcat("/properties/", format->name, NULL);
        if (!(format->flags & MS_FORMAT_READ_ONLY) && format->family != MS_FAMILY_PLAIN)
            g_test_add_data_func(path, format, test_format);
    }
    return g_test_run();
}
