#include "tests/support/support.h"

#include "core/device/cpu.h"

#include <math.h>
#include <stdio.h>

char *test_sample_path(const char *relative)
{
    const char *samples = g_getenv("MIPSMITH_SAMPLES");
    if (!samples)
        g_test_skip("MIPSMITH_SAMPLES is not set");
    return samples ? g_build_filename(samples, relative, NULL) : NULL;
}

static int by_name(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *test_sample_files(const char *relative)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = test_sample_path(relative);
    if (!folder)
        return paths;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(dir);
    for (const char *name = NULL; (name = g_dir_read_name(dir));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, by_name);
    return paths;
}

static char *scratch;

void test_remove_folders(void)
{
    if (!scratch)
        return;
    g_autofree char *word = test_shell_path(scratch), *line = g_strconcat("rm -rf ", word, NULL);
    test_shell(g_get_tmp_dir(), line, NULL);
}

char *test_folder(void)
{
    if (!scratch) {
        scratch = g_dir_make_tmp("mipsmith-test-XXXXXX", NULL);
        atexit(test_remove_folders);
    }
    char *folder = g_build_filename(scratch, "XXXXXX", NULL);
    g_assert_nonnull(g_mkdtemp(folder));
    return folder;
}

static const MsContext *new_context(const char *choice, int threads)
{
    g_autoptr(GError) error = NULL;
    MsContext context = {ms_devices_new(&(MsDevicesParams){choice, threads}, &error)};
    g_assert_no_error(error);
    return g_memdup2(&context, sizeof context);
}

const MsContext *test_cpu(void)
{
    static const MsContext *cpu;
    if (!cpu)
        cpu = new_context("cpu", 0);
    return cpu;
}

const char *test_opencl_device(void)
{
    const char *device = g_getenv("MIPSMITH_TEST_DEVICE");
    return !device ? "opencl:0" : g_str_equal(device, "none") ? NULL : device;
}

gboolean test_skip_without_opencl(void)
{
    if (!test_opencl_device())
        g_test_skip("MIPSMITH_TEST_DEVICE says that there is no OpenCL");
    return !test_opencl_device();
}

const MsContext *const *test_every_device(void)
{
    static const MsContext *contexts[MS_ISA_COUNT + 3];
    if (contexts[0])
        return contexts;
    int count = 0;
    for (MsIsa isa = 0; isa < MS_ISA_COUNT; isa++) {
        g_setenv("MIPSMITH_ISA", ms_isa_name(isa), TRUE);
        if (ms_isa_available(isa))
            contexts[count++] = new_context("cpu", 1);
    }
    g_unsetenv("MIPSMITH_ISA");
    contexts[count++] = new_context("cpu", 3);
    if (test_opencl_device())
        contexts[count] = new_context(test_opencl_device(), 0);
    return contexts;
}

static MsImage *new_image(const MsFormat *format, int width, int height)
{
    MsImage *image = ms_image_new((MsShape){format, width, height}, NULL);
    g_assert_nonnull(image);
    return image;
}

GRand *test_random(const char *name)
{
    const char *seed = g_getenv("MIPSMITH_TEST_SEED");
    return g_rand_new_with_seed(g_str_hash(name) + (seed ? g_str_hash(seed) : 0));
}

MsImage *test_noise(const char *format, int width, int height, guint32 seed)
{
    MsImage *image = new_image(ms_format_find(format), width, height);
    MsPlane *plane = ms_image_plane(image, 0, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (gsize i = 0; i < ms_plane_size(plane) / 4; i++)
        ((guint32 *)plane->data)[i] = g_rand_int(random);
    return image;
}

static double artwork_at(int x, int y, int channel, GRand *random)
{
    double wave = 0.5 + 0.45 * sin(x * (0.05 + 0.02 * channel) + y * 0.04 + channel);
    int patch = x / 13 * 7 + y / 11 * 3 + 1;
    switch ((x / 13 + 2 * (y / 11) + (channel == 3)) % 5) {
    case 0:
        return channel == 3 ? 1 : fmod(patch * 0.37 * (channel + 1), 1);
    case 1:
        return (x + 2 * y) % 7 < 3 ? wave : 0;
    case 2:
        return wave * g_rand_double_range(random, 0.8, 1);
    case 3:
        return 0.2 * wave + 0.4 + 0.4 * sin(x * 0.9) * cos(y * 0.7);
    default:
        return wave;
    }
}

MsImage *test_artwork(MsSample sample, int width, int height, gboolean with_alpha)
{
    MsImage *image = new_image(ms_format_plain(sample), width, height);
    guint8 *data = ms_image_plane(image, 0, 0)->data;
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (gsize i = 0; i < (gsize)width * height * 4; i++) {
        int channel = (int)(i % 4), x = (int)(i / 4 % width), y = (int)(i / 4 / width);
        double value = channel == 3 && !with_alpha ? 1 : artwork_at(x, y, channel, random);
        if (sample == MS_SAMPLE_U8)
            data[i] = (guint8)lround(value * 255);
        else if (sample == MS_SAMPLE_U16)
            ((guint16 *)data)[i] = (guint16)lround(value * 65535);
        else
            ((float *)data)[i] = (float)(channel == 3 ? value : 16 * value * value * value);
    }
    image->channels = with_alpha ? MS_RGBA : MS_RGB;
    return image;
}

MsImage *test_solid(int width, int height, guint32 rgba)
{
    MsImage *image = new_image(ms_format_plain(MS_SAMPLE_U8), width, height);
    for (int i = 0; i < width * height; i++)
        ((guint32 *)ms_image_plane(image, 0, 0)->data)[i] = GUINT32_TO_BE(rgba);
    return image;
}

static MsImage *finished(MsRun *run, MsImage *image, GError **error)
{
    g_assert_no_error(*error);
    ms_run_keep_image(run, image);
    ms_run_finish(run, error);
    g_assert_no_error(*error);
    return image;
}

MsImage *test_encode(const MsContext *context, MsImage *plain, const char *format, MsQuality quality,
                     const EncodeParams *params)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsRun) run = ms_run_new(context);
    const EncodeParams *given = params ? params : &MS_ENCODE_PARAMS_DEFAULT;
    return finished(run, ms_encode(run, plain, ms_format_find(format), quality, given, &error), &error);
}

