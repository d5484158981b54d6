#include "core/prepare/analysis.h"

#include "core/base/error.h"
#include "core/prepare/arrange.h"
#include "core/prepare/role.h"

#define OVERSHOOT 0.05

static gboolean can_rebuild_z(const MsTraits *sample)
{
    return sample->vectors > 0 && sample->rebuild_error < 2 && sample->misbuilt < 0.01 &&
           sample->backward < 0.001;
}

static MsChannels needed_channels(const MsEvidence *evidence, const MsGuess *guess,
                                  const MsAnalysis *analysis)
{
    const MsScan *scan = &evidence->scan;
    /* Some bakers leave a normal map's alpha at zero. */
    if (scan->some_not_opaque && (scan->some_visible || analysis->role != MS_ROLE_NORMAL))
        return MS_RGBA;
    if (analysis->role == MS_ROLE_NORMAL)
        return analysis->lacks_z || (!guess->cautious && can_rebuild_z(&evidence->sample)) ? MS_RG : MS_RGB;
    if (analysis->role != MS_ROLE_DATA)
        return MS_RGB;
    if (evidence->stored == MS_RG)
        return MS_RG;
    /* A shader that reads green or blue gets 0 from a texture of one channel. */
    if (guess->cautious || ms_named_as_packed(evidence))
        return MS_RGB;
    return evidence->stored == MS_RED || (analysis->grey && !analysis->hdr) ? MS_RED : MS_RGB;
}

static gboolean is_partial(const MsImage *plain)
{
    for (int slice = 0; slice < ms_shape_slices(&plain->shape, 0); slice++)
        if (ms_plane_rows(ms_image_plane(plain, 0, slice)) < plain->shape.height)
            return TRUE;
    return FALSE;
}

/* Floats hold normals from -1 to 1 as often as from 0 to 1. Reads them the first way if that fits better. */
static void try_signed_normals(MsEvidence *evidence, ArrangeParams *arrangement, MsRole chosen)
{
    MsRole expected = chosen == MS_ROLE_AUTO ? evidence->name.role : chosen;
    gboolean negative = evidence->sample.negative > 0.05;
    if (expected != MS_ROLE_NORMAL && (expected != MS_ROLE_AUTO || !negative))
        return;
    ArrangeParams halving = *arrangement;
    halving.steps |= ARRANGE_FROM_SIGNED;
    MsTraits halved = ms_sample_traits(evidence->image, &halving);
    evidence->signed_normals = expected == MS_ROLE_NORMAL
                                   ? negative || (halved.unit > 0.9 && halved.unit > evidence->sample.unit)
                                   : ms_looks_like_normals(&halved);
    if (evidence->signed_normals) {
        evidence->sample = halved;
        *arrangement = halving;
    }
}

static MsGreen green_after(MsGreen green, const ArrangeParams *arrangement)
{
    if (green == MS_GREEN_UNKNOWN || arrangement->from[1] != 1)
        return MS_GREEN_UNKNOWN;
    return (green == MS_GREEN_UP) == !(arrangement->invert & MS_GREEN) ? MS_GREEN_UP : MS_GREEN_DOWN;
}

static void settle_range(const MsEvidence *evidence, MsAnalysis *analysis)
{
    const MsScan *scan = &evidence->scan;
    gboolean normal = analysis->role == MS_ROLE_NORMAL, data = analysis->role == MS_ROLE_DATA;
    analysis->signed_normals = normal && evidence->signed_normals;
    /* A sharp filter or a lossy codec carries roughness and the like a little past their ends. */
    gboolean overshoots = evidence->name.role == MS_ROLE_DATA && !evidence->name.height &&
                          evidence->sample.negative == 0 && scan->peak < 1 + OVERSHOOT;
    analysis->is_signed =
        !analysis->signed_normals && (evidence->image->is_signed || (data && scan->negative && !overshoots));
    analysis->hdr = evidence->floats && !normal &&
                    (!data || analysis->is_signed || (scan->some_above_one && !overshoots));
    analysis->negative = analysis->is_signed || analysis->signed_normals ? 0 : scan->negative;
    analysis->peak = scan->peak;
    analysis->infinite = scan->infinite;
    analysis->not_a_number = scan->not_a_number;
}

