#include "core/texture/bar.h"

#include "core/base/error.h"

/* Set by eye, on the worst crops of 29 game textures enlarged twice. A crisp kind has a score under which
 * blocks spoil it. */
static const struct {
    const char *label;
    double score, spoilt;
} kinds[] = {
    [MS_KIND_AUTO] = {N_("Automatic")},
    [MS_KIND_SURFACE] = {N_("Surface"), 38},
    [MS_KIND_SMOOTH] = {N_("Smooth gradients"), 48},
    [MS_KIND_LETTERING] = {N_("Lettering or icons"), 52, 36},
    [MS_KIND_PIXEL_ART] = {N_("Pixel art"), 54, 42},
    [MS_KIND_LOOKUP] = {N_("Lookup table"), 70, 70},
};

/* Lighting magnifies what is wrong in the maps that steer it, and exposure what is wrong in HDR. */
#define LEAST_BAR_OF_DATA 43

MsBar ms_bar_for(const MsPrepared *prepared, const MsChoosing *choosing)
{
    const MsAnalysis *analysis = &prepared->analysis;
    MsKindGuess guess =
        choosing->kind == MS_KIND_AUTO ? prepared->kind : (MsKindGuess){choosing->kind, _("it was chosen")};
    double score = kinds[guess.kind].score, spoilt = kinds[guess.kind].spoilt;
    if (analysis->hdr || !ms_role_is_colour(analysis->role))
        score = MAX(score, LEAST_BAR_OF_DATA);
    return (MsBar){guess.kind, guess.reason, score + choosing->bar, spoilt > 0, spoilt + choosing->bar};
}

const char *ms_kind_label(MsKind kind)
{
    return _(kinds[kind].label);
}

const char *ms_role_label(MsRole role)
{
    static const char *const labels[] = {N_("Automatic"), N_("Colour"), N_("Cutout"), N_("Normal Map"),
                                         N_("Data")};
    return _(labels[role]);
}
