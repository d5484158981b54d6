/* Our files as an engine loads them: Mesa must show each level, layer and face where we put it. */
#include "tests/conformance/sampler.h"
#include "tests/support/mesa.h"
#include "tests/unit/container/textures.h"

#include <math.h>

/* Mesa has no decoder for HDR ASTC. */
static gboolean mesa_decodes(const MsFormat *format)
{
    return format->family != MS_FAMILY_ASTC || format->sample == MS_SAMPLE_U8;
}

static MsImage *expected_texels(const MsImage *image, int level, int slice)
{
    g_autoptr(MsImage) view = ms_image_view(image, level, slice);
    /* An engine undoes YCoCg in its shader. */
    if (g_str_equal(image->shape.format->name, "ycocg"))
        view->shape.format = ms_format_find("bc3");
    return ms_format_is_compressed(image->shape.format) ? test_mesa_decode(view)
                                                        : test_decode(test_cpu(), view);
}

static void assert_slice(const MsImage *image, int level, int slice, const float *texels)
{
    static const double ranges[] = {[MS_SAMPLE_U8] = 255, [MS_SAMPLE_U16] = 65535, [MS_SAMPLE_F32] = 1};
    const MsFormat *format = image->shape.format;
    gboolean floats = format->sample == MS_SAMPLE_F32;
    g_autoptr(MsImage) expected = expected_texels(image, level, slice);
    int width = expected->shape.width, count = 4 * width * expected->shape.height;
    for (int i = 0; i < count; i++) {
        double got = texels[slice * count + i],
               wanted = test_sample(expected, 0, i / 4 % width, i / 4 / width, i % 4);
        if ((format->flags & MS_FORMAT_SIGNED) && !floats)
            got = (got + 1) / 2;
        if ((format->channels & 1u << i % 4) &&
            fabs(got * ranges[format->sample] - wanted) > (floats                            ? 0
                                                           : ms_format_is_compressed(format) ? 1.01
                                                                                             : 0.01))
            g_error("%s: level %d, slice %d, sample %d is %g, not %g", format->name, level, slice, i,
                    got * ranges[format->sample], wanted);
    }
}

static void assert_loads(const MsContainer *container, const MsImage *image, MsContainerOptions options)
{
    const MsShape *shape = &image->shape;
    g_autoptr(GByteArray) file = test_serialize(container->name, image, &options);
    g_auto(Loaded) loaded = loader_parse(container->name, file);
    MsShape found = {shape->format, loaded.width,          loaded.height,       loaded.levels,
                     loaded.faces,  MAX(loaded.layers, 1), MAX(loaded.depth, 1)};
    g_assert_cmpmem(&found, sizeof found, shape, sizeof *shape);
    g_assert_cmpint(loaded.block_width, ==, shape->format->block_width);
    g_assert_cmpint(loaded.block_height, ==, shape->format->block_height);
    g_autoptr(MsImage) ours = test_parse(file);
    g_assert_cmpint(loaded.srgb, ==, ours->space == MS_SPACE_SRGB);
    if (!mesa_decodes(shape->format))
        return;

    g_autoptr(GPtrArray) levels = sample_through_mesa(&loaded);
    for (int level = 0; level < shape->levels; level++)
        for (int slice = 0; slice < ms_shape_slices(shape, level); slice++)
            assert_slice(image, level, slice, levels->pdata[level]);
}

static void test_container(gconstpointer data)
{
    const MsContainer *container = data;
    for (const MsFormat *format = ms_formats; format->name; format++) {
        MsShape shape;
        /* Basis Universal has to be transcoded first, which tests/checkers/threejs tries. */
        gboolean loads = ms_container_holds(container, format) && format->family != MS_FAMILY_BASIS;
        for (int i = 0; loads && test_shape(i, format, container, &shape); i++) {
            g_autoptr(MsImage) image = test_texture(shape);
            assert_loads(container, image, (MsContainerOptions){0});
            image->space = MS_SPACE_SRGB;
            assert_loads(container, image, (MsContainerOptions){.dx10 = TRUE, .zstd = TRUE});
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        g_autofree char *path = g_strconcat("/mesa-files/", (*container)->name, NULL);
        g_test_add_data_func(path, *container, test_container);
    }
    return g_test_run();
}
