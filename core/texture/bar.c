#include "core/texture/bar.h"

#include "core/base/error.h"

/* Set by eye, on the worst crops of 29 game textures enlarged twice. */
static const struct {
    const char *label;
    double score;
    gboolean crisp;
} kinds[] = {
    [MS_KIND_AUTO] = {N_("Automatic")},
    [MS_KIND_SURFACE] = {N_("Surface"), 36},
    [MS_KIND_SMOOTH] = {N_("Smooth gradients"), 44},
    [MS_KIND_LETTERING] = {N_("Lettering or icons"), 44, TRUE},
    [MS_KIND_PIXEL_ART] = {N_("Pixel art"), 44, TRUE},
};

/* Lighting magnifies what is wrong in the maps that steer it, and exposure what is wrong in HDR. */
static double least_for(const MsAnalysis *analysis)
{
    return analysis->role == MS_ROLE_NORMAL ? 42 : analysis->role == MS_ROLE_DATA || analysis->hdr ? 40 : 0;
}

MsBar ms_bar_for(const MsPrepared *prepared, const MsChoosing *choosing)
{
    MsKindGuess guess =
        choosing->kind == MS_KIND_AUTO ? prepared->kind : (MsKindGuess){choosing->kind, _("it was chosen")};
    double score = MAX(kinds[guess.kind].score, least_for(&prepared->analysis));
    return (MsBar){guess.kind, guess.reason, score + choosing->bar, kinds[guess.kind].crisp};
}

const char *ms_kind_label(MsKind kind)
{
    return _(kinds[kind].label);
}
