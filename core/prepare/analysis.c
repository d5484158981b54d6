/* The limits here were set on real game textures, and lean toward the role that changes less. */
#include "core/prepare/analysis.h"

#include "core/base/error.h"
#include "core/prepare/arrange.h"
#include "core/prepare/names.h"
#include "core/prepare/survey.h"

#include <math.h>

/* Shares of hidden detail: a little keeps the top level from being bled, and more makes alpha a mask. */
#define SOME_DETAIL 0.02
#define MUCH_DETAIL 0.1

typedef struct {
    const MsImage *image;
    MsChannels stored;
    MsNameHint name;
    MsSampling sample;
    MsScan scan;
    gboolean signed_normals;
} Evidence;

typedef struct {
    MsRole role;
    const char *reason;
} Guess;

static Guess because_of_name(MsRole role, const char *format, const Evidence *evidence) G_GNUC_PRINTF(2, 0);

static Guess because_of_name(MsRole role, const char *format, const Evidence *evidence)
{
    g_autofree char *reason = g_strdup_printf(format, evidence->name.word);
    return (Guess){role, g_intern_string(reason)};
}

static gboolean is_float(const Evidence *evidence)
{
    return evidence->image->shape.format->sample == MS_SAMPLE_F32;
}

static gboolean centred(const MsSampling *sample, double tolerance)
{
    return sample->vectors > 0 && fabs(sample->mean[0]) < tolerance && fabs(sample->mean[1]) < tolerance;
}

static gboolean is_two_channel_normal(const Evidence *evidence)
{
    const MsSampling *sample = &evidence->sample;
    return sample->no_blue && !evidence->scan.some_blue && centred(sample, 0.25) &&
           sample->within_disc > 0.98;
}

static gboolean looks_tangent(const MsSampling *sample)
{
    return centred(sample, 0.15) && sample->mean[2] > 0.5 && sample->unit > 0.8 && sample->backward < 0.01 &&
           sample->vectors > 0.25;
}

static gboolean looks_object_space(const MsSampling *sample)
{
    return centred(sample, 0.4) && fabs(sample->mean[2]) < 0.5 && sample->unit > 0.97 &&
           sample->vectors > 0.25;
}

/* In a painting the channels rise and fall together, as they do not where each has its own job. */
static gboolean looks_packed(const MsSampling *sample)
{
    return sample->grey || sample->correlation < 0.5;
}

/* A clear name needs less from the pixels: slopes may be steep or lean one way, and not of unit length. */
static gboolean confirms_normal(const Evidence *evidence)
{
    const MsSampling *sample = &evidence->sample;
    if (sample->grey)
        return FALSE;
    if (looks_tangent(sample) || looks_object_space(sample) || is_two_channel_normal(evidence))
        return TRUE;
    if (evidence->name.weak)
        return centred(sample, 0.4) && sample->mean[2] > 0.5 && sample->unit > 0.95;
    return sample->unit > 0.95 || (centred(sample, 0.3) && sample->mean[2] > 0.5 && sample->backward < 0.05);
}

static Guess guess_colour(const Evidence *evidence)
{
    const MsSampling *sample = &evidence->sample;
    gboolean shaped = evidence->scan.some_visible && sample->clear > 0;
    if (shaped && evidence->name.cutout && sample->soft < 0.5)
        return (Guess){MS_ROLE_CUTOUT, _("the name suggests a cut-out, and it has clear texels")};
    if (shaped && sample->soft < 0.05 && sample->hidden_detail < SOME_DETAIL)
        return (Guess){MS_ROLE_CUTOUT, _("alpha is clear or opaque, with sharp edges")};
    if (evidence->scan.some_not_opaque && sample->hidden_detail >= MUCH_DETAIL)
        return (Guess){MS_ROLE_COLOR, _("there is detail under clear texels, so alpha is taken as a mask")};
    if (evidence->name.role == MS_ROLE_COLOR)
        return because_of_name(MS_ROLE_COLOR, _("the name has “%s”"), evidence);
    if (evidence->name.role == MS_ROLE_NORMAL)
        return because_of_name(MS_ROLE_COLOR, _("the name has “%s”, but the texels are not normals"),
                               evidence);
    return (Guess){MS_ROLE_COLOR, _("nothing suggests another role")};
}

