/* That the target gltf writes what KHR_texture_basisu allows, judged by the file's bytes. */
#include "core/container/bytes.h"
#include "tests/cli/batch_common.h"

enum { WIDTH = 20, HEIGHT = 24, LEVELS = 40, SCHEME = 44, DESCRIPTOR = 48 };
enum { ETC1S = 163, UASTC = 166 };

static void save_gradient(const char *folder, const char *name, int width, int height, gboolean normals)
{
    g_autoptr(MsImage) image = test_solid(width, height, 0x808080ff);
    for (int y = 0; y < height; y++) {
        guint8 *texel = ms_plane_row(ms_image_plane(image, 0, 0), y);
        for (int x = 0; x < width; x++, texel += 4) {
            int light = (x * 5 + y * 3) % 32;
            memcpy(texel,
                   normals ? (guint8[]){112 + light, 128 + y % 8, 0}
                           : (guint8[]){132 + light, 99 + light, 66 + light},
                   3);
        }
    }
    test_save(image, folder, name);
}

static char *new_sources(void)
{
    char *folder = test_folder();
    g_autoptr(MsImage) noise = test_noise("rgba8", 32, 32, 1);
    test_save(noise, folder, "confetti_albedo.png");
    save_gradient(folder, "clay_albedo.png", 32, 32, FALSE);
    save_gradient(folder, "clay_orm.png", 32, 32, FALSE);
    save_gradient(folder, "odd_albedo.png", 21, 14, FALSE);
    save_gradient(folder, "clay_normal.png", 32, 32, TRUE);
    test_write(folder, "clay_roughness.pgm", "P2 4 4 255 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 99\n", -1);
    return folder;
}

/* Gives the colour model. */
static int check_file(const char *folder, const char *name, gboolean colour)
{
    g_autoptr(GBytes) file = test_read(folder, name);
    const guint8 *data = g_bytes_get_data(file, NULL), *descriptor = data + ms_le32(data + DESCRIPTOR);
    g_autoptr(MsImage) image = test_load(folder, name);
    g_assert_cmpint((ms_le32(data + WIDTH) | ms_le32(data + HEIGHT)) % 4, ==, 0);
    g_assert_cmpint(ms_le32(data + LEVELS), ==, ms_full_levels(image->shape.width, image->shape.height));
    g_assert_cmpint(ms_le32(data + SCHEME), ==, descriptor[12] == ETC1S ? 1 : 2);
    g_assert_cmphex(ms_le32(descriptor + 12) >> 8, ==, colour ? 0x0201 : 0x0100);
    g_assert_false(image->swizzle[0] || image->bottom_up);
    return descriptor[12];
}

static void test_formats(void)
{
    static const struct {
        const char *words;
        gboolean colour;
        int model;
    } cases[] = {
        {"clay_albedo.png", TRUE, ETC1S},         {"clay_albedo.png -f uastc", TRUE, UASTC},
        {"confetti_albedo.png", TRUE, UASTC},     {"confetti_albedo.png -f etc1s --premultiply", TRUE, ETC1S},
        {"clay_orm.png", FALSE, UASTC},           {"clay_roughness.pgm", FALSE, UASTC},
        {"odd_albedo.png -f uastc", TRUE, UASTC}, {"clay_albedo.png -f uastc --max-size 22", TRUE, UASTC},
        {"clay_normal.png", FALSE, UASTC},
    };
    g_autofree char *folder = new_sources();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strconcat(cases[i].words, " -t gltf -q fast -o x.ktx2", NULL);
        g_test_message("%s", words);
        g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 0);
        g_assert_cmpint(check_file(folder, "x.ktx2", cases[i].colour), ==, cases[i].model);
        g_assert_cmpint(strstr(outcome->out, "resized") != NULL, ==,
                        strstr(words, "odd") || strstr(words, "size"));
    }
    /* glTF's shaders read Z, which the source lacks. */
    g_autoptr(MsImage) normals = test_load(folder, "x.ktx2"), decoded = test_decode(test_cpu(), normals);
    g_assert_cmpfloat(test_sample(decoded, 0, 9, 9, 2), >, 248);
}

static void set_key(const char *folder, const char *name, const char *from, const char *to)
{
    g_autoptr(GBytes) file = test_read(folder, name);
    g_autofree char *data = g_memdup2(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    gsize place = 0;
    while (memcmp(data + place, from, strlen(from) + 1) != 0)
        place++;
    memcpy(data + place, to, strlen(to) + 1);
    test_write(folder, name, data, (gssize)g_bytes_get_size(file));
}

/* Blocks are copied unless they rely on a mark that glTF has no place for. */
static void test_copies(void)
{
    static const char *const makings[] = {"", "--premultiply", ""};
    g_autofree char *folder = new_sources();
    for (gsize i = 0; i < G_N_ELEMENTS(makings); i++) {
        g_autofree char *words =
            g_strconcat("confetti_albedo.png -f uastc -q fast -o made.ktx2 ", makings[i], NULL);
        cli_outcome_free(convert_batch(folder, g_strchomp(words), 0));
        if (i == 2)
            set_key(folder, "made.ktx2", "rd", "ru");
        cli_outcome_free(convert_batch(folder, "made.ktx2 -t gltf -q fast -o x.ktx2", 0));
        g_assert_cmpint(check_file(folder, "x.ktx2", TRUE), ==, UASTC);
        g_autoptr(MsImage) before = test_load(folder, "made.ktx2"), after = test_load(folder, "x.ktx2");
        g_assert_cmpint(memcmp(ms_image_plane(before, 0, 0)->data, ms_image_plane(after, 0, 0)->data, 1024) ==
                            0,
                        ==, i == 0);
    }
}

static void test_refusals(void)
{
    g_autofree char *folder = new_sources();
    test_cli_ok(folder, "convert", "--array", "clay_orm.png", "clay_orm.png", "-o", "two.ktx2", "-f", "rgba8",
                "--device=cpu", NULL);
    const char *cases[][2] = {
        {"clay_albedo.png -t gltf -f bc7", "does not load BC7"},
        {"clay_albedo.png -t gltf --container dds", "does not load DDS"},
        {"two.ktx2 -t gltf", "does not load an array"},
        {"clay_albedo.png -t bevy -f etc1s", "does not load ETC1S"},
        {"odd_albedo.png -t threejs -f uastc", "not a multiple"},
        {"clay_albedo.png -t desktop -f uastc", "does not load UASTC"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strconcat(cases[i][0], " -o out/", NULL);
        g_autoptr(CliOutcome) outcome = convert_batch(folder, words, 1);
        g_test_message("%s: %s", words, outcome->err);
        g_assert_nonnull(strstr(outcome->err, cases[i][1]));
    }
    g_assert_cmpint(count_files(folder, "out"), ==, 0);
    g_assert_cmpint(
        convert_and_count(folder, "two.ktx2 -t threejs,bevy -f uastc -q fast -o out/", 0, "written"), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gltf/formats", test_formats);
    g_test_add_func("/gltf/copies", test_copies);
    g_test_add_func("/gltf/refusals", test_refusals);
    return g_test_run();
}
