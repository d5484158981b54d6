/* The calls that take the caller's OpenCL buffers. */
#include "core/api/call.h"
#include "core/api/mipsmith-cl.h"
#include "core/base/lock.h"
#include "core/device/cpu.h"
#include "core/device/program.h"
#include "core/texture/rules.h"
#include "core/video/frame.h"

/* A kernel whose result stays in a buffer of the encoder's, for the next kernel. */
typedef struct {
    MsProgram *program;
    cl_mem buffer;
    gsize size;
} Step;

struct MipsmithClEncoder {
    cl_command_queue queue;
    cl_context context;
    MsRecipe recipe;
    MsProgram *encode;

    GMutex lock;
    Step widen, deepen; /* the second has no program unless the format takes 16 bits */
    cl_event last;      /* until then, the steps' buffers are in use */
};

/* One frame's way through the kernels. */
typedef struct {
    Launch launch; /* its inputs are those of the next kernel */
    MsProgramCall call;
    WidenParams widening;
    EncodeParams encoding;
    cl_event event; /* of the kernel before; or NULL */
} Chain;

static gboolean compile(MipsmithClEncoder *encoder, GError **error)
{
    cl_device_id handle = NULL;
    cl_int status =
        clGetCommandQueueInfo(encoder->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &handle, NULL);
    if (status == CL_SUCCESS)
        status = clGetCommandQueueInfo(encoder->queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                       &encoder->context, NULL);
    if (!ms_cl_ok(status, "clGetCommandQueueInfo", error))
        return FALSE;
    MsDeviceInfo device = ms_device_describe(handle);
    const MsFormat *format = encoder->recipe.encode.format;
    const char *kernels[] = {format->codec.kernels.encode[encoder->recipe.encode.quality], "widen_frame",
                             format->sample == MS_SAMPLE_U8 ? NULL : "convert_samples"};
    MsProgram **programs[] = {&encoder->encode, &encoder->widen.program, &encoder->deepen.program};
    for (gsize i = 0; i < G_N_ELEMENTS(kernels) && kernels[i]; i++) {
        *programs[i] = ms_program_new(encoder->context, &device, ms_kernel_find(kernels[i]), error);
        if (!*programs[i])
            return FALSE;
    }
    return TRUE;
}

static gboolean choose_encoding(MsRecipe *recipe, const char *format, const char *quality, GError **error)
{
    if (!ms_recipe_set(recipe, "format", format, error) || !ms_recipe_set(recipe, "quality", quality, error))
        return FALSE;
    /* ASTC and Basis Universal need tables, and HDR a change of range, which only a run would bring to the
     * device. */
    const MsFormat *row = recipe->encode.format;
    return (row && ms_format_is_compressed(row) && row->family != MS_FAMILY_ASTC &&
            row->family != MS_FAMILY_BASIS && row->sample != MS_SAMPLE_F32) ||
           ms_fail(
               error, MS_ERROR_USAGE,
               _("frames on a device cannot be encoded as “%s”; choose a BC, ETC or EAC format that is not "
                 "for HDR"),
               format);
}

MipsmithStatus mipsmith_cl_open(cl_command_queue queue, const char *format, const char *quality,
                                MipsmithClEncoder **encoder)
{
    g_auto(ApiCall) call = {.recipe = MS_RECIPE_DEFAULT};
    if (!API_REQUIRE(&call, encoder))
        return api_call_status(&call, NULL);
    *encoder = NULL;
    if (!API_REQUIRE(&call, queue) || !API_REQUIRE(&call, format) || !API_REQUIRE(&call, quality) ||
        !choose_encoding(&call.recipe, format, quality, &call.error) ||
        !(ms_opencl_load() || ms_fail(&call.error, MS_ERROR_DEVICE, _("OpenCL is not installed"))) ||
        !ms_cl_ok(clRetainCommandQueue(queue), "clRetainCommandQueue", &call.error))
        return api_call_status(&call, NULL);
    *encoder = g_memdup2(&(MipsmithClEncoder){queue, .recipe = call.recipe}, sizeof **encoder);
    if (!compile(*encoder, &call.error))
        mipsmith_cl_close(encoder);
    return api_call_status(&call, NULL);
}

