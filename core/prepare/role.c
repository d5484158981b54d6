/* The limits here were set on real game textures, against the material slots that use them, and lean toward
 * the role that changes less. */
#include "core/prepare/role.h"

#include "core/base/error.h"

#include <math.h>

/* What the texels look like, whatever the name. */
typedef enum {
    LOOK_GREY, /* or nearly, as a lossy codec leaves it */
    LOOK_NORMALS,
    LOOK_PAINTED,   /* the channels rise and fall together, as light and shade make them */
    LOOK_UNRELATED, /* they do not, as where each has its own job */
    LOOK_FLAT,      /* one colour, which tells nothing */
} Look;

static gboolean centred(const MsTraits *sample, double tolerance)
{
    return sample->vectors > 0 && fabs(sample->mean[0]) < tolerance && fabs(sample->mean[1]) < tolerance;
}

static gboolean is_flat(const MsTraits *sample)
{
    return fmax(sample->spread[0], fmax(sample->spread[1], sample->spread[2])) < 0.5 / 255;
}

static gboolean is_two_channel_normal(const MsEvidence *evidence)
{
    const MsTraits *sample = &evidence->sample;
    return sample->no_blue && !evidence->scan.some_blue && centred(sample, 0.25) &&
           sample->within_disc > 0.98;
}

static gboolean looks_tangent(const MsTraits *sample)
{
    return centred(sample, 0.15) && sample->mean[2] > 0.5 && sample->unit > 0.8 && sample->backward < 0.01 &&
           sample->vectors > 0.25;
}

static gboolean looks_object_space(const MsTraits *sample)
{
    return centred(sample, 0.4) && fabs(sample->mean[2]) < 0.5 && sample->unit > 0.97 &&
           sample->vectors > 0.25;
}

/* Many blues have unit length too. Normals also point straight out on average, or have slopes of their own
 * in X and in Y, where a sky's red and green fade together. */
gboolean ms_looks_like_normals(const MsTraits *sample)
{
    gboolean straight = centred(sample, 0.012) && sample->mean[2] > 0.99;
    gboolean relief = fmax(sample->spread[0], sample->spread[1]) > 0.01 && sample->red_correlation < 0.9;
    return (looks_tangent(sample) && (straight || relief)) ||
           (looks_object_space(sample) && relief && sample->spread[2] > 0.15);
}

static gboolean is_pinned(const MsTraits *sample, int channel)
{
    return sample->extreme[channel] > 0.9 && sample->spread[channel] < 0.03;
}

static Look look_of(const MsTraits *sample)
{
    if (sample->tinted < MS_NEARLY_GREY)
        return LOOK_GREY;
    if (is_flat(sample))
        return LOOK_FLAT;
    if (ms_looks_like_normals(sample))
        return LOOK_NORMALS;
    /* JPEG leaks one channel's detail into those that are held at black or white, so they seem to follow. */
    gboolean pinned = is_pinned(sample, 0) || is_pinned(sample, 1) || is_pinned(sample, 2);
    return sample->correlation >= 0.5 && !pinned ? LOOK_PAINTED : LOOK_UNRELATED;
}

/* As glTF packs them: nothing in red, and metal in blue that is all or nothing, or rises as roughness falls.
 */
static gboolean looks_like_metal_and_roughness(const MsTraits *sample)
{
    return look_of(sample) == LOOK_UNRELATED && is_pinned(sample, 0) && sample->clear == 0 &&
           (sample->extreme[2] > 0.5 || sample->correlation < -0.7);
}

/* A clear name needs less from the texels: slopes may be steep or lean one way, and not of unit length. */
static gboolean confirms_normal(const MsEvidence *evidence)
{
    const MsTraits *sample = &evidence->sample;
    if (sample->grey)
        return FALSE;
    if (looks_tangent(sample) || looks_object_space(sample) || is_two_channel_normal(evidence))
        return TRUE;
    if (evidence->name.weight == MS_HINT_LETTER)
        return centred(sample, 0.4) && sample->mean[2] > 0.5 && sample->unit > 0.95;
    return sample->unit > 0.9 ||
           (centred(sample, 0.3) && sample->mean[2] > 0.5 && (sample->backward < 0.05 || sample->unit > 0.8));
}

static const char *with_word(const char *format, const MsEvidence *evidence) G_GNUC_PRINTF(1, 0);

static const char *with_word(const char *format, const MsEvidence *evidence)
{
    g_autofree char *text = g_strdup_printf(format, evidence->name.word);
    return g_intern_string(text);
}

