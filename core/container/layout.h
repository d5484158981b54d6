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
} MsLayout;

/* From letters and widths, lowest bits first, as "B5G6R5". L is luminance; other letters are skipped. */
MsLayout ms_layout_parse(const char *fields, MsNumber number);
/* Gives no layout unless each mask is one run of bits inside the texel, and there is at least one. */
MsLayout ms_layout_from_masks(guint32 bits, const guint32 masks[4], MsNumber number);
/* "B5G6R5 UNORM" */
char *ms_layout_name(const MsLayout *layout);

MsChannels ms_layout_channels(const MsLayout *layout);
/* The smallest sample type that loses nothing. */
MsSample ms_layout_sample(const MsLayout *layout);
/* Whether the texels are plain RGBA already. */
gboolean ms_layout_is_plain(const MsLayout *layout);

/* Red alone becomes grey. Other missing colour is zero, missing alpha is opaque, and signed integers
 * spread -1 to 1 over the sample's range. */
void ms_layout_expand(const MsLayout *layout, const guint8 *stored, gsize count, guint8 *plain);
