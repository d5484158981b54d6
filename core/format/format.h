/* The one table of formats, which containers, options, the window and the tests all read. */
#pragma once

#include <glib.h>

typedef enum {
    MS_RED = 1,
    MS_GREEN = 2,
    MS_BLUE = 4,
    MS_ALPHA = 8,
    MS_RG = MS_RED | MS_GREEN,
    MS_RGB = MS_RG | MS_BLUE,
    MS_RGBA = MS_RGB | MS_ALPHA,
} MsChannels;

/* Uncompressed texels are always red, green, blue and straight alpha, in native byte order. */
typedef enum { MS_SAMPLE_U8, MS_SAMPLE_U16, MS_SAMPLE_F32 } MsSample;

typedef enum {
    MS_FAMILY_PLAIN,  /* the RGBA that pictures are held in */
    MS_FAMILY_PACKED, /* other uncompressed texels, which are encoded and decoded as blocks of one */
    MS_FAMILY_BC,
    MS_FAMILY_ETC,
    MS_FAMILY_ASTC,
    MS_FAMILY_BASIS, /* transcoded as it is loaded, to blocks of the same size that the device has */
} MsFamily;

typedef enum { MS_QUALITY_FAST, MS_QUALITY_NORMAL, MS_QUALITY_BEST, MS_QUALITY_COUNT } MsQuality;

typedef enum {
    MS_FORMAT_READ_ONLY = 1,        /* decoded or copied, but never offered as an output */
    MS_FORMAT_ONE_BIT_ALPHA = 2,    /* a texel is opaque, or clear and black */
    MS_FORMAT_SIGNED = 4,           /* integer samples decode with -1 to 1 spread over their range */
    MS_FORMAT_ON_HOST = 8,          /* a library does the work on the CPU, so its kernels are only labels */
    MS_FORMAT_IEEE_FLOAT = 16,      /* has a sign bit, which says nothing of the picture's range */
    MS_FORMAT_SHARED_EXPONENT = 32, /* nine bits a channel, under five of exponent */
    MS_FORMAT_YCOCG = 64,           /* needs a shader of its own */
    MS_FORMAT_HOLDS_DXT5NM = 128,   /* with the swizzle "ag01", it is a normal map without Z */
} MsFormatFlags;

/* NULL where there is none. `error` measures the blocks against texels without a decoded copy. */
typedef struct {
    const char *encode[MS_QUALITY_COUNT], *decode, *error;
} MsKernelNames;

/* Picks how core/codec queues a format's passes, and how it opens a block for the probe. */
typedef enum {
    MS_BLOCKS_NONE,
    MS_BLOCKS_DXT,
    MS_BLOCKS_DXT3,
    MS_BLOCKS_RGTC,
    MS_BLOCKS_BC6H,
    MS_BLOCKS_BC7,
    MS_BLOCKS_ETC,
    MS_BLOCKS_ASTC,
    MS_BLOCKS_UASTC,
    MS_BLOCKS_ETC1S,
    MS_BLOCKS_COUNT,
} MsBlockKind;

/* How strength makes a format's download smaller; see kernels/rdo/format.h. */
typedef struct {
    const char *kernels[2]; /* for the whole block, or for each of its halves */
    float scale; /* of the error that a bit is worth, so that all lose alike; 0 if it has no effect */
} MsRdoCodec;

typedef struct {
    MsKernelNames kernels;
    float cost[MS_QUALITY_COUNT]; /* rough nanoseconds to encode a block on one core */
    MsBlockKind blocks;
    MsKernelNames fine;  /* that work in 16 bits, for a source that has more than 8 */
    MsKernelNames black; /* that may write black texels which other readers take for clear */
} MsCodec;

/* A format's number in one family of containers; 0 where there is none. */
typedef struct {
    guint32 linear, srgb;
} MsCodes;

/* Basis Universal has no Vulkan numbers, so KTX2 knows it by these colour models. */
typedef enum { MS_PAYLOAD_NONE, MS_PAYLOAD_ETC1S = 163, MS_PAYLOAD_UASTC = 166 } MsPayload;

typedef struct {
    const char *name;
    const char *alias; /* or NULL */
    const char *label;
    MsFamily family;
    int block_width, block_height, block_size;
    /* A one-channel format decodes to grey; other missing colour decodes to 0, and alpha to opaque. */
    MsChannels channels;
    MsSample sample; /* that its encoder takes and its decoder gives */
    MsCodec codec;
    MsFormatFlags flags;
    const char *fourcc; /* or NULL */
    MsCodes dxgi, gl, vulkan;
    MsCodes pkm; /* PKM's type plus one, since its types start at 0 */

    const char *other_fourccs; /* that other programs write, one after another; or NULL */
    const char *superset;      /* the format that reads these blocks alike, and more besides; or NULL */
    MsPayload payload;

    /* Of uncompressed texels. */
    int word_size;   /* bytes that a change of byte order would reverse */
    guint32 gl_type; /* of a word */
    guint32 d3d;     /* Direct3D 9's number, where that has the same meaning */

    MsRdoCodec rdo;

    float largest; /* of float samples; 0 for the largest half float */
} MsFormat;

typedef struct {
    float lowest, highest;
} MsRange;

/* Ends with a row that has no name. */
extern const MsFormat ms_formats[];

/* By name or alias in any letter case; NULL if there is none. */
const MsFormat *ms_format_find(const char *name);
const MsFormat *ms_format_plain(MsSample sample);
/* The row that encodes the same blocks from HDR texels, or NULL. */
const MsFormat *ms_format_hdr_twin(const MsFormat *format);
/* The row that adds alpha to the same blocks, or NULL. */
const MsFormat *ms_format_alpha_twin(const MsFormat *format);
/* Whether it is such a row, which another's name stands for where the picture needs it. */
gboolean ms_format_is_twin(const MsFormat *format);
/* NULL if there is none. */
const MsFormat *ms_format_superset(const MsFormat *format);
/* The first row that has the flag. */
const MsFormat *ms_format_with(MsFormatFlags flag);
/* The kernels that suit such a source. */
const MsKernelNames *ms_format_kernels(const MsFormat *format, MsSample source);
/* The one that encodes it. `black` counts only where ms_format_takes_black(). */
const char *ms_format_encoder(const MsFormat *format, MsSample source, MsQuality quality, gboolean black);
/* What the format's encoder takes from such a source, and what its decoder gives to compare with it. */
MsSample ms_format_sample_for(const MsFormat *format, MsSample source);
/* The length of its label without another name in brackets, for where room is short. */
int ms_format_short_label_length(const MsFormat *format);
double ms_format_bits_per_texel(const MsFormat *format);
/* The values that a shader can get from its colour channels. */
MsRange ms_format_range(const MsFormat *format);

static inline gboolean ms_format_is_compressed(const MsFormat *format)
{
    return format->family != MS_FAMILY_PLAIN && format->family != MS_FAMILY_PACKED;
}

static inline gboolean ms_format_takes_rdo(const MsFormat *format)
{
    return format->rdo.scale > 0;
}

static inline gboolean ms_format_takes_black(const MsFormat *format)
{
    return format->codec.black.decode != NULL;
}

/* Whether any container can tag it as sRGB. */
static inline gboolean ms_format_has_srgb(const MsFormat *format)
{
    return format->vulkan.srgb || format->payload;
}

const char *ms_quality_name(MsQuality quality);