/* `reason` serves unless alpha has something to say. */
static MsGuess colour_because(const char *reason, const MsEvidence *evidence)
{
    const MsTraits *sample = &evidence->sample;
    gboolean shaped = evidence->scan.some_visible && sample->clear > 0 && !evidence->floats;
    if (shaped && evidence->name.cutout && sample->soft < 0.5)
        return (MsGuess){MS_ROLE_CUTOUT, _("the name suggests a cut-out, and it has clear texels")};
    if (shaped && sample->soft < 0.05 && sample->hidden_detail < MS_SOME_DETAIL)
        return (MsGuess){MS_ROLE_CUTOUT, _("alpha is clear or opaque, with sharp edges")};
    if (evidence->scan.some_not_opaque && sample->hidden_detail >= MS_MUCH_DETAIL)
        return (MsGuess){MS_ROLE_COLOR, _("there is detail under clear texels, so alpha is taken as a mask")};
    return (MsGuess){MS_ROLE_COLOR, reason};
}

static MsGuess guess_unnamed(const MsEvidence *evidence)
{
    const MsTraits *sample = &evidence->sample;
    const MsImage *image = evidence->image;
    if (evidence->signed_normals)
        return (MsGuess){MS_ROLE_NORMAL, _("the texels are unit vectors from -1 to 1")};
    if (evidence->floats && sample->below_black > 0.1)
        return (MsGuess){MS_ROLE_DATA, _("many texels are below zero, as light never is"), .cautious = TRUE};
    if (evidence->name.terrain && evidence->stored == MS_RED && image->shape.format->sample != MS_SAMPLE_U8)
        return (MsGuess){MS_ROLE_DATA, _("it is a terrain in one channel of more than 8 bits")};
    /* A shader gets red alone from such a texture, where a picture's one channel is grey. */
    if (evidence->stored == MS_RED && ms_container_of(image) && image->space != MS_SPACE_SRGB)
        return (MsGuess){MS_ROLE_DATA, _("the texture holds one channel")};
    if (evidence->floats && evidence->stored != MS_RG)
        return (MsGuess){MS_ROLE_COLOR, _("it is an HDR picture")};
    if (ms_looks_like_normals(sample) || (evidence->stored == MS_RG && is_two_channel_normal(evidence)))
        return (MsGuess){MS_ROLE_NORMAL, looks_object_space(sample) && evidence->stored != MS_RG
                                             ? _("the texels are unit vectors that point every way")
                                             : _("the texels are unit vectors that point outward")};
    if (evidence->stored == MS_RG)
        return (MsGuess){MS_ROLE_DATA, _("the file holds two channels")};
    if (evidence->name.numbered && looks_like_metal_and_roughness(sample))
        return (MsGuess){MS_ROLE_DATA, _("it has only a number, and channels like roughness and metal"),
                         .cautious = TRUE};
    if (image->space == MS_SPACE_LINEAR)
        return (MsGuess){MS_ROLE_DATA, _("the file is tagged as linear"), .cautious = TRUE};
    return colour_because(_("nothing suggests another role"), evidence);
}

static MsGuess weigh_colour(const MsEvidence *evidence, Look look)
{
    if (evidence->name.weight < MS_HINT_SURE && look == LOOK_NORMALS)
        return guess_unnamed(evidence);
    MsGuess guess = colour_because(with_word(_("the name has “%s”"), evidence), evidence);
    if (look == LOOK_NORMALS)
        guess.doubt =
            with_word(_("its name has “%s” but its texels look like normals; it was taken for colour, "
                        "so choose the role if that is wrong"),
                      evidence);
    return guess;
}

static MsGuess weigh_normal(const MsEvidence *evidence, Look look)
{
    if (confirms_normal(evidence))
        return (MsGuess){MS_ROLE_NORMAL,
                         with_word(_("the name has “%s”, and the texels are normals"), evidence)};
    if (evidence->name.weight == MS_HINT_LETTER)
        return guess_unnamed(evidence);
    /* `button_normal` is a picture. Opaque grey is a bump map, and green about its middle a slope, packed
     * with other things. */
    const char *reason = with_word(_("the name has “%s”, but the texels are not normals"), evidence);
    gboolean data = evidence->floats ||
                    (look == LOOK_GREY ? evidence->sample.clear == 0
                                       : look != LOOK_PAINTED && fabs(evidence->sample.mean[1]) < 0.1);
    if (!data)
        return colour_because(reason, evidence);
    return (MsGuess){
        MS_ROLE_DATA, reason,
        with_word(_("its name has “%s” but its texels are not normals; it was taken for data, so "
                    "choose the role if that is wrong"),
                  evidence),
        .cautious = TRUE};
}

gboolean ms_named_as_packed(const MsEvidence *evidence)
{
    return evidence->image->packed || evidence->name.packed ||
           (evidence->name.several && is_flat(&evidence->sample));
}