static void clear_step(Step *step)
{
    g_clear_pointer(&step->program, ms_program_free);
    g_clear_pointer(&step->buffer, clReleaseMemObject);
}

void mipsmith_cl_close(MipsmithClEncoder **encoder)
{
    MipsmithClEncoder *self = encoder ? g_steal_pointer(encoder) : NULL;
    if (!self)
        return;
    clear_step(&self->widen);
    clear_step(&self->deepen);
    g_clear_pointer(&self->encode, ms_program_free);
    ms_event_set(&self->last, NULL);
    clReleaseCommandQueue(self->queue);
    g_mutex_clear(&self->lock);
    g_free(self);
}

size_t mipsmith_cl_encoded_size(const MipsmithClEncoder *encoder, int width, int height)
{
    return encoder && width > 0 && height > 0
               ? ms_shape_plane_size(&(MsShape){encoder->recipe.encode.format, width, height}, 0)
               : 0;
}

static gboolean holds(cl_mem buffer, guint64 size, GError **error)
{
    size_t actual = 0;
    return ms_cl_ok(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof actual, &actual, NULL),
                    "clGetMemObjectInfo", error) &&
           api_check_room(actual, size, error);
}

/* Makes the frame's planes the chain's inputs. */
static gboolean bind_frame(const MipsmithClFrame *frame, const MsFrameSpec *spec, Chain *chain,
                           GError **error)
{
    guint64 start = 0, end = 0;
    for (int i = 0; i < ms_frame_planes(spec); i++) {
        MsFramePlane plane = ms_frame_plane(spec, i);
        gsize pitch =
            frame->pitch ? frame->pitch >> (i > 0 ? spec->layout->chroma_shift_x : 0) : (gsize)plane.row_size;
        if (pitch % 4 != 0 || pitch < (gsize)plane.row_size || pitch > G_MAXINT || start / 4 > G_MAXINT)
            return ms_fail(error, MS_ERROR_USAGE,
                           _("rows of %d bytes cannot be %.0f apart; give a pitch that is a multiple of 4"),
                           plane.row_size, (double)pitch);
        chain->launch.shapes[i] = (PlaneShape){plane.words, plane.rows, (int)pitch, 4};
        chain->call.buffers[i] = frame->buffer;
        if (i > 0)
            chain->widening.chroma_starts[i - 1] = (int)(start / 4);
        end = start + pitch * (guint64)(plane.rows - 1) + 4 * (guint64)plane.words;
        start += pitch * (guint64)plane.rows;
    }
    return holds(frame->buffer, end, error);
}

/* Enqueues the call with this output, which becomes the next kernel's input. */
static gboolean enqueue(MipsmithClEncoder *encoder, Chain *chain, MsProgram *program, cl_mem output,
                        PlaneShape shape, int columns, GError **error)
{
    chain->launch.shapes[KERNEL_INPUTS] = shape;
    chain->launch.right = columns;
    chain->launch.bottom = shape.height;
    chain->call.buffers[KERNEL_INPUTS] = output;
    cl_event event = NULL;
    if (!ms_program_enqueue(program, encoder->queue, &chain->call, &event, error))
        return FALSE;
    ms_event_set(&chain->event, event);
    clReleaseEvent(event);
    chain->launch = (Launch){{shape}};
    chain->call = (MsProgramCall){&chain->launch, {output}, .after = &chain->event, .after_count = 1};
    return TRUE;
}

