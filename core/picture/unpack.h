/* Turns rows, as picture files pack them, into RGBA texels with straight alpha. */
#pragma once

#include "core/container/texel_layout.h"
#include "core/picture/loader.h"

/* Four inks and alpha. */
#define MS_MAX_PLANES 5

typedef enum { MS_MODEL_GREY, MS_MODEL_RGB, MS_MODEL_BGR, MS_MODEL_CMYK, MS_MODEL_PALETTE } MsModel;

/* What the colour was blended over before it was stored. */
typedef enum { MS_MATTE_NONE, MS_MATTE_BLACK, MS_MATTE_WHITE } MsMatte;

typedef struct {
    MsModel model;
    int bits; /* a sample: 1 to 16, or 32; 16, 32 or 64 if float. At most 8 for a palette */
    gboolean is_float;
    gboolean big_endian; /* of whole-byte samples; other widths always start at the high bit */
    guint32 max;         /* the integer that means 1; 0 for all bits set */
    gboolean inverted;   /* grey 0 is white; for CMYK, 0 is full ink */
    gboolean alpha;      /* a sample of it follows the colour */
    int unused;          /* samples that follow those, in an interleaved row */
    MsMatte matte;
    MsTexelLayout packed; /* if it has a size, texels lie so, and the rest only describes them */
    guint8 palette[256][4];
    gpointer inks; /* a CMYK profile's way to sRGB; freed by ms_raster_clear() */
} MsRaster;

/* Colour samples a texel. */
int ms_raster_colours(const MsRaster *raster);
/* Samples a texel that unpacking takes. */
int ms_raster_planes(const MsRaster *raster);
guint64 ms_raster_row_size(const MsRaster *raster, guint64 width);
guint64 ms_raster_plane_row_size(const MsRaster *raster, guint64 width);
void ms_raster_clear(MsRaster *raster);

/* ms_loader_start() and ms_loader_describe() for that raster. */
gboolean ms_raster_start(const MsRaster *raster, MsLoader *loader, guint64 width, guint64 height,
                         int orientation, GError **error);
/* A CMYK profile is applied while unpacking; others go to the image. */
void ms_raster_set_profile(MsRaster *raster, MsLoader *loader, const guint8 *profile, gsize size);

void ms_unpack_row(const MsRaster *raster, const guint8 *row, int count, gpointer texels);
void ms_unpack_planes(const MsRaster *raster, const guint8 *const *rows, int count, gpointer texels);
/* Unpacks every row from the file's position on, each padded to a multiple of `align` bytes. */
gboolean ms_unpack_file(const MsRaster *raster, MsLoader *loader, guint align, GError **error);

/* For a whole picture: removes a white matte, unless the colour is too dark to have one. */
void ms_remove_any_white_matte(MsLoader *loader);
/* For 8-bit pictures whose fourth channel may be mere padding: if it is all 0, they become opaque. */
void ms_drop_blank_alpha(MsLoader *loader);
