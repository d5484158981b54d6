/* PNG's row filters, on eight bytes at a time: enough for the widest texel. */
#pragma once

#include <glib.h>
#include <string.h>

/* Rows need this much room after their end. */
#define PNG_LANES 8
/* Length and name come before a chunk's data, and the CRC after it. */
#define PNG_CHUNK_HEAD 8
#define PNG_CHUNK_CRC 4

typedef guint8 PngBytes __attribute__((vector_size(PNG_LANES)));
typedef gint16 PngLanes __attribute__((vector_size(2 * PNG_LANES)));

static inline PngLanes png_lanes_load(const guint8 *from)
{
    PngBytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, PngLanes);
}

static inline void png_lanes_store(guint8 *to, PngLanes lanes)
{
    PngBytes bytes = __builtin_convertvector(lanes, PngBytes);
    memcpy(to, &bytes, sizeof bytes);
}

static inline PngLanes png_lanes_pick(PngLanes mask, PngLanes yes, PngLanes no)
{
    return (mask & yes) | (~mask & no);
}

/* Paeth's predictor, rearranged so that few steps wait on `left`. */
static inline PngLanes png_lanes_paeth(PngLanes left, PngLanes up, PngLanes corner)
{
    PngLanes low = png_lanes_pick(left < up, left, up), high = png_lanes_pick(left > up, left, up);
    PngLanes limit = (3 * corner - up) - left;
    return png_lanes_pick(limit > low, png_lanes_pick(high > limit, corner, low), high);
}
