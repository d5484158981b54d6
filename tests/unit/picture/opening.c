/* Paths, streaming and cancelling. */
#include "core/picture/write.h"
#include "tests/unit/picture/files.h"

/* Large enough for a thread. */
#define WIDTH 1024
#define HEIGHT 700

static MsImage *open_image(const char *path, MsTimeline *timeline, GCancellable *cancellable, GError **error)
{
    return ms_image_load(
        path, &(MsReading){.streams = TRUE, .timeline = timeline, .cancellable = cancellable}, error);
}

static void assert_path_fails(const char *path, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(ms_file_is_image(path));
    g_assert_null(open_image(path, NULL, NULL, &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_what_is_no_picture(void)
{
    g_autofree char *folder = test_folder();
    assert_path_fails(folder, "folder");
    g_autofree char *missing = g_build_filename(folder, "missing.png", NULL);
    assert_path_fails(missing, "no such file");
#ifdef G_OS_WIN32
    assert_path_fails("//./pipe/missing.png", "pipe");
#else
    g_assert_cmpint(test_shell(folder, "mkfifo missing.png", NULL), ==, 0);
    assert_path_fails(missing, "pipe");
#endif

    static const char *const texts[] = {"", "P1 was the first plan", "BMW", "v 0.0 1.0 0.0\nv 1.0 0.0 0.0\n",
                                        "GIF89a"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GBytes) text = g_bytes_new_static(texts[i], strlen(texts[i]));
        g_autofree char *path = store_file("text.png", text);
        assert_path_fails(path, i == 0 ? "empty" : "not a known kind");
    }
    assert_refused(LITERAL("some text"), MS_ERROR_UNSUPPORTED, "not a known kind");
}

static void test_sketches(void)
{
    /* Just too large to be kept whole, with rows that tell their number. */
    enum { WIDE = 8200, HIGH = 2050 };
    g_autoptr(GByteArray) rows = g_byte_array_new();
    g_byte_array_append(rows, (const guint8 *)"P5 8200 2050 255\n", 17);
    g_byte_array_set_size(rows, 17 + WIDE * HIGH);
    for (int y = 0; y < HIGH; y++)
        memset(rows->data + 17 + (gsize)y * WIDE, y / 16, WIDE);
    g_autoptr(GBytes) file = g_bytes_new_static(rows->data, rows->len);
    g_autoptr(MsImage) image = ms_image_load_bytes(file, &(MsReading){.sketches = TRUE}, NULL);
    g_assert_true(image->shape.width == WIDE && image->shape.height == HIGH);
    g_assert_null(ms_image_plane(image, 0, 0)->data);
    const MsShape *kept = &image->sketch->shape;
    g_assert_cmpuint(ms_shape_size(kept), <=, MS_LARGEST_UNSKETCHED / 2);
    for (int y = 0; y < kept->height; y++)
        g_assert_cmpfloat(test_sample(image->sketch, 0, WIDE - 1, y, 0), ==, 3 * (y >> 4));

    g_autoptr(GBytes) cut = g_bytes_new_static(rows->data, rows->len - 1);
    g_assert_null(ms_image_load_bytes(cut, &(MsReading){.sketches = TRUE}, NULL));
}

static void test_content_decides(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 5, 5, TRUE);
    g_autoptr(GBytes) tga = write_picture(source, "a.tga");
    g_autofree char *path = store_file("Größe 草 [1].PNG", tga);
    g_assert_true(ms_file_is_image(path));
    g_autoptr(MsImage) image = open_image(path, NULL, NULL, NULL);
    g_assert_cmpstr(image->type, ==, "TGA");
    test_assert_same(image, source);

    g_autoptr(MsImage) texture = read_picture(LITERAL("PKM 10\0\0\0\4\0\4\0\3\0\2\0\0\0\0\0\0\0\0"));
    g_assert_cmpstr(texture->shape.format->name, ==, "etc1");
}

static GBytes *large_file(const char *type)
{
    g_autoptr(MsImage) source =
        test_artwork(strcmp(type, "exr") == 0 ? MS_SAMPLE_F32 : MS_SAMPLE_U8, WIDTH, HEIGHT, FALSE);
    g_autofree char *name = g_strconcat("a.", type, NULL);
    return ms_picture_type_for_path(name) ? write_picture(source, name)
                                          : magick_write(source, "-define webp:method=0", type);
}

static void test_streaming(gconstpointer type)
{
    g_autoptr(GBytes) file = large_file(type);
    g_autofree char *path = store_file("picture", file);
    g_autoptr(MsImage) whole = read_picture(g_bytes_ref(file));
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    g_autoptr(MsImage) image = open_image(path, timeline, NULL, NULL);
    MsPlane *plane = ms_image_plane(image, 0, 0);
    for (int y = 0; y < HEIGHT; y++) {
        g_assert_true(ms_plane_wait(plane, y + 1, NULL, NULL));
        g_assert_cmpmem(ms_plane_row(plane, y), plane->pitch, ms_plane_row(ms_image_plane(whole, 0, 0), y),
                        plane->pitch);
    }
    g_autoptr(GArray) spans = ms_timeline_spans(timeline);
    g_assert_cmpuint(spans->len, ==, 1);
    g_assert_cmpstr(g_array_index(spans, MsSpan, 0).step, ==, "read");
    g_assert_cmpuint(g_array_index(spans, MsSpan, 0).bytes, ==, g_bytes_get_size(file));

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_autoptr(MsImage) cancelled = open_image(path, NULL, cancellable, &error);
    g_assert_false(cancelled && ms_image_wait(cancelled, NULL, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

    /* Dropped at once, while its thread runs: the sanitizers see any leak or late write. */
    ms_image_unref(open_image(path, NULL, NULL, NULL));
}

static void test_last_row_needs_a_sound_end(void)
{
    g_autoptr(GBytes) file = large_file("png");
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) - 1);
    g_autofree char *path = store_file("picture", cut);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) image = open_image(path, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_false(ms_image_wait(image, NULL, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_DAMAGED);
    g_assert_cmpint(ms_plane_rows(ms_image_plane(image, 0, 0)), >, HEIGHT / 2);
    g_assert_cmpint(ms_plane_rows(ms_image_plane(image, 0, 0)), <, HEIGHT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/picture/sketches", test_sketches);
    g_test_add_func("/picture/what-is-no-picture", test_what_is_no_picture);
    g_test_add_func("/picture/content-decides", test_content_decides);
    g_test_add_func("/picture/last-row-needs-a-sound-end", test_last_row_needs_a_sound_end);
    static const char *const types[] = {"png", "ppm", "exr", "tga", "jpeg", "tiff", "psd", "webp"};
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *name = g_strconcat("/picture/streaming/", types[i], NULL);
        g_test_add_data_func(name, types[i], test_streaming);
    }
    return g_test_run();
}
