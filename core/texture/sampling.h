/* How a game's shader gets at the textures of a material, and at the sky that lights it. */
#pragma once

#include "core/prepare/slot.h"
#include "core/texture/candidate.h"

typedef struct {
    gboolean srgb;       /* the sampler turns colour into linear light */
    MsChannels channels; /* of the decoded picture that it gives. Other colour is 0, and other alpha 1. */
} MsSampling;

MsSampling ms_prepared_sampling(const MsPrepared *prepared);
/* By the tag on its blocks. Blocks with no tag are taken for what their role says. */
MsSampling ms_candidate_sampling(const MsCandidate *candidate);

/* The role that a map needs in that slot, which is the one that it has if that will do. */
MsRole ms_role_in_slot(MsSlot slot, MsRole role);

/* Whether a picture that comes with a material's maps is meant to light them. */
gboolean ms_is_sky(const MsSource *source);
/* Whether it is a panorama, cross or strip of HDR light, and so likely to be wanted as a cubemap. */
gboolean ms_is_flat_sky(const MsSource *source);
/* Any picture as a small prefiltered cubemap. One of no known layout is taken for a panorama. */
MsPrepared *ms_sky_light(const MsSource *source, const MsContext *context, GError **error);