static Guess guess_unnamed(const Evidence *evidence)
{
    const MsSampling *sample = &evidence->sample;
    if (evidence->signed_normals)
        return (Guess){MS_ROLE_NORMAL, _("the texels are unit vectors from -1 to 1")};
    if (is_float(evidence) && evidence->stored != MS_RED && evidence->stored != MS_RG)
        return (Guess){MS_ROLE_COLOR, _("it is an HDR picture")};
    if (looks_tangent(sample) || (evidence->stored == MS_RG && is_two_channel_normal(evidence)))
        return (Guess){MS_ROLE_NORMAL, _("the texels are unit vectors that point outward")};
    if (looks_object_space(sample))
        return (Guess){MS_ROLE_NORMAL, _("the texels are unit vectors that point every way")};
    if (evidence->stored == MS_RED)
        return (Guess){MS_ROLE_DATA, _("the file holds one grey channel")};
    if (evidence->stored == MS_RG)
        return (Guess){MS_ROLE_DATA, _("the file holds two channels")};
    if (evidence->image->space == MS_SPACE_LINEAR)
        return (Guess){MS_ROLE_DATA, _("the file is tagged as linear")};
    return guess_colour(evidence);
}

static Guess guess_role(const Evidence *evidence)
{
    const MsNameHint *name = &evidence->name;
    if (name->role == MS_ROLE_NORMAL && confirms_normal(evidence))
        return because_of_name(MS_ROLE_NORMAL, _("the name has “%s”, and the texels are normals"), evidence);
    /* `button_normal` is a picture, while grey is a bump map and anything so named may be packed. */
    if (name->role == MS_ROLE_NORMAL && !name->weak &&
        (evidence->sample.grey || is_float(evidence) || fabs(evidence->sample.mean[1]) < 0.1))
        return because_of_name(MS_ROLE_DATA, _("the name has “%s”, but the texels are not normals"),
                               evidence);
    if (name->role == MS_ROLE_DATA && (!name->thing || looks_packed(&evidence->sample)))
        return because_of_name(MS_ROLE_DATA, _("the name has “%s”"), evidence);
    if (name->role == MS_ROLE_COLOR && !is_float(evidence) &&
        !(name->weak && looks_tangent(&evidence->sample)))
        return guess_colour(evidence);
    return guess_unnamed(evidence);
}

static gboolean can_rebuild_z(const MsSampling *sample)
{
    return sample->vectors > 0 && sample->rebuild_error < 2 && sample->misbuilt < 0.01 &&
           sample->backward < 0.001;
}

static MsChannels needed_channels(const Evidence *evidence, const MsAnalysis *analysis)
{
    const MsScan *scan = &evidence->scan;
    /* Some bakers leave a normal map's alpha at zero. */
    if (scan->some_not_opaque && (scan->some_visible || analysis->role != MS_ROLE_NORMAL))
        return MS_RGBA;
    if (analysis->role == MS_ROLE_NORMAL)
        return analysis->lacks_z || can_rebuild_z(&evidence->sample) ? MS_RG : MS_RGB;
    if (analysis->role != MS_ROLE_DATA)
        return MS_RGB;
    if (evidence->stored == MS_RED || evidence->stored == MS_RG)
        return evidence->stored;
    return analysis->grey && !analysis->hdr ? MS_RED : MS_RGB;
}

static gboolean is_partial(const MsImage *plain)
{
    for (int slice = 0; slice < ms_shape_slices(&plain->shape, 0); slice++)
        if (ms_plane_rows(ms_image_plane(plain, 0, slice)) < plain->shape.height)
            return TRUE;
    return FALSE;
}

