#include "core/container/descriptor.h"

#include "core/container/blocks.h"
#include "core/container/reader.h"

typedef struct {
    guint16 offset;
    guint8 last_bit, channel;
    guint32 position, lower, upper;
} Sample;

typedef struct {
    guint32 total_size, vendor_and_type;
    guint16 version, size;
    guint8 model, primaries, transfer, flags;
    guint8 last_texel[4];
    guint8 plane_sizes[8];
    Sample samples[6];
} Descriptor;

#define VERSION_1_3 2
#define FLOAT_ONE 0x3F800000u
#define FLOAT_MINUS_ONE 0xBF800000u

enum {
    MODEL_RGBSDA = 1,
    MODEL_BC1 = 128,
    MODEL_ETC2 = 161,
    MODEL_ASTC,
    MODEL_UASTC_HDR_4X4 = 167,
    MODEL_UASTC_HDR_6X6,
    MODEL_XUASTC,
    MODEL_XUBC7
};
enum { PRIMARIES_UNSPECIFIED, PRIMARIES_BT709 };
enum { TRANSFER_LINEAR = 1, TRANSFER_SRGB };
enum { FLAG_PREMULTIPLIED = 1 };
enum {
    CHANNEL_ALPHA = 15,
    CHANNEL_LINEAR = 0x10,
    CHANNEL_EXPONENT = 0x20,
    CHANNEL_SIGNED = 0x40,
    CHANNEL_FLOAT = 0x80
};
/* What a sample of Basis Universal holds: one channel is repeated as grey, and a second goes into alpha. */
enum { UASTC_RGB, UASTC_RGBA = 3, UASTC_RRR, UASTC_RRRG, UASTC_RG };
enum { ETC1S_RGB, ETC1S_RRR = 3, ETC1S_GGG };
#define ETC1S_SLICE_SIZE 8

/* The model and channels of the formats from a Vulkan number up to the next row's. */
typedef struct {
    guint32 first;
    int model, count;
    guint8 channels[4];
} Model;

static const Model models[] = {
    {0, MODEL_RGBSDA, 4, {0, 1, 2, CHANNEL_ALPHA}},
    {131, MODEL_BC1, 1, {0}},
    {133, MODEL_BC1, 1, {1}},
    {135, MODEL_BC1 + 1, 2, {CHANNEL_ALPHA, 0}},
    {137, MODEL_BC1 + 2, 2, {CHANNEL_ALPHA, 0}},
    {139, MODEL_BC1 + 3, 1, {0}},
    {141, MODEL_BC1 + 4, 2, {0, 1}},
    {143, MODEL_BC1 + 5, 1, {0}},
    {145, MODEL_BC1 + 6, 1, {0}},
    {147, MODEL_ETC2, 1, {2}},
    {149, MODEL_ETC2, 2, {2, CHANNEL_ALPHA}},
    {151, MODEL_ETC2, 2, {CHANNEL_ALPHA, 2}},
    {153, MODEL_ETC2, 1, {0}},
    {155, MODEL_ETC2, 2, {0, 1}},
    {157, MODEL_ASTC, 1, {0}},
};

static Model model_of(const MsFormat *format)
{
    if (format->payload == MS_PAYLOAD_ETC1S)
        return (Model){
            0, MS_PAYLOAD_ETC1S, format->block_size / ETC1S_SLICE_SIZE, {ETC1S_RGB, CHANNEL_ALPHA}};
    if (format->payload == MS_PAYLOAD_UASTC)
        return (Model){0, MS_PAYLOAD_UASTC, 1, {UASTC_RGB}};
    const Model *model = &models[G_N_ELEMENTS(models) - 1];
    while (model->first > format->vulkan.linear)
        model--;
    return *model;
}

static int sample_count(const MsFormat *format)
{
    if (ms_format_is_compressed(format))
        return model_of(format).count;
    return __builtin_popcount(format->channels) * (format->flags & MS_FORMAT_SHARED_EXPONENT ? 2 : 1);
}

/* Each channel has its nine bits and then the exponent, with the limits that the specification gives. */
static Sample shared_exponent_sample(int index)
{
    int channel = index / 2;
    return index % 2 ? (Sample){27, 4, channel | CHANNEL_EXPONENT, .lower = 15, .upper = 31}
                     : (Sample){9 * channel, 8, channel, .upper = 8448};
}

static Sample sample_of(const MsFormat *format, int index, gboolean srgb)
{
    if (format->flags & MS_FORMAT_SHARED_EXPONENT)
        return shared_exponent_sample(index);
    /* One bit of alpha lies among the colour's bits, so both samples span the block. */
    gboolean overlaid = (format->flags & MS_FORMAT_ONE_BIT_ALPHA) != 0;
    int bits = 8 * format->block_size / (overlaid ? 1 : sample_count(format));
    Sample sample = {overlaid ? 0 : index * bits, bits - 1, model_of(format).channels[index],
                     .upper = G_MAXUINT32 >> (32 - MIN(bits, 32))};
    if (srgb && sample.channel == CHANNEL_ALPHA)
        sample.channel |= CHANNEL_LINEAR;

    gboolean floating = format->sample == MS_SAMPLE_F32;
    if (floating) {
        sample.channel |= CHANNEL_FLOAT;
        sample.upper = FLOAT_ONE;
    }
    /* Of the floats, only BC6H has an unsigned form. */
    if ((format->flags & MS_FORMAT_SIGNED) || (floating && format->family != MS_FAMILY_BC)) {
        sample.channel |= CHANNEL_SIGNED;
        sample.lower = floating ? FLOAT_MINUS_ONE : (guint32)G_MININT32;
        sample.upper = floating ? FLOAT_ONE : G_MAXINT32;
    }
    return sample;
}