static gboolean enqueue_step(MipsmithClEncoder *encoder, Chain *chain, Step *step, const MsFrameSpec *spec,
                             int texel_size, int columns, GError **error)
{
    PlaneShape shape = {spec->width, spec->height, spec->width * texel_size, texel_size};
    gsize size = (gsize)shape.pitch * (gsize)shape.height;
    if (step->size < size) {
        cl_int status = CL_SUCCESS;
        g_clear_pointer(&step->buffer, clReleaseMemObject);
        step->buffer = clCreateBuffer(encoder->context, CL_MEM_READ_WRITE, size, NULL, &status);
        step->size = step->buffer ? size : 0;
        if (!ms_cl_ok(status, "clCreateBuffer", error))
            return FALSE;
    }
    return enqueue(encoder, chain, step->program, step->buffer, shape, columns, error);
}

static void set_params(Chain *chain, gconstpointer params, gsize size)
{
    chain->call.params = params;
    chain->call.params_size = size;
}

static gboolean enqueue_frame(MipsmithClEncoder *encoder, Chain *chain, const MsFrameSpec *spec,
                              cl_mem blocks, GError **error)
{
    set_params(chain, &chain->widening, sizeof chain->widening);
    if (!ms_frame_is_rgba(spec) &&
        !enqueue_step(encoder, chain, &encoder->widen, spec, 4, ms_widen_columns(spec), error))
        return FALSE;
    static const NoParams none;
    set_params(chain, &none, sizeof none);
    if (encoder->deepen.program &&
        !enqueue_step(encoder, chain, &encoder->deepen, spec, 8, spec->width, error))
        return FALSE;

    MsAnalysis analysis = ms_frame_analysis(spec, MS_ROLE_COLOR);
    chain->encoding = ms_encode_params(&encoder->recipe, &analysis);
    set_params(chain, &chain->encoding, sizeof chain->encoding);
    MsShape shape = {encoder->recipe.encode.format, spec->width, spec->height};
    int columns = ms_shape_columns(&shape, 0), rows = ms_shape_rows(&shape, 0),
        size = shape.format->block_size;
    return enqueue(encoder, chain, encoder->encode, blocks, (PlaneShape){columns, rows, columns * size, size},
                   columns, error);
}

static gboolean encode(MipsmithClEncoder *encoder, const MipsmithClFrame *frame, cl_mem blocks,
                       cl_uint after_count, const cl_event *after, cl_event *done, GError **error)
{
    MsFrameSpec spec = {ms_frame_layout_find(frame->layout, error),
                        frame->width,
                        frame->height,
                        frame->bottom_up != 0,
                        frame->bt601 != 0,
                        frame->full_range != 0};
    if (!spec.layout || !ms_check_size((guint64)MAX(spec.width, 0), (guint64)MAX(spec.height, 0), 1, error))
        return FALSE;
    Chain chain = {.call = {&chain.launch}, .widening = ms_widen_params(&spec)};
    if (!bind_frame(frame, &spec, &chain, error) ||
        !holds(blocks, mipsmith_cl_encoded_size(encoder, spec.width, spec.height), error))
        return FALSE;

    MS_HOLD(&encoder->lock);
    g_autofree cl_event *waits = g_new(cl_event, after_count + 1);
    for (cl_uint i = 0; i < after_count; i++)
        waits[i] = after[i];
    waits[after_count] = encoder->last;
    chain.call.after = waits;
    chain.call.after_count = after_count + (encoder->last != NULL);
    gboolean ok = enqueue_frame(encoder, &chain, &spec, blocks, error);
    if (chain.event)
        ms_event_set(&encoder->last, chain.event);
    if (ok && done)
        *done = g_steal_pointer(&chain.event);
    ms_event_set(&chain.event, NULL);
    return ok;
}

MipsmithStatus mipsmith_cl_encode(MipsmithClEncoder *encoder, const MipsmithClFrame *frame, cl_mem blocks,
                                  cl_uint after_count, const cl_event *after, cl_event *done)
{
    g_auto(ApiCall) call = {0};
    if (API_REQUIRE(&call, encoder) && API_REQUIRE(&call, frame) && API_REQUIRE(&call, frame->layout) &&
        (after_count == 0 || API_REQUIRE(&call, after)))
        encode(encoder, frame, blocks, after_count, after, done, &call.error);
    return api_call_status(&call, NULL);
}