/* The less a word can be trusted, the more the texels must look like data. */
static gboolean confirms_data(const MsEvidence *evidence, Look look)
{
    const MsNameHint *name = &evidence->name;
    const MsTraits *sample = &evidence->sample;
    /* Floats are no guide to hue once they are cut to 0 to 1, and a vector displacement may look like
     * anything. */
    if (name->weight == MS_HINT_SURE || (evidence->floats && name->height && name->weight == MS_HINT_LIKELY))
        return TRUE;
    if (name->weight == MS_HINT_LIKELY)
        return look != LOOK_PAINTED;
    /* A shape on a clear ground is a sprite. */
    if (sample->clear > 0.01 && sample->hidden_detail < MS_MUCH_DETAIL)
        return FALSE;
    /* A cartoon's channels may be unrelated too, but a packed map has one that is mostly black or white. */
    if (look != LOOK_GREY)
        return look == LOOK_UNRELATED && (name->weight == MS_HINT_FAINT || name->systematic ||
                                          fmax(sample->extreme[0], sample->extreme[2]) > 0.7);
    if (name->weight == MS_HINT_LETTER)
        return sample->grey || evidence->image->lossy;
    return !name->packed || is_flat(sample);
}

/* Whether grey texels and the name together show that one channel is all that will be read. */
static gboolean is_one_channel(const MsEvidence *evidence)
{
    const MsNameHint *name = &evidence->name;
    if (name->before != MS_ROLE_AUTO)
        return FALSE;
    if (name->any_slot && evidence->stored != MS_RED)
        return name->systematic;
    /* Pictures are seldom deep and grey, or mostly black and white as metalness is. */
    return name->weight >= MS_HINT_LIKELY || name->systematic ||
           evidence->image->shape.format->sample != MS_SAMPLE_U8 ||
           (name->weight == MS_HINT_FAINT && evidence->sample.extreme[1] > 0.5);
}

static MsGuess weigh_data(const MsEvidence *evidence, Look look)
{
    const MsNameHint *name = &evidence->name;
    gboolean has_alpha = evidence->scan.some_not_opaque;
    if (name->before == MS_ROLE_NORMAL && confirms_normal(evidence))
        return (MsGuess){MS_ROLE_NORMAL, _("the name tells of normals, and the texels are normals"),
                         .cautious = TRUE};
    if (name->before == MS_ROLE_COLOR &&
        (name->packed ? look == LOOK_PAINTED : has_alpha || look != LOOK_GREY)) {
        if (name->opacity || !has_alpha)
            return colour_because(_("the name tells of colour, and the texels are a picture"), evidence);
        return (MsGuess){MS_ROLE_COLOR,
                         with_word(_("the name tells of colour, with “%s” in alpha"), evidence),
                         .mask_in_alpha = TRUE};
    }
    if (look == LOOK_NORMALS && !name->packed && !(evidence->floats && name->height))
        return (MsGuess){
            MS_ROLE_NORMAL, _("the texels are unit vectors, whatever the name says"),
            with_word(_("its name has “%s” but its texels look like normals; it was taken for a normal "
                        "map, so choose the role if that is wrong"),
                      evidence),
            .cautious = TRUE};
    if (confirms_data(evidence, look)) {
        MsGuess guess = {MS_ROLE_DATA, with_word(_("the name has “%s”"), evidence),
                         .cautious = !is_one_channel(evidence)};
        if (look == LOOK_PAINTED && !name->packed && !evidence->floats)
            guess.doubt =
                with_word(_("its name has “%s” but its texels look like a colour picture; it was taken "
                            "for data, so choose the role if that is wrong"),
                          evidence);
        return guess;
    }
    if (name->weight < MS_HINT_LIKELY)
        return guess_unnamed(evidence);
    MsGuess guess = colour_because(
        with_word(_("the name has “%s”, but the texels are a colour picture"), evidence), evidence);
    guess.doubt = with_word(_("its name has “%s” but its texels look like a colour picture; it was taken for "
                              "colour, so choose the role if that is wrong"),
                            evidence);
    return guess;
}

MsGuess ms_guess_role(const MsEvidence *evidence)
{
    if (evidence->image->packed)
        return (MsGuess){MS_ROLE_DATA, _("its channels were packed from separate maps")};
    Look look = look_of(&evidence->sample);
    switch (evidence->name.role) {
    case MS_ROLE_COLOR:
        return weigh_colour(evidence, look);
    case MS_ROLE_NORMAL:
        return weigh_normal(evidence, look);
    case MS_ROLE_DATA:
        return weigh_data(evidence, look);
    default:
        return guess_unnamed(evidence);
    }
}
