/* What only the blocks can tell, where two formats share one number in a file. */
#pragma once

#include "core/image/image.h"

/* Whether any BC1 texel inside the picture has the transparent index. */
gboolean ms_bc1_has_clear_texels(const MsImage *image);
/* Whether any ASTC block has HDR endpoints or an HDR constant colour. */
gboolean ms_astc_has_hdr_blocks(const MsImage *image);
