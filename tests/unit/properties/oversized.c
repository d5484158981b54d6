/* A small file of each type, whose header is made to claim a huge picture, is refused cheaply. */
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/unit/container/textures.h"
#include "tests/unit/picture/files.h"

#include <sys/resource.h>
#include <zlib.h>

/* A side whose bytes turn up nowhere else in a black picture's file. */
#define SIDE 548
#define MOST_MEMORY (200 << 20)
#define MOST_SECONDS 5

static const char *const types[] = {"png", "jpg", "tiff", "webp", "psd", "exr", "hdr",  "ppm", "pam",
                                    "pfm", "bmp", "tga",  "y4m",  "dds", "ktx", "ktx2", "pkm", "astc"};

static GBytes *small_file(const char *type)
{
    if (g_str_equal(type, "y4m"))
        return LITERAL("YUV4MPEG2 W" G_STRINGIFY(SIDE) " H" G_STRINGIFY(SIDE) " C444\nFRAME\nyyyy");
    if (g_str_equal(type, "exr")) {
        g_autoptr(MsImage) floats = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), SIDE, SIDE}, NULL);
        memset(ms_image_plane(floats, 0, 0)->data, 0, ms_shape_size(&floats->shape));
        return write_picture(floats, "black.exr");
    }
    g_autoptr(MsImage) black = test_solid(SIDE, SIDE, 0x00000080);
    const MsContainer *container = ms_container_find(type);
    if (!container)
        return magick_write(black, "", type);
    const MsFormat *format = ms_formats;
    while (!ms_container_holds(container, format))
        format++;
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), black, format->name, MS_QUALITY_FAST, NULL);
    return g_byte_array_free_to_bytes(test_serialize(type, blocks, NULL));
}

/* Replaces SIDE wherever it stands: in digits, or in two bytes of either order, also less one. */
static GString *with_side(GBytes *file, int side)
{
    GString *bytes = g_string_new_len(g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
    guint8 *at = (guint8 *)bytes->str;
    for (gsize i = 0; i + 1 < bytes->len; i++) {
        int high = at[i] == SIDE >> 8 ? 0 : 1, less = SIDE - (at[i + high] << 8 | at[i + !high]);
        if (less == 0 || less == 1) {
            at[i + high] = (guint8)((side - less) >> 8);
            at[i++ + !high] = (guint8)(side - less);
        }
    }
    if (g_str_has_prefix(bytes->str, "\x89PNG")) {
        guint32 sum = GUINT32_TO_BE((guint32)crc32(0, at + 12, 17));
        memcpy(at + 29, &sum, sizeof sum);
    }
    g_autofree char *digits = g_strdup_printf("%d", side);
    g_string_replace(bytes, G_STRINGIFY(SIDE), digits, 2);
    return bytes;
}

/* The sanitizers reserve terabytes for themselves, and an emulator's memory would count too. */
static void set_caps(gpointer unused)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS});
    if (CAPS_MEMORY)
        setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_MEMORY, MOST_MEMORY});
}

static void assert_refused_cheaply(GBytes *file, const char *type, int side, const char *words)
{
    g_autofree char *folder = test_folder();
    g_autofree char *name = g_strconcat("huge.", type, NULL);
    g_autoptr(GString) bytes = with_side(file, side);
    test_write(folder, name, bytes->str, (gssize)bytes->len);

    const char *argv[] = {test_cli_path(), "convert", name, "-o", "out.dds", "--threads=2", NULL};
    g_autofree char *said = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(folder, (char **)argv, NULL, 0, set_caps, NULL, NULL, &said, &status, NULL));
    g_test_message("%s", said);
    g_assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    g_assert_true(strstr(said, name) && strstr(said, words));
    g_assert_cmpstr(strchr(said, '\n'), ==, "\n");
    g_assert_cmpint(test_count_entries(folder), ==, 1);
}

static void test_type(gconstpointer type)
{
    g_autoptr(GBytes) file = small_file(type);
    /* Only a WebP's canvas can be so large, and its frame then no longer fits it. */
    assert_refused_cheaply(file, type, MS_MAX_SIDE + 4, g_str_equal(type, "webp") ? "damaged" : "limit");
    /* Within the limits, it is the memory or the data that runs out. The sanitizers have no cap on
     * memory, and take seconds to mark an allocation of this size. */
    if (CAPS_MEMORY)
        assert_refused_cheaply(file, type, MS_MAX_SIDE, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *path = g_strconcat("/oversized/", types[i], NULL);
        g_test_add_data_func(path, types[i], test_type);
    }
    return g_test_run();
}
