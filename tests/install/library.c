/* The shared library, through its public headers. The core only makes inputs and expected answers. */
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>
#include <math.h>
#include <mipsmith-cl.h>

#define SETTINGS(...) (&(MipsmithOptions){(const char *const[]){__VA_ARGS__, NULL}})
#define assert_ok(call) g_assert_cmpstr((call) == MIPSMITH_OK ? "" : mipsmith_error(), ==, "")
#define assert_fails(call, status, words) check_failure(call, MIPSMITH_##status, words)

static MipsmithDevices *cpu;
static const char *folder = ".";

static void check_failure(MipsmithStatus status, MipsmithStatus expected, const char *words)
{
    if (status != expected || !strstr(mipsmith_error(), words))
        g_error("status %d and “%s”, not %d and “%s”", status, mipsmith_error(), expected, words);
}

static MipsmithPicture picture_of(const MsImage *image)
{
    return (MipsmithPicture){ms_image_plane(image, 0, 0)->data, image->shape.width, image->shape.height,
                             .type = (MipsmithTexel)image->shape.format->sample};
}

static GBytes *encode(MipsmithDevices *devices, const MipsmithPicture *picture,
                      const MipsmithOptions *options)
{
    size_t size = 0;
    assert_ok(mipsmith_encoded_size(picture->width, picture->height, options, &size));
    gpointer blocks = g_malloc(size);
    assert_ok(mipsmith_encode(devices, picture, blocks, size, options, NULL));
    return g_bytes_new_take(blocks, size);
}

static void test_converts_as_the_tool_does(void)
{
    MipsmithFigures figures;
    assert_ok(mipsmith_convert_file(cpu, "art.png", "ours.ktx2", SETTINGS("format", "bc3", "flip-y", "true"),
                                    &figures));
    g_autoptr(CliOutcome) tool =
        test_cli(folder, "convert", "art.png", "-o", "tool.ktx2", "-f", "bc3", "--flip-y", "--json", NULL);
    test_assert_same_file(folder, "ours.ktx2", "tool.ktx2");
    g_assert_cmpfloat_with_epsilon(figures.psnr_db,
                                   json_object_get_double_member(cli_outcome_json(tool), "psnr_db"), 1e-3);
    g_assert_cmpstr(figures.format, ==, "bc3");
    g_assert_cmpstr(figures.role, ==, "color");
    g_assert_cmpint(figures.levels, ==, 7);

    assert_ok(mipsmith_convert_file(cpu, "ours.ktx2", "ours.png", SETTINGS("level", "1"), &figures));
    test_cli_ok(folder, "convert", "ours.ktx2", "-o", "tool.png", "--level", "1", NULL);
    test_assert_same_file(folder, "ours.png", "tool.png");
    g_assert_null(figures.format);
    g_assert_cmpint(figures.width, ==, 35);
}

static void test_guards_files(void)
{
    test_write(folder, "master.png", "master", -1);
    assert_fails(mipsmith_convert_file(cpu, "art.png", "master.png", NULL, NULL), REFUSED,
                 "master.png: exists");
    assert_fails(mipsmith_convert_file(cpu, "master.png", "x.dds", NULL, NULL), UNSUPPORTED, "master.png: ");
    assert_ok(mipsmith_convert_file(cpu, "art.png", "master.png", SETTINGS("overwrite", "true"), NULL));
    assert_fails(mipsmith_convert_file(cpu, "art.png", "./art.png", SETTINGS("overwrite", "true"), NULL),
                 REFUSED, "is an input");
    assert_fails(mipsmith_convert_file(cpu, "none.png", "x.dds", NULL, NULL), IO, "none.png: ");
    test_write(folder, "cut.dds", "DDS |", -1);
    assert_fails(mipsmith_compare_files(cpu, "art.png", "cut.dds", NULL, NULL), DAMAGED, "cut.dds: ");
    assert_fails(mipsmith_convert_file(cpu, "art.png", "x.gif", NULL, NULL), USAGE, "must end in");
    assert_fails(mipsmith_convert_file(cpu, "art.png", "x.dds", SETTINGS("colour", "red"), NULL), USAGE,
                 "colour");
    assert_fails(mipsmith_convert_file(cpu, "art.png", "x.dds", SETTINGS("format"), NULL), USAGE, "no value");
    assert_fails(mipsmith_convert_file(NULL, "art.png", "x.dds", NULL, NULL), USAGE, "devices");
    g_assert_false(test_exists(folder, "x.dds"));

    MipsmithDevices *devices = cpu;
    assert_fails(mipsmith_open("no such card", 0, &devices), DEVICE, "no such card");
    g_assert_null(devices);
}

