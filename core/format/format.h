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

typedef enum { MS_FAMILY_PLAIN, MS_FAMILY_BC, MS_FAMILY_ETC, MS_FAMILY_ASTC } MsFamily;

typedef enum { MS_QUALITY_FAST, MS_QUALITY_NORMAL, MS_QUALITY_BEST, MS_QUALITY_COUNT } MsQuality;

typedef enum {
    MS_FORMAT_READ_ONLY = 1,     /* decoded or copied, but never offered as an output */
    MS_FORMAT_ONE_BIT_ALPHA = 2, /* a texel is opaque, or clear and black */
    MS_FORMAT_SIGNED = 4,        /* integer samples decode with -1 to 1 spread over their range */
    MS_FORMAT_FINE = 8,          /* kernels NAME_fine_fast to NAME_fine_decode work in 16 bits */
} MsFormatFlags;

/* A format's number in one family of containers; 0 where there is none. */
typedef struct {
    guint32 linear, srgb;
} MsCodes;

typedef struct {
    const char *name;
    const char *alias; /* or NULL */
    const char *label;
    MsFamily family;
    int block_width, block_height, block_size;
    /* A one-channel format decodes to grey; other missing colour decodes to 0, and alpha to opaque. */
    MsChannels channels;
    MsSample sample;    /* that its encoder takes and its decoder gives */
    const char *kernel; /* stem of NAME_fast, NAME_decode and so on; NULL for plain and ASTC */
    MsFormatFlags flags;
    const char *fourcc; /* or NULL */
    MsCodes dxgi, gl, vulkan;
    MsCodes pkm; /* PKM's type plus one, since its types start at 0 */
} MsFormat;

/* Ends with a row that has no name. */
extern const MsFormat ms_formats[];

/* By name or alias in any letter case; NULL if there is none. */
const MsFormat *ms_format_find(const char *name);
const MsFormat *ms_format_plain(MsSample sample);
/* The row that encodes the same blocks from HDR texels, or NULL. */
const MsFormat *ms_format_hdr_twin(const MsFormat *format);
/* What the format's encoder takes from such a source, and what its decoder gives to compare with it. */
MsSample ms_format_sample_for(const MsFormat *format, MsSample source);
double ms_format_bits_per_texel(const MsFormat *format);

const char *ms_quality_name(MsQuality quality);
