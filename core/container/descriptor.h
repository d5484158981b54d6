/* KTX2's data format descriptor, after the Khronos Data Format Specification 1.3. */
#pragma once

#include "core/container/container.h"

/* The whole descriptor of an image's format, space and alpha. */
GBytes *ms_descriptor_for(const MsImage *image);

/* The name of the Basis Universal coding that the descriptor stands for, or NULL. */
const char *ms_descriptor_basis_name(const guint8 *descriptor, gsize size);
/* Notes the descriptor's space and alpha, and where it contradicts the format that is set. */
void ms_descriptor_read(MsReader *reader, const guint8 *descriptor, gsize size);
