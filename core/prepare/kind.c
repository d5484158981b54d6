#include "core/prepare/kind.h"

#include "core/base/error.h"

MsKindGuess ms_guess_kind(const MsImage *plain, const char *name, const MsAnalysis *analysis)
{
    return (MsKindGuess){MS_KIND_SURFACE, _("nothing marks it as another kind")};
}
