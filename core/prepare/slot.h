/* The jobs that a map has in a material, and the usual ways to pack several into one texture. */
#pragma once

#include <glib.h>

typedef enum {
    MS_SLOT_NONE,
    MS_SLOT_COLOUR,
    MS_SLOT_NORMAL,
    MS_SLOT_ROUGHNESS,
    MS_SLOT_GLOSS, /* or smoothness: one minus roughness */
    MS_SLOT_METAL,
    MS_SLOT_OCCLUSION,
    MS_SLOT_PACKED, /* several of the others, a channel each */
    MS_SLOT_EMISSIVE,
    MS_SLOT_ALPHA,
    MS_SLOT_HEIGHT,
    MS_SLOTS,
} MsSlot;

/* "roughness", as settings spell it. */
const char *ms_slot_name(MsSlot slot);
/* Translated: "Roughness". */
const char *ms_slot_label(MsSlot slot);
/* 0 or 1: what a channel holds when there is no such map. */
int ms_slot_neutral(MsSlot slot);
/* Whether a pack can take its place: all but colour, normals and emission. */
gboolean ms_slot_is_mask(MsSlot slot);
/* Gloss for roughness, and roughness for gloss. Others have none. */
MsSlot ms_slot_opposite(MsSlot slot);

typedef struct {
    const char *name;  /* "orm" */
    const char *label; /* translate with gettext */
    const char
        *suffix;     /* that follows the material's name; NULL if the texture keeps its colour map's name */
    MsSlot holds[4]; /* red to alpha. A channel with no job is 1. */
    const char *aliases[3]; /* up to a NULL */
} MsChannelLayout;

/* Ends with a row that has no name. */
extern const MsChannelLayout ms_channel_layouts[];

/* A bit for each row. */
typedef guint MsChannelLayouts;

/* Names or aliases with commas between them, or "none". Another gives MS_ERROR_USAGE, with the choices. */
gboolean ms_channel_layouts_parse(const char *text, MsChannelLayouts *layouts, GError **error);
/* By its name or an alias, in any letter case; or NULL. */
const MsChannelLayout *ms_channel_layout_find(const char *name);
/* The row that holds just these; or NULL. */
const MsChannelLayout *ms_channel_layout_holding(const MsSlot holds[4]);
