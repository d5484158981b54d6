/* What only the blocks can tell, where a header leaves two readings open. */
#pragma once

#include "core/image/image.h"

/* Whether any BC1 texel inside the picture has the transparent index. */
gboolean ms_bc1_has_clear_texels(const MsImage *image);
/* Whether BC3 blocks look like a normal map with X in alpha and Y in green: red is full and blue is zero
 * throughout, green varies, and alpha varies about its middle, as a sprite's seldom does. */
gboolean ms_bc3_looks_like_dxt5nm(const MsPlane *plane);
/* Whether any ASTC block has HDR endpoints or an HDR constant colour. */
gboolean ms_astc_has_hdr_blocks(const MsImage *image);
/* Whether any UASTC block may be less than opaque. */
gboolean ms_uastc_has_alpha(const MsImage *image);
