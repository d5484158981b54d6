/* The calls that take the caller's memory. */
#include "core/api/call.h"
#include "core/codec/codec.h"

#define SRGB_SUFFIX "-srgb"

static gboolean check_size(ApiCall *call, int width, int height)
{
    if (width < 1 || height < 1)
        return ms_fail(&call->error, MS_ERROR_USAGE, _("a picture cannot be %dx%d"), width, height);
    return ms_check_size((guint64)width, (guint64)height, 1, &call->error);
}

/* An image of one level over memory that it does not own. */
static MsImage *wrap(ApiCall *call, const MsFormat *format, int width, int height, gconstpointer data,
                     size_t pitch)
{
    MsShape shape = {format, width, height};
    int columns = ms_shape_columns(&shape, 0), rows = ms_shape_rows(&shape, 0);
    int row_size = columns * format->block_size;
    pitch = pitch ? pitch : (size_t)row_size;
    if (pitch % 4 != 0 || pitch < (size_t)row_size || pitch > G_MAXINT) {
        ms_fail(&call->error, MS_ERROR_USAGE,
                _("rows of %d bytes cannot be %.0f apart; give a pitch that is a multiple of 4"), row_size,
                (double)pitch);
        return NULL;
    }
    if (GPOINTER_TO_SIZE(data) % 4 != 0) {
        ms_fail(&call->error, MS_ERROR_USAGE, _("the memory must be aligned to 4 bytes"));
        return NULL;
    }
    g_autoptr(MsPlane) plane =
        ms_plane_new_for_data(columns, rows, format->block_size, pitch, (gpointer)data, NULL, NULL);
    return ms_image_new_for_planes(shape, &plane);
}

static MsImage *wrap_picture(ApiCall *call, const MipsmithPicture *picture)
{
    static const MsSample samples[] = {[MIPSMITH_RGBA8] = MS_SAMPLE_U8,
                                       [MIPSMITH_RGBA16] = MS_SAMPLE_U16,
                                       [MIPSMITH_RGBA32F] = MS_SAMPLE_F32};
    if (!API_REQUIRE(call, picture) || !API_REQUIRE(call, picture->texels) ||
        !check_size(call, picture->width, picture->height))
        return NULL;
    if ((gsize)picture->type >= G_N_ELEMENTS(samples)) {
        ms_fail(&call->error, MS_ERROR_USAGE, _("there is no texel type %d"), (int)picture->type);
        return NULL;
    }
    return wrap(call, ms_format_plain(samples[picture->type]), picture->width, picture->height,
                picture->texels, picture->pitch);
}

static void copy_rows(const MsPlane *from, guint8 *to, gsize pitch)
{
    for (int y = 0; y < from->height; y++)
        memcpy(to + (gsize)y * pitch, ms_plane_row(from, y), (gsize)from->width * (gsize)from->texel_size);
}

/* 0 after a failure. With "auto", the size would depend on the texels. */
static guint64 encoded_size(ApiCall *call, int width, int height)
{
    MsRecipe *recipe = &call->recipe;
    if (!check_size(call, width, height))
        return 0;
    if (!recipe->encode.format) {
        ms_fail(&call->error, MS_ERROR_USAGE, _("blocks in memory need the setting “format”"));
        return 0;
    }
    recipe->write.container = NULL;
    MsShape shape =
        ms_prepared_shape(&recipe->prepare, &(MsShape){NULL, width, height}, recipe->encode.format);
    return ms_shape_size(&shape);
}

MipsmithStatus mipsmith_encoded_size(int width, int height, const MipsmithOptions *options, size_t *size)
{
    g_auto(ApiCall) call = {0};
    if (api_call_read(&call, options) && API_REQUIRE(&call, size))
        *size = encoded_size(&call, width, height);
    return api_call_status(&call, NULL);
}

/* A file takes the twin of its format that the picture needs, but the caller's buffer was sized without it.
 */
static gboolean check_block_size(ApiCall *call, const MsFormat *format)
{
    return format->block_size == call->recipe.encode.format->block_size ||
           ms_fail(&call->error, MS_ERROR_REFUSED,
                   _("the picture has alpha, which takes larger blocks; name the format “%s”"), format->name);
}

