/* What the format numbers in files stand for. */
#pragma once

#include "core/container/texel_layout.h"
#include "core/image/image.h"

typedef enum {
    MS_CODE_DXGI,
    MS_CODE_D3D, /* Direct3D 9's numbers, which stand in place of a FourCC */
    MS_CODE_GL,  /* internal formats */
    MS_CODE_VULKAN,
    MS_CODE_PKM,
} MsCodeKind;

/* How a file stores its texels. */
typedef struct {
    const MsFormat *format; /* with a layout, the plain format that it expands to; NULL if unknown */
    MsTexelLayout layout;
    MsSpace space;
} MsStored;

MsStored ms_stored_for_code(MsCodeKind kind, guint32 code);
MsStored ms_stored_for_layout(MsTexelLayout layout);
/* From the three fields that describe uncompressed OpenGL texels. */
MsStored ms_stored_for_gl(guint32 format, guint32 type, guint32 internal_format, gboolean big_endian);

/* The format's number, which is its sRGB one if it has that and `space` asks for it; or 0. */
guint32 ms_format_code(const MsFormat *format, MsCodeKind kind, MsSpace space);
/* What that number says of the space. */
MsSpace ms_format_space(const MsFormat *format, MsCodeKind kind, MsSpace space);

/* "DXGI format 98" */
char *ms_code_name(MsCodeKind kind, guint32 code);
/* Refuses a format, by its name where that is known. Returns FALSE. */
gboolean ms_refuse_code(MsCodeKind kind, guint32 code, GError **error);
gboolean ms_refuse_format(const char *name, GError **error);