static void test_replaces_only_its_own_textures(void)
{
    assert_ok(mipsmith_convert_file(cpu, "art.png", "own.dds", NULL, NULL));
    assert_ok(mipsmith_convert_file(cpu, "art.png", "own.dds", SETTINGS("format", "bc3"), NULL));

    /* The writer's mark is in the header's eleven spare words. */
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_read(folder, "own.dds"));
    memset(file->data + 32, 0, 44);
    test_write(folder, "theirs.dds", file->data, file->len);
    test_write(folder, "copy.dds", file->data, file->len);
    assert_fails(mipsmith_convert_file(cpu, "art.png", "theirs.dds", NULL, NULL), REFUSED, "“overwrite”");
    test_assert_same_file(folder, "theirs.dds", "copy.dds");
    assert_ok(mipsmith_convert_file(cpu, "art.png", "theirs.dds",
                                    SETTINGS("format", "bc3", "overwrite", "true"), NULL));
    test_assert_same_file(folder, "theirs.dds", "own.dds");
}

static void test_part_is_passed_on(void)
{
    assert_ok(mipsmith_convert_file(cpu, "art.png", "one.exr", NULL, NULL));
    assert_fails(mipsmith_convert_file(cpu, "one.exr", "part.dds", SETTINGS("part", "sheen"), NULL), REFUSED,
                 "sheen");
    assert_fails(mipsmith_compare_files(cpu, "one.exr", "one.exr", SETTINGS("part", "sheen"), NULL), REFUSED,
                 "sheen");

    /* Red is renamed in the list of channels, and so becomes a layer of its own. */
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_read(folder, "one.exr"));
    guint8 *red = file->data;
    while (memcmp(red, "\0R\0", 3) != 0)
        red++;
    red[1] = 'Z';
    test_write(folder, "two.exr", file->data, file->len);
    assert_ok(mipsmith_convert_file(cpu, "two.exr", "z.ktx2",
                                    SETTINGS("part", "z", "role", "data", "format", "r16"), NULL));
    test_cli_ok(folder, "convert", "one.exr", "-o", "r.ktx2", "--role", "data", "-f", "r16", NULL);
    test_assert_same_file(folder, "z.ktx2", "r.ktx2");
}

typedef struct {
    gboolean cancel;
    double fraction;
    int alpha_notices;
} Listener;

static int hear_progress(double fraction, void *data)
{
    Listener *listener = data;
    g_assert_cmpfloat(fraction, >=, listener->fraction);
    listener->fraction = fraction;
    return listener->cancel;
}

static void hear_notice(const char *text, void *data)
{
    ((Listener *)data)->alpha_notices += strstr(text, "alpha") != NULL;
}

static void test_reports_and_cancels(void)
{
    Listener listener = {.cancel = TRUE};
    MipsmithOptions options = {(const char *[]){"format", "bc1", NULL}, hear_progress, hear_notice,
                               &listener};
    assert_fails(mipsmith_convert_file(cpu, "art.png", "heard.dds", &options, NULL), CANCELLED, "ancel");
    g_assert_false(test_exists(folder, "heard.dds"));

    listener = (Listener){0};
    assert_ok(mipsmith_convert_file(cpu, "art.png", "heard.dds", &options, NULL));
    g_assert_cmpfloat(listener.fraction, >, 0.99);
    g_assert_cmpint(listener.alpha_notices, ==, 1);
}

static void test_memory_matches_files(void)
{
    g_autoptr(MsImage) art = test_load(folder, "art.png");
    MipsmithPicture picture = picture_of(art);
    for (const char *const *format =
             (const char *[]){"r8", "r16", "rgb9e5", "bc3", "eac-rg", "bc6h", "astc6x5", "rgba8", NULL};
         *format; format++) {
        const MipsmithOptions *options = SETTINGS("format", *format, "quality", "fast", "max-size", "50");
        assert_ok(mipsmith_convert_file(cpu, "art.png", "same.ktx2", options, NULL));
        g_autoptr(MsImage) file = test_load(folder, "same.ktx2");
        g_autoptr(GBytes) blocks = encode(cpu, &picture, options);
        g_assert_cmpuint(g_bytes_get_size(blocks), ==, ms_shape_size(&file->shape));
        const guint8 *next = g_bytes_get_data(blocks, NULL);
        for (int level = 0; level < file->shape.levels; level++) {
            const MsPlane *plane = ms_image_plane(file, level, 0);
            gsize size = (gsize)plane->width * plane->texel_size;
            for (int y = 0; y < plane->height; y++, next += size)
                g_assert_cmpmem(next, size, ms_plane_row(plane, y), size);
        }

        g_autofree char *name = g_strconcat(*format, file->space == MS_SPACE_SRGB ? "-srgb" : "", NULL);
        g_autoptr(MsImage) expected = test_decode(test_cpu(), file);
        g_autoptr(MsImage) decoded = ms_image_new(expected->shape, NULL);
        MipsmithPicture target = picture_of(decoded);
        assert_ok(
            mipsmith_decode(cpu, name, g_bytes_get_data(blocks, NULL), g_bytes_get_size(blocks), &target));
        g_assert_cmpfloat(test_max_difference(decoded, expected, MS_RGBA), ==, 0);
    }
}

