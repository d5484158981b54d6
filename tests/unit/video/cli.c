#include "core/picture/read.h"
#include "tests/unit/video/common.h"

#define FRAMES 5

/* Runs a line of shell in the folder, where $cli is the tool. Gives what it printed on both streams. */
static char *run(const char *folder, const char *line, int expected_status)
{
    char *output = NULL;
    int status = test_shell(folder, line, &output);
    g_test_message("%s: %s", line, output);
    g_assert_cmpint(status, ==, expected_status);
    return output;
}

static void assert_prints(const char *folder, const char *line, int status, const char *words)
{
    g_autofree char *output = run(folder, line, status);
    g_assert_nonnull(strstr(output, words));
}

static void write_clip(const char *folder, const char *name, const char *layout, const char *header)
{
    MsFrameSpec spec = spec_of(layout, 30, 18);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)header, (guint)strlen(header));
    for (guint32 seed = 0; seed < FRAMES; seed++) {
        g_autoptr(MsImage) noise = test_noise("rgba8", spec.width, spec.height, seed);
        g_byte_array_append(bytes, (const guint8 *)"FRAME\n", *header ? 6 : 0);
        append_frame(bytes, &spec, noise);
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents(path, (const char *)bytes->data, bytes->len, NULL));
}

static char *folder_of_clips(void)
{
    char *folder = test_folder();
    write_clip(folder, "clip", "yuv422p", "YUV4MPEG2 W30 H18 F25:1 C422\n");
    write_clip(folder, "clip.uyvy", "uyvy", "");
    write_clip(folder, "clip.rgb", "rgb", "");
    return folder;
}

static MsImage *read_image(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return ms_image_read(path, NULL, NULL, NULL);
}

static void test_files_and_pipes(void)
{
    g_autofree char *folder = folder_of_clips();
    assert_prints(folder, "\"$cli\" convert clip -f bc1 -q fast -o '%s%04d.dds'", 0, "5 frames");
    g_free(run(folder,
               "cat clip.uyvy | \"$cli\" convert - --raw UYVY --size 30x18 -f bc1 -q fast -o - >blocks", 0));
    g_autofree char *path = g_build_filename(folder, "blocks", NULL);
    g_autoptr(GMappedFile) blocks = g_mapped_file_new(path, FALSE, NULL);
    const gsize size = (gsize)8 * 5 * 8;
    g_assert_cmpuint(g_mapped_file_get_length(blocks), ==, FRAMES * size);
    for (gsize i = 0; i < FRAMES; i++) {
        g_autofree char *name = g_strdup_printf("%%s%04zu.dds", i + 1);
        g_autoptr(MsImage) texture = read_image(folder, name);
        g_assert_cmpint(texture->shape.levels, ==, 5);
        g_assert_cmpmem(ms_image_plane(texture, 0, 0)->data, size,
                        g_mapped_file_get_contents(blocks) + i * size, size);
    }
}

static void test_one_frame(void)
{
    g_autofree char *folder = folder_of_clips();
    const char *line = "head -c 1620 clip.rgb | \"$cli\" convert - --raw rgb --size 30x18 -o one.png --json";
    assert_prints(folder, line, 0, "\"frames\" : 1");
    g_autoptr(MsImage) picture = read_image(folder, "one.png");
    g_autoptr(MsImage) noise = test_noise("rgba8", 30, 18, 0);
    g_assert_cmpfloat(test_max_difference(picture, noise, MS_RGB), ==, 0);
    assert_prints(folder, line, 1, "--overwrite");
    assert_prints(folder, "\"$cli\" convert clip -o one.dds", 1, "frame%04d.dds");
    g_assert_null(read_image(folder, "one.dds"));
}

static void test_errors(void)
{
    g_autofree char *folder = folder_of_clips();
    assert_prints(folder, "\"$cli\" convert clip.rgb --raw rgb --size 30x19 -o f%d.ktx", 1, "frame 5 ends");
    g_autoptr(MsImage) whole = read_image(folder, "f4.ktx");
    g_assert_nonnull(whole);
    g_assert_null(read_image(folder, "f5.ktx"));
    assert_prints(folder, "\"$cli\" convert clip.rgb --raw rgb -o f%d.dds", 2, "--size");
    assert_prints(folder, "\"$cli\" convert clip.rgb --raw bgr --size 4x4 -o f%d.dds", 2, "uyvy");
    assert_prints(folder, "\"$cli\" convert clip.rgb --raw rgb --size 30 -o f%d.dds", 2, "1920x1080");
    assert_prints(folder, "\"$cli\" convert clip --matrix bt2020 -o f%d.dds", 2, "bt601");
    assert_prints(folder, "\"$cli\" convert clip -o -", 2, "-f");
    assert_prints(folder, "\"$cli\" convert clip --container ktx -o f%d.dds", 2, "name says dds");
    assert_prints(folder, "\"$cli\" convert - -o f%d.dds <clip.rgb", 1, "standard input: has no Y4M header");
    assert_prints(folder, "\"$cli\" convert clip -f bc1 -o - >/dev/full", 1, "standard output");
}

static void test_bench(void)
{
    g_autofree char *folder = test_folder();
    assert_prints(folder, "\"$cli\" bench --raw uyvy --size 63x30 -f bc1 -q fast --device cpu --json", 0,
                  "\"mpix_per_s\" : ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/files-and-pipes", test_files_and_pipes);
    g_test_add_func("/cli/one-frame", test_one_frame);
    g_test_add_func("/cli/errors", test_errors);
    g_test_add_func("/cli/bench", test_bench);
    return g_test_run();
}
