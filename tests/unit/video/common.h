/* What the tests of video frames share. */
#pragma once

#include "core/video/frame_reader.h"
#include "tests/support/support.h"

MsFrameSpec spec_of(const char *layout, int width, int height);

/* Appends a raw frame, whose components come from an RGBA8 image as they are: Y, U and V or R, G and B. */
void append_frame(GByteArray *bytes, const MsFrameSpec *spec, const MsImage *components);

/* A source over a copy of the bytes; Y4M if `raw` is NULL. */
MsFrameReader *open_bytes(const GByteArray *bytes, const MsFrameSpec *raw, GError **error);
/* The next frame as RGBA or, with a format, as its fast blocks. NULL at the end or on an error. */
MsImage *next_image(MsFrameReader *source, const char *format, const MsContext *context, GError **error);
