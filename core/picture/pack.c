#include "core/picture/pack.h"

#include <string.h>

void ms_pack_row(MsPacking packing, const MsImage *image, int y, guint8 *row)
{
    const guint8 *bytes = ms_upright_row(image, y);
    const guint16 *words = (const guint16 *)bytes;
    gsize width = (gsize)image->shape.width, step = ms_packed_size(packing, 1);
    if (packing.colours == 3 && packing.sample_size == 1 && !packing.blue_first) {
        /* Whole texels; without alpha, each one overwrites that of the one before. */
        for (gsize x = 0; x < width - 1; x++)
            memcpy(row + x * step, bytes + 4 * x, 4);
        memcpy(row + (width - 1) * step, bytes + 4 * (width - 1), step);
        return;
    }
    for (int c = 0; c < packing.colours + (packing.alpha ? 1 : 0); c++) {
        int from = c == packing.colours ? 3 : packing.blue_first ? 2 - c : c;
        guint8 *to = row + c * packing.sample_size;
        for (gsize x = 0; x < width; x++, to += step) {
            if (packing.sample_size == 1) {
                to[0] = bytes[4 * x + from];
            } else {
                to[0] = (guint8)(words[4 * x + from] >> 8);
                to[1] = (guint8)words[4 * x + from];
            }
        }
    }
}