GBytes *ms_descriptor_for(const MsImage *image)
{
    const MsFormat *format = image->shape.format;
    gboolean srgb = image->space == MS_SPACE_SRGB && ms_format_has_srgb(format);
    guint32 size = offsetof(Descriptor, samples) + sample_count(format) * sizeof(Sample);
    Descriptor descriptor = {
        .total_size = size,
        .version = VERSION_1_3,
        .size = size - sizeof size,
        .model = model_of(format).model,
        /* glTF wants none for what is not colour. */
        .primaries = format->payload && !srgb ? PRIMARIES_UNSPECIFIED : PRIMARIES_BT709,
        .transfer = srgb ? TRANSFER_SRGB : TRANSFER_LINEAR,
        .flags = image->premultiplied ? FLAG_PREMULTIPLIED : 0,
        .last_texel = {format->block_width - 1, format->block_height - 1},
        .plane_sizes = {format->block_size},
    };
    for (int i = 0; i < sample_count(format); i++)
        descriptor.samples[i] = sample_of(format, i, srgb);
    if (format->payload == MS_PAYLOAD_ETC1S)
        memset(descriptor.plane_sizes, ETC1S_SLICE_SIZE, (gsize)sample_count(format));
    /* Loaders pick a smaller format to transcode to if there is no alpha. */
    if (format->payload == MS_PAYLOAD_UASTC && image->channels & MS_ALPHA && ms_uastc_has_alpha(image))
        descriptor.samples[0].channel = UASTC_RGBA;
    return g_bytes_new(&descriptor, size);
}

/* What the file lacks of it is zero. */
static Descriptor parse(const guint8 *descriptor, gsize size)
{
    Descriptor given = {0};
    memcpy(&given, descriptor, MIN(size, sizeof given));
    return given;
}

static const char *basis_name(int model)
{
    static const char *const names[] = {
        [MS_PAYLOAD_ETC1S] = "Basis Universal ETC1S",
        [MS_PAYLOAD_UASTC] = "Basis Universal UASTC",
        [MODEL_UASTC_HDR_4X4] = "Basis Universal UASTC HDR 4x4",
        [MODEL_UASTC_HDR_6X6] = "Basis Universal UASTC HDR 6x6",
        [MODEL_XUASTC] = "Basis Universal XUASTC",
        [MODEL_XUBC7] = "Basis Universal XUBC7",
    };
    return model < (int)G_N_ELEMENTS(names) ? names[model] : NULL;
}

gboolean ms_descriptor_find_basis(const guint8 *descriptor, gsize size, const MsFormat **format,
                                  GError **error)
{
    Descriptor given = parse(descriptor, size);
    if (!basis_name(given.model))
        return TRUE;
    int slices = given.model == MS_PAYLOAD_ETC1S && given.samples[1].last_bit ? 2 : 1;
    for (*format = ms_formats; (*format)->name; ++*format)
        if ((*format)->payload == given.model && sample_count(*format) == slices)
            return TRUE;
    return ms_refuse_format(basis_name(given.model), error);
}

void ms_descriptor_read_channels(MsReader *reader, const guint8 *descriptor, gsize size)
{
    const MsFormat *format = reader->shape.format;
    if (!format->payload)
        return;
    Descriptor given = parse(descriptor, size);
    int first = given.samples[0].channel & 15, second = given.samples[1].channel & 15;
    gboolean uastc = format->payload == MS_PAYLOAD_UASTC;
    char *swizzle = reader->notes->swizzle;
    if (uastc ? first == UASTC_RRRG : second == ETC1S_GGG) {
        /* A swizzle may be written for the two channels or for the blocks, whose green only repeats red. */
        g_strdelimit(swizzle[0] ? swizzle : strcpy(swizzle, "rg01"), "g", 'a');
    } else if (uastc && first == UASTC_RG && !swizzle[0]) {
        strcpy(swizzle, "rg01");
    } else if (first == (uastc ? UASTC_RRR : ETC1S_RRR)) {
        reader->channels = MS_RED | (uastc ? 0 : format->channels & MS_ALPHA);
    } else if (uastc && first == UASTC_RGB) {
        reader->channels = MS_RGB;
    }
}

void ms_descriptor_read(MsReader *reader, const guint8 *descriptor, gsize size)
{
    MsImage *notes = reader->notes;
    Descriptor given = parse(descriptor, size);
    if (size < offsetof(Descriptor, samples) || given.total_size != size || given.vendor_and_type != 0) {
        ms_image_add_problem(notes, _("the data format descriptor is missing or malformed"));
        return;
    }
    const MsFormat *format = reader->shape.format;
    if (given.last_texel[0] != format->block_width - 1 || given.last_texel[1] != format->block_height - 1 ||
        (given.model != model_of(format).model && !basis_name(given.model)))
        ms_image_add_problem(notes, _("the data format descriptor is that of another format"));

    gboolean srgb = given.transfer == TRANSFER_SRGB;
    if (notes->space != MS_SPACE_UNKNOWN && srgb != (notes->space == MS_SPACE_SRGB))
        ms_image_add_problem(notes,
                             _("the format and its descriptor disagree on whether the colour is sRGB"));
    if (srgb || format->payload)
        notes->space = srgb ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
    if (given.transfer > TRANSFER_SRGB)
        ms_image_add_problem(notes, _("transfer function %d is not applied; values appear as stored"),
                             given.transfer);
    if (given.primaries > PRIMARIES_BT709)
        ms_image_add_problem(notes, _("colour primaries %d are not applied; values appear as stored"),
                             given.primaries);
    notes->premultiplied = (given.flags & FLAG_PREMULTIPLIED) != 0;
}
