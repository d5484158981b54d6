#include "tests/unit/container/textures.h"

static void assert_round_trip(const MsContainer *container, const MsImage *image, MsContainerOptions options)
{
    g_autoptr(GByteArray) file = test_serialize(container->name, image, &options);
    g_assert_true(ms_container_recognise(file->data, 16) == container);
    g_autoptr(MsImage) back = test_parse(file);
    test_assert_same(back, image);
    g_assert_cmpmem(&back->shape, sizeof back->shape, &image->shape, sizeof image->shape);
    g_assert_cmpint(back->bottom_up, ==, image->bottom_up);
    g_assert_cmpint(back->premultiplied, ==, image->premultiplied);
    g_assert_cmpstr(back->swizzle, ==, image->swizzle);
    g_assert_cmpstr(back->type, ==, container->label);
    g_assert_cmpstr(test_fact(back, "expected_size"), ==, test_fact(back, "actual_size"));
    test_assert_problem(back, NULL);
}

static void test_every_format(gconstpointer data)
{
    const MsContainer *container = data;
    for (const MsFormat *format = ms_formats; format->name; format++) {
        MsShape shape;
        for (int i = 0; ms_container_holds(container, format) && test_shape(i, format, container, &shape);
             i++) {
            g_autoptr(MsImage) image = test_texture(shape);
            assert_round_trip(container, image, (MsContainerOptions){0});
            image->space = MS_SPACE_SRGB;
            image->bottom_up = container->orientation;
            assert_round_trip(container, image, (MsContainerOptions){.dx10 = TRUE, .zstd = TRUE});
        }
    }
}

static MsImage *small(const char *format)
{
    return test_texture((MsShape){ms_format_find(format), 9, 6});
}

static void test_srgb_tag(void)
{
    static const struct {
        const char *container, *format;
        gboolean dx10, can_say;
    } cases[] = {
        {"dds", "bc1"},
        {"dds", "bc1", TRUE, TRUE},
        {"dds", "bc7", FALSE, TRUE},
        {"dds", "rgba8"},
        {"dds", "rgba8", TRUE, TRUE},
        {"dds", "bc5", TRUE},
        {"dds", "ycocg", TRUE},
        {"ktx", "etc1"},
        {"ktx", "etc2a", FALSE, TRUE},
        {"ktx", "rgba8", FALSE, TRUE},
        {"ktx", "ycocg"},
        {"ktx2", "etc1", FALSE, TRUE},
        {"ktx2", "astc6x5", FALSE, TRUE},
        {"ktx2", "ycocg"},
        {"pkm", "etc2"},
        {"astc", "astc4x4"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) image = small(cases[i].format);
        for (image->space = MS_SPACE_SRGB; image->space <= MS_SPACE_LINEAR; image->space++) {
            g_autoptr(GByteArray) file =
                test_serialize(cases[i].container, image, &(MsContainerOptions){cases[i].dx10});
            g_autoptr(MsImage) back = test_parse(file);
            g_assert_cmpint(back->space, ==, cases[i].can_say ? image->space : MS_SPACE_UNKNOWN);
        }
    }
}

static void test_premultiplied(void)
{
    static const char *const formats[] = {"bc1a", "bc2", "bc3", "bc7", "rgba8", "rgba32f"};
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        for (gsize i = 0; (*container)->mips && i < G_N_ELEMENTS(formats); i++) {
            g_autoptr(MsImage) image = small(formats[i]);
            image->premultiplied = TRUE;
            assert_round_trip(*container, image, (MsContainerOptions){0});
            assert_round_trip(*container, image, (MsContainerOptions){.dx10 = TRUE});
        }
    }
}

static void test_swizzles(void)
{
    g_autoptr(MsImage) image = small("bc3");
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        for (int rxgb = 0; (*container)->mips && rxgb < 2; rxgb++) {
            strcpy(image->swizzle, rxgb ? "agb1" : "ag01");
            assert_round_trip(*container, image, (MsContainerOptions){0});
        }
    }
}

