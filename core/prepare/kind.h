/* Guesses what kind of picture a texture holds, which decides how much error it can bear. */
#pragma once

#include "core/prepare/analysis.h"

typedef struct {
    MsKind kind;
    const char *reason; /* translated; static or interned */
} MsKindGuess;

/* From the file's name, which may be NULL, and a fixed sample of a whole plain image, or of its sketch. */
MsKindGuess ms_guess_kind(const MsImage *plain, const char *name, const MsAnalysis *analysis);
