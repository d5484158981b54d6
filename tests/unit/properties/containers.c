/* Whatever shape a container accepts comes back as it went in. MIPSMITH_TEST_SEED tries other shapes. */
#include "tests/unit/container/textures.h"

#define ROUNDS 300

static int sometimes(GRand *random, int most)
{
    return g_rand_int_range(random, 0, 4) ? 1 : g_rand_int_range(random, 2, most + 1);
}

static MsShape any_shape(GRand *random)
{
    int formats = 0;
    while (ms_formats[formats].name)
        formats++;
    MsShape shape = {&ms_formats[g_rand_int_range(random, 0, formats)]};
    shape.width = g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 7));
    shape.height = g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 6));
    shape.layers = sometimes(random, 4);
    shape.depth = sometimes(random, 9);
    shape.faces = shape.depth == 1 && sometimes(random, 2) > 1 ? 6 : 1;
    if (shape.faces == 6)
        shape.width = shape.height;
    shape.levels =
        g_rand_int_range(random, 1, ms_full_levels(MAX(shape.width, shape.depth), shape.height) + 1);
    return shape;
}

static void test_random_shapes(gconstpointer data)
{
    const MsContainer *container = data;
    g_autoptr(GRand) random = test_random(container->name);
    for (int round = 0; round < ROUNDS;) {
        MsShape shape = any_shape(random);
        if (!ms_container_check(container, &shape, NULL))
            continue;
        round++;
        g_autoptr(MsImage) image = test_texture(shape);
        MsContainerOptions options = {.dx10 = g_rand_boolean(random), .zstd = round % 8 == 0};
        g_autoptr(GByteArray) file = test_serialize(container->name, image, &options);
        g_autoptr(MsImage) back = test_parse(file);
        g_assert_cmpmem(&back->shape, sizeof shape, &image->shape, sizeof shape);
        test_assert_same(back, image);
        g_assert_cmpstr(test_fact(back, "expected_size"), ==, test_fact(back, "actual_size"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        g_autofree char *path = g_strconcat("/properties/random-shapes/", (*container)->name, NULL);
        g_test_add_data_func(path, *container, test_random_shapes);
    }
    return g_test_run();
}
