/* What the user is told that a texture lost. Private to this folder. */
#pragma once

#include "core/texture/candidate.h"

/* Adds to the candidate's notices what the source lost on the way into its format. `light` is the picture in
 * host memory, if it is HDR. */
void ms_tell_losses(MsCandidate *candidate, const MsPrepared *prepared, const MsImage *light);
/* What lies past the range of the format, with one that would keep it. */
void ms_tell_clipping(const MsImage *light, const MsAnalysis *analysis, const MsFormat *format,
                      GArray *notices);
void ms_tell_ignored_rdo(const MsEncoding *encoding, GArray *notices);
/* What the container cannot hold, mark or do, of what the source, the candidate and the options have. */
void ms_tell_file_losses(const MsImage *source, const MsCandidate *candidate, const MsWriting *writing,
                         GArray *notices);
/* A slope that is smooth in 16 bits has terraces in fewer, long before a figure looks bad. */
gboolean ms_terraces_heights(const MsFormat *format, const MsAnalysis *analysis);
