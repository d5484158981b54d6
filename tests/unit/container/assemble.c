#include "core/texture/assemble.h"
#include "tests/unit/container/textures.h"

#define SIDE 3

typedef struct {
    MsSource of[6];
} Six;

/* The red of each is its place in the list. */
static Six six_named(const char *names)
{
    Six six;
    g_auto(GStrv) words = g_strsplit(names, " ", 6);
    for (guint32 i = 0; i < 6; i++)
        six.of[i] = (MsSource){test_solid(SIDE, SIDE, i << 24 | 0xFF), g_intern_string(words[i])};
    return six;
}

static void clear_six(Six *six)
{
    for (int i = 0; i < 6; i++)
        ms_image_unref(six->of[i].image);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Six, clear_six)

static void replace(MsSource *piece, MsImage *image)
{
    ms_image_unref(piece->image);
    piece->image = image;
}

static void test_face_order(void)
{
    static const char *const cases[][2] = {
        {"f.png e.png d.png c.png b.png a.png", "012345"},
        {"negx.png negy.png negz.png posx.png posy.png posz.png", "304152"},
        {"box_NX.exr box_NY.exr box_NZ.exr box_PX.exr box_PY.exr box_PZ.exr", "304152"},
        {"sky-neg-x.tga sky-neg-y.tga sky-neg-z.tga sky-pos-x.tga sky-pos-y.tga sky-pos-z.tga", "304152"},
        {"map+x.png map+y.png map+z.png map-x.png map-y.png map-z.png", "031425"},
        {"back.jpg bottom.jpg front.jpg left.jpg right.jpg top.jpg", "435120"},
        {"left.jpg right.jpg up.jpg down.jpg front.jpg back.jpg", "012345"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Six) six = six_named(cases[i][0]);
        g_autoptr(MsImage) cubemap = ms_assemble_cubemap(six.of, 6, NULL);
        g_assert_cmpint(cubemap->shape.faces, ==, 6);
        for (int face = 0; face < 6; face++)
            g_assert_cmpint(ms_image_plane(cubemap, 0, face)->data[0], ==, cases[i][1][face] - '0');
        g_assert_cmpstr(test_fact(cubemap, "+X"), ==, six.of[cases[i][1][0] - '0'].name);
    }
}

static void test_sheets(void)
{
    /* The faces in reading order; 'R' is -Z, upside down. */
    static const struct {
        int columns;
        const char *cells;
    } sheets[] = {{4, ".2..1405.3.."}, {3, ".2.140.3..R."}, {6, "012345"}, {1, "012345"}};
    for (gsize i = 0; i < G_N_ELEMENTS(sheets); i++) {
        int columns = sheets[i].columns, rows = (int)strlen(sheets[i].cells) / columns;
        g_autoptr(MsImage) sheet = test_noise("rgba16", columns * SIDE, rows * SIDE, 1);
        g_autoptr(MsImage) cubemap = ms_assemble_cubemap(&(MsSource){sheet, "sky.png"}, 1, NULL);
        for (int y = 0; y < rows * SIDE; y++) {
            for (int x = 0; x < columns * SIDE; x++) {
                char cell = sheets[i].cells[y / SIDE * columns + x / SIDE];
                if (cell == '.')
                    continue;
                int place = y % SIDE * SIDE + x % SIDE;
                const guint8 *face = ms_image_plane(cubemap, 0, cell == 'R' ? 5 : cell - '0')->data;
                g_assert_cmpmem(face + 8 * (cell == 'R' ? SIDE * SIDE - 1 - place : place), 8,
                                ms_plane_row(ms_image_plane(sheet, 0, 0), y) + 8 * x, 8);
            }
        }
    }
}

static void test_arrays(void)
{
    g_auto(Six) six = six_named("a b c d e f");
    g_autoptr(MsImage) cubemap = ms_assemble_cubemap(six.of, 6, NULL);
    g_autoptr(MsImage) cubemaps = ms_assemble_array((MsSource[]){{cubemap, "a"}, {cubemap, "b"}}, 2, NULL);
    g_assert_cmpint(cubemaps->shape.layers, ==, 2);
    g_assert_true(ms_image_plane(cubemaps, 0, 8) == ms_image_plane(six.of[2].image, 0, 0));

    replace(&six.of[1], test_noise("rgba16", SIDE, SIDE, 2));
    six.of[0].image->channels = six.of[1].image->channels = MS_RED;
    six.of[2].image->channels = MS_RGB;
    six.of[2].image->profile = g_bytes_new("icc", 3);
    g_autoptr(MsImage) array = ms_assemble_array(six.of, 3, NULL);
    g_assert_cmpint(array->shape.layers, ==, 3);
    g_assert_cmpint(array->channels, ==, MS_RGB);
    g_assert_cmpint(((guint16 *)ms_image_plane(array, 0, 2)->data)[0], ==, 2 * 257);
    g_assert_true(!ms_image_profile(array, 0) && ms_image_profile(array, 2) == six.of[2].image->profile);
}

static void assert_refused(const MsSource *pieces, int count, MsError code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_assemble_cubemap(pieces, count, &error));
    test_assert_says(error, code, words);
}

static void test_mismatches(void)
{
    g_auto(Six) six = six_named("a.png b.png c.png d.png e.png f.png");

    assert_refused(six.of, 1, MS_ERROR_REFUSED, "a.png is 3x3, which is no cross");
    replace(&six.of[4], test_artwork(MS_SAMPLE_F32, SIDE, SIDE, FALSE));
    assert_refused(six.of, 6, MS_ERROR_REFUSED, "e.png and a.png is HDR");
    replace(&six.of[3], test_solid(4, 4, 0));
    assert_refused(six.of, 6, MS_ERROR_REFUSED, "d.png is 4x4 but a.png is 3x3");
    replace(&six.of[0], test_solid(4, 3, 0));
    assert_refused(six.of, 6, MS_ERROR_REFUSED, "a.png is 4x3, but a cubemap's faces must be square");
    replace(&six.of[2], test_texture((MsShape){ms_format_find("rgba8"), SIDE, SIDE, .layers = 2}));
    assert_refused(six.of, 6, MS_ERROR_REFUSED, "c.png has several");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assemble/face-order", test_face_order);
    g_test_add_func("/assemble/sheets", test_sheets);
    g_test_add_func("/assemble/arrays", test_arrays);
    g_test_add_func("/assemble/mismatches", test_mismatches);
    return g_test_run();
}
