/* BasisLZ: the lossless coding of ETC1S blocks, as two codebooks and the places of each block in them. */
#pragma once

#include "core/image/image.h"

typedef struct {
    const guint8 *data;
    gsize size;
} MsCoded;

/* Adds the planes of blocks to `planes`, level by level. The bytes may be anything at all; an error of the
 * kind MS_ERROR_DAMAGED gives only the cause, as a phrase. With `sketch_rows`, everything is still checked,
 * but the one plane that is added has that many rows of blocks from the first. */
gboolean ms_basis_lz_read(const MsShape *shape, MsCoded global, const MsCoded *levels, int sketch_rows,
                          GPtrArray *planes, GError **error);
/* How many endpoints and selectors the codebooks have, of global data that has been read. */
void ms_basis_lz_count(MsCoded global, int *endpoints, int *selectors);

/* GBytes: the global data, and then each level. Refuses blocks that are not ETC1S, or that have more
 * different endpoints or selectors than the codebooks hold. */
GPtrArray *ms_basis_lz_write(const MsImage *blocks, GCancellable *cancellable, GError **error);
