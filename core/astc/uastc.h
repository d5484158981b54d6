/* What a UASTC block says about itself. */
#pragma once

#include "core/astc/header.h"

typedef struct {
    MsAstcHeader astc; /* of the ASTC block that it stands for, with UASTC's pattern as the seed */
    int mode;
    int first_index_bit;
    gboolean opaque; /* for certain; a mode with four channels is taken to need them */
} MsUastcHeader;

/* `block` is 16 bytes. */
MsUastcHeader ms_uastc_read_header(const guint8 *block);
