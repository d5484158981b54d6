/* The formats that a picture may be given for a target. Private to this folder. */
#pragma once

#include "core/batch/target.h"

/* An array of const MsFormat, the best first: the usual one, the others of the target's family, and then
 * uncompressed ones, for when it loads no blocks. Whether the target loads each is still to be asked. */
GPtrArray *ms_offer_formats(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                            GError **error);

/* Fails with why the target loads none of them. */
gboolean ms_refuse_offers(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                          GError **error);
