/* Deflate through ISA-L, which is several times as fast as zlib. */
#pragma once

#include <glib.h>

typedef enum {
    MS_DEFLATE_PART,      /* ends on a byte, so that another may follow it */
    MS_DEFLATE_LAST_PART, /* ends a stream of such parts */
    MS_DEFLATE_ZLIB,      /* a whole stream, with zlib's header and checksum */
} MsDeflating;

/* Gives the bytes written, or 0 if `room` or memory ran out. */
gsize ms_deflate(guint8 *bytes, gsize size, MsDeflating how, guint8 *to, gsize room);
