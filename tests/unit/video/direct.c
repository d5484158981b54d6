#include "core/api/mipsmith-cl.h"
#include "tests/support/made.h"
#include "tests/unit/video/common.h"

#define FRAMES 4

/* A context and a queue of the test's own, as a caller would have. */
typedef struct {
    cl_context context;
    cl_command_queue queue;
} Caller;

static void open_caller(Caller *caller, gconstpointer out_of_order)
{
    const MsContext *const *last = test_every_device();
    while (last[1])
        last++;
    g_autoptr(MsGpu) gpu = ms_devices_claim_gpu((*last)->devices);
    caller->context = clCreateContext(NULL, 1, &gpu->info.handle, NULL, NULL, NULL);
    caller->queue = clCreateCommandQueue(caller->context, gpu->info.handle,
                                         out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, NULL);
    g_assert_nonnull(caller->queue);
}

static void close_caller(Caller *caller, gconstpointer unused)
{
    clReleaseCommandQueue(caller->queue);
    clReleaseContext(caller->context);
}

static MipsmithClEncoder *open_encoder(const Caller *caller, const char *format)
{
    MipsmithClEncoder *encoder = NULL;
    g_assert_cmpint(mipsmith_cl_open(caller->queue, format, "fast", &encoder), ==, MIPSMITH_OK);
    return encoder;
}

static cl_mem new_buffer(const Caller *caller, gpointer data, gsize size)
{
    return clCreateBuffer(caller->context, data ? CL_MEM_COPY_HOST_PTR : 0, size, data, NULL);
}

/* What a file of the frame gets from the whole job. */
static MsImage *blocks_of_file(const GByteArray *bytes, const MsFrameSpec *spec, const char *format)
{
    g_autoptr(MsFrameReader) source = open_bytes(bytes, spec, NULL);
    g_autoptr(MsImage) picture = next_image(source, NULL, test_cpu(), NULL);
    MsRecipe recipe = {{.no_mips = TRUE, .alpha_cutoff = 0.5}, {ms_format_find(format)}};
    g_assert_true(ms_frame_settle(spec, &recipe, NULL));
    g_autoptr(Made) result = test_convert(test_cpu(), (MsSource){picture}, recipe, NULL);
    return ms_image_ref(result->encoded);
}

static void assert_buffer_holds(const Caller *caller, cl_mem buffer, cl_event after, const MsImage *blocks)
{
    const MsPlane *plane = ms_image_plane(blocks, 0, 0);
    gsize size = ms_plane_size(plane);
    g_autofree guint8 *bytes = g_malloc(size);
    g_assert_cmpint(clEnqueueReadBuffer(caller->queue, buffer, CL_TRUE, 0, size, bytes, 1, &after, NULL), ==,
                    0);
    g_assert_cmpmem(bytes, size, plane->data, size);
}

/* Everything is enqueued behind a gate, so a call that waited would never return. */
static void check_frames(const Caller *caller, MipsmithClEncoder *encoder, const char *format,
                         const char *layout)
{
    cl_event gate = clCreateUserEvent(caller->context, NULL), done[FRAMES];
    cl_mem outputs[FRAMES];
    MsImage *expected[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        MsFrameSpec spec = {ms_frame_layout_find(layout, NULL), i < 3 ? 72 : 136, 21, i & 1, i >> 1, i == 2};
        g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, spec.width + i, spec.height, i > 0);
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        append_frame(bytes, &spec, art);
        expected[i] = blocks_of_file(bytes, &spec, format);
        MipsmithClFrame frame = {new_buffer(caller, bytes->data, bytes->len),
                                 layout,
                                 spec.width,
                                 spec.height,
                                 0,
                                 spec.bottom_up,
                                 spec.bt601,
                                 spec.full_range};
        outputs[i] = new_buffer(caller, NULL, mipsmith_cl_encoded_size(encoder, spec.width, spec.height));
        g_assert_cmpint(mipsmith_cl_encode(encoder, &frame, outputs[i], 1, &gate, &done[i]), ==, MIPSMITH_OK);
        clReleaseMemObject(frame.buffer);
    }
    clSetUserEventStatus(gate, CL_COMPLETE);
    for (int i = 0; i < FRAMES; i++) {
        assert_buffer_holds(caller, outputs[i], done[i], expected[i]);
        clReleaseMemObject(outputs[i]);
        clReleaseEvent(done[i]);
        ms_image_unref(expected[i]);
    }
    clReleaseEvent(gate);
}

