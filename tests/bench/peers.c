#include "tests/bench/peers.h"

#include "core/base/system.h"

#include <dlfcn.h>

static void load_library(GArray *peers, const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const MsPeer *(*list)(void) = library ? dlsym(library, "mipsmith_peers") : NULL;
    if (!list) {
        g_printerr("%s\n", dlerror());
        return;
    }
    for (const MsPeer *peer = list(); peer->name; peer++)
        g_array_append_vals(peers, &(LoadedPeer){peer, dlsym(library, "mipsmith_peer_prepare")}, 1);
}

GArray *peers_load(char **folders)
{
    GArray *peers = g_array_new(FALSE, FALSE, sizeof(LoadedPeer));
    for (; folders && *folders; folders++) {
        g_autoptr(GDir) dir = g_dir_open(*folders, 0, NULL);
        for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
            g_autofree char *path = g_build_filename(*folders, name, NULL);
            if (g_str_has_suffix(name, ".so"))
                load_library(peers, path);
        }
    }
    return peers;
}

static guint16 half_of(float value)
{
    int exponent = 0;
    value = value > 0 ? MIN(value, 65504) : 0;
    frexpf(MAX(value, 0x1p-14f), &exponent);
    return (guint16)(((exponent + 13) << 10) + lrintf(ldexpf(value, 11 - exponent)));
}

/* The picture as peers take it: padded to whole blocks, in bytes or in half floats. */
static MsPlane *peer_input(const MsImage *plain, const MsImage *encoded, gboolean hdr)
{
    const MsFormat *format = encoded->shape.format;
    const MsPlane *blocks = ms_image_plane(encoded, 0, 0);
    const MsPlane *from = ms_image_plane(plain, 0, 0);
    MsPlane *input =
        ms_plane_new(format->block_width * blocks->width, format->block_height * blocks->height, hdr ? 8 : 4);
    for (int y = 0; y < input->height; y++) {
        const guint8 *row = ms_plane_row(from, MIN(y, from->height - 1));
        for (int i = 0; i < 4 * input->width; i++) {
            int source = 4 * MIN(i / 4, from->width - 1) + i % 4;
            if (hdr)
                ((guint16 *)ms_plane_row(input, y))[i] = half_of(((const float *)row)[source]);
            else
                ms_plane_row(input, y)[i] = row[source];
        }
    }
    return input;
}

MsBenchResult peer_bench(const LoadedPeer *loaded, const GPtrArray *images, MsDevices *cpu)
{
    const MsFormat *format = ms_format_find(loaded->peer->format);
    gboolean hdr = format->sample == MS_SAMPLE_F32;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    double texels = 0;
    for (guint i = 0; i < images->len; i++) {
        g_autoptr(MsRun) run = ms_run_new(&(MsContext){cpu});
        g_autoptr(MsImage) plain =
            ms_convert_samples(run, images->pdata[i], hdr ? MS_SAMPLE_F32 : MS_SAMPLE_U8, NULL);
        ms_run_finish(run, NULL);
        MsImage *output = ms_image_new((MsShape){format, plain->shape.width, plain->shape.height}, NULL);
        output->space = plain->space;
        MsPlane *input = peer_input(plain, output, hdr);
        if (loaded->prepare)
            loaded->prepare(loaded->peer, input->data, input->width, input->height);
        g_ptr_array_add(inputs, input);
        g_ptr_array_add(outputs, output);
        texels += (double)plain->shape.width * plain->shape.height;
    }

    double spent = 0, best = INFINITY;
    for (int round = 0; ms_bench_goes_on(round, spent); round++) {
        double start = ms_thread_seconds();
        for (guint i = 0; i < inputs->len; i++) {
            const MsPlane *input = inputs->pdata[i];
            loaded->peer->encode(input->data, input->width, input->height,
                                 ms_image_plane(outputs->pdata[i], 0, 0)->data);
        }
        double seconds = ms_thread_seconds() - start;
        spent += seconds;
        best = MIN(best, seconds);
    }
    MsBenchResult result = {.mpix_per_s = texels / best / 1e6};
    for (guint i = 0; i < images->len; i++)
        ms_bench_score(cpu, images->pdata[i], outputs->pdata[i], images->len, &result, NULL);
    return result;
}
