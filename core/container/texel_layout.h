/* How uncompressed texels lie in a file, and the one routine that expands them to plain RGBA. */
#pragma once

#include "core/format/format.h"

typedef enum {
    MS_NUMBER_UNORM,
    MS_NUMBER_SNORM,
    MS_NUMBER_FLOAT,           /* of 32, 16, 11 or 10 bits */
    MS_NUMBER_SHARED_EXPONENT, /* RGB9E5 */
} MsNumber;

/* Bits count from the lowest of a little-endian texel. */
typedef struct {
    int shift, bits;
} MsField;

typedef struct {
    int size; /* bytes a texel; 0 for no layout */
    MsNumber number;
    MsField fields[4]; /* red or luminance, green, blue, alpha; a missing one has no bits */
    int swapped_size;  /* bytes in each big-endian word; 0 in a little-endian file */
} MsTexelLayout;

/* From letters and widths, lowest bits first, as "B5G6R5". L is luminance; other letters are skipped. */
MsTexelLayout ms_texel_layout_parse(const char *fields, MsNumber number);
/* Gives no layout unless each mask is one run of bits inside the texel, and there is at least one. */
MsTexelLayout ms_texel_layout_from_masks(guint32 bits, const guint32 masks[4], MsNumber number);
/* A lasting row like those in the table of formats, but with no kernels or codes: "b5g6r5". */
const MsFormat *ms_texel_layout_format(const MsTexelLayout *layout);

MsChannels ms_texel_layout_channels(const MsTexelLayout *layout);
/* The smallest sample type that loses nothing. */
MsSample ms_texel_layout_sample(const MsTexelLayout *layout);
/* Whether the texels are plain RGBA already. */
gboolean ms_texel_layout_is_plain(const MsTexelLayout *layout);

/* Red alone becomes grey. Other missing colour is zero, missing alpha is opaque, and signed integers
 * spread -1 to 1 over the sample's range. */
void ms_texel_layout_expand(const MsTexelLayout *layout, const guint8 *stored, gsize count, guint8 *plain);
