/* Whole jobs on real textures give one result on every instruction set, thread count and OpenCL
 * device. The middles of two pictures are tried; "-m slow" tries the whole corpus. */
#include "core/device/cpu.h"
#include "core/picture/read.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

static GPtrArray *devices, *paths, *images;

static void add_devices(const char *choice, int threads)
{
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(devices, ms_devices_new(&(MsDevicesParams){choice, threads}, &error));
    g_assert_no_error(error);
}

static void start_devices(void)
{
    devices = g_ptr_array_new();
    add_devices("cpu", 7);
    for (MsIsa isa = 0; isa < MS_ISA_COUNT; isa++) {
        g_setenv("MIPSMITH_ISA", ms_isa_name(isa), TRUE);
        if (ms_isa_available(isa))
            add_devices("cpu", 0);
    }
    g_unsetenv("MIPSMITH_ISA");
    g_autoptr(GArray) list = ms_device_list();
    const char *only = g_getenv("MIPSMITH_TEST_DEVICE");
    for (guint i = 0; i < (only ? 1 : list->len); i++)
        add_devices(only ? only : g_array_index(list, MsDeviceInfo, i).id, 0);
}

static MsImage *middle_of(const MsImage *whole)
{
    MsImage *middle = test_solid(109, 70, 0);
    const MsShape *shape = &middle->shape;
    int left = (whole->shape.width - shape->width) / 2, top = (whole->shape.height - shape->height) / 2;
    for (int y = 0; y < shape->height; y++)
        memcpy(ms_plane_row(ms_image_plane(middle, 0, 0), y),
               ms_plane_row(ms_image_plane(whole, 0, 0), top + y) + 4 * left, 4 * (gsize)shape->width);
    return middle;
}

static void read_corpus(void)
{
    const char *folders[] = {"corpus/alpha", "corpus/color", "corpus/hdr",
                             "corpus/kodak", "corpus/mask",  "corpus/normal"};
    paths = g_ptr_array_new();
    images = g_ptr_array_new();
    for (gsize f = 0; f < G_N_ELEMENTS(folders); f++) {
        g_autoptr(GPtrArray) files = test_sample_files(folders[f]);
        for (guint i = 0; i < files->len; i++) {
            const char *path = files->pdata[i];
            if (!g_test_slow() && !strstr(path, "ui_buttons") && !strstr(path, "pixelart_street"))
                continue;
            g_ptr_array_add(paths, g_strdup(path));
            g_autoptr(MsImage) whole = ms_image_read(path, NULL, NULL, NULL);
            g_ptr_array_add(images, g_test_slow() ? ms_image_ref(whole) : middle_of(whole));
        }
    }
}

static void test_recipe(gconstpointer recipe)
{
    g_autofree char *samples = test_sample_path("corpus");
    if (!samples)
        return;
    if (!devices) {
        start_devices();
        read_corpus();
    }
    for (guint i = 0; i < images->len; i++) {
        MsSource source = {images->pdata[i], paths->pdata[i]};
        g_autoptr(Made) first = NULL;
        for (guint d = 0; d < devices->len; d++) {
            g_autoptr(GError) error = NULL;
            g_autoptr(Made) result =
                test_round_trip(&(MsContext){devices->pdata[d]}, source, *(const MsRecipe *)recipe, &error);
            g_assert_no_error(error);
            if (!first) {
                first = g_steal_pointer(&result);
                continue;
            }
            test_assert_same(result->encoded, first->encoded);
            test_assert_same(result->decoded, first->decoded);
            g_assert_cmpfloat(result->metrics.psnr, ==, first->metrics.psnr);
        }
    }
    g_test_message("%u pictures on %u devices", images->len, devices->len);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsFormat *format = ms_formats; format->name; format++) {
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT && !(format->flags & MS_FORMAT_ON_HOST) &&
                                    format->codec.kernels.decode;
             quality++) {
            MsRecipe recipe = MS_RECIPE_DEFAULT;
            recipe.encode.format = format;
            recipe.encode.quality = quality;
            g_autofree char *path = g_strdup_printf("/%s/%s", ms_quality_name(quality), format->name);
            if (!(format->flags & MS_FORMAT_READ_ONLY))
                g_test_add_data_func_full(path, g_memdup2(&recipe, sizeof recipe), test_recipe, g_free);
        }
    }
    return g_test_run();
}