/* Floats hold normals from -1 to 1 as often as from 0 to 1. Reads them the first way if that fits better. */
static void try_signed_normals(Evidence *evidence, ArrangeParams *arrangement, MsRole chosen)
{
    MsRole expected = chosen == MS_ROLE_AUTO ? evidence->name.role : chosen;
    gboolean negative = evidence->sample.negative > 0.05;
    if (expected != MS_ROLE_NORMAL && (expected != MS_ROLE_AUTO || !negative))
        return;
    ArrangeParams halving = *arrangement;
    halving.steps |= ARRANGE_FROM_SIGNED;
    MsSampling halved = ms_sample(evidence->image, &halving);
    evidence->signed_normals = expected == MS_ROLE_NORMAL
                                   ? negative || (halved.unit > 0.9 && halved.unit > evidence->sample.unit)
                                   : looks_tangent(&halved) || looks_object_space(&halved);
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

static void settle_range(const Evidence *evidence, MsAnalysis *analysis)
{
    const MsScan *scan = &evidence->scan;
    gboolean normal = analysis->role == MS_ROLE_NORMAL, data = analysis->role == MS_ROLE_DATA;
    analysis->signed_normals = normal && evidence->signed_normals;
    analysis->is_signed =
        !analysis->signed_normals && (evidence->image->is_signed || (data && scan->negative));
    analysis->hdr = is_float(evidence) && !normal && (!data || analysis->is_signed || scan->some_above_one);
    analysis->negative = analysis->is_signed || analysis->signed_normals ? 0 : scan->negative;
    analysis->infinite = scan->infinite;
    analysis->not_a_number = scan->not_a_number;
}

MsAnalysis ms_analyse(const MsImage *plain, const char *name, const MsRecipe *recipe, MsPool *pool)
{
    MsAnalysis analysis = {.partial = is_partial(plain)};
    ArrangeParams arrangement = ms_arrangement(recipe->swizzle);
    arrangement.invert = (int)recipe->invert;
    Evidence evidence = {plain, ms_arranged_channels(plain->channels, &arrangement), ms_name_hint(name)};
    /* Signed formats decode the blue that they lack to mid-grey. */
    if (evidence.stored == MS_RG)
        arrangement.from[2] = FROM_ZERO;
    evidence.sample = ms_sample(plain, &arrangement);
    if (is_float(&evidence) && evidence.stored != MS_RED)
        try_signed_normals(&evidence, &arrangement, recipe->role);
    /* Dropping a channel takes every texel's word, not only the sample's. */
    gboolean may_drop = (evidence.sample.grey || evidence.sample.no_blue) && (evidence.stored & MS_BLUE);
    evidence.scan = ms_scan(plain, &arrangement, may_drop, pool);
    const MsScan *scan = &evidence.scan;

    gboolean chosen = recipe->role != MS_ROLE_AUTO;
    Guess guess = chosen ? (Guess){recipe->role, _("it was chosen")} : guess_role(&evidence);
    analysis.role = guess.role;
    analysis.reason = guess.reason;
    if (scan->some_not_opaque)
        analysis.alpha = scan->some_translucent ? MS_ALPHA_SOFT : MS_ALPHA_BINARY;
    analysis.alpha_is_opacity = ms_role_is_colour(guess.role) && scan->some_not_opaque &&
                                scan->some_visible && (chosen || evidence.sample.hidden_detail < MUCH_DETAIL);
    analysis.lacks_z = guess.role == MS_ROLE_NORMAL && evidence.sample.no_blue && !scan->some_blue;
    analysis.grey = evidence.sample.grey && !scan->some_coloured;
    settle_range(&evidence, &analysis);
    analysis.needed = needed_channels(&evidence, &analysis);
    analysis.fine_height = evidence.name.height && analysis.needed == MS_RED &&
                           plain->shape.format->sample != MS_SAMPLE_U8 &&
                           (is_float(&evidence) || !plain->lossy);
    if (guess.role == MS_ROLE_NORMAL)
        analysis.green = green_after(evidence.name.green, &arrangement);
    return analysis;
}

gboolean ms_analysis_equal(const MsAnalysis *a, const MsAnalysis *b)
{
    return a->role == b->role && (a->alpha == MS_ALPHA_OPAQUE) == (b->alpha == MS_ALPHA_OPAQUE) &&
           a->alpha_is_opacity == b->alpha_is_opacity && a->needed == b->needed && a->lacks_z == b->lacks_z &&
           a->hdr == b->hdr && a->is_signed == b->is_signed && a->signed_normals == b->signed_normals &&
           a->fine_height == b->fine_height;
}