static void test_padded_planes(void)
{
    g_autoptr(MsImage) wide = small("rgba8");
    MsPlane *whole = ms_image_plane(wide, 0, 0);
    g_autoptr(MsPlane) part = ms_plane_new_for_data(5, 6, 4, whole->pitch, whole->data, NULL, NULL);
    g_autoptr(MsImage) image = ms_image_new_for_planes((MsShape){wide->shape.format, 5, 6}, &part);
    for (const MsContainer *const *container = ms_containers; (*container)->mips; container++)
        assert_round_trip(*container, image, (MsContainerOptions){.zstd = TRUE});
}

static void test_blocks_are_shared(void)
{
    g_autoptr(MsImage) image = small("bc7");
    g_autoptr(GPtrArray) parts = ms_container_serialize(ms_containers[0], image, NULL, NULL, NULL);
    g_assert_true(g_bytes_get_data(parts->pdata[parts->len - 1], NULL) == ms_image_plane(image, 0, 0)->data);

    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(test_serialize("dds", image, NULL));
    g_autoptr(MsImage) back = ms_container_read(ms_containers[0], file, FALSE, NULL);
    g_assert_true(ms_image_plane(back, 0, 0)->data == (const guint8 *)g_bytes_get_data(file, NULL) + 148);
}

static void assert_refused(const char *container, const MsImage *image, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_container_serialize(ms_container_find(container), image, NULL, NULL, &error));
    test_assert_says(error, MS_ERROR_REFUSED, words);
}

static void test_refusals(void)
{
    const struct {
        const char *container;
        MsShape shape;
        const char *words;
    } cases[] = {
        {"dds", {ms_format_find("etc1"), 4, 4}, "DDS files cannot hold ETC1; use KTX, KTX2 or PKM"},
        {"dds", {ms_format_find("astc4x4"), 4, 4}, "use KTX, KTX2 or ASTC"},
        {"pkm", {ms_format_find("bc7"), 4, 4}, "use DDS, KTX or KTX2"},
        {"pkm", {ms_format_find("etc2"), 4, 4, 3}, "mip levels; use KTX or KTX2"},
        {"astc", {ms_format_find("astc4x4"), 4, 4, .faces = 6}, "a cubemap; use KTX or KTX2"},
        {"ktx", {ms_format_find("bc7"), 4, 4, .layers = 2, .depth = 2}, "volumes; use KTX2"},
        {"ktx2", {ms_format_find("bc7"), 8, 4, .faces = 6}, "square"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) image = test_texture(cases[i].shape);
        assert_refused(cases[i].container, image, cases[i].words);
    }

    g_autoptr(MsImage) with_black = test_noise("bc1", 64, 64, 1);
    assert_refused("dds", with_black, "holes");

    g_autoptr(MsImage) image = small("bc7");
    strcpy(image->swizzle, "rrr1");
    assert_refused("dds", image, "rrr1");
    image->bottom_up = TRUE;
    assert_refused("dds", image, "turn over");
}

static void test_names(void)
{
    g_assert_cmpstr(ms_container_for_path("a.dds/Wall.KTX2")->name, ==, "ktx2");
    g_assert_null(ms_container_for_path("a.dds/wall"));
    g_assert_null(ms_container_for_path("wall.png"));
    g_assert_null(ms_container_recognise((const guint8 *)"DDS", 3));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        g_autofree char *path = g_strconcat("/round-trip/every-format/", (*container)->name, NULL);
        g_test_add_data_func(path, *container, test_every_format);
    }
    g_test_add_func("/round-trip/srgb-tag", test_srgb_tag);
    g_test_add_func("/round-trip/premultiplied", test_premultiplied);
    g_test_add_func("/round-trip/swizzles", test_swizzles);
    g_test_add_func("/round-trip/padded-planes", test_padded_planes);
    g_test_add_func("/round-trip/blocks-are-shared", test_blocks_are_shared);
    g_test_add_func("/round-trip/refusals", test_refusals);
    g_test_add_func("/round-trip/names", test_names);
    return g_test_run();
}
