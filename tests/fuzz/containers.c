#include "core/basis/block.h"
#include "core/container/container.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/picture/files.h"

void fuzz_read(GBytes *input)
{
    const MsContainer *container =
        ms_container_recognise(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
    GError *error = NULL;
    MsImage *image = ms_container_read(container ? container : ms_containers[0], input, FALSE, &error);
    fuzz_check_outcome(image, error);
}

static void add_shape(MsShape shape)
{
    g_autoptr(MsImage) image = ms_image_new(shape, NULL);
    for (guint i = 0; i < image->planes->len; i++) {
        MsPlane *plane = image->planes->pdata[i];
        memset(plane->data, (int)i, ms_plane_size(plane));
        /* Runs of equal blocks, some of which come back. */
        for (guint32 n = 0; shape.format->payload == MS_PAYLOAD_ETC1S && n < ms_plane_size(plane) / 4; n++)
            ((guint32 *)plane->data)[n] =
                n % 2 ? n / 40 % 5 * 0x9e3779b1u : ms_etc1s_head((n / 50 + i) * 999);
    }
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        for (int extras = 0; extras < 2; extras++) {
            g_autoptr(GPtrArray) parts =
                ms_container_serialize(*container, image, &(MsContainerOptions){extras, extras}, NULL, NULL);
            if (parts)
                fuzz_add_seed(join_parts(parts));
        }
    }
}

void fuzz_make_seeds(void)
{
    for (const MsFormat *format = ms_formats; format->name; format++) {
        add_shape((MsShape){format, 5, 3});
        add_shape((MsShape){format, 2, 2, .levels = 2, .faces = 6, .layers = 2});
        add_shape((MsShape){format, 4, 2, .levels = 3, .depth = 3});
        if (format->payload == MS_PAYLOAD_ETC1S)
            add_shape((MsShape){format, 70, 30, .layers = 2});
    }
}