MipsmithStatus mipsmith_encode(MipsmithDevices *devices, const MipsmithPicture *picture, void *blocks,
                               size_t size, const MipsmithOptions *options, MipsmithFigures *figures)
{
    g_auto(ApiCall) call = {0};
    gboolean begun = api_call_begin(&call, devices, options) && API_REQUIRE(&call, blocks);
    g_autoptr(MsImage) source = begun ? wrap_picture(&call, picture) : NULL;
    guint64 needed = source ? encoded_size(&call, picture->width, picture->height) : 0;
    if (!needed || !api_check_room(size, needed, &call.error))
        return api_call_status(&call, NULL);

    g_autoptr(MsPrepared) prepared = ms_prepared_for_file(&(MsSource){source}, &call.recipe);
    g_autoptr(MsChoice) choice =
        ms_choice_new(prepared, &(MsRequest){call.recipe}, &call.context, &call.error);
    if (!choice || !check_block_size(&call, choice->file.shape.format) ||
        !ms_choice_decide(choice, NULL, &call.context, &call.error))
        return api_call_status(&call, NULL);
    guint8 *next = blocks;
    for (int level = 0; level < choice->texture->shape.levels; level++) {
        const MsPlane *plane = ms_image_plane(choice->texture, level, 0);
        copy_rows(plane, next, (gsize)plane->width * (gsize)plane->texel_size);
        next += ms_shape_plane_size(&choice->texture->shape, level);
    }
    api_report(&call, choice->texture, choice->candidate, choice->notices, figures);
    return MIPSMITH_OK;
}

static MsImage *wrap_blocks(ApiCall *call, const void *blocks, size_t size, MsShape shape)
{
    if (!api_check_room(size, ms_shape_size(&shape), &call->error))
        return NULL;
    gsize row_size = (gsize)shape.width * (gsize)shape.format->block_size;
    if (row_size % 4 == 0)
        return wrap(call, shape.format, shape.width, shape.height, blocks, 0);
    /* Kernels need rows of whole words, which those of one or two bytes a texel may not be. */
    MsImage *padded = ms_image_new(shape, &call->error);
    for (int y = 0; padded && y < shape.height; y++)
        memcpy(ms_plane_row(ms_image_plane(padded, 0, 0), y), (const guint8 *)blocks + y * row_size,
               row_size);
    return padded;
}

static MsImage *wrap_named_blocks(ApiCall *call, const char *name, const void *blocks, size_t size,
                                  MsShape shape)
{
    g_autofree char *stem = g_ascii_strdown(name, -1);
    gboolean srgb = g_str_has_suffix(stem, SRGB_SUFFIX);
    stem[strlen(stem) - (srgb ? strlen(SRGB_SUFFIX) : 0)] = '\0';
    shape.format = ms_format_find(stem);
    if (!shape.format || (srgb && !ms_format_has_srgb(shape.format))) {
        ms_fail_as(&call->error, MS_ERROR_USAGE, MS_NOTICE_UNKNOWN_FORMAT, _("there is no format “%s”"),
                   name);
        return NULL;
    }
    MsImage *image = wrap_blocks(call, blocks, size, shape);
    if (image && srgb)
        image->space = MS_SPACE_SRGB;
    return image;
}

MipsmithStatus mipsmith_decode(MipsmithDevices *devices, const char *format, const void *blocks, size_t size,
                               const MipsmithPicture *picture)
{
    g_auto(ApiCall) call = {0};
    gboolean begun =
        api_call_begin(&call, devices, NULL) && API_REQUIRE(&call, format) && API_REQUIRE(&call, blocks);
    g_autoptr(MsImage) target = begun ? wrap_picture(&call, picture) : NULL;
    g_autoptr(MsImage) encoded =
        target ? wrap_named_blocks(&call, format, blocks, size, target->shape) : NULL;
    if (!encoded)
        return api_call_status(&call, NULL);

    g_autoptr(MsRun) run = ms_run_new(&call.context);
    g_autoptr(MsImage) decoded = ms_decode(run, encoded, &call.error);
    g_autoptr(MsImage) texels =
        decoded
            ? ms_run_result(run, ms_convert_samples(run, decoded, target->shape.format->sample, &call.error),
                            &call.error)
            : NULL;
    if (texels)
        copy_rows(ms_image_plane(texels, 0, 0), picture->texels, ms_image_plane(target, 0, 0)->pitch);
    return api_call_status(&call, NULL);
}

MipsmithStatus mipsmith_compare(MipsmithDevices *devices, const MipsmithPicture *reference,
                                const MipsmithPicture *other, const MipsmithOptions *options,
                                MipsmithFigures *figures)
{
    g_auto(ApiCall) call = {0};
    g_autoptr(MsImage) first =
        api_call_begin(&call, devices, options) ? wrap_picture(&call, reference) : NULL;
    g_autoptr(MsImage) second = first ? wrap_picture(&call, other) : NULL;
    if (second)
        api_compare(&call, first, second, NULL, figures);
    return api_call_status(&call, NULL);
}
