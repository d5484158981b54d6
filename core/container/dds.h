/* The DDS header, as Microsoft's reference for DDS_HEADER, DDS_PIXELFORMAT and DDS_HEADER_DXT10 has it. */
#pragma once

#include "core/container/container.h"

#define DDS_SIGNATURE "DDS "
#define DDS_HEADER_SIZE 124
#define DDS_PIXEL_FORMAT_SIZE 32

typedef struct {
    guint32 size, flags;
    char fourcc[4];
    guint32 bits;
    guint32 masks[4];
} DdsPixelFormat;

/* The reserved words, as writers use them. */
typedef struct {
    char gimp[8];
    guint32 gimp_version;
    char gimp_encoding[4];
    guint32 unused[5];
    char writer[8];
} DdsMarks;

typedef struct {
    char signature[4];
    guint32 size, flags, height, width, pitch_or_size, depth, levels;
    DdsMarks marks;
    DdsPixelFormat pixel;
    guint32 caps, caps2, unused[3];
} DdsHeader;

typedef struct {
    guint32 format, dimension, flags, layers, alpha_mode;
} DdsExtension;

G_STATIC_ASSERT(sizeof(DdsHeader) == 4 + DDS_HEADER_SIZE);

enum {
    DDS_REQUIRED = 0x1007, /* caps, height, width and pixel format */
    DDS_HAS_PITCH = 0x8,
    DDS_HAS_LEVELS = 0x20000,
    DDS_HAS_LINEAR_SIZE = 0x80000,
    DDS_HAS_DEPTH = 0x800000,
};

enum {
    DDS_PIXEL_ALPHA = 0x1,
    DDS_PIXEL_ONLY_ALPHA = 0x2,
    DDS_PIXEL_FOURCC = 0x4,
    DDS_PIXEL_PALETTE = 0x28,
    DDS_PIXEL_RGB = 0x40,
    DDS_PIXEL_YUV = 0x200,
    DDS_PIXEL_PREMULTIPLIED = 0x8000,
    DDS_PIXEL_LUMINANCE = 0x20000,
    DDS_PIXEL_SIGNED = 0x80000,
};
/* NVIDIA's tools add these two. */
#define DDS_PIXEL_SRGB 0x40000000u
#define DDS_PIXEL_NORMAL 0x80000000u

enum { DDS_CAPS_COMPLEX = 0x8, DDS_CAPS_TEXTURE = 0x1000, DDS_CAPS_MIPS = 0x400000 };
enum { DDS_CAPS2_CUBE = 0x200, DDS_CAPS2_FACES = 0xFC00, DDS_CAPS2_VOLUME = 0x200000 };
enum { DDS_DIMENSION_1D = 2, DDS_DIMENSION_2D, DDS_DIMENSION_3D };
enum { DDS_EXTENSION_CUBE = 0x4 };
enum { DDS_ALPHA_STRAIGHT = 1, DDS_ALPHA_PREMULTIPLIED = 2, DDS_ALPHA_OPAQUE = 3, DDS_ALPHA_MASK = 7 };

#define DDS_OUR_MARK "MIPSMITH"
/* The only mark for scaled YCoCg that another program reads. */
#define DDS_GIMP_MARK "GIMP-DDS"
#define DDS_SCALED_YCOCG "YCG2"

#define DDS_DXT5NM_SWIZZLE "ag01"
#define DDS_RXGB_SWIZZLE "agb1"

/* A FourCC besides those in the table of formats. */
typedef struct {
    const char *fourcc;
    const char *usual; /* the FourCC of the same blocks with neither of these: */
    gboolean premultiplied;
    const char *swizzle;
} DdsVariant;

/* Ends with a row that has no FourCC. */
extern const DdsVariant ms_dds_variants[];

/* Whether the image would be written without the DX10 header. Its planes are not looked at. */
gboolean ms_dds_has_legacy_header(const MsImage *image, const MsContainerOptions *options);

gboolean ms_dds_read(MsReader *reader, GError **error);
