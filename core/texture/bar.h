/* What is good enough for a texture. */
#pragma once

#include "core/texture/prepared.h"

/* Owns no memory. */
typedef struct {
    MsKind kind;        /* never auto */
    const char *reason; /* why that kind, translated; static or interned */
    double score;       /* to reach, in dB */
    gboolean crisp;     /* every texel matters: it is never shrunk, and may ship uncompressed */
    double spoilt;      /* it does, if all blocks score under this */
} MsBar;

/* The source has been analysed. */
MsBar ms_bar_for(const MsPrepared *prepared, const MsChoosing *choosing);

/* Translated: "Pixel art". */
const char *ms_kind_label(MsKind kind);
const char *ms_role_label(MsRole role);