/* The name of the part that was asked for says more than the file's. */
static MsNameHint hint_of(const MsImage *plain, const char *name)
{
    g_autofree char *as_file = plain->part ? g_strconcat(plain->part, ".exr", NULL) : NULL;
    MsNameHint hint = ms_name_hint(as_file);
    return hint.role != MS_ROLE_AUTO ? hint : ms_name_hint(name);
}

MsAnalysis ms_analyse(const MsImage *plain, const char *name, const MsPreparing *preparing, MsPool *pool)
{
    MsAnalysis analysis = {.partial = is_partial(plain)};
    ArrangeParams arrangement = ms_arrangement(preparing->swizzle);
    arrangement.invert = (int)preparing->invert;
    MsEvidence evidence = {plain, ms_arranged_channels(plain->channels, &arrangement), hint_of(plain, name),
                           plain->shape.format->sample == MS_SAMPLE_F32};
    /* Signed formats decode the blue that they lack to mid-grey. */
    if (evidence.stored == MS_RG)
        arrangement.from[2] = FROM_ZERO;
    evidence.sample = ms_sample_traits(plain, &arrangement);
    if (evidence.floats && evidence.stored != MS_RED)
        try_signed_normals(&evidence, &arrangement, preparing->role);
    /* Dropping a channel takes every texel's word, not only the sample's. */
    gboolean may_drop = (evidence.sample.grey || evidence.sample.no_blue) && (evidence.stored & MS_BLUE);
    evidence.scan = ms_scan(plain, &arrangement, may_drop, pool);
    const MsScan *scan = &evidence.scan;

    gboolean chosen = preparing->role != MS_ROLE_AUTO;
    MsGuess guess = chosen ? (MsGuess){preparing->role, _("it was chosen")} : ms_guess_role(&evidence);
    analysis.role = guess.role;
    analysis.reason = guess.reason;
    analysis.doubt = guess.doubt;
    if (scan->some_not_opaque)
        analysis.alpha = scan->some_translucent ? MS_ALPHA_SOFT : MS_ALPHA_BINARY;
    analysis.alpha_is_opacity = ms_role_is_colour(guess.role) && scan->some_not_opaque &&
                                scan->some_visible && !guess.mask_in_alpha &&
                                (chosen || evidence.sample.hidden_detail < MS_MUCH_DETAIL);
    analysis.lacks_z = guess.role == MS_ROLE_NORMAL && evidence.sample.no_blue && !scan->some_blue;
    analysis.grey = evidence.sample.grey && !scan->some_coloured;
    settle_range(&evidence, &analysis);
    analysis.needed = needed_channels(&evidence, &guess, &analysis);
    analysis.fine_height =
        (evidence.name.role == MS_ROLE_AUTO ? evidence.name.terrain : evidence.name.height) &&
        analysis.needed == MS_RED && plain->shape.format->sample != MS_SAMPLE_U8 &&
        (evidence.floats || !plain->lossy);
    if (guess.role == MS_ROLE_NORMAL)
        analysis.green = green_after(evidence.name.green, &arrangement);
    return analysis;
}

gboolean ms_analyses_alike(const MsPreparing *a, const MsPreparing *b)
{
    return a->role == b->role && a->invert == b->invert && g_str_equal(a->swizzle, b->swizzle);
}

gboolean ms_analysis_equal(const MsAnalysis *a, const MsAnalysis *b)
{
    return a->role == b->role && (a->alpha == MS_ALPHA_OPAQUE) == (b->alpha == MS_ALPHA_OPAQUE) &&
           a->alpha_is_opacity == b->alpha_is_opacity && a->needed == b->needed && a->lacks_z == b->lacks_z &&
           a->hdr == b->hdr && a->is_signed == b->is_signed && a->signed_normals == b->signed_normals &&
           a->fine_height == b->fine_height;
}