static void test_same_as_files(Caller *caller, gconstpointer unused)
{
    static const char *const formats[] = {"bc1", "bc3", "eac-r"};
    for (gsize f = 0; f < G_N_ELEMENTS(formats); f++) {
        MipsmithClEncoder *encoder = open_encoder(caller, formats[f]);
        for (const MsFrameLayout *layout = ms_frame_layouts; layout->name; layout++)
            check_frames(caller, encoder, formats[f], layout->name);
        mipsmith_cl_close(&encoder);
    }
}

static void test_pitch(Caller *caller, gconstpointer unused)
{
    MipsmithClEncoder *encoder = open_encoder(caller, "DXT1");
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 40, 10, FALSE);
    for (const MsFrameLayout *layout = ms_frame_layouts; layout->name; layout++) {
        MsFrameSpec padded = {layout, 40, 10}, inside = {layout, 29, 10};
        g_autoptr(GByteArray) wide = g_byte_array_new();
        g_autoptr(GByteArray) narrow = g_byte_array_new();
        append_frame(wide, &padded, art);
        append_frame(narrow, &inside, art);
        MipsmithClFrame frame = {new_buffer(caller, wide->data, wide->len), layout->name, 29, 10,
                                 (gsize)ms_frame_plane(&padded, 0).row_size};
        cl_mem output = new_buffer(caller, NULL, mipsmith_cl_encoded_size(encoder, 29, 10));
        cl_event done = NULL;
        g_assert_cmpint(mipsmith_cl_encode(encoder, &frame, output, 0, NULL, &done), ==, MIPSMITH_OK);
        g_autoptr(MsImage) expected = blocks_of_file(narrow, &inside, "bc1");
        assert_buffer_holds(caller, output, done, expected);
        clReleaseEvent(done);
        clReleaseMemObject(output);
        clReleaseMemObject(frame.buffer);
    }
    mipsmith_cl_close(&encoder);
}

static void test_refusals(Caller *caller, gconstpointer unused)
{
    static const char *const settings[][2] = {
        {"astc4x4", "fast"}, {"auto", "fast"}, {"bc9", "fast"}, {"bc6h", "fast"}, {"bc1", "quick"}};
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        MipsmithClEncoder *refused = NULL;
        g_assert_cmpint(mipsmith_cl_open(caller->queue, settings[i][0], settings[i][1], &refused), ==,
                        MIPSMITH_USAGE);
        g_assert_null(refused);
    }
    MipsmithClEncoder *encoder = open_encoder(caller, "bc1");
    cl_mem input = new_buffer(caller, NULL, 256), output = new_buffer(caller, NULL, 32);
    const MipsmithClFrame frames[] = {
        {input, "nv12", 8, 8},    {input, "rgb", 0, 8},      {input, "rgb", -8, 8}, {input, "rgb", 7, 8},
        {input, "rgb", 8, 8, 20}, {input, "rgba", 8, 8, 36}, {input, "uyvy", 8, 9}, {NULL, "rgb", 8, 8},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(frames); i++)
        g_assert_cmpint(mipsmith_cl_encode(encoder, &frames[i], output, 0, NULL, NULL), !=, MIPSMITH_OK);
    mipsmith_cl_close(&encoder);
    clReleaseMemObject(input);
    clReleaseMemObject(output);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    if (!test_opencl_device())
        return g_test_run();
    g_test_add("/direct/in-order", Caller, NULL, open_caller, test_same_as_files, close_caller);
    g_test_add("/direct/out-of-order", Caller, "yes", open_caller, test_same_as_files, close_caller);
    g_test_add("/direct/pitch", Caller, NULL, open_caller, test_pitch, close_caller);
    g_test_add("/direct/refusals", Caller, NULL, open_caller, test_refusals, close_caller);
    return g_test_run();
}
