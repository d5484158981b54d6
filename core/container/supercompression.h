/* The lossless compression of KTX2 levels. */
#pragma once

#include "core/container/container.h"

/* KTX2's numbers for them. */
typedef enum { MS_SCHEME_NONE, MS_SCHEME_BASIS_LZ, MS_SCHEME_ZSTD, MS_SCHEME_ZLIB } MsScheme;

/* The scheme that such blocks are written with. */
MsScheme ms_scheme_for(const MsFormat *format, const MsContainerOptions *options);

/* The chunks, one after another, as one Zstandard frame. It may refer to `history`, the bytes before
 * them, unless that is NULL. */
GBytes *ms_zstd_compress(const GPtrArray *chunks, GBytes *history, GCancellable *cancellable, GError **error);

/* The first `kept` bytes of Zstandard or zlib data that holds exactly `size`. A size that the data cannot
 * reach is refused before anything is allocated. */
GBytes *ms_scheme_expand(const MsReader *reader, MsScheme scheme, const guint8 *data, gsize length,
                         gsize size, gsize kept, GError **error);
