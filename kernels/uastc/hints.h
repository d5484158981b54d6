/* Gives a packed UASTC block its hints, which decide how it looks once transcoded to ETC or BC1. */
#pragma once

#include "kernels/uastc/to_bc1.h"
#include "kernels/uastc/to_etc.h"

typedef struct {
    int biases;      /* to try for ETC1, up to 32 */
    int alpha_tries; /* 16 or 32 */
} UastcHinting;

/* `words` hold the block, with no hints so far. */
LANE_FN void uastc_add_hints(const Source *source, const UastcBlock *block, UastcHinting hinting,
                             const EncodeParams *params, vu *words)
{
    vi row = block->mode.row, all = UASTC_HAS_ALL_HINTS(row);
    vu decoded[16];
    uastc_texels(block, decoded);
    vu hints = uastc_bc1_hints(source, block);
    hints |= uastc_etc_hints(source->texels, decoded, all, hinting.biases, params) << upick(all, 2, 1);
    hints |= upick(block->mode.channels == 3, 0, uastc_alpha_hints(decoded, hinting.alpha_tries))
             << upick(all, UASTC_ALL_HINT_BITS, UASTC_FEW_HINT_BITS);
    words[0] |= hints << as_vu(UASTC_CODE_BITS(row));
}

LANE_FN void uastc_pack_solid(vu texel, const EncodeParams *params, vu *words)
{
    words[0] = usplat(UASTC_CODE(uastc_modes[UASTC_SOLID]));
    words[1] = words[2] = words[3] = usplat(0);
    put_field(words, UASTC_SOLID_COLOUR, 32, texel);
    put_field(words, UASTC_SOLID_HINTS, 21, uastc_solid_hints(texel, params));
}
