/* KTX2's data format descriptor, after the Khronos Data Format Specification 1.4. */
#pragma once

#include "core/container/container.h"

/* The whole descriptor of an image's format, space and alpha. */
GBytes *ms_descriptor_for(const MsImage *image);

/* Sets `format` if the descriptor is that of Basis Universal, whose newer codings it refuses by name. */
gboolean ms_descriptor_find_basis(const guint8 *descriptor, gsize size, const MsFormat **format,
                                  GError **error);
/* Notes the descriptor's space and alpha, and where it contradicts the format that is set. */
void ms_descriptor_read(MsReader *reader, const guint8 *descriptor, gsize size);
/* Notes which channels Basis Universal blocks hold, and where. Call it after the keys are read. */
void ms_descriptor_read_channels(MsReader *reader, const guint8 *descriptor, gsize size);
