/* What an ASTC block says about itself, for LDR and HDR alike. */
#pragma once

#include <glib.h>

typedef enum { MS_ASTC_ILLEGAL, MS_ASTC_CONSTANT, MS_ASTC_WEIGHTED } MsAstcKind;

typedef struct {
    MsAstcKind kind;
    gboolean hdr; /* the constant colour, or some partition's endpoints */

    /* The rest is for MS_ASTC_WEIGHTED. */
    int columns, rows, weight_levels;
    int second_plane; /* its channel, or -1 */
    int partitions, seed;
    int endpoint_modes[4];
    int endpoint_levels;
} MsAstcHeader;

/* Up to 31 bits of a block, the lowest first. */
int ms_block_field(const guint8 *block, int first, int count);
/* `block` is 16 bytes, for texels `width` by `height`. */
MsAstcHeader ms_astc_read_header(const guint8 *block, int width, int height);
