/* Guesses what a picture is for, by weighing its name against its texels. */
#pragma once

#include "core/prepare/names.h"
#include "core/prepare/scan.h"

typedef struct {
    const MsImage *image;
    MsChannels stored; /* after the recipe's swizzle */
    MsNameHint name;
    gboolean floats;
    MsTraits sample;
    MsScan scan;
    gboolean signed_normals; /* the sample is of floats read from -1 to 1 */
} MsEvidence;

typedef struct {
    MsRole role;
    const char *reason; /* translated; static or interned */
    const char *doubt;  /* likewise, if the name and the texels disagree */
    gboolean cautious;  /* the evidence is too thin to drop a channel on */
    gboolean mask_in_alpha;
} MsGuess;

MsGuess ms_guess_role(const MsEvidence *evidence);

/* Whether texels are normals beyond doubt, with no name to go by. */
gboolean ms_looks_like_normals(const MsTraits *sample);
/* Whether the name or the making says that the channels have jobs of their own, even where all three are
 * equal. */
gboolean ms_named_as_packed(const MsEvidence *evidence);