static void test_rows_with_gaps(void)
{
    g_autoptr(MsImage) art = test_load(folder, "art.png");
    MipsmithPicture packed = picture_of(art), spaced = packed;
    gsize row = (gsize)packed.width * 4;
    spaced.pitch = row + 20;
    gsize size = spaced.pitch * (gsize)spaced.height;
    g_autofree guint8 *texels = spaced.texels = memset(g_malloc(size), 0xAB, size);
    assert_ok(mipsmith_decode(cpu, "rgba8", packed.texels, row * (gsize)packed.height, &spaced));
    for (int y = 0; y < spaced.height; y++)
        g_assert_cmpint(texels[(gsize)y * spaced.pitch + row], ==, 0xAB);

    const MipsmithOptions *options = SETTINGS("format", "bc3", "quality", "fast");
    g_autoptr(GBytes) expected = encode(cpu, &packed, options);
    for (const char *const *choice = (const char *[]){"cpu", test_opencl_device(), NULL}; *choice; choice++) {
        MipsmithDevices *devices = NULL;
        assert_ok(mipsmith_open(*choice, 0, &devices));
        g_autoptr(GBytes) blocks = encode(devices, &spaced, options);
        g_assert_true(g_bytes_equal(blocks, expected));
        mipsmith_close(&devices);
    }
}

static void test_guards_memory(void)
{
    guint32 texels[64] = {0}, blocks[8];
    const MipsmithOptions *bc1 = SETTINGS("format", "bc1", "no-mips", "true");
    MipsmithPicture picture = {texels, 8, 8};
    size_t size = 0;
    assert_ok(mipsmith_encode(cpu, &picture, blocks, 32, bc1, NULL));
    assert_fails(mipsmith_encode(cpu, &picture, blocks, 31, bc1, NULL), USAGE, "32 are needed");
    assert_fails(mipsmith_decode(cpu, "bc1", blocks, 31, &picture), USAGE, "32 are needed");
    assert_fails(mipsmith_decode(cpu, "bc4-srgb", blocks, 32, &picture), USAGE, "bc4-srgb");
    assert_fails(mipsmith_encode(cpu, &(MipsmithPicture){(guint32[16]){0x80808080, 0xffffffff}, 4, 4}, blocks,
                                 8, SETTINGS("format", "etc1s", "no-mips", "true"), NULL),
                 REFUSED, "“etc1s-alpha”");
    g_assert_cmpuint(mipsmith_cl_encoded_size(NULL, 4, 4), ==, 0);
    assert_fails(mipsmith_decode(cpu, "bc9", blocks, 32, &picture), USAGE, "bc9");
    assert_fails(mipsmith_decode(cpu, "bc1", (char *)blocks + 1, 32, &picture), USAGE, "aligned");
    assert_fails(mipsmith_encode(cpu, &picture, blocks, 32, NULL, NULL), USAGE, "format");
    assert_fails(mipsmith_encode(cpu, &(MipsmithPicture){texels, 8, 8, 28}, blocks, 32, bc1, NULL), USAGE,
                 "pitch");
    assert_fails(mipsmith_encode(cpu, &(MipsmithPicture){NULL, 8, 8}, blocks, 32, bc1, NULL), USAGE,
                 "texels");
    assert_fails(mipsmith_encode(cpu, &(MipsmithPicture){texels, 8, 8, 0, 3}, blocks, 32, bc1, NULL), USAGE,
                 "type");
    assert_fails(mipsmith_encoded_size(-1, 8, bc1, &size), USAGE, "-1x8");
    assert_fails(mipsmith_encoded_size(G_MAXINT, G_MAXINT, bc1, &size), TOO_LARGE, "");
}

static void keep_notice(const char *text, void *all)
{
    g_string_append(all, text);
}

static void test_compares(void)
{
    g_autoptr(MsImage) first = test_solid(16, 16, 0x808080FF);
    g_autoptr(MsImage) second = test_solid(16, 16, 0x858585FF);
    test_save(first, folder, "first.png");
    test_save(second, folder, "second.png");
    MipsmithPicture a = picture_of(first), b = picture_of(second);
    MipsmithFigures figures[2];
    assert_ok(mipsmith_compare(cpu, &a, &b, NULL, &figures[0]));
    assert_ok(mipsmith_compare_files(cpu, "first.png", "second.png", NULL, &figures[1]));
    for (int i = 0; i < 2; i++) {
        g_assert_cmpfloat_with_epsilon(figures[i].psnr_db, 20 * log10(255 / 5.0), 1e-6);
        g_assert_cmpfloat_with_epsilon(figures[i].max_error, 5, 1e-6);
        g_assert_true(figures[i].ssim > 0.99 && figures[i].ssim < 1);
    }
    assert_fails(mipsmith_compare_files(cpu, "first.png", "art.png", NULL, NULL), REFUSED, "sizes differ");

    g_autoptr(GString) notices = g_string_new(NULL);
    b.width = b.height = 8;
    assert_ok(
        mipsmith_compare(cpu, &a, &b, &(MipsmithOptions){.notice = keep_notice, .user_data = notices}, NULL));
    g_assert_nonnull(strstr(notices->str, "8x8 was enlarged"));
}

