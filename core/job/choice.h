/* Which formats suit a picture. */
#pragma once

#include "core/prepare/analysis.h"

/* What `-f auto` means; a NULL container counts as DDS. Fails if the container has no format for it. */
const MsFormat *ms_auto_format(const MsAnalysis *analysis, const MsContainer *container, GError **error);

/* Whether the format keeps every channel that the picture needs, its range and its sign. */
gboolean ms_format_keeps(const MsFormat *format, const MsAnalysis *analysis);

/* The formats worth comparing, as an array of const MsFormat. The first two are the ones to show,
 * as a rule the usual DXT and ETC choices. All of them keep what the picture needs. */
GPtrArray *ms_suitable_formats(const MsAnalysis *analysis);
