/* A quick checksum, which tells whether bytes have changed. */
#pragma once

#include <glib.h>

/* CRC-64. Start from 0, and pass the result on to add more. */
guint64 ms_digest(guint64 so_far, gconstpointer data, gsize size);
/* Of an array of GBytes. */
guint64 ms_digest_chunks(const GPtrArray *chunks);