MsImage *test_decode(const MsContext *context, MsImage *encoded)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsRun) run = ms_run_new(context);
    return finished(run, ms_decode(run, encoded, &error), &error);
}

double test_sample(const MsImage *plain, int level, int x, int y, int channel)
{
    const guint8 *row = ms_plane_row(ms_image_plane(plain, level, 0), y);
    int index = 4 * x + channel;
    if (plain->shape.format->sample == MS_SAMPLE_U8)
        return row[index];
    if (plain->shape.format->sample == MS_SAMPLE_U16)
        return ((const guint16 *)row)[index];
    return ((const float *)row)[index];
}

typedef struct {
    double squares, count, most;
} Differences;

static Differences differences(const MsImage *a, const MsImage *b, MsChannels channels)
{
    static const double scales[] = {[MS_SAMPLE_U8] = 1, [MS_SAMPLE_U16] = 1 / 257.0, [MS_SAMPLE_F32] = 255};
    g_assert_cmpint(a->shape.width, ==, b->shape.width);
    g_assert_cmpint(a->shape.height, ==, b->shape.height);
    Differences sum = {0};
    for (int y = 0; y < a->shape.height; y++) {
        for (int i = 0; i < 4 * a->shape.width; i++) {
            if (!(channels & 1u << i % 4))
                continue;
            double difference = fabs(test_sample(a, 0, i / 4, y, i % 4) * scales[a->shape.format->sample] -
                                     test_sample(b, 0, i / 4, y, i % 4) * scales[b->shape.format->sample]);
            sum = (Differences){sum.squares + difference * difference, sum.count + 1,
                                MAX(sum.most, difference)};
        }
    }
    return sum;
}

double test_psnr(const MsImage *a, const MsImage *b, MsChannels channels)
{
    Differences sum = differences(a, b, channels);
    return sum.squares > 0 ? 10 * log10(255.0 * 255 * sum.count / sum.squares) : INFINITY;
}

double test_max_difference(const MsImage *a, const MsImage *b, MsChannels channels)
{
    return differences(a, b, channels).most;
}

double test_ssim_at(const MsImage *a, const MsImage *b, int x, int y, int channel)
{
    double total = 0, mean_a = 0, mean_b = 0, aa = 0, bb = 0, ab = 0;
    for (int dy = -5; dy <= 5; dy++) {
        for (int dx = -5; dx <= 5; dx++) {
            double weight = exp(-(dx * dx + dy * dy) / 4.5);
            double p = test_sample(a, 0, x + dx, y + dy, channel),
                   q = test_sample(b, 0, x + dx, y + dy, channel);
            total += weight, mean_a += weight * p, mean_b += weight * q;
            aa += weight * p * p, bb += weight * q * q, ab += weight * p * q;
        }
    }
    mean_a /= total, mean_b /= total;
    double variances = (aa + bb) / total - mean_a * mean_a - mean_b * mean_b,
           covariance = ab / total - mean_a * mean_b;
    return (2 * mean_a * mean_b + 6.5025) * (2 * covariance + 58.5225) /
           ((mean_a * mean_a + mean_b * mean_b + 6.5025) * (variances + 58.5225));
}

void test_assert_same(const MsImage *a, const MsImage *b)
{
    g_assert_cmpstr(a->shape.format->name, ==, b->shape.format->name);
    g_assert_cmpint(a->shape.width, ==, b->shape.width);
    g_assert_cmpint(a->shape.height, ==, b->shape.height);
    g_assert_cmpuint(a->planes->len, ==, b->planes->len);
    for (guint i = 0; i < a->planes->len; i++) {
        const MsPlane *first = a->planes->pdata[i], *second = b->planes->pdata[i];
        gsize size = (gsize)first->width * first->texel_size;
        for (int y = 0; y < first->height; y++)
            if (memcmp(ms_plane_row(first, y), ms_plane_row(second, y), size) != 0)
                g_error("%s images differ in row %d of plane %u", a->shape.format->name, y, i);
    }
}

void test_assert_devices_agree(MsImage *plain, const char *format, MsQuality quality,
                               const EncodeParams *params)
{
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, format, quality, params);
    g_autoptr(MsImage) texels = test_decode(test_cpu(), blocks);
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) encoded = test_encode(*context, plain, format, quality, params);
        test_assert_same(encoded, blocks);
        g_autoptr(MsImage) decoded = test_decode(*context, blocks);
        test_assert_same(decoded, texels);
    }
}

guint test_count_findings(const MsImage *image, MsNoticeKind kind)
{
    guint count = 0;
    for (guint i = 0; i < image->findings->len; i++)
        count += g_array_index(image->findings, MsNotice, i).kind == kind;
    return count;
}

const char *test_finding(const MsImage *image, MsNoticeKind kind)
{
    for (guint i = 0; i < image->findings->len; i++)
        if (g_array_index(image->findings, MsNotice, i).kind == kind)
            return g_array_index(image->findings, MsNotice, i).text;
    return "";
}
