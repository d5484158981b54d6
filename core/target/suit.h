/* Which formats suit a picture, and a target. */
#pragma once

#include "core/target/target.h"

/* What `-f auto` means; a NULL container counts as DDS. Fails if the container has no format for it. */
const MsFormat *ms_auto_format(const MsAnalysis *analysis, const MsContainer *container, GError **error);

/* The first container that holds such a texture, or else one that does not. */
const MsContainer *ms_usual_container(const MsShape *shape);

/* The row that a named format stands for: its twin for HDR or for alpha, where the picture needs one. */
const MsFormat *ms_format_for(const MsFormat *named, const MsAnalysis *analysis);

/* The formats worth comparing, as an array of const MsFormat. The first two are the ones to show,
 * as a rule the usual DXT and ETC choices. All of them keep what the picture needs. */
GPtrArray *ms_suitable_formats(const MsAnalysis *analysis);

/* An array of const MsFormat, the best first: the usual one, the others of the target's family, and then
 * uncompressed ones, for when it loads no blocks. Whether the target loads each is still to be asked. */
GPtrArray *ms_offer_formats(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                            GError **error);

/* The same for a ranking, which also weighs EAC beside ASTC, and uncompressed texels with no target. */
GPtrArray *ms_rank_formats(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                           GError **error);
/* Those of any family that an expert would consider shipping the picture in. */
GPtrArray *ms_shipping_formats(const MsAnalysis *analysis);
/* For a format that is not among those: what it would lose that a score does not show, as a translated
 * sentence. NULL if it is only unusual. */
const char *ms_objection_to(const MsFormat *format, const MsAnalysis *analysis);

/* Fails with why the target loads none of them. */
gboolean ms_refuse_offers(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                          GError **error);