static gpointer encode_and_fail(gpointer picture)
{
    g_assert_cmpstr(mipsmith_error(), ==, "");
    assert_fails(mipsmith_encoded_size(4, 4, NULL, NULL), USAGE, "size");
    return encode(cpu, picture, SETTINGS("format", "bc7"));
}

static void test_threads_share_devices(void)
{
    g_autoptr(MsImage) art = test_load(folder, "art.png");
    MipsmithPicture picture = picture_of(art);
    assert_fails(mipsmith_encoded_size(0, 0, NULL, &(size_t){0}), USAGE, "0x0");
    GThread *threads[4];
    for (int i = 0; i < 4; i++)
        threads[i] = g_thread_new("caller", encode_and_fail, &picture);
    g_autoptr(GBytes) expected = encode(cpu, &picture, SETTINGS("format", "bc7"));
    for (int i = 0; i < 4; i++) {
        g_autoptr(GBytes) blocks = g_thread_join(threads[i]);
        g_assert_true(g_bytes_equal(blocks, expected));
    }
    g_assert_nonnull(strstr(mipsmith_error(), "0x0"));
}

static void test_opencl_buffers(void)
{
    if (test_skip_without_opencl())
        return;
    g_autoptr(GArray) list = ms_device_list();
    g_assert_cmpuint(list->len, >, 0);
    cl_device_id device = g_array_index(list, MsDeviceInfo, 0).handle;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    MipsmithClEncoder *encoder = NULL;
    assert_fails(mipsmith_cl_open(queue, "astc4x4", "fast", &encoder), USAGE, "astc4x4");
    assert_ok(mipsmith_cl_open(queue, "bc1", "fast", &encoder));

    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 36, 20, FALSE);
    MipsmithPicture picture = picture_of(art);
    g_autoptr(GBytes) expected = encode(
        cpu, &picture, SETTINGS("format", "bc1", "quality", "fast", "no-mips", "true", "flip-y", "true"));
    gsize size = mipsmith_cl_encoded_size(encoder, 36, 20);
    cl_mem texels = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 36 * 20 * 4, picture.texels, NULL);
    cl_mem blocks = clCreateBuffer(context, 0, size, NULL, NULL);
    cl_event done = NULL;
    assert_ok(mipsmith_cl_encode(encoder, &(MipsmithClFrame){texels, "rgba", 36, 20, .bottom_up = 1}, blocks,
                                 0, NULL, &done));
    g_autofree guint8 *bytes = g_malloc(size);
    g_assert_cmpint(clEnqueueReadBuffer(queue, blocks, CL_TRUE, 0, size, bytes, 1, &done, NULL), ==,
                    CL_SUCCESS);
    g_assert_cmpmem(bytes, size, g_bytes_get_data(expected, NULL), g_bytes_get_size(expected));

    mipsmith_cl_close(&encoder);
    clReleaseEvent(done);
    clReleaseMemObject(blocks);
    clReleaseMemObject(texels);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *work = test_folder();
    g_assert_cmpint(g_chdir(work), ==, 0);
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 70, 45, TRUE);
    test_save(art, folder, "art.png");
    assert_ok(mipsmith_open("cpu", 2, &cpu));

    g_test_add_func("/library/converts-as-the-tool-does", test_converts_as_the_tool_does);
    g_test_add_func("/library/guards-files", test_guards_files);
    g_test_add_func("/library/replaces-only-its-own-textures", test_replaces_only_its_own_textures);
    g_test_add_func("/library/part-is-passed-on", test_part_is_passed_on);
    g_test_add_func("/library/reports-and-cancels", test_reports_and_cancels);
    g_test_add_func("/library/memory-matches-files", test_memory_matches_files);
    g_test_add_func("/library/rows-with-gaps", test_rows_with_gaps);
    g_test_add_func("/library/guards-memory", test_guards_memory);
    g_test_add_func("/library/compares", test_compares);
    g_test_add_func("/library/threads-share-devices", test_threads_share_devices);
    g_test_add_func("/library/opencl-buffers", test_opencl_buffers);
    int status = g_test_run();
    mipsmith_close(&cpu);
    return status;
}
